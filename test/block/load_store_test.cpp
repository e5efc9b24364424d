#include "../support/views.hpp"

#include <gait/block.hpp>

namespace test {
namespace {

/// Passes a tile from `in` to `out`, and writes all of it, with its fill, to `whole`.
template <int Threads, int N, class In, class Out, class T>
__global__ void kernel(In in, Out out, T* whole, int64_t valid, T fill) {
  const bool full = valid == Threads * N;
  const auto tile =
      full ? gait::block_load<Threads, N>(in) : gait::block_load<Threads, N>(in, valid, fill);
  full ? gait::block_store<Threads>(out, tile) : gait::block_store<Threads>(out, tile, valid);
  const unsigned rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  for (unsigned i = 0; i < N; ++i) whole[rank * N + i] = tile[i];
}

template <int Threads, class In, class Out = pointer_view<typename In::item>, int Words = 1>
void check(dim3 shape = Threads) {
  using T = typename In::item;
  constexpr int N = Words * In::tile;
  constexpr int64_t tile = Threads * N;
  for_each_layout<T>(around({N, 2 * N, 3 * N, 32 * N, 64 * N, 70 * N, tile}),
                     [&](int64_t valid, int offset) {
                       const int64_t count = std::min(valid, tile);
                       const source<In> in(count, offset);
                       sink<Out> out(count, offset);
                       const auto whole = poisoned<T>(tile);
                       const T fill = random_items<T>(1, 5)[0];
                       gpu::launch(kernel<Threads, N, decltype(in.it), decltype(out.it), T>, 1,
                                   shape, in.it, out.it, whole.begin(), valid, fill);
                       EXPECT_TRUE(out.received(in.items));
                       list<T> wanted = in.items;
                       wanted.resize(tile, fill);
                       EXPECT_TRUE(holds(whole, wanted));
                     });
}

using BlockLoadAndStore = needs_gpu;

TEST_F(BlockLoadAndStore, Pointers) {
  check<128, pointer_view<u8>>();
  check<128, pointer_view<u32>, pointer_view<u32>, 2>(dim3(8, 4, 4));
  check<64, pointer_view<u64>, pointer_view<u64>, 4>();
  check<64, pointer_view<blob<6, 2>>>();
}

TEST_F(BlockLoadAndStore, BlocksThatAreNotWholeWarps) {
  check<1, pointer_view<u32>>();
  check<65, pointer_view<u16>>(dim3(13, 5));
}

TEST_F(BlockLoadAndStore, Adaptors) {
  check<128, zip_view<u16>, zip_output_view<u16>>();
  check<64, strided_view<u16, 3>, reverse_view<u16>>();
  check<64, texture_view<u32>, pitched_view<u32, 37, 40>>();
}

} // namespace
} // namespace test
