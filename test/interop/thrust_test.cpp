// Thrust's and rocThrust's algorithms over gait's iterators, and their iterators under gait's.

#include "../support/deprecated.hpp"
#include "../support/testing.hpp"

#include <gait/device.hpp>
#include <gait/texture.hpp>
#include <gait/thrust.hpp>

#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#if GAIT_BACKEND_CUDA
#include <cuda/std/tuple>
#endif

namespace test {
namespace {

using device_ints = thrust::device_vector<int>;
using row = gait::tuple<int, int>;

template <class It>
using system_of = typename thrust::iterator_system<It>::type;
template <class... Its>
constexpr bool on_the_device =
    std::conjunction_v<std::is_same<system_of<Its>, thrust::device_system_tag>...>;

using vector_it = device_ints::iterator;
using any_it = thrust::counting_iterator<int>;
static_assert(
    on_the_device<gait::transform_iterator<vector_it, affine>, gait::strided_iterator<vector_it>,
                  gait::reverse_iterator<vector_it>, gait::zip_iterator<any_it, int*, vector_it>,
                  gait::permutation_iterator<vector_it, int*>, gait::device_iterator<int*>,
                  gait::transform_output_iterator<vector_it, affine>>);
static_assert(std::is_same_v<system_of<gait::zip_iterator<any_it, int*>>, thrust::host_system_tag>);
static_assert(std::is_same_v<system_of<gait::zip_iterator<any_it>>, thrust::any_system_tag>);

// A raw pointer may be the device's, but a host vector is not.
template <class Host>
constexpr bool keeps_to_the_host = std::conjunction_v<
    std::is_same<system_of<gait::zip_iterator<Host, thrust::device_ptr<int>>>,
                 thrust::host_system_tag>,
    std::is_same<system_of<gait::zip_iterator<vector_it, gait::strided_iterator<Host>>>,
                 thrust::host_system_tag>,
    std::is_same<system_of<gait::permutation_iterator<vector_it, Host>>, thrust::host_system_tag>>;
static_assert(keeps_to_the_host<std::vector<int>::iterator> &&
              keeps_to_the_host<std::vector<int>::const_iterator> &&
              keeps_to_the_host<thrust::host_vector<int>::iterator>);
static_assert(on_the_device<gait::zip_iterator<gait::reverse_iterator<int*>, vector_it>>);

static_assert(
    std::is_convertible_v<gait::strided_iterator<vector_it>,
                          gait::strided_iterator<device_ints::const_iterator>> &&
    std::is_convertible_v<gait::device_iterator<int*>, gait::device_iterator<const int*>>);

// Thrust's pointers, vector iterators and adaptors get wide tiles.
static_assert(gait::has_wide_loads<thrust::device_ptr<const int>>);
static_assert(gait::has_wide_stores<vector_it>);
static_assert(gait::has_wide_loads<thrust::reverse_iterator<thrust::device_ptr<int>>>);
static_assert(gait::has_wide_loads<thrust::transform_iterator<affine, vector_it>>);
#if THRUST_VERSION >= 300000 // Old releases pad their tuples.
static_assert(gait::has_wide_loads<thrust::zip_iterator<thrust::tuple<vector_it, const u8*>>>);
#endif
static_assert(gait::has_wide_loads<thrust::reverse_iterator<any_it>>);
static_assert(!gait::has_wide_loads<thrust::permutation_iterator<vector_it, int*>>);

list<int> fetched(const device_ints& items) {
  const thrust::host_vector<int> host = items;
  return {host.begin(), host.end()};
}

device_ints uploaded(const list<int>& items) { return {items.begin(), items.end()}; }

struct twice_and_where {
  GAIT_HOST_DEVICE int operator()(int x) const {
    return 2 * x + (GAIT_DETAIL_DEVICE_PASS ? 0 : 100);
  }
};

struct first_is_odd {
  template <class Row>
  GAIT_HOST_DEVICE bool operator()(const Row& r) const {
    return gait::get<0>(r) % 2 != 0;
  }
};

struct add_to_second {
  template <class Row>
  GAIT_HOST_DEVICE void operator()(Row r) const {
    gait::get<1>(r) += gait::get<0>(r);
  }
};

/// `run(algorithm)` calls the algorithm with or without a policy; `begin(vector)` gives a base.
template <class Begin, class Run>
void check_algorithms(Begin begin, Run run) {
  constexpr int count = 3000;
  const auto numbers = random_below(50, count, 1);
  auto keys = uploaded(numbers);
  auto values = uploaded(iota<int>(count));
  device_ints first(count);
  device_ints second(2 * count);
  const auto rows = gait::make_zip_iterator(begin(keys), begin(values));
  const auto evens = gait::make_strided_iterator<2>(begin(second));
  const auto out_rows = gait::make_zip_iterator(begin(first), evens);
  const auto computed = gait::make_transform_iterator(begin(keys), affine{});
  const auto second_evens = [&](int64_t size) {
    const auto all = fetched(second);
    return tabulate<int>(size, [&](int64_t i) { return all[2 * i]; });
  };

  auto order = iota<int>(count);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return numbers[a] < numbers[b]; });
  const auto sorted = tabulate<int>(count, [&](int64_t i) { return numbers[order[i]]; });
  const auto images = tabulate<int>(count, [&](int64_t i) { return 3 * sorted[i] + 1; });

  run([&](auto... policy) { thrust::sort(policy..., rows, rows + count); });
  EXPECT_EQ(fetched(keys), sorted);
  EXPECT_EQ(fetched(values), order);

  run([&](auto... policy) {
    EXPECT_EQ(thrust::reduce(policy..., computed, computed + count),
              std::accumulate(images.begin(), images.end(), 0));
    thrust::inclusive_scan(policy..., computed, computed + count, evens);
  });
  list<int> sums(count);
  std::partial_sum(images.begin(), images.end(), sums.begin());
  EXPECT_EQ(second_evens(count), sums);

  run([&](auto... policy) {
    const auto ones =
        gait::make_zip_transform_iterator<int>(gait::not_equal_to{}, computed, begin(keys));
    const auto counts = gait::make_transform_iterator(ones, affine{});
    EXPECT_EQ(
        thrust::reduce_by_key(policy..., computed, computed + count, counts, begin(first), evens)
                .second -
            evens,
        50);
  });
  EXPECT_EQ(second_evens(50), tabulate<int>(50, [&](int64_t i) {
              return 4 * std::count(numbers.begin(), numbers.end(), i);
            }));

  run([&](auto... policy) {
    thrust::transform(policy..., begin(keys), begin(keys) + count,
                      gait::make_transform_output_iterator(evens, affine{}), affine{});
  });
  EXPECT_EQ(second_evens(count),
            tabulate<int>(count, [&](int64_t i) { return 3 * images[i] + 1; }));

  list<int> odd_order;
  std::copy_if(order.begin(), order.end(), std::back_inserter(odd_order),
               [&](int i) { return numbers[i] % 2 != 0; });
  run([&](auto... policy) {
    EXPECT_EQ(thrust::copy_if(policy..., rows, rows + count, out_rows, first_is_odd{}) - out_rows,
              odd_order.count());
  });
  EXPECT_EQ(second_evens(odd_order.count()), odd_order);

  run([&](auto... policy) {
    thrust::gather(policy..., begin(values), begin(values) + count, rows, out_rows);
    thrust::for_each(policy..., out_rows, out_rows + count, add_to_second{});
  });
  EXPECT_EQ(second_evens(count),
            tabulate<int>(count, [&](int64_t i) { return sorted[order[i]] + order[order[i]]; }));

  run([&](auto... policy) {
    const auto backwards = gait::make_reverse_iterator(begin(keys) + count);
    thrust::copy(policy..., backwards, backwards + count, evens);
    thrust::sort_by_key(policy..., begin(values), begin(values) + count,
                        gait::make_zip_iterator(begin(keys)));
    EXPECT_EQ(thrust::unique(policy..., evens, evens + count) - evens, 50);
  });
  EXPECT_EQ(fetched(keys), numbers);
  EXPECT_EQ(second_evens(50), tabulate<int>(50, [](int64_t i) { return 49 - i; }));
}

int* raw(device_ints& items) { return thrust::raw_pointer_cast(items.data()); }

using Thrust = needs_gpu;

TEST_F(Thrust, AlgorithmsWithAPolicyOverRawPointers) {
  check_algorithms(raw, [](auto algorithm) { algorithm(thrust::device); });
}

TEST_F(Thrust, AlgorithmsWithoutAPolicyOverDeviceVectors) {
  check_algorithms([](device_ints& items) { return items.begin(); },
                   [](auto algorithm) { algorithm(); });
}

TEST_F(Thrust, RunsWhereTheBaseLives) {
  const auto device = uploaded({1, 2, 3});
  const thrust::host_vector<int> host = device;
  const auto there = gait::make_transform_iterator(device.begin(), twice_and_where{});
  const auto here = gait::make_transform_iterator(host.begin(), twice_and_where{});
  const auto marked = gait::on_device(
      gait::make_transform_iterator(gait::make_counting_iterator(1), twice_and_where{}));
  EXPECT_EQ(thrust::reduce(there, there + 3), 12);
  EXPECT_EQ(thrust::reduce(marked, marked + 3), 12);
  EXPECT_EQ(thrust::reduce(here, here + 3), 312);
}

TEST_F(Thrust, TexturePitchedPermutationAndDiscard) {
  auto in = uploaded(iota<int>(6));
  device_ints out(8);
  gait::texture<int> texture;
  ASSERT_EQ(texture.bind(raw(in), 6), gait::success);
  const auto backwards = gait::make_permutation_iterator(
      texture.begin(), gait::make_strided_iterator<-1>(raw(in) + 5));
  const auto keys = gait::make_constant_iterator(0);
  const auto image = gait::make_pitched_iterator(raw(out), 3, 16);
  thrust::copy(thrust::device, backwards, backwards + 6, image);
  thrust::reduce_by_key(thrust::device, keys, keys + 6, image, gait::make_discard_iterator(),
                        raw(out) + 7);
  EXPECT_EQ(fetched(out), (list<int>{5, 4, 3, 0, 2, 1, 0, 15}));
}

struct add_at {
  GAIT_HOST_DEVICE void operator()(int64_t i, int item) const { sums[i] += item; }
  int* sums;
};

TEST_F(Thrust, PaddedAndJoinedIterators) {
  auto numbers = uploaded(list<int>{5, 1, 3});
  device_ints odd(3);
  device_ints even(3);
  const auto padded = gait::make_padded_iterator(numbers.begin(), {3}, {1}, {2}, gait::fill(2));
  const auto split = gait::make_concat_iterator(even.begin(), 1, odd.begin(), 1);
  thrust::copy_n(padded, 6, split);
  thrust::sort(split, split + 6);
  EXPECT_EQ(fetched(even), (list<int>{1, 2, 3}));

  thrust::device_vector<unsigned> word(1);
  thrust::copy_n(odd.begin(), 3,
                 gait::on_device(gait::make_dynamic_packed_iterator<int>(
                     thrust::raw_pointer_cast(word.data()), 4)));
  EXPECT_EQ(word[0], 0x522U);
}

TEST_F(Thrust, ShapedAndPackedIterators) {
  constexpr int count = 3000;
  auto numbers = uploaded(iota<int>(count));
  thrust::device_vector<unsigned> words(count * 12 / 32);
  const auto packed =
      gait::on_device(gait::make_packed_iterator<12, int>(thrust::raw_pointer_cast(words.data())));
  const auto shuffle = gait::make_shuffle_iterator(count, 3);
  thrust::transform(thrust::device, shuffle, shuffle + count,
                    gait::make_repeat_iterator<count>(raw(numbers) + 1500), packed, gait::minus{});
  thrust::sort(packed, packed + count);

  // The sorted items go down the columns of a matrix, and then its rows are added in turn.
  device_ints matrix(count);
  const auto by_columns = gait::make_transposed_iterator(matrix.begin(), 60, 50);
  thrust::copy_n(packed, count,
                 gait::make_transform_input_output_iterator(by_columns, affine{}, affine{}));
  const auto picked = gait::make_row_gather_iterator<50>(
      matrix.begin(), gait::make_cycle_iterator(numbers.begin(), 2));
  device_ints sums(200, 7);
  thrust::copy_n(picked, 200,
                 gait::on_device(gait::make_tabulate_output_iterator(add_at{raw(sums)})));
  EXPECT_EQ(fetched(sums), tabulate<int>(200, [](int64_t i) {
              return 7 + 3 * (i % 50 * 60 + i / 50 % 2 - 1500) + 1;
            }));
}

struct thrust_product {
  GAIT_HOST_DEVICE int operator()(const thrust::tuple<int, int>& t) const {
    return thrust::get<0>(t) * thrust::get<1>(t);
  }
};

struct thrust_accumulate {
  template <class Tuple>
  GAIT_HOST_DEVICE void operator()(Tuple t) const {
    thrust::get<1>(t) += thrust::get<0>(t);
  }
};

struct thrust_flip {
  GAIT_HOST_DEVICE thrust::tuple<int, int> operator()(thrust::tuple<int, int> t) const {
    return thrust::make_tuple(thrust::get<1>(t), thrust::get<0>(t));
  }
};

TEST_F(Thrust, FunctorsWrittenForThrustTuples) {
  auto a = uploaded({1, 2, 3});
  auto b = uploaded({10, 20, 30});
  const auto rows = gait::make_zip_iterator(a.begin(), b.begin());
  const auto products =
      gait::make_transform_iterator(rows, gait::with_thrust_tuples(thrust_product{}));
  EXPECT_EQ(thrust::reduce(products, products + 3), 140);
  thrust::for_each(rows, rows + 3, gait::with_thrust_tuples(thrust_accumulate{}));
  thrust::transform(rows, rows + 3, rows, gait::with_thrust_tuples(thrust_flip{}));
  EXPECT_EQ(fetched(a), (list<int>{11, 22, 33}));
  EXPECT_EQ(fetched(b), (list<int>{1, 2, 3}));
}

TEST_F(Thrust, ItsIteratorsServeAsBases) {
  auto a = uploaded(iota<int>(100));
  device_ints out(100);
  const auto zipped = thrust::make_zip_iterator(
      thrust::make_tuple(thrust::make_counting_iterator(0), thrust::make_constant_iterator(2)));
  const auto sums = gait::make_zip_transform_iterator(
      gait::plus{}, gait::make_transform_iterator(zipped, thrust_product{}), a.rbegin());
  ASSERT_EQ(gait::copy(sums, out.begin(), 100), gait::success);
  EXPECT_EQ(fetched(out), iota<int>(100, 99));

  ASSERT_EQ(gait::adjacent_difference(out.cbegin(), out.data(), 100, gait::minus{}), gait::success);
  EXPECT_EQ(gait::load<4>(out.begin()), (gait::array{99, 1, 1, 1})) << "read from the host";
  EXPECT_EQ(row(gait::make_zip_iterator(a.begin(), out.begin())[5]), row(5, 1));
}

TEST_F(Thrust, IteratorsWithoutMemoryFollowDeviceVectors) {
  const auto keys = uploaded({4, 4, 7, 7, 7});
  device_ints sums(2);
  thrust::reduce_by_key(keys.begin(), keys.end(), gait::make_constant_iterator(1),
                        gait::make_discard_iterator(), sums.begin());
  EXPECT_EQ(fetched(sums), (list<int>{2, 3}));
  thrust::transform(sums.begin(), sums.end(), gait::make_counting_iterator(10), sums.begin(),
                    gait::plus{});
  EXPECT_EQ(fetched(sums), (list<int>{12, 14}));

  const auto on_host =
      thrust::make_transform_iterator(gait::make_counting_iterator(1), twice_and_where{});
  thrust::copy(on_host, on_host + 2, sums.begin());
  EXPECT_EQ(fetched(sums), (list<int>{102, 104}));
}

struct point {
  int x, y;
};

TEST_F(Thrust, ProxiesConvertAndHaveMembers) {
  const auto numbers = uploaded({1, 4, 9});
  thrust::device_vector<float> steps(3);
  ASSERT_EQ(gait::adjacent_difference(numbers.begin(), steps.begin(), 3, gait::minus{}),
            gait::success);
  EXPECT_EQ(static_cast<float>(steps[2]), 5.0F);
  ASSERT_EQ(gait::reduce(numbers.begin(), steps.begin(), 3, gait::plus{}, 0L), gait::success);
  ASSERT_EQ(gait::copy(gait::make_zip_iterator(numbers.rbegin()),
                       gait::make_zip_iterator(steps.begin() + 1), 2),
            gait::success);
  EXPECT_EQ(gait::load<3>(steps.begin()), (gait::array{14.0F, 9.0F, 4.0F}));

  thrust::device_vector<point> points(3, point{1, 2});
  points[2] = point{3, 4};
  EXPECT_EQ((gait::make_strided_iterator<2>(points.begin()) + 1)->y, 4);
  EXPECT_EQ(gait::make_reverse_iterator(points.cend())->x, 3);
  EXPECT_EQ(gait::make_permutation_iterator(points.data(), gait::make_counting_iterator(2))->x, 3);
  EXPECT_EQ(gait::make_transform_iterator(points.begin(), &point::y)[2], 4);
}

TEST_F(Thrust, ItsZipsAndGaitsExchangeItems) {
  auto a = uploaded(iota<int>(100));
  auto b = uploaded(iota<int>(100, 100));
  device_ints c(100);
  device_ints d(100);
  const auto theirs = thrust::make_zip_iterator(thrust::make_tuple(c.begin(), d.begin()));
  const auto flipping = gait::make_transform_output_iterator(theirs, thrust_flip{});
  ASSERT_EQ(gait::copy(gait::make_zip_iterator(b.begin(), a.begin()), flipping, 100),
            gait::success);
  const auto swapped = gait::make_zip_iterator(thrust::make_tuple(b.begin(), a.begin()));
  ASSERT_EQ(gait::copy(theirs, swapped, 100), gait::success);
  EXPECT_EQ(fetched(a), iota<int>(100, 100));
  const auto products = gait::make_transform_iterator(swapped, thrust_product{});
  EXPECT_EQ(thrust::reduce(products, products + 3), 101 + 2 * 102);
}

TEST(ThrustOnTheHost, CodeForItsZipRunsOnGaits) {
  int a[] = {1, 2};
  int b[] = {30, 40};
  const gait::zip_iterator<int*, int*> rows(thrust::make_tuple(a + 0, b + 0));
  thrust::for_each(rows, rows + 2, thrust_accumulate{});
  EXPECT_EQ(thrust::get<1>((rows + 1).get_iterator_tuple()), b + 1);
  const thrust::tuple<int, int> first = rows[0];
  const thrust::pair<int, int> second = rows[1];
  rows[1] = first;
  rows[0] = second;
  EXPECT_EQ(to_list(rows, 2), (list<row>{{2, 42}, {1, 31}}));
  EXPECT_EQ(thrust::get<1>(row(first)), 31);

#if GAIT_BACKEND_CUDA && THRUST_VERSION >= 200800 // Old ones have no structured bindings.
  const cuda::std::tuple<int, long> third = rows[1];
  rows[0] = cuda::std::make_pair(cuda::std::get<1>(third), 8);
  EXPECT_EQ(row(rows[0]), row(31, 8));
#endif
}

struct record_where {
  GAIT_HOST_DEVICE void operator()(int x) const { *seen += twice_and_where{}(x); }
  int* seen;
};

TEST(ThrustOnTheHost, IteratorsWithoutMemoryStayThere) {
  const auto numbers = gait::make_counting_iterator(1);
  const auto ones = gait::make_constant_iterator(1);
  int seen = 0;
  thrust::for_each(numbers, numbers + 2, record_where{&seen});
  thrust::for_each(ones, ones + 1, record_where{&seen});
  EXPECT_EQ(seen, 308);

  std::vector<int> sums(2);
  thrust::reduce_by_key(ones, ones + 4, numbers, gait::make_discard_iterator(), sums.begin());
  thrust::transform(numbers, numbers + 1, thrust::make_counting_iterator(5), sums.begin() + 1,
                    gait::plus{});
  EXPECT_EQ(sums, (std::vector<int>{10, 6}));
  EXPECT_EQ(thrust::reduce(numbers, numbers + 3), 6);
}

TEST(ThrustOnTheHost, WritesThroughProxies) {
  thrust::host_vector<int> keys(list<int>{3, 1, 2});
  thrust::host_vector<int> values(list<int>{30, 10, 20});
  const auto rows = gait::make_zip_iterator(keys.begin(), values.begin());
  thrust::sort(rows, rows + 3);
  thrust::transform(rows, rows + 3, rows, gait::with_thrust_tuples(thrust_flip{}));
  thrust::transform(values.begin(), values.end(),
                    gait::make_transform_output_iterator(values.begin(), affine{}), affine{});
  thrust::transform(keys.begin(), keys.end(), gait::make_discard_iterator(), affine{});
  EXPECT_EQ(to_list(rows, 3), (list<row>{{10, 13}, {20, 22}, {30, 31}}));
}

} // namespace
} // namespace test
