// Every call of the old BlockAdjacentDifference, against a sequential reference. Where the toolkit
// still has the Flag calls, the vendor's class must give the same.

#include "../support/testing.hpp"

#include <gait/block.hpp>
#include <gait/compat/block_adjacent_difference.hpp>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#if defined(__NVCC__)
#pragma nv_diag_suppress 1215
#endif

namespace test {
namespace {

constexpr int threads = 13 * 5;
constexpr int items = 3;
constexpr int tile = threads * items;
constexpr int before = 11;
constexpr int after = 23;
constexpr int valid = 100;
constexpr int untouched = -1;

/// CUB passes the index only to an operator that returns bool.
struct with_index {
  __host__ __device__ bool operator()(const int& a, const int& b, int index) const {
    return (a + 3 * b + index) % 7 < 3;
  }
};

struct without_index {
  __host__ __device__ int operator()(const int& a, const int& b) const { return a - 3 * b; }
};

using thread_items = int[items];

/// Makes the call numbered `call`, as old code spells it.
template <class Block>
struct cub_spelling {
  static constexpr int calls = 10;

  template <class Op>
  __device__ static void make(int call, thread_items& in, thread_items& heads, thread_items& tails,
                              Op op) {
    __shared__ typename Block::TempStorage storage;
    switch (call) {
    case 0:
      return Block(storage).FlagHeads(heads, in, op);
    case 1:
      return Block().template FlagHeads<items>(heads, in, op, before);
    case 2:
      return Block(storage).FlagTails(tails, in, op);
    case 3:
      return Block(storage).FlagTails(tails, in, op, after);
    case 4:
      return Block(storage).FlagHeadsAndTails(heads, tails, in, op);
    case 5:
      return Block(storage).FlagHeadsAndTails(heads, before, tails, in, op);
    case 6:
      return Block(storage).FlagHeadsAndTails(heads, tails, after, in, op);
    case 7:
      return Block(storage).FlagHeadsAndTails(heads, before, tails, after, in, op);
    case 8:
      return Block(storage).FlagHeads(heads, in, tails, op);
    default:
      return Block(storage).FlagHeads(heads, in, tails, op, before);
    }
  }
};

template <class Spelling, class Op>
__global__ void flag_kernel(int call, const int* data, int* heads_out, int* tails_out) {
  auto in = gait::block_load<threads, items>(data);
  gait::array<int, items> heads{untouched, untouched, untouched};
  auto tails = heads;
  Spelling::make(call, in.items, heads.items, tails.items, Op{});
  gait::block_store<threads>(heads_out, heads);
  gait::block_store<threads>(tails_out, tails);
}

template <class Spelling, class Op>
void check_flags() {
  const auto in = random_below(1000, tile, 4);
  const auto item = [&](int64_t i) { return i < 0 ? before : i < tile ? in[i] : after; };
  const auto flag = [&](int64_t later) {
    return std::is_same_v<Op, with_index> ? (item(later) + 3 * item(later - 1) + later) % 7 < 3
                                          : item(later) - 3 * item(later - 1);
  };
  const gpu::buffer<int> data(in);

  for (int call = 0; call < Spelling::calls; ++call) {
    SCOPED_TRACE(call);
    const bool has_before = call == 1 || call == 5 || call == 7 || call == 9;
    const bool has_after = call == 3 || call == 6 || call == 7;
    const auto head = [&](int64_t i) {
      return call == 2 || call == 3 ? untouched : i > 0 || has_before ? flag(i) : 1;
    };
    const auto tail = [&](int64_t i) {
      return call < 2 ? untouched : i + 1 < tile || has_after ? flag(i + 1) : 1;
    };
    const auto predecessor = [&](int64_t i) {
      return i > 0 || has_before ? item(i - 1) : untouched;
    };

    const auto heads = poisoned<int>(tile);
    const auto tails = poisoned<int>(tile);
    gpu::launch(flag_kernel<Spelling, Op>, 1, dim3(13, 5), call, data.begin(), heads.begin(),
                tails.begin());
    EXPECT_TRUE(holds(heads, tabulate<int>(tile, head)));
    EXPECT_TRUE(
        holds(tails, call < 8 ? tabulate<int>(tile, tail) : tabulate<int>(tile, predecessor)));
  }
}

template <class Spelling>
void check_both_operators() {
  check_flags<Spelling, with_index>();
  check_flags<Spelling, without_index>();
}

using ours = gait::compat::BlockAdjacentDifference<int, 13, 5, 1, 800>;
using OldBlock = needs_gpu;

TEST_F(OldBlock, EveryFlagCall) { check_both_operators<cub_spelling<ours>>(); }

#if GAIT_BACKEND_CUDA && CUB_VERSION < 200600
TEST_F(OldBlock, CubAgrees) {
  check_both_operators<cub_spelling<CUB_NS_QUALIFIER::BlockAdjacentDifference<int, 13, 5>>>();
}
#elif GAIT_BACKEND_HIP && HIP_VERSION_MAJOR < 7
struct rocprim_spelling {
  static constexpr int calls = 8;

  template <class Op>
  __device__ static void make(int call, thread_items& in, thread_items& heads, thread_items& tails,
                              Op op) {
    rocprim::block_adjacent_difference<int, 13, 5> block;
    __shared__ decltype(block)::storage_type storage;
    switch (call) {
    case 0:
      return block.flag_heads(heads, in, op, storage);
    case 1:
      return block.flag_heads(heads, before, in, op, storage);
    case 2:
      return block.flag_tails(tails, in, op, storage);
    case 3:
      return block.flag_tails(tails, after, in, op, storage);
    case 4:
      return block.flag_heads_and_tails(heads, tails, in, op, storage);
    case 5:
      return block.flag_heads_and_tails(heads, before, tails, in, op, storage);
    case 6:
      return block.flag_heads_and_tails(heads, tails, after, in, op, storage);
    default:
      return block.flag_heads_and_tails(heads, before, tails, after, in, op, storage);
    }
  }
};

TEST_F(OldBlock, RocprimAgrees) { check_both_operators<rocprim_spelling>(); }
#endif

__global__ void subtract_kernel(int call, int* data) {
  __shared__ ours::TempStorage storage;
  auto tile_items = gait::block_load<threads, items>(data);
  thread_items& x = tile_items.items;
  const without_index op;
  switch (call) {
  case 0:
    ours(storage).SubtractLeft<items>(x, x, op);
    break;
  case 1:
    ours(storage).SubtractLeft<items>(x, x, op, before);
    break;
  case 2:
    ours(storage).SubtractLeftPartialTile<items>(x, x, op, valid);
    break;
  case 3:
    ours(storage).SubtractLeftPartialTile<items>(x, x, op, valid, before);
    break;
  case 4:
    ours(storage).SubtractRight<items>(x, x, op);
    break;
  case 5:
    ours(storage).SubtractRight<items>(x, x, op, after);
    break;
  default:
    ours(storage).SubtractRightPartialTile<items>(x, x, op, valid);
  }
  gait::block_store<threads>(data, tile_items);
}

TEST_F(OldBlock, EverySubtractCall) {
  const auto in = random_below(1000, tile, 5);
  for (int call = 0; call < 7; ++call) {
    const int count = call == 2 || call == 3 || call == 6 ? valid : tile;
    const gpu::buffer<int> data(in);
    gpu::launch(subtract_kernel, 1, dim3(13, 5), call, data.begin());
    EXPECT_TRUE(holds(
        data, tabulate<int>(tile,
                            [&](int64_t i) {
                              const int64_t next = call < 4 ? i - 1 : i + 1;
                              const bool inside = next >= 0 && next < count;
                              if (i >= count || (!inside && call % 2 == 0)) return in[i];
                              return in[i] - 3 * (inside ? in[next] : call < 4 ? before : after);
                            })))
        << "call " << call;
  }
}

} // namespace
} // namespace test
