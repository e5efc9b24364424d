#pragma once

#include "detail/bits.hpp"
#include "detail/value_proxy.hpp"
#include "facade.hpp"

namespace gait {
namespace detail {

template <int Bits, class Value, class Byte>
struct packed_place {
  using reference =
      std::conditional_t<std::is_const_v<Byte>, Value, value_proxy<Value, packed_place>>;

  GAIT_HOST_DEVICE Value read() const { return from_bits<Bits, Value>(address.read(Bits)); }
  GAIT_HOST_DEVICE void write(Value value) const {
    address.write(Bits, static_cast<std::uint32_t>(value));
  }

  bit_address<Byte> address;
};

template <class Word>
using byte_under = std::conditional_t<std::is_const_v<Word>, const unsigned char, unsigned char>;

} // namespace detail

/// Items of `Bits` bits, from 1 to 32, that lie least significant bit first with no padding:
/// Arrow's bitmaps, Parquet's bit packing and ONNX's int4. A signed `Value` is sign-extended, and a
/// write keeps the low bits. Device threads may assign neighbouring items at once.
///
///     auto is_valid = gait::make_packed_iterator<1, bool>(bitmap, offset);
///     auto weights = gait::make_packed_iterator<4, std::int8_t>(bytes);
///     weights[5] = -3;
template <int Bits, class Value, class Word>
class packed_iterator
    : public iterator_facade<
          packed_iterator<Bits, Value, Word>, Value,
          typename detail::packed_place<Bits, Value, detail::byte_under<Word>>::reference> {
  using byte = detail::byte_under<Word>;
  using place = detail::packed_place<Bits, Value, byte>;

public:
  packed_iterator() = default;
  GAIT_HOST_DEVICE constexpr explicit packed_iterator(Word* words, std::int64_t first = 0)
      : words_(words), index_(first) {
    check_arguments();
  }

  template <class Other, detail::require_twin<Other*, Word*> = 0>
  GAIT_HOST_DEVICE constexpr packed_iterator(const packed_iterator<Bits, Value, Other>& other)
      : words_(other.words()), index_(other.index()) {}

  GAIT_HOST_DEVICE constexpr Word* words() const { return words_; }

  /// How many items the current one is from the start of `words()`.
  GAIT_HOST_DEVICE constexpr std::int64_t index() const { return index_; }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    constexpr bool has_width = Bits >= 1 && Bits <= 32;
    static_assert(has_width, "An item of a gait::packed_iterator has from 1 to 32 bits.");
    static_assert(
        std::is_integral_v<Value>,
        "The value of a gait::packed_iterator must be an integer or bool. Convert it with "
        "gait::make_transform_iterator.");
    static_assert(!has_width || Bits <= (std::is_same_v<Value, bool> ? 1 : 8 * int{sizeof(Value)}),
                  "The value of a gait::packed_iterator must have room for all its bits, and bool "
                  "has room for one.");
    static_assert(
        std::is_unsigned_v<Word> && !std::is_same_v<const Word, const bool> &&
            !std::is_volatile_v<Word>,
        "The words of a gait::packed_iterator must be unsigned integers, such as std::uint8_t.");
  }

  GAIT_HOST_DEVICE typename place::reference dereference() const {
    const place here{detail::bit_address<byte>{reinterpret_cast<byte*>(words_), 0} + index_ * Bits};
    if constexpr (std::is_const_v<Word>) {
      return here.read();
    } else {
      return typename place::reference(here);
    }
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const packed_iterator& other) const {
    return other.index_ - index_ + (other.words_ - words_) * 8 * int{sizeof(Word)} / Bits;
  }

  Word* words_ = nullptr;
  std::int64_t index_ = 0;
};

namespace no_adl {

/// From item `first` of `words` on.
template <int Bits, class Value, class Word>
GAIT_HOST_DEVICE constexpr packed_iterator<Bits, Value, Word>
make_packed_iterator(Word* words, std::int64_t first = 0) {
  return packed_iterator<Bits, Value, Word>(words, first);
}

} // namespace no_adl
} // namespace gait
