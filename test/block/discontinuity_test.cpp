#include "../support/testing.hpp"

#include <gait/block.hpp>
#include <gait/compat/block_adjacent_difference.hpp>

namespace test {
namespace {

struct flag_form {
  bool together;
  bool predecessor;
  bool successor;
};

constexpr int item_before = 1;
constexpr int item_after = 2;

/// Its result is no bool, and would be 0 if it were narrowed to a byte.
struct rises {
  GAIT_HOST_DEVICE int operator()(int earlier, int later) const {
    return earlier < later ? 256 : 0;
  }
};

/// Only for the device, and callable without the index too, so that failing to pass it shows.
struct rises_by_index {
  __device__ bool operator()(int earlier, int later, int index = 0) const {
    return earlier + index % 3 < later;
  }
};

static_assert(gait::detail::can_call<rises_by_index, int, int, int>);

/// Each set of flags is written over its own input.
template <int X, int Y, int Z, int N, class Op>
__global__ void flag_kernel(const int* in, int* heads_out, int* tails_out, Op op, flag_form how) {
  using runs = gait::block_discontinuity<int, X, Y, Z>;
  __shared__ typename runs::storage_type storage;
  auto heads = gait::block_load<X * Y * Z, N>(in);
  auto tails = heads;

  runs block(storage);
  if (!how.together) {
    how.predecessor ? block.flag_heads(heads, heads, op, item_before)
                    : block.flag_heads(heads, heads, op);
    __syncthreads();
    how.successor ? block.flag_tails(tails.items, tails.items, op, item_after)
                  : block.flag_tails(tails, tails, op);
  } else if (how.successor) {
    how.predecessor
        ? block.flag_heads_and_tails(heads, heads, tails, op, item_before, item_after)
        : block.flag_heads_and_tails(heads, heads, tails, op, gait::no_neighbour{}, item_after);
  } else {
    how.predecessor ? block.flag_heads_and_tails(tails, heads, tails, op, item_before)
                    : block.flag_heads_and_tails(tails, heads, tails, op);
  }
  gait::block_store<X * Y * Z>(heads_out, heads);
  gait::block_store<X * Y * Z>(tails_out, tails);
}

template <int X, int Y, int Z, int N, class Op>
void check_every_flag_form(Op op) {
  constexpr int tile = X * Y * Z * N;
  const auto in = random_below(4, tile, tile);
  const auto item = [&](int i) { return i < 0 ? item_before : i < tile ? in[i] : item_after; };
  const auto breaks_at = [&](int64_t index) {
    const int i = static_cast<int>(index);
    if constexpr (std::is_same_v<Op, rises>) {
      return item(i - 1) < item(i);
    } else {
      return item(i - 1) + i % 3 < item(i);
    }
  };

  const gpu::buffer<int> items(in);
  for (int bits = 0; bits < 8; ++bits) {
    SCOPED_TRACE(bits);
    const flag_form how{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    const auto heads = poisoned<int>(tile);
    const auto tails = poisoned<int>(tile);
    gpu::launch(flag_kernel<X, Y, Z, N, Op>, 1, dim3(X, Y, Z), items.begin(), heads.begin(),
                tails.begin(), op, how);
    EXPECT_TRUE(holds(heads, tabulate<int>(tile, [&](int64_t i) {
                        return (i == 0 && !how.predecessor) || breaks_at(i);
                      })));
    EXPECT_TRUE(holds(tails, tabulate<int>(tile, [&](int64_t i) {
                        return (i == tile - 1 && !how.successor) || breaks_at(i + 1);
                      })));
  }
}

using BlockDiscontinuity = needs_gpu;

TEST_F(BlockDiscontinuity, WithoutTheIndex) {
  check_every_flag_form<1, 1, 1, 1>(rises{});
  check_every_flag_form<13, 5, 1, 3>(rises{});
}

TEST_F(BlockDiscontinuity, WithTheIndex) {
  check_every_flag_form<256, 1, 1, 4>(rises_by_index{});
  check_every_flag_form<8, 4, 4, 1>(rises_by_index{});
}

/// It has no default constructor.
struct level {
  GAIT_HOST_DEVICE level(int given) : value(given) {}
  int value;
};

struct as_it_is {
  GAIT_HOST_DEVICE int operator()(int x) const { return x; }
};

/// Counts the invalid items that it sees, which are negative.
struct level_rises {
  __device__ bool operator()(const level& earlier, const level& later, int index) const {
    if (earlier.value < 0 || later.value < 0) atomicAdd(invalid, 1);
    return earlier.value + index % 3 < later.value;
  }
  int* invalid;
};

template <int Threads, int N, class Before, class After>
__global__ void partial_flag_kernel(const int* in, int* out, level_rises op, int64_t valid,
                                    Before before, After after) {
  using runs = gait::block_discontinuity<level, Threads>;
  __shared__ typename runs::storage_type storage[3];
  const auto items =
      gait::block_load<Threads, N>(gait::make_transform_iterator<level>(in, as_it_is{}));
  gait::array<int, N> flags[4];
  runs(storage[0]).flag_heads_partial(items, flags[0], op, valid, before);
  runs(storage[1]).flag_tails_partial(items, flags[1], op, valid, after);
  runs(storage[2])
      .flag_heads_and_tails_partial(items, flags[2], flags[3], op, valid, before, after);
  for (int k = 0; k < 4; ++k) gait::block_store<Threads>(out + k * Threads * N, flags[k]);
}

template <int Threads, int N, class Before, class After>
void check_partial_flags(Before before, After after) {
  constexpr int64_t tile = Threads * N;
  const auto numbers = random_below(4, tile, tile);
  for (const int64_t valid :
       list<int64_t>{-1, 0, 1, N, N + 1, 64 * N, tile - 1, tile, tile << 32}) {
    SCOPED_TRACE(valid);
    const int64_t inside = std::clamp<int64_t>(valid, 0, tile);
    const auto breaks_at = [&](int64_t i) {
      if ((i == 0 && !std::is_same_v<Before, int>) ||
          (i == inside && !std::is_same_v<After, int>)) {
        return true;
      }
      return (i == 0 ? item_before : numbers[i - 1]) + i % 3 <
             (i == inside ? item_after : numbers[i]);
    };
    const gpu::buffer<int> in(
        tabulate<int>(tile, [&](int64_t i) { return i < inside ? numbers[i] : -1; }));
    const gpu::buffer<int> invalid(list<int>{0});
    const auto out = poisoned<int>(4 * tile);
    gpu::launch(partial_flag_kernel<Threads, N, Before, After>, 1, Threads, in.begin(), out.begin(),
                level_rises{invalid.begin()}, valid, before, after);
    EXPECT_TRUE(holds(out, tabulate<int>(4 * tile, [&](int64_t i) {
                        return i % tile < inside && breaks_at(i % tile + i / tile % 2);
                      })));
    EXPECT_TRUE(holds(invalid, {0}));
  }
}

TEST_F(BlockDiscontinuity, PartialTilesOfItemsWithoutADefault) {
  check_partial_flags<70, 3>(gait::no_neighbour{}, gait::no_neighbour{});
  check_partial_flags<70, 3>(item_before, item_after);
  check_partial_flags<1, 1>(gait::no_neighbour{}, item_after);
}

__global__ void look_alikes(int* out) {
  __shared__ gait::block_adjacent_difference<int, 2>::storage_type first;
  __shared__ gait::block_discontinuity<int, 2>::storage_type second, third;
  const int rank = static_cast<int>(threadIdx.x);
  const gait::array<int, 2> in{rank, rank};
  gait::array<int, 2> result{};

  gait::block_adjacent_difference<int, 2>(first).subtract_left(in, result, gait::not_equal_to{},
                                                               gait::no_neighbour{});
  gait::block_store<2>(out, result);
  gait::block_discontinuity<int, 2>(second).flag_heads(in, result, gait::not_equal_to{});
  gait::block_store<2>(out + 4, result);
  gait::block_discontinuity<int, 2>(third).flag_heads(in, result, gait::not_equal_to{}, {});
  gait::block_store<2>(out + 8, result);
}

TEST_F(BlockDiscontinuity, LookAlikeCallsDifferInTheFirstItem) {
  const auto out = poisoned<int>(12);
  gpu::launch(look_alikes, 1, 2, out.begin());
  EXPECT_TRUE(holds(out, {0, 0, 1, 0, /**/ 1, 0, 1, 0, /**/ 0, 0, 1, 0}));
}

struct less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void argument_orders(int* out) {
  __shared__ gait::block_discontinuity<int, 1>::storage_type storage;
  const int in[3] = {1, 3, 2};
  gait::array<int, 3> flags{};
  gait::compat::BlockAdjacentDifference<int, 1>().FlagHeads(flags.items, in, less{});
  gait::store(out, flags);
  gait::compat::BlockAdjacentDifference<int, 1>().FlagTails(flags.items, in, less{});
  gait::store(out + 3, flags);
  gait::block_discontinuity<int, 1>(storage).flag_heads(in, flags, less{});
  gait::store(out + 6, flags);
}

TEST_F(BlockDiscontinuity, OldFlagCallsTakeTheLaterItemFirst) {
  const auto out = poisoned<int>(9);
  gpu::launch(argument_orders, 1, 1, out.begin());
  EXPECT_TRUE(holds(out, {1, 0, 1, /**/ 0, 1, 1, /**/ 1, 1, 0}));
}

} // namespace
} // namespace test
