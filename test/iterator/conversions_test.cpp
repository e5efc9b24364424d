// Conversions to const twins and to the standard library's tuples, and C++20's iterators as bases.

#include "../support/testing.hpp"

#include <tuple>
#if __cplusplus >= 202002L
#include <ranges>
#endif

namespace test {
namespace {

struct base_item {
  int value;
};
struct longer_item : base_item {
  int more;
};

template <template <class> class Adaptor>
constexpr bool converts_only_to_const =
    std::is_convertible_v<Adaptor<int>, Adaptor<const int>> &&
    !std::is_constructible_v<Adaptor<int>, Adaptor<const int>> &&
    !std::is_constructible_v<Adaptor<base_item>, Adaptor<longer_item>>;

template <class T>
using strided_over = gait::strided_iterator<T*, 2>;
template <class T>
using reversed_over = gait::reverse_iterator<T*>;
template <class T>
using zipped_over = gait::zip_iterator<int*, T*>;
template <class T>
using permuted_over = gait::permutation_iterator<T*, int*>;

static_assert(converts_only_to_const<strided_over> && converts_only_to_const<reversed_over> &&
              converts_only_to_const<zipped_over> && converts_only_to_const<permuted_over> &&
              converts_only_to_const<gait::pitched_iterator>);
static_assert(!std::is_constructible_v<gait::strided_iterator<const int*, 3>, strided_over<int>>);

/// `adapt(pointer)` is an iterator of at least three items.
template <class Adapt>
void expect_const_twin(Adapt adapt) {
  auto numbers = iota<int>(20);
  const auto it = adapt(numbers.data()) + 1;
  const auto made_const = adapt(std::as_const(numbers).data());
  const decltype(made_const) converted = it;
  EXPECT_EQ(to_list(converted, 2), to_list(it, 2));
  EXPECT_EQ(converted - made_const, 1);
  EXPECT_TRUE(it == converted && made_const < it && it - made_const == 1);
}

TEST(Conversions, EveryAdaptorHasAConstTwin) {
  const auto add = [offset = 5](int x) { return x + offset; };
  const auto append = [text = std::string("x")](int x) { return text + std::to_string(x); };
  expect_const_twin([](auto* p) { return gait::make_strided_iterator(p, 3); });
  expect_const_twin([](auto* p) { return gait::make_strided_iterator<-2>(p + 9); });
  expect_const_twin([](auto* p) { return gait::make_pitched_iterator(p, 2, 12); });
  expect_const_twin([](auto* p) { return gait::make_reverse_iterator(p + 9); });
  expect_const_twin([](auto* p) { return gait::make_permutation_iterator(p + 1, p + 2); });
  expect_const_twin([](auto* p) { return gait::make_zip_iterator(p); });
  expect_const_twin([](auto* p) { return gait::make_transform_iterator(p, affine{}); });
  expect_const_twin([&](auto* p) { return gait::make_transform_iterator(p, add); });
  expect_const_twin([&](auto* p) { return gait::make_transform_iterator(p, append); });
  expect_const_twin(
      [](auto* p) { return gait::make_zip_transform_iterator(lopsided{}, p, p + 1); });
  expect_const_twin([](auto* p) {
    return gait::make_zip_iterator(gait::make_strided_iterator<2>(gait::make_zip_iterator(p, p)),
                                   p);
  });
}

TEST(Conversions, ZipItemsAndStandardTuples) {
  int keys[] = {1, 2};
  float weights[] = {0.5F, 1.5F};
  const auto rows = gait::make_zip_iterator(keys, weights);

  std::tuple<int, float> entry = rows[0];
  const std::pair<long, double> wider = rows[1];
  EXPECT_EQ(entry, std::make_tuple(1, 0.5F));
  EXPECT_EQ(wider, std::make_pair(2L, 1.5));

  rows[1] = entry;
  rows[0] = std::make_pair(7, 2.5F);
  entry = rows[0];
  const std::tuple<int&, float&> second = rows[1];
  std::get<0>(second) += 10;
  EXPECT_EQ(entry, std::make_tuple(7, 2.5F));
  EXPECT_EQ(rows[1], gait::make_tuple(11, 0.5F));

  const gait::tuple<long, float> imported = entry;
  std::tie(keys[1], weights[1]) = rows[0];
  EXPECT_EQ(imported, rows[1]);
  EXPECT_EQ((std::pair<long, float>(imported)), std::make_pair(7L, 2.5F));
}

TEST(Conversions, NestedAndSingleTuples) {
  int a[] = {1};
  int b[] = {2};
  const auto nested = gait::make_zip_iterator(gait::make_zip_iterator(a, b), a);
  const std::tuple<std::pair<int, int>, int> deep = *nested;
  EXPECT_EQ(deep, std::make_tuple(std::make_pair(1, 2), 1));
  *nested = std::make_pair(std::make_tuple(3, 4), 5);
  EXPECT_EQ(a[0] + 10 * b[0], 45);

  const std::tuple<int> single = *gait::make_zip_iterator(b);
  const std::tuple<gait::tuple<int>> holds_ours = gait::make_tuple(6);
  const gait::tuple<std::tuple<int>> holds_theirs = single;
  EXPECT_EQ(gait::get<0>(std::get<0>(holds_ours)), 6);
  EXPECT_EQ(gait::get<0>(holds_theirs), std::make_tuple(4));
}

static_assert(!std::is_convertible_v<gait::tuple<int, int>, std::tuple<int, int, int>> &&
              !std::is_convertible_v<gait::tuple<int, int>, std::tuple<int, int*>> &&
              !std::is_convertible_v<gait::tuple<int, int>, std::vector<int>> &&
              !std::is_assignable_v<decltype(*zipped_over<const int>()), std::tuple<int, int>>);

TEST(Conversions, TilesOfPairsAndZips) {
  std::pair<int, short> pairs[4] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
  int a[4] = {};
  short b[4] = {};
  gait::store(gait::make_zip_iterator(a, b), gait::load<4>(pairs));
  gait::store(pairs, gait::load<4>(gait::make_reverse_iterator(gait::make_zip_iterator(a, b) + 4)));
  EXPECT_EQ(to_list(b + 0, 4), (list<short>{2, 4, 6, 8}));
  EXPECT_EQ(pairs[1], (std::pair<int, short>(5, 6)));
}

TEST(Conversions, TilesHaveStructuredBindings) {
  const int numbers[] = {4, 5};
  const auto [first, second] = gait::load<2>(numbers);
  auto tile = gait::array{first, second, 6};
  auto& [x, y, z] = tile;
  z += x * y;
  EXPECT_EQ(tile, (gait::array{4, 5, 26}));
}

TEST(Conversions, ZipFromATupleOfColumns) {
  int a[] = {1, 2};
  const float b[] = {3, 4};
  using rows = gait::zip_iterator<int*, const float*>;
  const rows made = gait::make_zip_iterator(std::make_tuple(a, b));
  const rows deduced = gait::zip_iterator(std::make_pair(a + 1, b + 1));
  const rows converted = deduced.get_iterator_tuple();
  EXPECT_EQ(*converted, gait::make_tuple(2, 4.0F));
  EXPECT_EQ(made + 1, gait::make_zip_iterator(converted.base()));
}

struct to_text {
  template <class T>
  std::string operator()(const T& x) const {
    return std::to_string(x);
  }
};

TEST(Conversions, TransformOutputCanStateItsValue) {
  std::string texts[2];
  const auto out = gait::make_transform_output_iterator<int>(texts, to_text{});
  static_assert(std::is_same_v<decltype(out)::value_type, int>);
  gait::store(out, gait::array{4, 2});
  EXPECT_EQ(texts[0] + texts[1], "42");

  // An iterator in that place names the base.
  static_assert(
      std::is_same_v<decltype(gait::make_transform_output_iterator<std::string*>(texts, to_text{})),
                     gait::transform_output_iterator<std::string*, to_text>>);
}

/// Like the iterators of C++20's views, which cannot claim more for items that they compute.
struct modern_counter : gait::iterator_facade<modern_counter, int, int> {
  using iterator_category = std::input_iterator_tag;
  using iterator_concept = std::random_access_iterator_tag;

  GAIT_HOST_DEVICE int dereference() const { return static_cast<int>(index); }
  GAIT_HOST_DEVICE void advance(int64_t n) { index += n; }
  GAIT_HOST_DEVICE int64_t distance_to(const modern_counter& other) const {
    return other.index - index;
  }

  int64_t index = 0;
};

/// `counter[i]` is `i`.
template <class It>
void expect_random_access(It counter) {
  const auto thirds = gait::make_strided_iterator<3>(counter);
  const auto rows = gait::make_zip_iterator(gait::make_reverse_iterator(counter + 9), thirds);
  static_assert(
      std::is_same_v<typename decltype(rows)::iterator_category, std::random_access_iterator_tag>);
  EXPECT_EQ(std::lower_bound(thirds, thirds + 9, 12) - thirds, 4);
  EXPECT_EQ(rows[2], gait::make_tuple(6, 6));
  EXPECT_EQ(gait::load<2>(gait::make_transform_iterator(counter, affine{}))[1], 4);
  EXPECT_EQ(gait::make_permutation_iterator(counter, thirds)[2], 6);
}

TEST(Conversions, BasesThatStateOnlyAConcept) {
  expect_random_access(modern_counter{});
#if defined(__cpp_lib_ranges) && !GAIT_HAS_GPU
  expect_random_access(std::views::iota(0).begin());
  expect_random_access(std::views::iota(int64_t{0}).begin());
  const auto odd = tabulate<int>(30, [](int64_t i) { return 2 * i + 1; });
  const auto halves = odd | std::views::transform([](int x) { return x / 2; });
  expect_random_access(halves.begin());
#endif
}

} // namespace
} // namespace test
