// Every path through the tile layer, at every alignment, on exactly sized buffers.

#include "../support/views.hpp"

namespace test {
namespace {

template <int N, class It, class T>
struct load_tile {
  GAIT_HOST_DEVICE gait::array<T, N> operator()() const {
    return valid == N ? gait::load<N>(it) : gait::load<N>(it, valid, fill);
  }
  It it;
  int64_t valid;
  T fill;
};

template <int N, class It, class T>
struct store_tile {
  GAIT_HOST_DEVICE void operator()(int64_t) const {
    if (valid == N) {
      gait::store(out, tile);
    } else {
      gait::store(out, tile, valid);
    }
  }
  It out;
  gait::array<T, N> tile;
  int64_t valid;
};

/// A count outside the tile stands for the nearest one inside it.
template <int N>
list<int64_t> valid_counts() {
  return {-1, 0, 1, N - 1, N, N + 1, int64_t{1} << 32};
}

template <class View, int Words = 1>
void check_loads() {
  using T = typename View::item;
  constexpr int N = Words * View::tile;
  for_each_layout<T>(valid_counts<N>(), [](int64_t valid, int offset) {
    const source<View> in(std::clamp<int64_t>(valid, 0, N), offset);
    const T fill = random_items<T>(1, 5)[0];
    const auto tile =
        run_on_device<gait::array<T, N>>(load_tile<N, decltype(in.it), T>{in.it, valid, fill});
    list<T> wanted = in.items;
    wanted.resize(N, fill);
    EXPECT_TRUE(same_bytes<T>({tile.begin(), tile.end()}, wanted));
  });
}

template <class View, int Words = 1>
void check_stores() {
  using T = typename View::item;
  constexpr int N = Words * View::tile;
  for_each_layout<T>(valid_counts<N>(), [](int64_t valid, int offset) {
    const int64_t count = std::clamp<int64_t>(valid, 0, N);
    sink<View> out(count, offset);
    const auto tile = random_items<gait::array<T, N>>(1, 6)[0];
    gpu::for_each(1, store_tile<N, decltype(out.it), T>{out.it, tile, valid});
    EXPECT_TRUE(out.received({tile.begin(), tile.begin() + count}));
  });
}

using gait::has_wide_loads;
using gait::has_wide_stores;

template <class It, int64_t Stride>
using every = gait::strided_iterator<It, Stride>;

static_assert(has_wide_loads<const u8*> && !has_wide_stores<const u8*> && has_wide_stores<u8*>);
static_assert(has_wide_loads<blob<3>*> && has_wide_stores<blob<12, 4>*>);
static_assert(!has_wide_loads<volatile int*> && !has_wide_loads<int>);
static_assert(has_wide_loads<every<every<u8*, 2>, 2>> && !has_wide_loads<every<every<u32*, 3>, 3>>);
static_assert(has_wide_stores<every<u8*, 1>> && !has_wide_stores<every<u8*, 2>>);
static_assert(has_wide_stores<gait::zip_iterator<every<u8*, 2>, every<u8*, 2>>>);
static_assert(has_wide_loads<gait::zip_iterator<gait::counting_iterator<int64_t>, u8*>>);
static_assert(!has_wide_loads<gait::permutation_iterator<u8*, int*>>);

static_assert(!has_wide_loads<gait::layout_iterator<u8*, 2>> &&
              !has_wide_stores<gait::layout_iterator<u8*, 2>>);
static_assert(!has_wide_loads<gait::reverse_iterator<gait::layout_iterator<u8*, 2>>>);
static_assert(!has_wide_loads<gait::strided_iterator<u8*>>);

TEST(WideLoads, DependOnTheStridesOfOneIterator) {
  list<u8> bytes(4096);
  u8* const p = bytes.data() + 2048;
  const auto layout = [&](int64_t width, int64_t stride) {
    return gait::make_layout_iterator(p, {4, width}, {200, stride});
  };
  EXPECT_TRUE(gait::loads_are_wide(p));
  EXPECT_TRUE(gait::loads_are_wide(layout(16, 1)));
  EXPECT_TRUE(gait::loads_are_wide(gait::make_transform_iterator(layout(50, -1), affine{})));
  EXPECT_TRUE(gait::loads_are_wide(gait::make_strided_iterator(p, 4)));
  EXPECT_FALSE(gait::loads_are_wide(layout(3, 1)));
  EXPECT_FALSE(gait::loads_are_wide(layout(0, 1)));
  EXPECT_FALSE(gait::loads_are_wide(gait::make_zip_iterator(p, layout(50, 2))));
  EXPECT_FALSE(gait::loads_are_wide(gait::make_transposed_iterator(p, 32, 32)));
  EXPECT_FALSE(gait::loads_are_wide(gait::make_strided_iterator(p, 5)));
  EXPECT_FALSE(gait::loads_are_wide(gait::make_permutation_iterator(p, p)));
}

using TileLoad = needs_gpu;
using TileStore = needs_gpu;

TEST_F(TileLoad, Pointers) {
  check_loads<pointer_view<u8>>();
  check_loads<pointer_view<u16>>();
  check_loads<pointer_view<u32>>();
  check_loads<pointer_view<u64>>();
}

TEST_F(TileLoad, SeveralWords) {
  check_loads<pointer_view<u16>, 2>();
  check_loads<pointer_view<u16>, 4>();
  check_loads<pointer_view<u64>, 3>();
}

TEST_F(TileLoad, OddItemsAndNarrowWords) {
  check_loads<pointer_view<blob<3>>>();
  check_loads<pointer_view<blob<6, 2>>>();
  check_loads<pointer_view<blob<12, 4>>, 4>();
  check_loads<pointer_view<blob<7>>, 4>();
  check_loads<pointer_view<blob<16>>>();
}

TEST_F(TileLoad, TransformAndZip) {
  check_loads<transform_view<u8>>();
  check_loads<zip_view<u16>>();
}

TEST_F(TileLoad, Strides) {
  check_loads<strided_view<u8, 3>>();
  check_loads<strided_view<u16, 2>>();
  check_loads<strided_view<u16, 4>>();
  check_loads<strided_view<u32, -3>>();
  check_loads<strided_view<u32, 0>>();
  check_loads<strided_view<blob<4>, 0>>();
  check_loads<strided_view<blob<4>, 0, false>>();
  check_loads<strided_view<blob<3>, 2>>();
}

TEST_F(TileLoad, RunTimeStrides) {
  check_loads<strided_view<u16, 1, false>>();
  check_loads<strided_view<u16, 2, false>>();
  check_loads<strided_view<u16, 3, false>>();
  check_loads<strided_view<u16, 4, false>>();
  check_loads<strided_view<u16, 5, false>>();
  check_loads<strided_view<u16, -2, false>>();
}

TEST_F(TileLoad, ReverseAndPitched) {
  check_loads<reverse_view<u8>>();
  check_loads<pitched_view<u16, 3, 4>>();
  check_loads<pitched_view<u16, 37, 40>>();
  check_loads<bottom_up_view<u16, 5, 8>>();
}

TEST(Tile, OfOneBoolIsLikeAnyOther) {
  constexpr gait::array<bool, 1> yes{true};
  static_assert(sizeof yes == 1 && yes.size() == 1 && yes[0] && yes != gait::array<bool, 1>{});
  auto tile = gait::load<1>(yes.data());
  EXPECT_EQ(tile, yes);
  auto& [only] = tile;
  only = false;
  EXPECT_EQ(std::count(tile.begin(), tile.end(), false), 1);
}

/// Gives each item the number of calls so far.
struct count_calls {
  GAIT_HOST_DEVICE int operator()(u8 /*item*/) const { return ++*calls; }
  int* calls;
};

struct load_three_counted {
  GAIT_HOST_DEVICE gait::array<int, 8> operator()() const {
    int calls = 0;
    auto tile = gait::load<8>(gait::make_transform_iterator(items, count_calls{&calls}), 3, -1);
    tile[7] = calls;
    return tile;
  }
  const u8* items;
};

TEST_F(TileLoad, PartialTileCallsAFunctorOnceForEachValidItem) {
  const auto items = poisoned<u8>(3);
  const auto tile = run_on_device<gait::array<int, 8>>(load_three_counted{items.begin()});
  EXPECT_EQ(tile, (gait::array{1, 2, 3, -1, -1, -1, -1, 3}));
}

TEST(Tile, PartialTileFollowsIndicesOnceForEachValidItem) {
  // The counters give 1, 2, 3, and the tables have no room for a fourth.
  const list<u8> any(3);
  const list<short> order{-1, -1, 5, 0, 2, 1, 3, 4};
  const list<int> table{10, 11, 12, 13, 14, 15};
  int rows = 0;
  int indices = 0;
  int items = 0;
  const auto counted = [&](int& calls) {
    return gait::make_transform_iterator(any.data(), count_calls{&calls});
  };
  const auto values = gait::make_permutation_iterator(table.data(), order.data());
  const auto gathered = gait::make_row_gather_iterator<2>(values, counted(rows));
  const auto last_of_rows = gait::make_strided_iterator<2>(gathered + 1);
  EXPECT_EQ(gait::load<8>(last_of_rows, 3, -1), (gait::array{10, 11, 14, -1, -1, -1, -1, -1}));
  EXPECT_EQ(rows, 3);

  const auto both = gait::make_zip_transform_iterator(
      gait::plus{}, gait::make_permutation_iterator(table.data(), counted(indices)),
      gait::make_repeat_iterator<1>(gait::make_reverse_iterator(counted(items) + 3)));
  EXPECT_EQ(gait::load<8>(both, 3, -1), (gait::array{12, 14, 16, -1, -1, -1, -1, -1}));
  EXPECT_EQ(indices, 3);
  EXPECT_EQ(items, 3);
}

#if GAIT_HAS_GPU
TEST_F(TileLoad, Textures) {
  check_loads<texture_view<u8>>();
  check_loads<texture_view<u32>, 4>();
  check_loads<texture_view<blob<6, 2>>>();
}
#endif

TEST_F(TileStore, Pointers) {
  check_stores<pointer_view<u8>>();
  check_stores<pointer_view<u16>, 4>();
  check_stores<pointer_view<u32>>();
  check_stores<pointer_view<u64>, 3>();
  check_stores<pointer_view<blob<3>>>();
  check_stores<pointer_view<blob<6, 2>>>();
}

TEST_F(TileStore, Adaptors) {
  check_stores<transform_output_view<u8>>();
  check_stores<zip_output_view<u16>>();
  check_stores<reverse_view<u16>>();
}

TEST_F(TileStore, LeavesGapsAlone) {
  check_stores<strided_view<u16, 3>>();
  check_stores<strided_view<u16, 1>>();
  check_stores<strided_view<u32, -2, false>>();
  check_stores<pitched_view<u16, 3, 4>>();
  check_stores<pitched_view<u16, 37, 40>>();
}

} // namespace
} // namespace test
