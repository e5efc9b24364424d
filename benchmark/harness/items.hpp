#pragma once

// The types of the items. Random floats are whole numbers from -16 to 16, other than 0. Their sums
// are then exact in any order, as long as a functor treats both signs alike. No type has padding.
// So results can be compared bit by bit.

#include <gait/config.hpp>

#if GAIT_BACKEND_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#else
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#endif

#include <cstdint>
#include <sstream>
#include <string>
#include <type_traits>

namespace bench {

using std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using half = __half;

#if GAIT_BACKEND_CUDA
using bfloat16 = __nv_bfloat16;
using fp8 = __nv_fp8_e4m3;
#else
using bfloat16 = hip_bfloat16;
using fp8 = std::int8_t; // An older ROCm has no such float.
#endif

inline constexpr int greatest_real = 16;

/// A struct of several numbers, such as a pixel or a point.
template <class T, int Fields>
struct record {
  __host__ __device__ friend record operator+(record a, const record& b) {
    for (int k = 0; k < Fields; ++k) a.field[k] = static_cast<T>(a.field[k] + b.field[k]);
    return a;
  }

  __host__ __device__ friend bool operator==(const record& a, const record& b) {
    bool is_equal = true;
    for (int k = 0; k < Fields; ++k) is_equal = is_equal && a.field[k] == b.field[k];
    return is_equal;
  }

  T field[std::size_t{Fields}];
};

template <class T>
struct fields_of {
  using type = T;
  static constexpr int count = 1;
};

template <class T, int Fields>
struct fields_of<record<T, Fields>> {
  using type = T;
  static constexpr int count = Fields;
};

template <class T>
using scalar_t = typename fields_of<T>::type;

template <class T>
inline constexpr bool is_record = !std::is_same_v<T, scalar_t<T>>;

template <class T>
inline constexpr bool is_real = !std::is_integral_v<scalar_t<T>>;

/// What arithmetic on the numbers of a `T` is done in.
template <class T>
using number_t =
    std::conditional_t<is_real<T>, std::conditional_t<sizeof(scalar_t<T>) == 8, double, float>,
                       std::conditional_t<sizeof(scalar_t<T>) == 8, u64, u32>>;

/// What a user would sum items of `T` in.
template <class T>
using sum_t = std::conditional_t<is_record<T>, T, number_t<T>>;

/// `T`, unless that has no arithmetic of its own.
template <class T>
using promoted_t = std::conditional_t<std::is_same_v<T, half>, float, T>;

/// The number below which `percent` of the random items of `T` lie.
template <class T>
constexpr number_t<T> quantile(int percent) {
  using number = number_t<T>;
  if constexpr (is_real<T>) {
    const int whole = 2 * greatest_real * percent / 100 - greatest_real;
    return static_cast<number>(whole);
  } else {
    constexpr auto greatest = static_cast<double>(static_cast<scalar_t<T>>(~u64{0}));
    return static_cast<number>((greatest + 1) * percent / 100);
  }
}

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream all;
  (all << ... << parts);
  return all.str();
}

template <class T>
std::string name_of() {
  if constexpr (is_record<T>) {
    return text(name_of<scalar_t<T>>(), 'x', fields_of<T>::count);
  } else if constexpr (std::is_same_v<T, bfloat16>) {
    return "bf16";
  } else {
    return text(is_real<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u', 8 * sizeof(T));
  }
}

} // namespace bench
