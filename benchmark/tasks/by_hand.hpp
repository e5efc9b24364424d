#pragma once

// The kernels that an expert writes to fold rows and segments. The operator commutes.

#include "../harness/reference.hpp"

#include <peer/segments.hpp>

namespace bench {

inline constexpr int hand_threads = 256;

template <class Fold, class Source, class Part>
struct parts_to_fold {
  using value = decltype(Fold::identity());

  __device__ static value join(value a, value b) {
    return static_cast<value>(typename Fold::op{}(a, b));
  }

  /// A fold of every `Step`th item of a part, from item `first`.
  template <int Step>
  __device__ value fold(reference::bounds of, int first) const {
    value sum = identity;
    for (int i = of.begin + first; i < of.end; i += Step)
      sum = join(sum, static_cast<value>(in(i)));
    return sum;
  }

  /// The first of `Lanes` lanes gets the fold of all their sums.
  template <int Lanes>
  __device__ static value across(value sum) {
    for (int distance = Lanes / 2; distance > 0; distance /= 2)
      sum = join(sum, peer::shuffle_down(sum, distance));
    return sum;
  }

  Source in;
  value* out;
  int count;
  Part part;
  value identity = Fold::identity();
};

template <int Lanes, class Parts>
__global__ void __launch_bounds__(hand_threads) fold_by_lanes(Parts parts) {
  const int64_t index = (int64_t{blockIdx.x} * hand_threads + threadIdx.x) / Lanes;
  const auto lane = static_cast<int>(threadIdx.x % Lanes);
  const bool exists = index < parts.count;
  const auto bounds = exists ? parts.part(static_cast<int>(index)) : reference::bounds{};
  const auto sum = Parts::template across<Lanes>(parts.template fold<Lanes>(bounds, lane));
  if (lane == 0 && exists) parts.out[index] = sum;
}

/// A thread folds its own part if that is short. It leaves a longer one to a warp, or to the block.
template <class Parts>
__global__ void __launch_bounds__(hand_threads) fold_by_length(Parts parts) {
  constexpr int warps = hand_threads / 32;
  __shared__ int left[2][hand_threads];
  __shared__ int lefts[2];
  __shared__ typename Parts::value sums[warps];

  const auto thread = static_cast<int>(threadIdx.x);
  const int lane = thread % 32;
  if (thread < 2) lefts[thread] = 0;
  __syncthreads();
  if (const int index = static_cast<int>(blockIdx.x) * hand_threads + thread; index < parts.count) {
    const reference::bounds own = parts.part(index);
    if (const int length = own.end - own.begin; length <= 32) {
      parts.out[index] = parts.template fold<1>(own, 0);
    } else {
      const int list = length <= 2048 ? 0 : 1;
      left[list][atomicAdd(lefts + list, 1)] = index;
    }
  }
  __syncthreads();

  for (int k = thread / 32; k < lefts[0]; k += warps) {
    const auto sum =
        Parts::template across<32>(parts.template fold<32>(parts.part(left[0][k]), lane));
    if (lane == 0) parts.out[left[0][k]] = sum;
  }
  for (int k = 0; k < lefts[1]; ++k) {
    auto sum = Parts::template across<32>(
        parts.template fold<hand_threads>(parts.part(left[1][k]), thread));
    if (lane == 0) sums[thread / 32] = sum;
    __syncthreads();
    if (thread == 0) {
      for (int warp = 1; warp < warps; ++warp) sum = Parts::join(sum, sums[warp]);
      parts.out[left[1][k]] = sum;
    }
    __syncthreads();
  }
}

template <class Parts>
void time_kernel(job& each, const std::string& variant, void (*kernel)(Parts), const Parts& parts,
                 int lanes) {
  const auto blocks = static_cast<unsigned>((int64_t{parts.count} * lanes - 1) / hand_threads + 1);
  each.time(variant, [&] {
    gpu::launch(kernel, blocks, hand_threads, parts);
    return gait::success;
  });
}

/// Times a thread, a few lanes and a warp for each part, but not those that clearly cannot win.
template <class Parts>
void time_by_lanes(job& each, const Parts& parts, int longest) {
  const auto with = [&](int lanes, void (*kernel)(Parts)) {
    if (longest / lanes > 1 << 14 || lanes > 4 * longest) return;
    time_kernel(each, text(lanes, lanes == 1 ? " lane" : " lanes"), kernel, parts, lanes);
  };
  with(1, fold_by_lanes<1, Parts>);
  with(4, fold_by_lanes<4, Parts>);
  with(16, fold_by_lanes<16, Parts>);
  with(32, fold_by_lanes<32, Parts>);
}

} // namespace bench
