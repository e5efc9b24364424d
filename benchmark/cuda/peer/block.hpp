#pragma once

#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>

namespace bench::peer {

/// A user's kernel of block load, adjacent difference and block store.
template <int Threads, int N, bool Transposed, class In, class T, class Op>
__global__ void __launch_bounds__(Threads) block_kernel(In in, T* out, int count, Op op) {
  using load =
      cub::BlockLoad<T, Threads, N,
                     Transposed ? cub::BLOCK_LOAD_WARP_TRANSPOSE : cub::BLOCK_LOAD_VECTORIZE>;
  using store =
      cub::BlockStore<T, Threads, N,
                      Transposed ? cub::BLOCK_STORE_WARP_TRANSPOSE : cub::BLOCK_STORE_VECTORIZE>;
  using difference = cub::BlockAdjacentDifference<T, Threads>;
  __shared__ typename load::TempStorage load_storage;
  __shared__ typename store::TempStorage store_storage;
  __shared__ typename difference::TempStorage storage;

  const int begin = static_cast<int>(blockIdx.x) * Threads * N;
  const int valid = count - begin;
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0];
    return begin > 0 ? last : T{};
  };
  T items[N];
  if (valid >= Threads * N) {
    load(load_storage).Load(in + begin, items);
    difference(storage).SubtractLeft(items, items, op, before());
    store(store_storage).Store(out + begin, items);
  } else {
    load(load_storage).Load(in + begin, items, valid, T{});
    difference(storage).SubtractLeft(items, items, op, before());
    store(store_storage).Store(out + begin, items, valid);
  }
}

} // namespace bench::peer
