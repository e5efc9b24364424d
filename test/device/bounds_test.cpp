// No algorithm goes beyond a layout, whatever it lies over or under.

#include "../support/testing.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

class Bounds : public needs_gpu {
protected:
  template <class It>
  static auto three_by_four(It first) {
    return gait::make_layout_iterator(first, {3, 4}, {4, 1});
  }

  /// `out` lies in `memory`, and has `size` items.
  template <class Out>
  static void expect_room(const gpu::buffer<u32>& memory, Out out, int64_t size) {
    const auto before = memory.to_host();
    const auto ones = gait::make_constant_iterator(1U);
    EXPECT_EQ(gait::copy(ones, out, size + 1), gait::invalid_value);
    EXPECT_TRUE(holds(memory, before));
    EXPECT_EQ(gait::copy(ones, out, size), gait::success);
  }

  /// The check itself, which takes no time to compile.
  template <class In>
  static void expect_items(In in, int64_t size) {
    EXPECT_TRUE(gait::detail::can_read(in, size));
    EXPECT_FALSE(gait::detail::can_read(in, size + 1));
    EXPECT_FALSE(gait::detail::can_read(in, INT64_MAX));
  }
};

TEST_F(Bounds, NothingIsWrittenBeyondALayout) {
  const auto memory = poisoned<u32>(100);
  u32* const p = memory.begin();
  const gpu::buffer<int> order(iota<int>(50));
  expect_room(memory, three_by_four(gait::make_strided_iterator(p, 2)), 12);
  expect_room(memory, three_by_four(gait::make_packed_iterator<5, u32>(p)), 12);
  expect_room(memory, gait::make_permutation_iterator(p, three_by_four(order.begin())), 12);
  expect_room(memory, gait::make_repeat_iterator<2>(three_by_four(p)), 24);
}

TEST_F(Bounds, AnEmptyLayoutIsNeverRead) {
  const auto memory = poisoned<int>(1);
  int* const p = memory.begin();
  const auto none = gait::make_layout_iterator(p, {0, 4}, {4, 1});
  const auto expect_zero = [&](gait::status_t status) {
    EXPECT_EQ(status, gait::success);
    EXPECT_TRUE(holds(memory, {0}));
    EXPECT_EQ(gait::copy(gait::make_constant_iterator(7), p, 1), gait::success);
  };
  EXPECT_EQ(gait::inclusive_scan(none, none, 0, gait::plus{}, 0), gait::success);
  expect_zero(gait::unique(none, none, p, 0, gait::equal_to{}));
  expect_zero(gait::run_length_encode(none, none, none, p, 0, gait::equal_to{}));
  expect_zero(gait::reduce(none, p, 0, gait::plus{}, 0));
  expect_zero(gait::reduce_segments(none, p, 1, gait::make_constant_iterator(0), gait::plus{}, 0));
  EXPECT_EQ(gait::reduce(p, three_by_four(p) + 12, 1, gait::plus{}, 0), gait::invalid_value);
}

TEST_F(Bounds, ALayoutOverAnyBaseHasItsOwnItems) {
  const gpu::buffer<int> memory(100);
  const int* const p = memory.begin();
  expect_items(three_by_four(gait::make_counting_iterator(0)), 12);
  expect_items(three_by_four(gait::make_reverse_iterator(p + 50)), 12);
  expect_items(three_by_four(gait::make_pitched_iterator(p, 5, 32)), 12);
  expect_items(three_by_four(gait::make_permutation_iterator(p, p)), 12);
  expect_items(three_by_four(gait::make_cycle_iterator(p, 5)), 12);
  expect_items(three_by_four(three_by_four(p)) + 2, 10);
  EXPECT_FALSE(gait::detail::can_read(three_by_four(three_by_four(p) + 1), 12));
}

TEST_F(Bounds, ALayoutUnderAnyAdaptorHasItsOwnItems) {
  const gpu::buffer<int> memory(100);
  const int* const p = memory.begin();
  const auto layout = three_by_four(gait::make_strided_iterator(p, 2));
  expect_items(gait::make_transform_iterator(layout, affine{}), 12);
  expect_items(gait::make_zip_iterator(p, layout), 12);
  expect_items(gait::make_strided_iterator(layout, 5), 3);
  expect_items(gait::make_reverse_iterator(layout + 7), 7);
  expect_items(gait::make_repeat_iterator(layout + 2, 3), 30);
  expect_items(gait::make_permutation_iterator(p, layout), 12);
  expect_items(gait::make_row_gather_iterator(p, layout, 10), 120);
  EXPECT_TRUE(gait::detail::can_read(gait::make_cycle_iterator(layout, 12), 1000));
  EXPECT_FALSE(gait::detail::can_read(gait::make_cycle_iterator(layout, 13), 1000));
}

} // namespace
} // namespace test
