#pragma once

#include "../../../backend/intrinsics.hpp"
#include "../../../detail/fold.hpp"
#include "../../../detail/linkage.hpp"

// A thread's part of a fold whose order is free.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <bool Greater>
struct extreme {
  __device__ __forceinline__ float operator()(float a, float b) const {
    return extreme_of<Greater>(a, b);
  }
};

/// Where the order is free, the greater of two floats takes one instruction in place of three.
template <class T, class Op>
__device__ __forceinline__ auto fold_in_any_order([[maybe_unused]] const Op& op) {
  if constexpr (std::is_same_v<T, float> &&
                (std::is_same_v<Op, maximum> || std::is_same_v<Op, minimum>)) {
    return folder<T, extreme<std::is_same_v<Op, maximum>>>{};
  } else {
    return folder<T, Op>{op};
  }
}

/// What one thread has folded so far. Until it `has_value`, that is only a placeholder.
template <class T>
struct thread_fold {
  T value;
  bool has_value;
  int busy = 1; ///< How many threads have one. They are the first.
};

/// Only the first thread starts with `init`. Where the others can start with something, no tile has
/// to ask whether they have.
template <class T, class Op>
__device__ __forceinline__ thread_fold<T> start_fold(const folder<T, Op>& /*op*/, const T& init,
                                                     bool is_first) {
  if constexpr (takes_anything<Op, T>) {
    return {is_first ? init : static_cast<T>(-0.0F), true};
  } else {
    return {init,
            is_first || std::is_same_v<Op, extreme<true>> || std::is_same_v<Op, extreme<false>>};
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
