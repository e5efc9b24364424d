#pragma once

// Single instructions, and hints that cost none. Each has a plain form for the host.

#include "../config.hpp"

namespace gait::detail {

/// Byte `index` of `cell`. On NVIDIA a dot product is one instruction, and unlike a shift and a
/// mask it runs beside the integer unit, which is what limits work on bytes.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned byte_of(unsigned cell, int index) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
  if (index > 0) {
    const unsigned byte = __dp4a(cell, 1U << 8 * index, 0U);
    __builtin_assume(byte < 256);
    return byte;
  }
#endif
  return cell >> (8 * index) & 0xffU;
}

/// `sum` plus the first `count` bytes of `cell`.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned add_bytes(unsigned sum, unsigned cell, int count) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
  if (count > 0) return __dp4a(cell, 0x01010101U >> 8 * (4 - count), sum);
#endif
  for (int i = 0; i < count; ++i) sum += byte_of(cell, i);
  return sum;
}

/// The cell whose bytes are the lowest of these.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned join_bytes(unsigned a, unsigned b, unsigned c,
                                                        unsigned d) {
#if defined(__CUDA_ARCH__)
  return __byte_perm(__byte_perm(a, b, 0x40), __byte_perm(c, d, 0x40), 0x5410);
#else
  return (a & 0xffU) | (b & 0xffU) << 8 | (c & 0xffU) << 16 | d << 24;
#endif
}

/// The 32 bits from bit `shift % 32` of `low` on, and then of `high`.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned funnel_shift(unsigned low, unsigned high, int shift) {
#if defined(__CUDA_ARCH__)
  return __funnelshift_r(low, high, static_cast<unsigned>(shift));
#else
  return static_cast<unsigned>((static_cast<unsigned long long>(high) << 32 | low) >> (shift & 31));
#endif
}

/// The greater float, or else the lesser, or a NaN if either is one. Of two zeros it may give
/// either.
template <bool Greater>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE float extreme_of(float a, float b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (Greater) {
    asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  } else {
    asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  }
  return a;
#else
  return (Greater ? a < b : b < a) || b != b ? b : a; // NOLINT(misc-redundant-expression)
#endif
}

#if defined(__AMDGCN__) && GAIT_DETAIL_DEVICE_PASS
#define GAIT_DETAIL_HAS_EMPTY_READ 1
#else
#define GAIT_DETAIL_HAS_EMPTY_READ 0
#endif

/// Keeps `cell` in its register up to here, with no instruction. On AMD, Clang would move a real
/// one up to the load, and wait there.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void empty_read([[maybe_unused]] unsigned cell) {
#if GAIT_DETAIL_HAS_EMPTY_READ
  asm volatile("" : : "v"(cell));
#endif
}

/// `cell`, about which the compiler then knows nothing. It costs no instruction.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned opaque(unsigned cell) {
#if defined(__CUDA_ARCH__)
  asm("" : "+r"(cell));
#endif
  return cell;
}

/// The bits of an integer of 1 or 2 bytes, of which the compiler then knows only how many they are.
template <class Narrow>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned opaque_bits(Narrow number) {
  constexpr unsigned all = (1U << 8 * sizeof(Narrow)) - 1;
  const unsigned bits = opaque(static_cast<unsigned>(number) & all);
#if defined(__CUDA_ARCH__)
  __builtin_assume(bits <= all);
#endif
  return bits;
}

/// Keeps what follows a store behind it. It costs no instruction.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void keep_order() {
#if defined(__CUDA_ARCH__)
  asm volatile("" : : : "memory");
#endif
}

/// Keeps the loads before it out of any branch after it, where AMD would wait for each in turn. At
/// the end of a branch, it also keeps Clang from merging an access of shared memory with another
/// branch's global one, into a slow flat access. It costs no instruction.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void keep_loads_above() {
#if defined(__AMDGCN__) && GAIT_DETAIL_DEVICE_PASS
  asm volatile("" : : : "memory");
#endif
}

/// Sets the bits of `mask` in `*cell` to those of `bits`, while other device threads set others. It
/// does nothing, and says so, on the host and in a thread's own memory.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool replace_bits_atomically([[maybe_unused]] unsigned* cell,
                                                                 [[maybe_unused]] unsigned mask,
                                                                 [[maybe_unused]] unsigned bits) {
#if defined(__CUDA_ARCH__)
  if (__isLocal(cell) != 0) return false;
#elif defined(__AMDGCN__) && GAIT_DETAIL_DEVICE_PASS
  if (__builtin_amdgcn_is_private(cell)) return false;
#endif
#if defined(__CUDA_ARCH__)
  if ((mask & ~bits) != 0) atomicAnd(cell, bits | ~mask);
  if ((mask & bits) != 0) atomicOr(cell, mask & bits);
#elif GAIT_DETAIL_DEVICE_PASS
  // PCIe has no atomic AND or OR, and an AMD GPU drops those that go to the host's memory.
  for (unsigned guess = 0; mask != 0;) {
    const unsigned found = atomicCAS(cell, guess, (guess & ~mask) | (bits & mask));
    if (found == guess) break;
    guess = found;
  }
#endif
  return GAIT_DETAIL_DEVICE_PASS != 0;
}

/// The upper 32 bits of `a * b`. From the plain form, nvcc makes several instructions.
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE unsigned high_half(unsigned a, unsigned b) {
#if defined(__CUDA_ARCH__)
  return __umulhi(a, b);
#else
  return static_cast<unsigned>(static_cast<unsigned long long>(a) * b >> 32);
#endif
}

/// The upper 64 bits of `a * b`, from the products of their halves.
GAIT_HOST_DEVICE constexpr unsigned long long high_product_by_halves(unsigned long long a,
                                                                     unsigned long long b) {
  constexpr unsigned long long low = 0xffffffff;
  const unsigned long long first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const unsigned long long second = (a & low) * (b >> 32) + (first & low);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/// The upper 64 bits of `a * b`.
GAIT_HOST_DEVICE constexpr unsigned long long high_product(unsigned long long a,
                                                           unsigned long long b) {
#if defined(__SIZEOF_INT128__) && !defined(__CUDACC_RTC__)
  return static_cast<unsigned long long>(__uint128_t{a} * b >> 64);
#else
#if defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return __umul64hi(a, b);
#endif
  return high_product_by_halves(a, b);
#endif
}

/// `2^power / d`, rounded down, if that fits 64 bits. Device code cannot divide 128-bit integers
/// everywhere, and does a long division.
GAIT_HOST_DEVICE constexpr unsigned long long power_of_two_over(int power, unsigned long long d) {
#if defined(__SIZEOF_INT128__) && !GAIT_DETAIL_DEVICE_PASS
  return static_cast<unsigned long long>((__uint128_t{1} << power) / d);
#else
  unsigned long long quotient = 1 / d;
  unsigned long long remainder = 1 % d;
  for (int bit = 0; bit < power; ++bit) {
    remainder *= 2;
    quotient = 2 * quotient + (remainder >= d ? 1 : 0);
    if (remainder >= d) remainder -= d;
  }
  return quotient;
#endif
}

} // namespace gait::detail
