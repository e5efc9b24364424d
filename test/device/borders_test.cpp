// Padded and concatenated iterators in tiles and algorithms, on exactly sized memory.

#include "../support/ordered.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DevicePadded = needs_gpu;
using DeviceConcat = needs_gpu;

static_assert(gait::has_wide_loads<gait::padded_iterator<const u8*, gait::clamp, 2>> &&
              gait::has_wide_loads<gait::concat_iterator<const u8*, u8*>> &&
              gait::has_wide_stores<gait::concat_iterator<u8*, u8*>> &&
              !gait::has_wide_stores<gait::concat_iterator<const u8*, u8*>>);

template <int N, class In, class Out>
struct copy_tile {
  GAIT_HOST_DEVICE void operator()(int64_t tile) const {
    gait::store(out + N * tile, gait::load<N>(in + N * tile, count - N * tile, {}),
                count - N * tile);
  }
  In in;
  Out out;
  int64_t count;
};

/// By the algorithm, or by a user's tiles.
template <class In, class Out>
void copy_by(bool tiles, In in, Out out, int64_t count) {
  if (!tiles) return gpu::check(gait::copy(in, out, count));
  gpu::for_each((count + 7) / 8, copy_tile<8, In, Out>{in, out, count});
}

/// Pads one axis at a time, by copying whole slices.
template <class T, int Rank, class Border>
list<T> padded_by_slices(list<T> items, gait::array<int64_t, Rank> extents,
                         const gait::array<int64_t, Rank>& before,
                         const gait::array<int64_t, Rank>& after, [[maybe_unused]] Border border) {
  int64_t slice = 1;
  for (int axis = Rank - 1; axis >= 0; --axis) {
    const int64_t extent = extents[axis];
    const int64_t outer =
        std::accumulate(extents.begin(), extents.begin() + axis, int64_t{1}, std::multiplies<>());
    list<T> wider;
    for (int64_t k = 0; k < outer * (before[axis] + extent + after[axis]); ++k) {
      int64_t i = k % (before[axis] + extent + after[axis]) - before[axis];
      if constexpr (std::is_same_v<Border, gait::clamp>) {
        i = std::clamp<int64_t>(i, 0, extent - 1);
      } else if constexpr (std::is_same_v<Border, gait::mirror>) {
        i = i < 0 ? -i : i >= extent ? 2 * extent - 2 - i : i;
      } else if (i < 0 || i >= extent) {
        wider.insert(wider.end(), static_cast<std::size_t>(slice), border.value);
        continue;
      }
      const auto from =
          items.begin() + (k / (before[axis] + extent + after[axis]) * extent + i) * slice;
      wider.insert(wider.end(), from, from + slice);
    }
    items = wider;
    slice *= before[axis] + extent + after[axis];
  }
  return items;
}

template <class T, int Rank, class Border>
void check_padding(Border border) {
  std::mt19937_64 random(Rank);
  const auto below = [&](int64_t limit) {
    return static_cast<int64_t>(random() % static_cast<u64>(limit));
  };
  for (int round = 0; round < (on_hardware ? 200 : 30) && !testing::Test::HasFailure(); ++round) {
    gait::array<int64_t, Rank> extents{};
    gait::array<int64_t, Rank> before{};
    gait::array<int64_t, Rank> after{};
    int64_t size = 1;
    const int64_t longest = below(Rank);
    for (int axis = 0; axis < Rank; ++axis) {
      extents[axis] = (Border::fills ? 0 : 1) + below(axis == longest ? 1500 / Rank / Rank : 7);
      const int64_t widest =
          std::is_same_v<Border, gait::mirror> ? extents[axis] - 1 : 40 / Rank / Rank;
      const bool has_border = below(3) > 0;
      before[axis] = has_border ? below(1 + widest) : 0;
      after[axis] = has_border ? below(1 + widest) : 0;
      size *= extents[axis];
    }
    SCOPED_TRACE(testing::Message() << "round " << round);
    const auto items = random_items<T>(size, random());
    const auto wanted = padded_by_slices(items, extents, before, after, border);
    const exact_input<T> in(items, round % 4 * int{sizeof(T)});
    sink<pointer_view<T>> out(wanted.count(), round % 3 * int{sizeof(T)});
    const auto padded = gait::make_padded_iterator(in.begin(), extents, before, after, border);
    ASSERT_EQ(padded.size(), wanted.count());
    copy_by(round % 5 == 0, padded, out.it, wanted.count());
    EXPECT_TRUE(out.received(wanted));
  }
}

TEST_F(DevicePadded, EachBorderAtAnyRank) {
  check_padding<u8, 2>(gait::fill(u8{7}));
  check_padding<u32, 4>(gait::fill(7U));
  check_padding<u8, 3>(gait::clamp{});
  check_padding<u16, 1>(gait::mirror{});
  check_padding<u16, 3>(gait::mirror{});
}

TEST_F(DevicePadded, BadSizesWriteNothing) {
  const gpu::buffer<u16> data(iota<u16>(20));
  const auto copy = [&](int64_t extent, int64_t before, int64_t after, auto border,
                        int64_t count = 1) {
    const auto in = gait::make_padded_iterator(data.begin(), {extent}, {before}, {after}, border);
    return gait::copy(in, data.begin() + 10, count);
  };
  EXPECT_EQ(copy(3, -1, 0, gait::mirror{}), gait::invalid_value);
  EXPECT_EQ(copy(3, 0, -1, gait::mirror{}, 0), gait::invalid_value);
  EXPECT_EQ(copy(-3, 4, 0, gait::mirror{}), gait::invalid_value);
  EXPECT_EQ(copy(3, 0, 3, gait::mirror{}), gait::invalid_value);
  EXPECT_EQ(copy(3, 2, 2, gait::mirror{}, 8), gait::invalid_value);
  EXPECT_EQ(copy(INT64_MAX, 2, 2, gait::mirror{}), gait::invalid_value);
  EXPECT_EQ(copy(0, 1, 0, gait::clamp{}), gait::invalid_value);
  EXPECT_EQ(copy(0, 0, 0, gait::clamp{}, 0), gait::success);
  EXPECT_TRUE(holds(data, iota<u16>(20)));
}

/// Calls `check(a_width, b_width, first, count, turn)` for ranges that start and end within rows.
template <class Check>
void for_each_join(Check check) {
  const list<int64_t> widths{0, 1, 2, 3, 8, 15, 16, 17, 31, 33, 100, 5000};
  int turn = 0;
  for (const int64_t a : widths) {
    for (int k = 0; k < 3 && !testing::Test::HasFailure(); ++k, ++turn) {
      const int64_t b = widths[1 + turn * 5 % 11];
      SCOPED_TRACE(testing::Message() << "rows of " << a << " and " << b);
      check(k == 1 ? b : a, k == 1 ? a : b, turn % 4 * 7, (on_hardware ? 99'000 : 9'000) + turn,
            turn);
    }
  }
}

/// The two parts of some joined `items`, from the start of the first row.
template <class T>
gait::array<list<T>, 2> parts_of(const list<T>& items, int64_t a_width, int64_t b_width) {
  gait::array<list<T>, 2> parts;
  for (int64_t i = 0; i < items.count(); ++i)
    parts[i % (a_width + b_width) < a_width ? 0 : 1].push_back(items[i]);
  return parts;
}

template <class T>
void check_joins_and_splits() {
  for_each_join([](int64_t a_width, int64_t b_width, int64_t first, int64_t count, int turn) {
    const auto items = random_items<T>(first + count, 1);
    const list<T> wanted(items.begin() + first, items.end());
    const auto parts = parts_of(items, a_width, b_width);
    const int offset = turn % 3 * int{alignof(T)};
    const exact_input<T> a(parts[0], offset);
    const exact_input<T> b(parts[1], 0);
    sink<pointer_view<T>> joined(count, offset);
    copy_by(turn % 5 == 0,
            gait::make_concat_iterator(a.begin(), a_width, b.begin(), b_width) + first, joined.it,
            count);
    EXPECT_TRUE(joined.received(wanted));

    exact_output<T> to_a(parts[0].count(), 0);
    exact_output<T> to_b(parts[1].count(), offset);
    copy_by(turn % 5 == 1, joined.it,
            gait::make_concat_iterator(to_a.begin(), a_width, to_b.begin(), b_width) + first,
            count);
    const auto skipped = parts_of(list<T>(items.begin(), items.begin() + first), a_width, b_width);
    for (int64_t i = skipped[0].count(); i < parts[0].count(); ++i) to_a.expect(i, parts[0][i]);
    for (int64_t i = skipped[1].count(); i < parts[1].count(); ++i) to_b.expect(i, parts[1][i]);
    EXPECT_TRUE(to_a.is_as_expected());
    EXPECT_TRUE(to_b.is_as_expected());
  });
}

TEST_F(DeviceConcat, JoinsAndSplitsRowsOfAnyWidths) {
  check_joins_and_splits<u8>();
  check_joins_and_splits<blob<12, 4>>();
}

TEST_F(DeviceConcat, JoinsAnyInputsUpToACountOnTheDevice) {
  const exact_input<u8> nibbles(list<u8>(3000, 0x21), 0);
  const auto in = gait::make_concat_iterator(gait::make_counting_iterator(u8{0}), 3,
                                             gait::make_packed_iterator<4, u8>(nibbles.begin()), 2);
  const gpu::buffer<int> count(list<int>{15'000});
  const gpu::buffer<int> out(list<int>(20'000, -1));
  ASSERT_EQ(gait::copy(in, out.begin(), gait::device_count(count.begin(), 20'000)), gait::success);
  EXPECT_TRUE(holds(out, tabulate<int>(20'000, [](int64_t i) {
                      return i >= 15'000 ? -1 : i % 5 < 3 ? (i / 5 * 3 + i % 5) % 256 : i % 5 - 2;
                    })));
}

TEST_F(DeviceConcat, SplitsToAnyOutputsAndInThree) {
  const auto alpha = poisoned<u8>(1000);
  const auto colour = poisoned<u8>(2000);
  const auto kept = gait::make_concat_iterator(colour.begin(), 2, gait::make_discard_iterator(), 1);
  const auto out = gait::make_concat_iterator(
      kept, 3, gait::make_transform_output_iterator(alpha.begin(), affine{}), 1);
  ASSERT_EQ(gait::copy(gait::make_counting_iterator(u8{0}), out, 4000), gait::success);
  EXPECT_TRUE(holds(colour, tabulate<u8>(2000, [](int64_t i) { return i / 2 * 4 + i % 2; })));
  EXPECT_TRUE(holds(alpha, tabulate<u8>(1000, [](int64_t i) { return 3 * (4 * i + 3) + 1; })));
}

TEST_F(DeviceConcat, BadSizesWriteNothing) {
  const gpu::buffer<u8> data(iota<u8>(20));
  u8* const p = data.begin();
  for (const auto& [a, b] : {std::pair<int64_t, int64_t>{-1, 2}, {2, -1}, {0, 0}, {INT64_MAX, 1}}) {
    EXPECT_EQ(gait::copy(gait::make_concat_iterator(p, a, p, b), p + 10, 1), gait::invalid_value);
    EXPECT_EQ(gait::copy(p + 10, gait::make_concat_iterator(p, a, p, b), 1), gait::invalid_value);
  }
  const auto three = gait::make_layout_iterator(p, {3}, {1});
  EXPECT_EQ(gait::copy(gait::make_concat_iterator(three, 2, p, 1), p + 10, 5), gait::invalid_value);
  EXPECT_TRUE(holds(data, iota<u8>(20)));
  EXPECT_EQ(gait::copy(gait::make_concat_iterator(three, 2, p, 1), p + 10, 4), gait::success);
}

} // namespace
} // namespace test
