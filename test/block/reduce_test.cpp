#include "../support/ordered.hpp"

#include <gait/block.hpp>

namespace test {
namespace {

/// Each thread keeps the fold of the block's tiles, and then that of `init` and their first items.
template <int X, int Y, int Z, int N, class T, class Op>
__global__ void reduce_kernel(const T* items, T* totals, Op op, T init) {
  using reduce = gait::block_reduce<T, X, Y, Z>;
  __shared__ typename reduce::storage_type storage;
  const unsigned rank = threadIdx.x + X * (threadIdx.y + Y * threadIdx.z);
  const auto tile = gait::block_load<X * Y * Z, N>(items);
  totals[2 * rank] = reduce(storage).reduce(tile, op);
  __syncthreads();
  totals[2 * rank + 1] = reduce(storage).reduce(tile[0], op, init);
}

template <class T, class Op>
T fold_of(const list<T>& items, int64_t first, int64_t count, int64_t step, Op op) {
  T total = items[first];
  for (int64_t i = 1; i < count; ++i) total = static_cast<T>(op(total, items[first + i * step]));
  return total;
}

template <int X, int Y, int Z, int N, class T, class Op>
void check_block_reduce(const list<T>& items, Op op, T init) {
  constexpr int threads = X * Y * Z;
  const gpu::buffer<T> data(items);
  const auto totals = poisoned<T>(2 * threads);
  gpu::launch(reduce_kernel<X, Y, Z, N, T, Op>, 1, dim3(X, Y, Z), data.begin(), totals.begin(), op,
              init);
  const T of_tiles = fold_of(items, 0, threads * N, 1, op);
  const auto of_firsts = static_cast<T>(op(init, fold_of(items, 0, threads, N, op)));
  EXPECT_TRUE(holds(totals, tabulate<T>(2 * threads, [&](int64_t i) {
                      return i % 2 == 0 ? of_tiles : of_firsts;
                    })));
}

using BlockReduce = needs_gpu;

TEST_F(BlockReduce, EveryThreadGetsTheResultInBlocksOfAnyShape) {
  check_block_reduce<128, 1, 1, 16>(random_items<u8>(2048, 1), gait::plus{}, u8{3});
  check_block_reduce<1, 1, 1, 2>(random_items<u64>(2, 1), gait::maximum{}, u64{3});
  check_block_reduce<100, 1, 1, 1>(random_items<u32>(100, 1), gait::plus{}, 3U);
  const matrix<u32> init{3, 4, 5, 7};
  check_block_reduce<8, 4, 4, 3>(random_matrices<u32>(384, 2), matrix_product{}, init);
  check_block_reduce<13, 5, 1, 1>(random_matrices<u32>(65, 2), matrix_product{}, init);
}

/// Odd groups fold one item a thread, and even ones two, in another branch.
template <int Lanes, class T, class Op>
__global__ void groups_kernel(const T* items, T* totals, Op op) {
  const unsigned rank = threadIdx.x + blockDim.x * threadIdx.y;
  const T pair[2] = {items[2 * rank], items[2 * rank + 1]};
  if (rank / Lanes % 2 == 0) {
    totals[rank] = gait::warp_reduce<Lanes>(pair, op);
  } else {
    totals[rank] = gait::warp_reduce<Lanes>(pair[0], op);
  }
}

template <int Lanes, class T, class Op>
void check_warp_reduce(const list<T>& items, Op op) {
  const gpu::buffer<T> data(items);
  const auto totals = poisoned<T>(96);
  gpu::launch(groups_kernel<Lanes, T, Op>, 1, dim3(12, 8), data.begin(), totals.begin(), op);
  EXPECT_TRUE(holds(totals, tabulate<T>(96,
                                        [&](int64_t i) {
                                          const int64_t step = 1 + i / Lanes % 2;
                                          return fold_of(items, i / Lanes * 2 * Lanes,
                                                         2 * Lanes / step, step, op);
                                        })))
      << Lanes << " lanes";
}

TEST_F(BlockReduce, GroupsOfLanesFoldByThemselves) {
  check_warp_reduce<1>(random_items<u16>(192, 1), gait::plus{});
  check_warp_reduce<2>(random_items<u8>(192, 1), gait::minimum{});
  check_warp_reduce<8>(random_matrices<u32>(192, 1), matrix_product{});
  check_warp_reduce<16>(random_items<u64>(192, 1), gait::plus{});
  check_warp_reduce<32>(random_items<u32>(192, 1), gait::plus{});
  check_warp_reduce<32>(random_matrices<u8>(192, 1), matrix_product{});
}

} // namespace
} // namespace test
