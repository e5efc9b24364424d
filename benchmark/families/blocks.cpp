// A user's kernel of block load, adjacent difference and block store.

#include "../harness/family.hpp"
#include "../tasks/difference.hpp"

#include <peer/block.hpp>

#include <gait/block.hpp>

namespace bench::blocks {

/// Unless it `Branches`, whole blocks too take the forms with `valid`, as in the manual.
template <int Threads, int N, bool Branches, class In, class T>
__global__ void __launch_bounds__(Threads) block_kernel(In in, T* out, int count) {
  using difference = gait::block_adjacent_difference<T, Threads>;
  __shared__ typename difference::storage_type storage;

  const int begin = static_cast<int>(blockIdx.x) * Threads * N;
  const int valid = count - begin;
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0]; // Without a branch, it overlaps the tile's loads.
    return begin > 0 ? last : T{};
  };
  if (Branches && valid >= Threads * N) {
    auto tile = gait::block_load<Threads, N>(in + begin);
    difference(storage).subtract_left(tile, tile, subtract<T>{}, before());
    gait::block_store<Threads>(out + begin, tile);
  } else {
    auto tile = gait::block_load<Threads, N>(in + begin, valid, T{});
    difference(storage).subtract_left(tile, tile, subtract<T>{}, before());
    gait::block_store<Threads>(out + begin, tile, valid);
  }
}

template <bool Branches>
struct kernels {
  static constexpr int cases = 8, sizes = 3;

  template <class Draw, class T = typename Draw::number, class Source = any_source<Draw, T>>
  static void run(job& each) {
    constexpr int threads = Draw::template value<0, 128, 256, 512>;
    constexpr int items = Draw::template value<1, 16, 32> / sizeof(T);
    const shape size = draw_shape<Source>(each, sizeof(T));
    each.item_bytes = sizeof(T);
    each.name = text("block_load<", threads, ", ", items, "> of ", Source::name(),
                     Branches ? "" : " with valid", ", ", size.count, " items");
    const Source in(each, size);
    T* const out = expect_difference(each, in, size.count);

    const auto time = [&](const char* variant, auto kernel, auto first, auto... more) {
      each.time(variant, [&] {
        const auto grid = static_cast<unsigned>((size.count - 1) / (threads * items) + 1);
        gpu::launch(kernel, grid, threads, first, out, size.count, more...);
        return gait::success;
      });
    };
    if constexpr (is_first_run) {
      time("gait", block_kernel<threads, items, Branches, decltype(in.ours()), T>, in.ours());
    }
    using theirs = decltype(in.theirs());
    if (!each.is_misaligned) { // The vectorised store of CCCL 3.0 does not look.
      time("vectorised", peer::block_kernel<threads, items, false, theirs, T, subtract<T>>,
           in.theirs(), subtract<T>{});
    }
    time("transposed", peer::block_kernel<threads, items, true, theirs, T, subtract<T>>,
         in.theirs(), subtract<T>{});
  }
};

const family<11, kernels<true>, kernels<false>> all("blocks");

} // namespace bench::blocks
