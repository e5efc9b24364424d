#pragma once

#include "../array.hpp"
#include "intrinsics.hpp"

// A word is what one instruction moves: up to 16 aligned bytes. A cell is the 4 bytes of it that
// one register holds.

namespace gait::detail {

inline constexpr int max_word_bytes = 16;

template <class T>
inline constexpr int bytes_of = static_cast<int>(sizeof(T));

/// The largest power of two that divides `bytes`, up to `limit`.
GAIT_HOST_DEVICE constexpr int largest_unit(std::int64_t bytes, int limit = max_word_bytes) {
  return static_cast<int>(lesser<std::int64_t>(bytes & -bytes, limit));
}

template <int Count>
using cells = array<std::uint32_t, Count>;

template <int Bytes>
using unsigned_t = std::conditional_t<Bytes == 1, std::uint8_t,
                                      std::conditional_t<Bytes == 2, std::uint16_t, std::uint32_t>>;

template <int Bytes>
struct GAIT_DETAIL_ALIASING(Bytes) word {
  static constexpr int cell_bytes = Bytes < 4 ? Bytes : 4;
  array<unsigned_t<cell_bytes>, Bytes / cell_bytes> cell;
};

/// The type that the compiler is sure to move with one instruction.
template <int Bytes>
struct carrier {
  using type = word<Bytes>;
};

#if GAIT_DETAIL_MERGES_BRANCHES
template <>
struct carrier<16> {
  using type GAIT_DETAIL_VECTOR(16) GAIT_DETAIL_MAY_ALIAS = std::uint32_t;
};
#endif

template <int Bytes>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE word<Bytes> read_word(const unsigned char* address) {
  using type = typename carrier<Bytes>::type;
  const type value = *reinterpret_cast<const type*>(address);
  return __builtin_bit_cast(word<Bytes>, value);
}

template <int Bytes>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_word(unsigned char* address,
                                                    const word<Bytes>& value) {
  using type = typename carrier<Bytes>::type;
  *reinterpret_cast<type*>(address) = __builtin_bit_cast(type, value);
}

} // namespace gait::detail
