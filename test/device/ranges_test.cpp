#include "../support/testing.hpp"

#include <gait/device.hpp>
#include <gait/texture.hpp>

namespace test {
namespace {

class DeviceRanges : public needs_gpu {
protected:
  /// `call(in, out, found)` must refuse an output under `room` items and a bad input, and then
  /// write `wanted` and the number `count`, if any.
  template <class Call>
  static void check(int room, list<int> wanted, Call call, int count = -1) {
    const gpu::buffer<int> items(list<int>{3, 3, 4, 9, 9, 9});
    const gpu::buffer<int> out(list<int>(7, -1));
    const auto in = gait::view(items);
    int* const found = out.begin() + 6;
    EXPECT_EQ(call(in, out | gait::views::take(room - 1), found), gait::invalid_value);
    EXPECT_EQ(call(in | gait::views::take(-3), gait::view(out), found), gait::invalid_value);
    EXPECT_TRUE(holds(out, list<int>(7, -1)));
    EXPECT_EQ(call(in, out | gait::views::take(room), found), gait::success);
    wanted.resize(6, -1);
    wanted.push_back(count);
    EXPECT_TRUE(holds(out, wanted));
  }
};

TEST_F(DeviceRanges, OneResultForEachItem) {
  check(6, {3, 3, 4, 9, 9, 9}, [](auto in, auto out, int*) { return gait::copy(in, out); });
  check(6, {3, 0, 1, 5, 0, 0},
        [](auto in, auto out, int*) { return gait::adjacent_difference(in, out, gait::minus{}); });
  check(6, {2, 0, 1, 5, 0, 0}, [](auto in, auto out, int*) {
    return gait::adjacent_difference_after(in, out, gait::minus{}, 1);
  });
  check(6, {4, 7, 11, 20, 29, 38},
        [](auto in, auto out, int*) { return gait::inclusive_scan(in, out, gait::plus{}, 1); });
  check(6, {1, 4, 7, 11, 20, 29},
        [](auto in, auto out, int*) { return gait::exclusive_scan(in, out, gait::plus{}, 1); });
}

TEST_F(DeviceRanges, SelectsNeedRoomForEveryItem) {
  check(
      6, {3, 3, 9, 9, 9},
      [](auto in, auto out, int* found) { return gait::select_if(in, out, found, is_odd{}); }, 5);
  check(
      6, {3, 4, 9},
      [](auto in, auto out, int* found) { return gait::unique(in, out, found, gait::equal_to{}); },
      3);
  check(
      6, {2, 1, 3},
      [](auto in, auto out, int* found) {
        return gait::run_length_encode(in, gait::views::discard(), out, found, gait::equal_to{});
      },
      3);
  check(
      6, {3, 4, 9, 9, 9},
      [](auto in, auto out, int* found) {
        EXPECT_EQ(gait::select_flagged(gait::view(in.begin(), 6), gait::views::counting(0, 5), out,
                                       found),
                  gait::invalid_value);
        return gait::select_flagged(in, gait::views::counting(0, 6), out, found);
      },
      5);
}

TEST_F(DeviceRanges, RowsAreWholeAndSegmentsStayInside) {
  check(2, {10, 27}, [](auto in, auto out, int*) {
    EXPECT_EQ(gait::reduce_rows(in, out, 4, gait::plus{}, 0), gait::invalid_value);
    EXPECT_EQ(gait::reduce_rows(in, out, 0, gait::plus{}, 0), gait::invalid_value);
    return gait::reduce_rows(in, out, 3, gait::plus{}, 0);
  });
  const gpu::buffer<int> offsets(list<int>{-5, 2, 100, 200});
  check(3, {6, 31, 0}, [&](auto in, auto out, int*) {
    return gait::reduce_segments(in, out, gait::view(offsets), gait::plus{}, 0);
  });
}

TEST_F(DeviceRanges, KeysAndSegmentedScansNeedRoomForEveryItem) {
  check(6, {3, 6, 4, 9, 18, 27}, [](auto in, auto out, int*) {
    return gait::inclusive_scan_by_key(in, in, out, gait::equal_to{}, gait::plus{}, 0);
  });
  check(6, {0, 3, 0, 0, 9, 18}, [](auto in, auto out, int*) {
    return gait::exclusive_scan_by_key(in, in, out, gait::equal_to{}, gait::plus{}, 0);
  });
  check(
      6, {6, 4, 27},
      [](auto in, auto out, int* found) {
        return gait::reduce_by_key(in, in, gait::views::discard(), out, found, gait::equal_to{},
                                   gait::plus{}, 0);
      },
      3);
  const gpu::buffer<int> offsets(list<int>{-5, 2, 100, 200});
  check(6, {3, 6, 4, 13, 22, 31}, [&](auto in, auto out, int*) {
    return gait::inclusive_scan_segments(in, out, gait::view(offsets), gait::plus{}, 0);
  });
  check(6, {0, 3, 0, 4, 13, 22}, [&](auto in, auto out, int*) {
    return gait::exclusive_scan_segments(in, out, gait::view(offsets), gait::plus{}, 0);
  });
}

TEST_F(DeviceRanges, AnExpansionEndsWithItsOutput) {
  const gpu::buffer<int> numbers(list<int>{0, 2, 9});
  const auto values = gait::views::counting(5, 2);
  const gpu::buffer<int> data(list<int>(5, -1));
  const auto out = gait::view(data.begin(), 4);
  EXPECT_EQ(gait::expand(values, out, gait::view(numbers.begin(), 2)), gait::invalid_value);
  ASSERT_EQ(gait::expand(values, out, gait::view(numbers)), gait::success);
  EXPECT_TRUE(holds(data, {5, 5, 6, 6, -1}));
  ASSERT_EQ(gait::transform_expand(values, out, gait::view(numbers), gait::plus{}), gait::success);
  EXPECT_TRUE(holds(data, {5, 6, 6, 7, -1}));
  EXPECT_EQ(gait::run_length_decode(values, gait::view(numbers.begin(), 1), out, data.begin() + 4),
            gait::invalid_value);
  ASSERT_EQ(
      gait::run_length_decode(values, gait::view(numbers.begin() + 1, 2), out, data.begin() + 4),
      gait::success);
  EXPECT_TRUE(holds(data, {5, 5, 6, 6, 11}));
}

TEST_F(DeviceRanges, InPlaceAndThroughATexture) {
  const gpu::buffer<int> data(list<int>{3, 4, 9});
  const auto sum = poisoned<int>(1);
  ASSERT_EQ(gait::adjacent_difference_in_place(gait::view(data), gait::minus{}), gait::success);
  gait::texture<int> texture;
  gpu::check(texture.bind(data.begin(), data.size()));
  ASSERT_EQ(gait::reduce(texture | gait::views::drop(1), sum.begin(), gait::plus{}, 0),
            gait::success);
  EXPECT_TRUE(holds(sum, {6}));
}

} // namespace
} // namespace test
