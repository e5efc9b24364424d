// What the device algorithms promise beyond right results on plain ranges.

#include "../support/testing.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceContract = needs_gpu;

TEST_F(DeviceContract, InPlaceOverManyBlocks) {
  const gpu::buffer<int> data(iota<int>(10000, 1));
  const int* same_as_const = data.begin();
  ASSERT_EQ(gait::adjacent_difference(same_as_const, data.begin(), 10000, gait::minus{}),
            gait::success);
  EXPECT_TRUE(holds(data, list<int>(10000, 1)));
}

struct subtract_rows {
  using row = gait::tuple<int, double>;
  GAIT_HOST_DEVICE row operator()(const row& a, const row& b) const {
    return {gait::get<0>(a) - gait::get<0>(b), gait::get<1>(a) - gait::get<1>(b)};
  }
};

TEST_F(DeviceContract, InPlaceThroughAZip) {
  const gpu::buffer<int> ints(iota<int>(10000, 1));
  const gpu::buffer<double> doubles(iota<double>(10000, 1));
  const auto rows = gait::make_zip_iterator(ints.begin(), doubles.begin());
  ASSERT_EQ(gait::adjacent_difference_in_place(rows, 10000, subtract_rows{}), gait::success);
  EXPECT_TRUE(holds(ints, list<int>(10000, 1)));
  EXPECT_TRUE(holds(doubles, list<double>(10000, 1)));
}

struct into {
  GAIT_HOST_DEVICE int& operator()(int i) const { return items[i]; }
  int* items;
};

TEST_F(DeviceContract, InPlaceThroughAnIteratorThatHidesItsMemory) {
  const gpu::buffer<int> data(iota<int>(10000, 1));
  const auto it =
      gait::make_transform_iterator(gait::make_counting_iterator(0), into{data.begin()});
  ASSERT_EQ(gait::adjacent_difference(it, it, 10000, gait::minus{}), gait::success);
  EXPECT_TRUE(holds(data, list<int>(10000, 1)));
}

TEST_F(DeviceContract, FirstItemDoesNotPassThroughTheOperatorsType) {
  const gpu::buffer<int> in(list<int>(100, 7));
  const auto out = poisoned<int>(100);
  ASSERT_EQ(gait::adjacent_difference(in.begin(), out.begin(), 100, gait::not_equal_to{}),
            gait::success);
  EXPECT_TRUE(holds(out, tabulate<int>(100, [](int64_t i) { return i == 0 ? 7 : 0; })));
}

TEST_F(DeviceContract, BytesInFloatPlanesOut) {
  constexpr int pixels = 3001;
  const auto rgb = random_items<u8>(3 * pixels, 1);
  const gpu::buffer<u8> in(rgb);
  const auto planes = poisoned<float>(3 * pixels);
  const auto channel = [&](int k) { return gait::make_strided_iterator<3>(in.begin() + k); };
  const auto plane = [&](int k) { return planes.begin() + k * pixels; };
  ASSERT_EQ(gait::copy(gait::make_zip_iterator(channel(0), channel(1), channel(2)),
                       gait::make_zip_iterator(plane(0), plane(1), plane(2)), pixels),
            gait::success);
  EXPECT_TRUE(holds(planes, tabulate<float>(3 * pixels, [&](int64_t i) {
                      return rgb[i % pixels * 3 + i / pixels];
                    })));
}

TEST_F(DeviceContract, GatherAndScatter) {
  auto order = iota<int>(3000);
  std::shuffle(order.begin(), order.end(), std::mt19937(2));
  const gpu::buffer<int> indices(order);
  const gpu::buffer<int> values(iota<int>(3000));
  const auto gathered = poisoned<int>(3000);
  const auto scattered = poisoned<int>(3000);
  ASSERT_EQ(gait::copy(gait::make_permutation_iterator(values.begin(), indices.begin()),
                       gathered.begin(), 3000),
            gait::success);
  ASSERT_EQ(gait::copy(gathered.begin(),
                       gait::make_permutation_iterator(scattered.begin(), indices.begin()), 3000),
            gait::success);
  EXPECT_TRUE(holds(gathered, order));
  EXPECT_TRUE(holds(scattered, iota<int>(3000)));
}

TEST_F(DeviceContract, NegativeCountIsAnErrorAndWritesNothing) {
  const gpu::buffer<int> data(list<int>{1, 2});
  int* p = data.begin();
  std::size_t bytes = 0;
  EXPECT_EQ(gait::copy(p, p + 1, -1), gait::invalid_value);
  EXPECT_EQ(gait::adjacent_difference(p, p + 1, -1, gait::minus{}), gait::invalid_value);
  EXPECT_EQ(gait::adjacent_difference_in_place(p, -1, gait::minus{}), gait::invalid_value);
  EXPECT_EQ(gait::reduce(p, p, -1, gait::plus{}, 0), gait::invalid_value);
  EXPECT_EQ(gait::reduce(nullptr, bytes, p, p, -1, gait::plus{}, 0), gait::invalid_value);
  EXPECT_TRUE(holds(data, {1, 2}));
}

TEST_F(DeviceContract, CallersScratchIsUnderOnePercentOfTheData) {
  constexpr int count = 50000;
  const gpu::buffer<int> data(iota<int>(count, 1));
  const auto out = poisoned<int>(count);
  int* p = data.begin();

  EXPECT_EQ(run_on_rubbish([&](void* scratch, std::size_t& bytes) {
              return gait::adjacent_difference(scratch, bytes, p, out.begin(), count,
                                               gait::minus{});
            }),
            1U);
  EXPECT_TRUE(holds(out, list<int>(count, 1)));

  EXPECT_LT(run_on_rubbish([&](void* scratch, std::size_t& bytes) {
              return gait::adjacent_difference_in_place(scratch, bytes, p, count, gait::minus{});
            }),
            data.bytes() / 100);
  EXPECT_TRUE(holds(data, list<int>(count, 1)));

  EXPECT_LT(run_on_rubbish([&](void* scratch, std::size_t& bytes) {
              return gait::reduce(scratch, bytes, p, out.begin(), count, gait::plus{}, 5);
            }),
            data.bytes() / 100);
  EXPECT_EQ(out.to_host()[0], count + 5);
}

template <class T>
struct add_first_bytes {
  GAIT_HOST_DEVICE T operator()(T a, const T& b) const {
    a.bytes[0] = static_cast<u8>(a.bytes[0] + b.bytes[0]);
    return a;
  }
};

/// Of the counts up to `most`: none needs less than a smaller one, or 1% of a long range's bytes.
template <class Call>
void expect_scratch_to_grow(std::size_t item_bytes, int64_t most, Call call) {
  std::size_t before = 0;
  for (int64_t count = 0; count < most; count += 1 + count / 700) {
    std::size_t bytes = 0;
    ASSERT_EQ(call(bytes, count), gait::success);
    ASSERT_GE(bytes, before) << count;
    ASSERT_LT(bytes,
              std::max<std::size_t>(static_cast<std::size_t>(count) * item_bytes / 100, 1024))
        << count;
    before = bytes;
  }
}

TEST_F(DeviceContract, ScratchForACountServesEverySmallerOne) {
  const gpu::buffer<int> memory(1);
  int* const p = memory.begin();
  constexpr int64_t most = 1 << 30;
  const gait::plus add;
  expect_scratch_to_grow(4, most, [&](std::size_t& bytes, int64_t count) {
    return gait::inclusive_scan(nullptr, bytes, p, p, count, add, 0);
  });
  expect_scratch_to_grow(4, most, [&](std::size_t& bytes, int64_t count) {
    return gait::unique(nullptr, bytes, p, p, p, count, gait::equal_to{});
  });
  expect_scratch_to_grow(4, most, [&](std::size_t& bytes, int64_t count) {
    return gait::reduce(nullptr, bytes, p, p, count, add, 0);
  });
  expect_scratch_to_grow(4, most, [&](std::size_t& bytes, int64_t count) {
    return gait::adjacent_difference_in_place(nullptr, bytes, p, count, gait::minus{});
  });
  const auto nowhere = gait::make_discard_iterator<int>();
  expect_scratch_to_grow(4, most, [&](std::size_t& bytes, int64_t count) {
    return gait::reduce_rows(nullptr, bytes, p, nowhere, 1, count, add, 0);
  });
  expect_scratch_to_grow(4 * 50000, most / 50000, [&](std::size_t& bytes, int64_t rows) {
    return gait::reduce_rows(nullptr, bytes, p, nowhere, rows, 50000, add, 0);
  });
  using large = blob<88, 8>;
  auto* const records = reinterpret_cast<large*>(p);
  expect_scratch_to_grow(88, most, [&](std::size_t& bytes, int64_t count) {
    return gait::inclusive_scan(nullptr, bytes, records, records, count, add_first_bytes<large>{},
                                large{});
  });
}

TEST_F(DeviceContract, AnOutputOverOtherItemsOfTheInputIsRefused) {
  const gpu::buffer<int> data(iota<int>(100));
  int* const p = data.begin();
  EXPECT_EQ(gait::copy(p, p + 1, 99), gait::invalid_value);
  EXPECT_EQ(gait::copy(gait::make_reverse_iterator(p + 100), p, 100), gait::invalid_value);
  EXPECT_EQ(gait::adjacent_difference(p + 1, p, 99, gait::minus{}), gait::invalid_value);
  EXPECT_EQ(gait::inclusive_scan(p, p + 49, 50, gait::plus{}, 0), gait::invalid_value);
  EXPECT_EQ(gait::reduce_rows(p, p + 90, 10, 10, gait::plus{}, 0), gait::invalid_value);
  EXPECT_TRUE(holds(data, iota<int>(100)));
  EXPECT_EQ(gait::copy(p, p + 50, 50), gait::success);
  EXPECT_EQ(gait::copy(gait::make_reverse_iterator(p + 1), p, 1), gait::success);
}

TEST_F(DeviceContract, VolatileItems) {
  const gpu::buffer<int> data(tabulate<int>(9000, [](int64_t i) { return i / 3; }));
  const volatile int* const in = data.begin();
  const auto out = poisoned<int>(9000);
  const auto found = poisoned<int>(1);
  ASSERT_EQ(gait::unique(in, out.begin(), found.begin(), 9000, gait::equal_to{}), gait::success);
  EXPECT_TRUE(holds(found, {3000}));
  EXPECT_EQ(out.to_host()[2999], 2999);
  ASSERT_EQ(gait::inclusive_scan(in, out.begin(), 9000, gait::plus{}, 0), gait::success);
  EXPECT_EQ(out.to_host()[8999], 3 * 2999 * 3000 / 2);
}

struct position {
  float x, y, z;
};

struct ion {
  int charge;
  position place;
};

TEST_F(DeviceContract, AMemberThatIsAStruct) {
  const gpu::buffer<ion> ions(list<ion>(100, {1, {2, 3, 4}}));
  const auto out = poisoned<position>(100);
  const auto places = gait::make_transform_iterator(ions.begin(), &ion::place);
  static_assert(std::is_same_v<decltype(*places), position&>);
  ASSERT_EQ(gait::copy(places, out.begin(), 100), gait::success);
  EXPECT_TRUE(holds(out, list<position>(100, {2, 3, 4})));
}

struct larger {
  GAIT_HOST_DEVICE int operator()(int a, int b) const { return a < b ? b : a; }
};

TEST_F(DeviceContract, ReduceNeedsNoIdentityElement) {
  const auto out = poisoned<int>(1);
  for (const int count : {1, 5, 300, 40000}) {
    ASSERT_EQ(
        gait::reduce(gait::make_counting_iterator(-50000), out.begin(), count, larger{}, -99999),
        gait::success);
    EXPECT_EQ(out.to_host()[0], count - 50001);
  }
}

TEST_F(DeviceContract, FloatSumHasTheSameBitsAtAnyAddress) {
  constexpr int count = 100003;
  const auto numbers = random_below(1 << 20, count, 3);
  const auto floats = tabulate<float>(count, [&](int64_t i) { return numbers[i] / 7.0; });
  const gpu::buffer<float> memory(count + 3);
  const auto sums = poisoned<float>(4);
  for (int shift = 0; shift < 4; ++shift) {
    gpu::copy_bytes(memory.begin() + shift, floats.data(), count * sizeof(float));
    ASSERT_EQ(gait::reduce(memory.begin() + shift, sums.begin() + shift, count, gait::plus{}, 0.0F),
              gait::success);
  }
  const auto found = sums.to_host();
  EXPECT_TRUE(same_bytes(found, std::vector<float>(4, found[0])));
  EXPECT_NEAR(found[0] / std::accumulate(floats.begin(), floats.end(), 0.0), 1, 1e-5);
}

// Thrust calls these names unqualified on gait's iterators, and must not find gait's.
template <class It>
using unqualified_copy = decltype(copy(std::declval<It>(), std::declval<It>(), std::declval<It>()));
static_assert(!gait::detail::is_detected<unqualified_copy, gait::counting_iterator<int>>);

} // namespace
} // namespace test
