#pragma once

#include "../../backend/intrinsics.hpp"
#include "../../detail/utility.hpp"

// Bits are counted from the least significant of each byte. On a little-endian machine that is the
// order of words of any width.

namespace gait {

/// The template argument of a `packed_iterator` whose width is given at run time.
inline constexpr int dynamic_bits = -INT32_MAX;

namespace detail {

GAIT_HOST_DEVICE constexpr std::uint32_t low_bits(int count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

/// Bit `shift`, below 8, of a byte.
template <class Byte>
struct bit_address {
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bit_address operator+(std::int64_t bits) const {
    return {byte + ((shift + bits) >> 3), static_cast<int>((shift + bits) & 7)};
  }

  /// The next `count` bits, up to 32, and maybe some more above. It reads only their bytes.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE std::uint32_t read(int count) const {
    std::uint64_t window = 0;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < 5; ++i) {
      if constexpr (GAIT_DETAIL_BRANCHES_AROUND_LOADS) {
        const int last = (shift + count - 1) / 8;
        if (8 * i < 7 + count) window |= std::uint64_t{byte[lesser(i, last)]} << 8 * i;
      } else {
        if (8 * i < shift + count) window |= std::uint64_t{byte[i]} << 8 * i;
      }
    }
    return static_cast<std::uint32_t>(window >> shift);
  }

  /// Sets the next `count` bits, up to 32. Other device threads may be setting those beside them.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write(int count, std::uint32_t bits) const {
    if (((shift | count) & 7) != 0 && write_atomically(count, bits)) return;
    const std::uint64_t mask = std::uint64_t{low_bits(count)} << shift;
    const std::uint64_t window = std::uint64_t{bits} << shift & mask;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < 5; ++i) {
      const auto replaced = static_cast<unsigned char>(mask >> 8 * i);
      if (replaced == 0) continue;
      const unsigned kept = replaced == 0xff ? 0 : byte[i] & ~unsigned{replaced};
      byte[i] = static_cast<unsigned char>(kept | window >> 8 * i);
    }
  }

  Byte* byte;
  int shift;

private:
  /// No GPU has an atomic operation on a byte, so this works on the aligned 4 around it.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool write_atomically(int count, std::uint32_t bits) const {
    if constexpr (GAIT_DETAIL_DEVICE_PASS == 0) {
      return false;
    } else {
      const auto lead = static_cast<int>(reinterpret_cast<std::uintptr_t>(byte) % 4);
      auto* const cell = reinterpret_cast<unsigned*>(byte - lead);
      const std::uint64_t mask = std::uint64_t{low_bits(count)} << (8 * lead + shift);
      const std::uint64_t window = std::uint64_t{bits} << (8 * lead + shift);
      return replace_bits_atomically(cell, static_cast<unsigned>(mask),
                                     static_cast<unsigned>(window)) &&
             replace_bits_atomically(cell + 1, static_cast<unsigned>(mask >> 32),
                                     static_cast<unsigned>(window >> 32));
    }
  }
};

/// The value of the low `count` of `bits`.
template <class Value>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE Value from_bits(std::uint32_t bits, int count) {
  if constexpr (std::is_signed_v<Value>) {
    return static_cast<Value>(static_cast<std::int32_t>(bits << (32 - count)) >> (32 - count));
  } else {
    return static_cast<Value>(bits & low_bits(count));
  }
}

/// The bits of an item.
template <int Bits>
struct bit_width {
  GAIT_HOST_DEVICE static constexpr int bits() { return Bits; }
};

template <>
struct bit_width<dynamic_bits> {
  GAIT_HOST_DEVICE constexpr int bits() const { return width; }
  int width = 1;
};

/// The most that an item of `Value` can have.
template <class Value>
inline constexpr int max_bits_of =
    std::is_same_v<Value, bool> ? 1 : lesser(8 * int{sizeof(Value)}, 32);

} // namespace detail
} // namespace gait
