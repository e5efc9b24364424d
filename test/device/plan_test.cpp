// The laws of the plan, which runs on the host.

#include "../support/tensors.hpp"

#include <gait/device/detail/plan/tensor_plan.hpp>
#include <gait/range.hpp>

namespace test {
namespace {

using plan_type = gait::detail::tensor_plan<4>;
enum operand { first_view, second_view, line_number, item_index };

/// The offsets at each point, in the order in which the axes count.
list<plan_type::offsets> points_of(const plan_type& plan) {
  return tabulate<plan_type::offsets>(plan.count, [&](int64_t i) {
    plan_type::offsets at = plan.origin;
    for (int a = 0; a < plan.rank; i /= plan.axes[a++].extent) {
      for (int k = 0; k < at.size(); ++k) at[k] += i % plan.axes[a].extent * plan.axes[a].stride[k];
    }
    return at;
  });
}

template <class Plan, int Rank>
bool follow(Plan& plan, int operand, const tensor_of_rank<Rank>& view, int64_t index = 0) {
  return plan.try_to_follow(operand, gait::detail::layout_shape<Rank>(view.extents, view.strides),
                            index);
}

TEST(Plan, KeepsEveryItemWithItsOffsetsAndItsLine) {
  int followed = 0;
  for (u64 seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const random_axes axes(random, 2000, false);
    gait::detail::job_axes job;
    for (int64_t k = axes.extents.count() - 1; k >= 0; --k)
      job.then(axes.extents[k], axes.folds(k));
    const auto a = axes.view(random, true);
    const auto b = axes.view(random, false);
    plan_type plan(job);
    if (!follow(plan, first_view, a) || !follow(plan, second_view, b)) continue;
    ++followed;
    plan.number_lines(line_number);
    const bool keeps_order = seed % 2 == 0;
    plan.coalesce(keeps_order);

    int64_t count = 1;
    for (int k = 0; k < plan.rank; count *= plan.axes[k++].extent) {
      EXPECT_GT(plan.axes[k].extent, 1);
      EXPECT_EQ(plan.axes[k].is_folded, plan.axes[k].stride[line_number] == 0);
    }
    ASSERT_EQ(count, axes.size());
    const auto numbers = axes.line_numbers();
    list<int> visits(static_cast<std::size_t>(count));
    list<int64_t> last_of_line(static_cast<std::size_t>(axes.lines()), -1);
    for (const auto& at : points_of(plan)) {
      const int64_t i = at[item_index];
      ASSERT_EQ(++visits[i], 1);
      ASSERT_EQ(at[first_view] + a.first, a.place(i));
      ASSERT_EQ(at[second_view] + b.first, b.place(i));
      ASSERT_EQ(at[line_number], numbers[i]);
      ASSERT_TRUE(std::exchange(last_of_line[at[line_number]], i) < i || !keeps_order);
    }
  }
  EXPECT_GT(followed, 250);
}

TEST(Plan, ADenseTensorIsOneAxisInAnyOrderAndDirection) {
  const tensor turned{{3, 5, 7, 2}, {-14, 42, 1, -7}};
  for (const bool is_folded : {false, true}) {
    gait::detail::tensor_plan<1> plan(gait::detail::job_axes().then(turned.size(), is_folded));
    ASSERT_TRUE(follow(plan, 0, turned));
    EXPECT_EQ(plan.rank, 4);
    auto in_order = plan;
    in_order.coalesce(true);
    EXPECT_EQ(in_order.rank, is_folded ? 4 : 1);
    plan.coalesce(false);
    EXPECT_EQ(plan.rank, 1);
    EXPECT_TRUE(plan.is_dense(0));
    EXPECT_EQ(plan.origin[0], -35);
  }
}

TEST(Plan, FollowsOnlyWholeStepsOnOneAxis) {
  const tensor crop{{1, 4, 5, 6}, {0, 100, 10, 1}};
  const auto fits = [&](int64_t index, int64_t rows, int64_t width) {
    gait::detail::tensor_plan<1> plan(gait::detail::job_axes().then(width, true).then(rows, false));
    return follow(plan, 0, crop, index);
  };
  EXPECT_TRUE(fits(0, 40, 3));
  EXPECT_TRUE(fits(30, 1, 90));
  EXPECT_TRUE(fits(36, 2, 12));
  EXPECT_TRUE(fits(37, 2, 2));
  EXPECT_FALSE(fits(0, 30, 4));
  EXPECT_FALSE(fits(36, 5, 6));
  EXPECT_FALSE(fits(3, 1, 6));
}

TEST(Plan, PermutedAxesAreALayout) {
  const auto items = iota<int>(24);
  const std::size_t two = 2;
  const auto turned = gait::view(items) | gait::views::permute_axes({two, 3, 4U}, {2, 0, 1});
  ASSERT_EQ(turned.size(), 24);
  for (int i = 0; i < 24; ++i) EXPECT_EQ(turned[i], i % 6 * 4 + i / 6);

  const auto size_of = [&](gait::array<int64_t, 3> extents, gait::array<int64_t, 3> order) {
    return (gait::view(items) | gait::views::permute_axes(extents, order)).size();
  };
  EXPECT_EQ(size_of({2, 0, 4}, {1, 0, 2}), 0);
  EXPECT_LT(size_of({2, 3, 5}, {1, 0, 2}), 0);
  EXPECT_LT(size_of({2, 3, 4}, {1, 1, 2}), 0);
  EXPECT_LT(size_of({2, 3, 4}, {0, 1, 3}), 0);
  EXPECT_LT(size_of({2, 3, 4}, {0, 1, -1}), 0);
  EXPECT_LT(size_of({2, -3, -4}, {0, 1, 2}), 0);
  EXPECT_LT(size_of({2, INT64_MAX, INT64_MAX}, {0, 1, 2}), 0);
}

} // namespace
} // namespace test
