#include "../support/ordered.hpp"

#include <gait/block.hpp>

#include <cmath>
#include <utility>

namespace test {
namespace {

/// Scans two tiles in place, the first inclusively, and the second exclusively from its total.
template <int X, int Y, int Z, int N, class T, class Op>
__global__ void scan_kernel(T* data, T* totals, Op op, T init) {
  using scan = gait::block_scan<T, X, Y, Z>;
  constexpr int threads = X * Y * Z;
  __shared__ typename scan::storage_type storage;

  auto tile = gait::block_load<threads, N>(data);
  init = scan(storage).inclusive_scan(tile, tile, op, init);
  gait::block_store<threads>(data, tile);
  __syncthreads();

  const auto second = gait::block_load<threads, N>(data + threads * N);
  T results[N];
  const unsigned rank = threadIdx.x + X * (threadIdx.y + Y * threadIdx.z);
  totals[rank] = scan(storage).exclusive_scan(second, results, op, init);
  for (unsigned i = 0; i < N; ++i) data[(threads + rank) * N + i] = results[i];
}

template <int X, int Y, int Z, int N, class T, class Op>
void check_block_scan(list<T> items, Op op, T init) {
  constexpr int tile = X * Y * Z * N;
  items.resize(2 * tile);
  const gpu::buffer<T> data(items);
  const auto totals = poisoned<T>(X * Y * Z);
  gpu::launch(scan_kernel<X, Y, Z, N, T, Op>, 1, dim3(X, Y, Z), data.begin(), totals.begin(), op,
              init);

  EXPECT_TRUE(holds(data, tabulate<T>(2 * tile, [&](int64_t i) {
                      const T before = std::exchange(init, static_cast<T>(op(init, items[i])));
                      return i < tile ? init : before;
                    })));
  EXPECT_TRUE(holds(totals, list<T>(X * Y * Z, init)));
}

using BlockScan = needs_gpu;

TEST_F(BlockScan, Sums) {
  check_block_scan<128, 1, 1, 16>(random_items<u8>(4096, 1), gait::plus{}, u8{3});
  check_block_scan<1, 1, 1, 2>(random_items<u64>(4, 1), gait::plus{}, u64{3});
}

TEST_F(BlockScan, AnOperatorThatDoesNotCommuteInBlocksOfAnyShape) {
  const matrix<u32> init{3, 4, 5, 7};
  check_block_scan<8, 4, 4, 3>(random_matrices<u32>(768, 2), matrix_product{}, init);
  check_block_scan<13, 5, 1, 1>(random_matrices<u32>(130, 2), matrix_product{}, init);
}

TEST(Functors, GiveWhatTheirNamesSay) {
  static_assert(gait::multiplies{}(3, 0.5) == 1.5 && gait::identity{}(7) == 7);
  static_assert(gait::minimum{}(2, 1.5) == 1.5 && gait::maximum{}(2, 1.5) == 2);
  static_assert(gait::equal_to{}(2, 2.0) && !gait::equal_to{}(2, 3));
  EXPECT_TRUE(std::isnan(gait::minimum{}(1.0F, NAN)) && std::isnan(gait::minimum{}(NAN, 1.0F)));
  EXPECT_TRUE(std::isnan(gait::maximum{}(1.0F, NAN)) && std::isnan(gait::maximum{}(NAN, 1.0F)));
}

} // namespace
} // namespace test
