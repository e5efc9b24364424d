#pragma once

#include "../../../detail/linkage.hpp"
#include "../../../functional.hpp"
#include "../../../tile/load.hpp"

// Bitmaps under gait's logical functors, worked out a cell of 32 at a time. `bit_logic<It>` has:
//
//   bitmaps            how many it reads
//   fetch<N>(bit)      starts on N cells from that bit on, which have as many more on each side
//   read(bit, count)   up to 32 bits, and maybe others above them. It touches only their bytes.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class It, class = void>
struct bit_logic {
  static constexpr int bitmaps = -1;
};

/// Whether each item of `It` is 0 or 1, and 32 of them can be worked out at once.
template <class It>
inline constexpr bool is_bit_logic = bit_logic<It>::bitmaps >= 0;

/// Whether an output keeps the lowest bit of each such item.
template <class It>
inline constexpr bool is_bitmap = false;
template <class Value, class Word>
inline constexpr bool is_bitmap<packed_iterator<1, Value, Word>> = true;

template <class Value, class Word>
struct bit_logic<packed_iterator<1, Value, Word>, std::enable_if_t<std::is_unsigned_v<Value>>> {
  static constexpr int bitmaps = 1;

  explicit bit_logic(const packed_iterator<1, Value, Word>& it)
      : first(detail::lower<use::reading>(it).layout.address(0)) {}

  /// The aligned cell that the range starts in may be read whole.
  template <int N>
  __device__ __forceinline__ auto fetch(std::int64_t bit) const {
    const int lead = offset_in_word<4>(first.byte);
    const std::int64_t in_cells = 8 * lead + first.shift + bit;
    const auto cell = detail::moved(
        detail::consecutive(reinterpret_cast<const std::uint32_t*>(first.byte - lead)),
        in_cells >> 5);
    return [shift = static_cast<int>(in_cells & 31), tile = cell.template fetch<N>(true),
            next = *cell.layout.address(N)]() GAIT_DETAIL_INLINE_LAMBDA mutable {
      const auto low = tile();
      return detail::make_array<std::uint32_t, N>(
          [&](int i) { return funnel_shift(low[i], i + 1 < N ? low[(i + 1) % N] : next, shift); });
    };
  }

  __device__ __forceinline__ std::uint32_t read(std::int64_t bit, int count) const {
    return (first + bit).read(count);
  }

  bit_address<const unsigned char> first;
};

template <>
struct bit_logic<constant_iterator<bool>> {

  static constexpr int bitmaps = 0;

  explicit bit_logic(constant_iterator<bool> it) : bits(*it ? ~0U : 0U) {}

  template <int N>
  __device__ __forceinline__ ready<std::uint32_t, N> fetch(std::int64_t /*bit*/) const {
    return {detail::make_array<std::uint32_t, N>([&](int) { return bits; })};
  }
  __device__ __forceinline__ std::uint32_t read(std::int64_t /*bit*/, int /*count*/) const {
    return bits;
  }

  std::uint32_t bits;
};

template <class F>
inline constexpr bool joins_bits =
    std::is_same_v<F, logical_and> || std::is_same_v<F, logical_or> ||
    std::is_same_v<F, equal_to> || std::is_same_v<F, not_equal_to>;

template <class F, class A, class B>
struct joined_bits {
  static constexpr int bitmaps = bit_logic<A>::bitmaps + bit_logic<B>::bitmaps;

  joined_bits(const A& left, const B& right) : a(left), b(right) {}

  template <int N>
  __device__ __forceinline__ auto fetch(std::int64_t bit) const {
    return [of_a = a.template fetch<N>(bit),
            of_b = b.template fetch<N>(bit)]() GAIT_DETAIL_INLINE_LAMBDA mutable {
      const auto x = of_a();
      const auto y = of_b();
      return detail::make_array<std::uint32_t, N>([&](int i) { return join(x[i], y[i]); });
    };
  }

  __device__ __forceinline__ std::uint32_t read(std::int64_t bit, int count) const {
    return join(a.read(bit, count), b.read(bit, count));
  }

  __device__ __forceinline__ static std::uint32_t join(std::uint32_t x, std::uint32_t y) {
    if (std::is_same_v<F, logical_and>) return x & y;
    if (std::is_same_v<F, logical_or>) return x | y;
    return std::is_same_v<F, equal_to> ? ~(x ^ y) : x ^ y;
  }

  bit_logic<A> a;
  bit_logic<B> b;
};

/// A stated type of the items must keep their 0 and 1.
template <class Value>
inline constexpr bool keeps_bits = std::is_void_v<Value> || std::is_integral_v<Value>;

template <class Value, class F, class A, class B>
struct bit_logic<
    zip_transform_iterator<Value, F, A, B>,
    std::enable_if_t<keeps_bits<Value> && joins_bits<F> && is_bit_logic<A> && is_bit_logic<B>>>
    : joined_bits<F, A, B> {
  explicit bit_logic(const zip_transform_iterator<Value, F, A, B>& it)
      : joined_bits<F, A, B>(gait::get<0>(it.base()), gait::get<1>(it.base())) {}
};

template <class It, class Value>
struct bit_logic<transform_iterator<It, logical_not, Value>,
                 std::enable_if_t<keeps_bits<Value> && is_bit_logic<It>>>
    : joined_bits<equal_to, It, constant_iterator<bool>> {
  explicit bit_logic(const transform_iterator<It, logical_not, Value>& it)
      : bit_logic::joined_bits(it.base(), constant_iterator<bool>(false)) {}
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
