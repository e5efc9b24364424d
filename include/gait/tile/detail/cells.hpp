#pragma once

#include "../../backend/word.hpp"
#include "../bitwise_copyable.hpp"

// Items into cells and out of them, on a little-endian machine, as every GPU and its host is.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The lowest bits of an address, which say how it is aligned.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned phase_of(const volatile void* address) {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address));
}

/// How far `address` lies into a word.
template <int WordBytes>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int offset_in_word(const volatile void* address) {
  return static_cast<int>(phase_of(address) % WordBytes);
}

/// The `Out` cells that start `shift` bytes after cell `First`, for a `shift` below `WordBytes`
/// that is a multiple of `Unit`. Indexing by it would push the cells out of registers, so each of
/// its bits is a branch if a warp mostly `Agrees` on them, and otherwise a select for each cell.
template <int Out, int WordBytes, int Unit, bool Agrees, int First = 0, int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE cells<Out> shifted(const cells<Count>& cell, int shift) {
  constexpr int half = WordBytes / 2;
  if constexpr (half < 4 || half < Unit) {
    return detail::make_array<std::uint32_t, Out>([&](int i) {
      return Unit < 4 ? funnel_shift(cell[First + i], cell[First + i + 1], 8 * shift)
                      : cell[First + i];
    });
  } else if constexpr (Agrees && GAIT_DETAIL_MERGES_BRANCHES == 0) {
    if ((shift & half) != 0) return shifted<Out, half, Unit, true, First + half / 4>(cell, shift);
    return shifted<Out, half, Unit, true, First>(cell, shift);
  } else {
    const auto nearer = detail::make_array<std::uint32_t, Count - half / 4>([&](int i) {
      const std::uint32_t here = cell[i];
      const std::uint32_t there = cell[i + half / 4];
      return (shift & half) != 0 ? there : here;
    });
    return shifted<Out, half, Unit, false>(nearer, shift);
  }
}

/// The `T` that starts `offset` bytes into `cell`. `Unit`, at most 4, divides the offset and its
/// size. Bytes that are taken `Singly` are quicker to compute with, and slower to put together
/// again.
template <class T, int Unit, bool Singly = false, int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE T unpack(const cells<Count>& cell, int offset) {
  return detail::copy_bits<T>(detail::make_array<unsigned_t<Unit>, bytes_of<T> / Unit>([&](int i) {
    const int byte = offset + i * Unit;
    if constexpr (Unit == 1 && Singly) {
      return byte_of(cell[byte / 4], byte % 4);
    } else {
      return cell[byte / 4] >> (8 * (byte % 4));
    }
  }));
}

template <int Unit, class T>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto units_of(const T& item) {
  if constexpr (GAIT_DETAIL_MERGES_BRANCHES != 0 && Unit == 1 && bytes_of<T> == 3) {
    // Clang would read the three as one number, for which it has no register.
    const auto* const bytes = reinterpret_cast<const unsigned char*>(__builtin_addressof(item));
    return array<std::uint32_t, 3>{{bytes[0], bytes[1], bytes[2]}};
  } else {
    return detail::copy_bits<array<unsigned_t<Unit>, bytes_of<T> / Unit>>(item);
  }
}

/// Puts `item` into `cell` at `offset`, where each byte is zero or already the item's.
template <int Unit, class T, int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void pack(cells<Count>& cell, int offset, const T& item) {
  const auto units = detail::units_of<Unit>(item);
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < units.size(); ++i) {
    const int byte = offset + i * Unit;
    cell[byte / 4] |= std::uint32_t{units[i]} << (8 * (byte % 4));
  }
}

template <class T, int N>
inline constexpr bool packs_into_cells =
    is_bitwise<T> && sizeof(T) < 4 && 4 % sizeof(T) == 0 && N * sizeof(T) % 4 == 0;

/// Moves the items in these cells up by one, and puts `item` first.
template <class T, int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void push_front(cells<Count>& cell, const T& item) {
  constexpr int bits = 8 * bytes_of<T>;
  GAIT_DETAIL_UNROLL
  for (int i = Count - 1; i > 0; --i) cell[i] = funnel_shift(cell[i - 1], cell[i], 32 - bits);
  cell[0] = cell[0] << bits | detail::copy_bits<unsigned_t<bytes_of<T>>>(item);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
