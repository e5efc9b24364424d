// What layouts, repeats, cycles, row gathers and shuffles mean.

#include "../support/testing.hpp"

#include <gait/range.hpp>

#include <map>

#if GAIT_BACKEND_CUDA && __has_include(<cuda/std/mdspan>)
#include <cuda/std/mdspan>
#endif
#if GAIT_BACKEND_CUDA && __has_include(<cuda/mdspan>)
#include <cuda/mdspan>
#endif

namespace test {
namespace {

template <class It>
list<int> all_of(const It& layout) {
  return to_list(layout, layout.size());
}

TEST(Layout, SlicesCropsFlipsAndBroadcasts) {
  const auto items = iota<int>(24);
  const int* p = items.data();
  EXPECT_EQ(all_of(gait::make_layout_iterator(p + 1, {3}, {4})), (list<int>{1, 5, 9}));
  EXPECT_EQ(all_of(gait::make_layout_iterator(p + 7, {2, 2}, {6, 1})), (list<int>{7, 8, 13, 14}));
  EXPECT_EQ(all_of(gait::make_layout_iterator(p + 2, {2, 3}, {3, -1})),
            (list<int>{2, 1, 0, 5, 4, 3}));
  EXPECT_EQ(all_of(gait::make_layout_iterator(p, {2, 2, 2}, {0, 5, 0})),
            (list<int>{0, 0, 5, 5, 0, 0, 5, 5}));
  EXPECT_EQ(all_of(gait::make_layout_iterator(p, {2, 1, 3, 1}, {3, 99, 1, -7})), iota<int>(6));
  EXPECT_EQ(all_of(gait::make_transposed_iterator(p, 2, 3)), (list<int>{0, 3, 1, 4, 2, 5}));
}

// The values are those of NumPy's `pad`, in the modes "constant", "edge" and "reflect".
TEST(Padded, IsAsNumPys) {
  const auto items = iota<int>(12, 1);
  const auto framed = [&](auto border) {
    return all_of(gait::make_padded_iterator(items.data(), {2, 3}, {1, 2}, {0, 1}, border));
  };
  EXPECT_EQ(framed(gait::fill(0)),
            (list<int>{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 4, 5, 6, 0}));
  EXPECT_EQ(framed(gait::clamp{}),
            (list<int>{1, 1, 1, 2, 3, 3, 1, 1, 1, 2, 3, 3, 4, 4, 4, 5, 6, 6}));
  EXPECT_EQ(framed(gait::mirror{}),
            (list<int>{6, 5, 4, 5, 6, 5, 3, 2, 1, 2, 3, 2, 6, 5, 4, 5, 6, 5}));

  const auto pixels = [&](auto border) {
    return all_of(
        gait::make_padded_iterator(items.data(), {2, 3, 2}, {0, 1, 0}, {1, 2, 0}, border));
  };
  EXPECT_EQ(pixels(gait::fill(0)),
            (list<int>{0,  0,  1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 7, 8, 9, 10,
                       11, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(pixels(gait::clamp{}),
            (list<int>{1,  2,  1,  2,  3,  4,  5, 6, 5, 6, 5, 6,  7,  8,  7,  8,  9,  10,
                       11, 12, 11, 12, 11, 12, 7, 8, 7, 8, 9, 10, 11, 12, 11, 12, 11, 12}));
  EXPECT_EQ(pixels(gait::mirror{}),
            (list<int>{3,  4,  1, 2,  3, 4, 5, 6, 3, 4, 1, 2, 9, 10, 7, 8, 9, 10,
                       11, 12, 9, 10, 7, 8, 3, 4, 1, 2, 3, 4, 5, 6,  3, 4, 1, 2}));
}

TEST(Padded, AndJoinedIndexPast32Bits) {
  constexpr int64_t width = 3'000'000'019;
  constexpr gait::counting_iterator<int64_t> index(0);
  const auto padded = gait::make_padded_iterator(index, {3, width}, {1, 0}, {0, 2}, gait::mirror{});
  const auto wraps = gait::load<4>(padded + (2 * width + 2));
  EXPECT_EQ(to_list(wraps.begin(), 4), (list<int64_t>{width - 2, width - 3, width, width + 1}));
  const auto joined =
      gait::make_concat_iterator(index, width, gait::make_constant_iterator(int64_t{-1}), 1);
  const auto ends = gait::load<4>(joined + 2 * width);
  EXPECT_EQ(to_list(ends.begin(), 4), (list<int64_t>{2 * width - 1, -1, 2 * width, 2 * width + 1}));
}

TEST(Padded, AndJoinedAndPackedRangesKnowTheirSizes) {
  namespace views = gait::views;
  const auto three = views::counting(1, 3);
  const auto items_of = [](auto all) { return to_list(all.begin(), all.size()); };
  EXPECT_EQ(items_of(three | views::pad({3}, {1}, {0}, gait::fill(9))), (list<int>{9, 1, 2, 3}));
  EXPECT_LT((three | views::pad({4}, {1}, {0}, gait::clamp{})).size(), 0);
  EXPECT_LT((three | views::pad({3}, {3}, {0}, gait::mirror{})).size(), 0);
  EXPECT_EQ(items_of(views::concat(three, views::constant(0, 2))), (list<int>{1, 2, 3, 0, 0}));
  EXPECT_EQ(items_of(views::concat(three, 1, views::constant(0, 5), 2)),
            (list<int>{1, 0, 0, 2, 0, 0}));
  EXPECT_EQ(views::concat(three | views::take(0), three | views::take(0)).size(), 0);
  EXPECT_LT(views::concat(three, -1, three, 2).size(), 0);

  const u8 byte = 0b10'011'101;
  EXPECT_EQ(items_of(gait::view(&byte, 1) | views::dynamic_packed<int>(3, 2)), (list<int>{-3, 3}));
  EXPECT_LT((gait::view(&byte, 1) | views::dynamic_packed<int>(3, 3)).size(), 0);
  EXPECT_LT((gait::view(&byte, 1) | views::dynamic_packed<int>(0, 0)).size(), 0);
}

TEST(Layout, IndexesPast32Bits) {
  constexpr int64_t rows = 3'000'000'019;
  constexpr auto turned =
      gait::make_transposed_iterator(gait::counting_iterator<int64_t>(0), rows, 7);
  static_assert(turned.size() == 7 * rows && turned[5 * rows + (rows - 2)] == 7 * (rows - 2) + 5);
  EXPECT_EQ(turned[7 * rows - 1], 7 * rows - 1);
}

TEST(Layout, DividesExactlyOnEachSideOf31Bits) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const int64_t rows =
        (int64_t{1} << trial % 31) +
        (trial % 2 == 0 ? trial % 3 : static_cast<int64_t>(random() >> (63 - trial % 31) >> 1));
    const int64_t columns = INT32_MAX / rows + trial / 31 % 2;
    const auto turned =
        gait::make_transposed_iterator(gait::counting_iterator<int64_t>(0), rows, columns);
    for (const int64_t i : {rows * columns - 1, rows * (columns - 1),
                            std::max<int64_t>(rows * (columns - 1) - 1, 0)}) {
      ASSERT_EQ(turned[i], i % rows * columns + i / rows) << rows << " by " << columns;
    }
  }
}

TEST(Layout, KnowsBadExtents) {
  const int* p = nullptr;
  constexpr int64_t large = int64_t{1} << 32;
  EXPECT_EQ(gait::make_layout_iterator(p, {large, 0, large}, {1, 1, 1}).size(), 0);
  EXPECT_EQ(gait::make_layout_iterator(p, {-2, -3}, {3, 1}).size(), -1);
  EXPECT_EQ(gait::make_layout_iterator(p, {0, -3}, {3, 1}).size(), -1);
  EXPECT_EQ(gait::make_layout_iterator(p, {large, large}, {0, 0}).size(), -1);
  EXPECT_EQ(gait::make_layout_iterator(p, {large, 2}, {large, 1}).size(), -1);
  EXPECT_EQ(gait::make_layout_iterator(p, {2}, {INT64_MIN}).size(), -1);
}

#if GAIT_BACKEND_CUDA && __has_include(<cuda/std/mdspan>)
TEST(Layout, FromAnMdspan) {
  namespace stdx = cuda::std;
  auto items = iota<int>(6);
  const stdx::mdspan<int, stdx::dextents<int, 2>, stdx::layout_left> by_columns(items.data(), 2, 3);
  EXPECT_EQ(all_of(gait::make_layout_iterator(by_columns)), (list<int>{0, 2, 4, 1, 3, 5}));
  const stdx::mdspan<int, stdx::extents<int>> scalar(items.data() + 4);
  EXPECT_EQ(all_of(gait::make_layout_iterator(scalar)), list<int>{4});
}

/// A vector from its last item to its first, which starts at an offset.
struct backwards {
  template <class Extents>
  struct mapping : cuda::std::layout_right::mapping<Extents> {
    using layout_type = backwards;
    using cuda::std::layout_right::mapping<Extents>::mapping;
    GAIT_HOST_DEVICE int operator()(int i) const { return this->extents().extent(0) - 1 - i; }
    GAIT_HOST_DEVICE int stride(std::size_t /*axis*/) const { return -1; }
  };
};

/// Its types are those of the accessor that it derives from.
struct every_other : cuda::std::default_accessor<int> {
  GAIT_HOST_DEVICE int& access(int* items, std::size_t i) const { return items[2 * i]; }
};

TEST(Layout, HasTheItemsOfAnMdspanWhateverItsPolicies) {
  namespace stdx = cuda::std;
  using line = stdx::dextents<int, 1>;
  using over_pointer = gait::layout_iterator<int*, 1>;
  auto items = iota<int>(9);
  int* const p = items.data() + 3;

  const over_pointer reversed =
      gait::make_layout_iterator(stdx::mdspan<int, line, backwards>(p, 3));
  EXPECT_EQ(all_of(reversed), (list<int>{5, 4, 3}));
  const auto sparse =
      gait::make_layout_iterator(stdx::mdspan<int, line, backwards, every_other>(p, 3));
  EXPECT_EQ(all_of(sparse), (list<int>{7, 5, 3}));
  sparse[1] = -1;
  EXPECT_EQ(items[5], -1);

#if __has_include(<cuda/__mdspan/restrict_mdspan.h>)
  const over_pointer restricted =
      gait::make_layout_iterator(cuda::restrict_mdspan<int, line>(p, 2));
  EXPECT_EQ(all_of(restricted), (list<int>{3, 4}));
#endif
#if __has_include(<cuda/__mdspan/layout_stride_relaxed.h>)
  using relaxed = cuda::layout_stride_relaxed::mapping<line>;
  const cuda::device_mdspan<int, line, cuda::layout_stride_relaxed> flipped(
      p, relaxed(line(2), relaxed::strides_type(-3), 3));
  const over_pointer on_device = gait::make_layout_iterator(flipped);
  EXPECT_EQ(all_of(on_device), (list<int>{6, 3}));
#endif
}
#endif

TEST(Shapes, RoundDownBeforeTheirFirstItem) {
  const auto counter = gait::make_counting_iterator(0);
  EXPECT_EQ(to_list(gait::make_repeat_iterator<3>(counter) - 4, 5), (list<int>{-2, -1, -1, -1, 0}));
  EXPECT_EQ(to_list(gait::make_repeat_iterator(counter, 3) - 4, 5), (list<int>{-2, -1, -1, -1, 0}));
  EXPECT_EQ(to_list(gait::make_cycle_iterator<3>(counter) - 2, 4), (list<int>{1, 2, 0, 1}));
}

TEST(Shapes, SortThroughALayoutAndARowGather) {
  list<int> cells{5, 0, 3, 1, 4, 2};
  const auto turned = gait::make_transposed_iterator(cells.data(), 2, 3);
  std::sort(turned, turned + 6);
  EXPECT_EQ(cells, (list<int>{0, 2, 4, 1, 3, 5}));

  const list<u8> rows{2, 0};
  const auto picked = gait::make_row_gather_iterator<2>(cells.begin(), rows.begin());
  std::sort(picked, picked + 4);
  EXPECT_EQ(cells, (list<int>{3, 5, 4, 1, 0, 2}));

  const gait::layout_iterator<const int*, 2> read_only = turned + 1;
  EXPECT_EQ(*read_only, 1);
}

#if !defined(NDEBUG)
TEST(ShapesDeathTest, ADebugBuildStopsAtBadSizes) {
  const int item = 0;
  EXPECT_DEATH(static_cast<void>(*gait::make_repeat_iterator(&item, 0)), "must be positive");
  EXPECT_DEATH(static_cast<void>(gait::load<4>(gait::make_cycle_iterator(&item, -4))),
               "must be positive");
  EXPECT_DEATH(static_cast<void>(*gait::make_pitched_iterator(&item, 0, 4)), "must be positive");
  EXPECT_DEATH(static_cast<void>(*gait::make_shuffle_iterator(-1, 0)), "must be positive");
}
#endif

TEST(Shuffle, IsAPermutationThatFollowsTheSeed) {
  for (const int64_t count : {1, 2, 3, 63, 64, 65, 1000, 4097}) {
    auto order = to_list(gait::make_shuffle_iterator(count, 1), count);
    EXPECT_TRUE(count < 4 || order != to_list(gait::make_shuffle_iterator(count, 2), count));
    std::sort(order.begin(), order.end());
    EXPECT_EQ(order, iota<int64_t>(count));
  }
  const int64_t last = gait::make_shuffle_iterator(INT64_MAX, 0)[INT64_MAX - 1];
  EXPECT_TRUE(last > INT32_MAX && last < INT64_MAX);
}

TEST(Shuffle, FavoursNoOrder) {
  std::map<list<int64_t>, int> seen;
  for (u64 seed = 0; seed < 12000; ++seed) ++seen[to_list(gait::make_shuffle_iterator(4, seed), 4)];
  ASSERT_EQ(seen.size(), 24U);
  for (const auto& [order, times] : seen) EXPECT_NEAR(times, 500, 90); // Four standard deviations.
}

TEST(ShapedViews, KnowTheirSize) {
  namespace views = gait::views;
  const auto items = iota<int>(6);
  const list<int> rows{2, 0, 2};
  const auto of = [](const auto& range) { return to_list(range.begin(), range.size()); };
  EXPECT_EQ(of(items | views::transposed(3, 2)), (list<int>{0, 2, 4, 1, 3, 5}));
  EXPECT_EQ(of(items | views::layout({2, 2}, {-3, 1}, 4)), (list<int>{4, 5, 1, 2}));
  EXPECT_EQ(of(items | views::take(2) | views::repeat(2)), (list<int>{0, 0, 1, 1}));
  EXPECT_EQ(of(items | views::drop(5) | views::repeat<3>()), (list<int>{5, 5, 5}));
  EXPECT_EQ(of(items | views::drop(4) | views::cycle(5)), (list<int>{4, 5, 4, 5, 4}));
  EXPECT_EQ(of(items | views::row_gather(rows, 2)), (list<int>{4, 5, 0, 1, 4, 5}));
  EXPECT_EQ(of(views::shuffle(9, 3)), to_list(gait::make_shuffle_iterator(9, 3), 9));
  EXPECT_EQ((items | views::transposed(0, 9)).size(), 0);
}

TEST(ShapedViews, AreBadIfTheRangeIsTooShort) {
  namespace views = gait::views;
  const auto items = iota<u8>(6);
  const auto bytes = gait::view(items.data(), 6);
  EXPECT_LT((items | views::transposed(7, 1)).size(), 0);
  EXPECT_LT((items | views::layout({2, 2}, {-3, 1}, 2)).size(), 0);
  EXPECT_LT((items | views::layout({1}, {1}, 6)).size(), 0);
  EXPECT_LT((items | views::repeat(0)).size(), 0);
  EXPECT_LT((items | views::repeat(INT64_MAX / 5)).size(), 0);
  EXPECT_LT((items | views::take(0) | views::cycle(3)).size(), 0);
  EXPECT_LT((items | views::row_gather(items, -1)).size(), 0);
  EXPECT_EQ((bytes | views::packed<5, int>(9)).size(), 9);
  EXPECT_LT((bytes | views::packed<5, int>(10)).size(), 0);
}

} // namespace
} // namespace test
