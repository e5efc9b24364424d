#pragma once

#include "detail/bits.hpp"
#include "detail/sizes.hpp"
#include "detail/value_proxy.hpp"
#include "facade.hpp"

namespace gait {
namespace detail {

template <int Bits, class Value, class Byte>
struct packed_place : bit_width<Bits> {
  using reference =
      std::conditional_t<std::is_const_v<Byte>, Value, value_proxy<Value, packed_place>>;

  GAIT_HOST_DEVICE Value read() const {
    return from_bits<Value>(address.read(this->bits()), this->bits());
  }
  GAIT_HOST_DEVICE void write(Value value) const {
    address.write(this->bits(), static_cast<std::uint32_t>(value));
  }

  bit_address<Byte> address;
};

template <class Word>
using byte_under = std::conditional_t<std::is_const_v<Word>, const unsigned char, unsigned char>;

} // namespace detail

/// Items of `Bits` bits, from 1 to 32, that lie least significant bit first with no padding:
/// Arrow's bitmaps, Parquet's bit packing and ONNX's int4. A signed `Value` is sign-extended, and a
/// write keeps the low bits. Device threads may assign neighbouring items at once. With
/// `dynamic_bits` the width is given at run time. `bits()` tells it.
///
///     auto is_valid = gait::make_packed_iterator<1, bool>(bitmap, offset);
///     auto weights = gait::make_packed_iterator<4, std::int8_t>(bytes);
///     weights[5] = -3;
template <int Bits, class Value, class Word>
class packed_iterator
    : public detail::bit_width<Bits>,
      public iterator_facade<
          packed_iterator<Bits, Value, Word>, Value,
          typename detail::packed_place<Bits, Value, detail::byte_under<Word>>::reference> {
  using byte = detail::byte_under<Word>;
  using place = detail::packed_place<Bits, Value, byte>;

public:
  packed_iterator() = default;

  /// From item `first` of `words` on, for a constant width.
  template <int B = Bits, detail::require<B != dynamic_bits> = 0>
  GAIT_HOST_DEVICE constexpr explicit packed_iterator(Word* words, std::int64_t first = 0)
      : words_(words), index_(first) {
    check_arguments();
  }

  /// The same, for items of so many `bits`.
  template <int B = Bits, detail::require<B == dynamic_bits> = 0>
  GAIT_HOST_DEVICE constexpr packed_iterator(Word* words, std::int64_t bits, std::int64_t first = 0)
      : detail::bit_width<Bits>{static_cast<int>(detail::clamp<std::int64_t>(bits, 0, 33))},
        words_(words), index_(first) {
    check_arguments();
  }

  /// Converts to one over const words.
  template <class Other, detail::require_twin<Other*, Word*> = 0>
  GAIT_HOST_DEVICE constexpr packed_iterator(const packed_iterator<Bits, Value, Other>& other)
      : detail::bit_width<Bits>(other), words_(other.words()), index_(other.index()) {}

  /// The pointer that it was made from.
  GAIT_HOST_DEVICE constexpr Word* words() const { return words_; }

  /// How many items the current one is from the start of `words()`.
  GAIT_HOST_DEVICE constexpr std::int64_t index() const { return index_; }

private:
  friend iterator_access;
  friend detail::size_check;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    constexpr bool has_width = Bits >= 1 && Bits <= 32;
    static_assert(has_width || Bits == dynamic_bits,
                  "An item of a gait::packed_iterator has from 1 to 32 bits.");
    static_assert(
        std::is_integral_v<Value>,
        "The value of a gait::packed_iterator must be an integer or bool. Convert it with "
        "gait::make_transform_iterator.");
    static_assert(!has_width || Bits <= detail::max_bits_of<Value>,
                  "The value of a gait::packed_iterator must have room for all its bits, and bool "
                  "has room for one.");
    static_assert(
        std::is_unsigned_v<Word> && !std::is_same_v<const Word, const bool> &&
            !std::is_volatile_v<Word>,
        "The words of a gait::packed_iterator must be unsigned integers, such as std::uint8_t.");
  }

  GAIT_HOST_DEVICE constexpr detail::sizes check_sizes() const {
    const bool fits = this->bits() >= 1 && this->bits() <= detail::max_bits_of<Value>;
    return fits ? detail::sizes::valid : detail::sizes::invalid;
  }

  GAIT_HOST_DEVICE typename place::reference dereference() const {
    GAIT_DETAIL_ASSERT(Bits != dynamic_bits || check_sizes() == detail::sizes::valid,
                       "An item of a gait::packed_iterator has from 1 to 32 bits, and no more than "
                       "its value has.");
    const detail::bit_address<byte> start{reinterpret_cast<byte*>(words_), 0};
    const place here{*this, start + index_ * this->bits()};
    if constexpr (std::is_const_v<Word>) {
      return here.read();
    } else {
      return typename place::reference(here);
    }
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const packed_iterator& other) const {
    return other.index_ - index_ +
           (other.words_ - words_) * 8 * int{sizeof(Word)} / detail::greater(this->bits(), 1);
  }

  Word* words_ = nullptr;
  std::int64_t index_ = 0;
};

template <class Value, class Word>
struct detail::has_sizes<packed_iterator<dynamic_bits, Value, Word>> : std::true_type {};

namespace no_adl {

/// From item `first` of `words` on.
template <int Bits, class Value, class Word>
GAIT_HOST_DEVICE constexpr packed_iterator<Bits, Value, Word>
make_packed_iterator(Word* words, std::int64_t first = 0) {
  return packed_iterator<Bits, Value, Word>(words, first);
}

/// The same, for items of so many `bits`.
template <class Value, class Word>
GAIT_HOST_DEVICE constexpr packed_iterator<dynamic_bits, Value, Word>
make_dynamic_packed_iterator(Word* words, std::int64_t bits, std::int64_t first = 0) {
  return {words, bits, first};
}

} // namespace no_adl
} // namespace gait
