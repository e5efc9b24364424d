// A fold loses no number: not to the type of `init`, and not beside a NaN.

#include "../support/testing.hpp"

#include <gait/device.hpp>

#include <cmath>
#include <limits>

namespace test {
namespace {

using Numbers = needs_gpu;

template <class Item, class Result, class Op, class Init>
using accumulator = gait::detail::accumulator_t<Item*, Result*, Op, Init>;

// What an output as narrow as `init`, or an `init` that holds the items, leaves as it is.
static_assert(std::is_same_v<accumulator<float, int, gait::plus, int>, int>);
static_assert(std::is_same_v<accumulator<u32, u32, gait::plus, int>, int>);
static_assert(std::is_same_v<accumulator<u8, u8, gait::plus, u8>, u8>);
static_assert(std::is_same_v<accumulator<float, double, gait::plus, float>, float>);
static_assert(std::is_same_v<accumulator<u8, int64_t, gait::maximum, int>, int>);

/// Whether each of the algorithms that fold gives `wanted` for all the items.
template <class Result, class Item, class Op, class Init>
void expect_fold(const list<Item>& items, Op op, Init init, Result wanted) {
  const gpu::buffer<Item> in(items);
  const int64_t count = items.count();
  const gpu::buffer<int64_t> offsets(list<int64_t>{0, count});
  const auto folds = poisoned<Result>(3);
  const auto running = poisoned<Result>(count);
  gpu::check(gait::reduce(in.begin(), folds.begin(), count, op, init));
  gpu::check(gait::reduce_rows(in.begin(), folds.begin() + 1, 1, count, op, init));
  gpu::check(gait::reduce_segments(in.begin(), folds.begin() + 2, 1, offsets.begin(), op, init));
  gpu::check(gait::inclusive_scan(in.begin(), running.begin(), count, op, init));

  auto found = folds.to_host();
  found.push_back(running.to_host().back());
  for (const Result each : found) {
    if (std::isnan(static_cast<double>(wanted))) {
      EXPECT_TRUE(std::isnan(static_cast<double>(each))) << each;
    } else {
      EXPECT_EQ(each, wanted);
    }
  }
}

TEST_F(Numbers, AnItemIsNotCutToTheTypeOfInit) {
  expect_fold(list<float>(1000, 0.5F), gait::plus{}, 0, 500.0F);
  expect_fold(list<int64_t>{5'000'000'000, 1}, gait::plus{}, 0, int64_t{5'000'000'001});
  expect_fold(list<u32>{7, 3'000'000'000, 9}, gait::maximum{}, -1, u32{3'000'000'000});
}

TEST_F(Numbers, ASumOfIntegersHasTheRoomOfTheOutput) {
  expect_fold(list<int>(3, INT32_MAX), gait::plus{}, 1, 6'442'450'942.0);
}

template <class Result, class Item, class Op, class Init>
Result fold_of(const list<Item>& items, Op op, Init init) {
  const gpu::buffer<Item> in(items);
  const auto out = poisoned<Result>(1);
  gpu::check(gait::reduce(in.begin(), out.begin(), items.count(), op, init));
  return out.to_host()[0];
}

struct add_ints {
  GAIT_HOST_DEVICE int operator()(int a, int b) const { return a + b; }
};

TEST_F(Numbers, AnyKindOfInitWidens) {
  EXPECT_EQ(fold_of<int>(list<u8>(300, 255), gait::plus{}, u8{}), 76500);
  EXPECT_EQ(fold_of<u8>(list<u8>(3, 1), gait::plus{}, false), 3);
  EXPECT_EQ(fold_of<double>(list<double>{1e300, 1e300}, gait::plus{}, 0.0F), 2e300);
  EXPECT_EQ(fold_of<int>(list<int>{1 << 24, 1}, gait::plus{}, 0.0F), (1 << 24) + 1);
  EXPECT_EQ(fold_of<int64_t>(list<int>{-5, 3}, gait::maximum{}, std::size_t{0}), 3);
  EXPECT_EQ(fold_of<u64>(list<u64>{UINT64_MAX, 1}, gait::maximum{}, 0), UINT64_MAX);
  EXPECT_EQ(fold_of<int64_t>(list<int>{2, 3}, add_ints{}, 1), 6);
  EXPECT_EQ(fold_of<int64_t>(list<int64_t>{INT64_MAX - 9, 1}, gait::plus{}, 2.0), INT64_MAX - 6);
}

TEST_F(Numbers, AnInitThatNoTypeHoldsBesideTheItemsIsRefused) {
  const gpu::buffer<u64> items(list<u64>{UINT64_MAX, 1});
  const auto out = poisoned<u64>(2);
  const auto before = out.to_host();
  EXPECT_EQ(gait::reduce(items.begin(), out.begin(), 2, gait::maximum{}, -1), gait::invalid_value);
  EXPECT_EQ(gait::reduce(items.begin(), out.begin(), 2, gait::plus{}, 0.5), gait::invalid_value);
  EXPECT_EQ(gait::exclusive_scan(items.begin(), out.begin(), 2, gait::maximum{}, -1),
            gait::invalid_value);
  EXPECT_TRUE(holds(out, before));
}

TEST_F(Numbers, ANaNIsTheMaximumAndTheMinimumWhereverItStands) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const int count : {1, 2, 100, 20'000}) {
    for (const int place : {0, count / 3, count - 1}) {
      SCOPED_TRACE(testing::Message() << "item " << place << " of " << count);
      auto items = tabulate<float>(count, [](int64_t i) { return i == 1 ? 9 : 1; });
      items[place] = nan;
      expect_fold(items, gait::maximum{}, -infinity, nan);
      expect_fold(items, gait::minimum{}, infinity, nan);
    }
  }
}

} // namespace
} // namespace test
