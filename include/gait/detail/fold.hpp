#pragma once

#include "../array.hpp"
#include "../functional.hpp"
#include "utility.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// Whether `Op` is sure to do no harm with a `T` that is none of the user's.
template <class Op, class T>
inline constexpr bool takes_anything = std::is_same_v<Op, plus> && std::is_arithmetic_v<T>;

template <class T>
inline constexpr bool is_plain_integer =
    std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= sizeof(std::int64_t);

template <class T>
inline constexpr bool is_narrow_integer = is_plain_integer<T> && sizeof(T) < 4;

/// Whether a fold in `T` is a sum that is exact in any order, and can be undone.
template <class Op, class T>
inline constexpr bool is_integer_sum = std::is_same_v<Op, plus> && is_plain_integer<T>;

/// A user's operator, as one that works in `T`.
template <class T, class Op>
struct folder {
  // `T` may be wider than the `init` that the operator was written for.
  GAIT_DETAIL_BEGIN_NARROWING
  __device__ __forceinline__ T operator()(const T& a, const T& b) {
    return static_cast<T>(op(a, b));
  }
  GAIT_DETAIL_END_NARROWING

  /// `Count` items from `First`, in their order. A large value often has an index, and in a tree
  /// the compiler can tell which of two is lower.
  template <int First, int Count, class Items>
  __device__ __forceinline__ T of_some(const Items& items) {
    if constexpr (Count == 1) {
      return static_cast<T>(items[First]);
    } else {
      constexpr int left_count = sizeof(T) > sizeof(std::int64_t) ? Count / 2 : Count - 1;
      const T left = of_some<First, left_count>(items);
      return (*this)(left, of_some<First + left_count, Count - left_count>(items));
    }
  }

  template <class Item, int N>
  __device__ __forceinline__ T of(const array<Item, N>& items) {
    return of_some<0, N>(items);
  }

  /// Folds each item into the value beside it.
  template <class Item, int N>
  __device__ __forceinline__ void add_each(array<T, N>& values, const array<Item, N>& items) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) values[i] = (*this)(values[i], static_cast<T>(items[i]));
  }

  /// Folds each item into `running`, and gives what that was after it if `Inclusive`, or before.
  template <bool Inclusive, class Result, class Item, int N>
  __device__ __forceinline__ array<Result, N> scan(T& running, const array<Item, N>& items) {
    return detail::make_array<Result, N>([&](int i) -> T {
      const T before = running;
      running = (*this)(before, static_cast<T>(items[i]));
      if constexpr (Inclusive) {
        return running;
      } else {
        return before;
      }
    });
  }

  Op op;
};

} // namespace gait::detail
#endif
