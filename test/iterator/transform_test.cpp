#include "../support/testing.hpp"

#include <forward_list>
#include <list>

namespace test {
namespace {

template <class It, class T>
constexpr bool is_writable = std::is_assignable_v<decltype(*std::declval<It>()), T>;

template <class It>
using minus_probe = decltype(std::declval<It>() - std::declval<It>());
template <class It>
using decrement_probe = decltype(--std::declval<It&>());

struct record {
  int square;
};

TEST(Transform, HoldsALambdaAndStaysAssignable) {
  const int numbers[] = {1, 7, 3};
  const int limit = std::abs(-5);
  auto it = gait::make_zip_iterator(
      gait::make_transform_iterator(numbers, [limit](int x) { return x > limit; }),
      gait::make_counting_iterator(0));
  static_assert(std::is_trivially_copyable_v<decltype(it)>);
  it = it + 1;
  decltype(it) copy;
  copy = it;
  EXPECT_EQ(*copy, gait::make_tuple(true, 1));
}

TEST(Transform, AssignmentReplacesAFunctorThatOwnsMemory) {
  const auto owner = std::make_shared<int>(10);
  const auto adding = [](const std::shared_ptr<int>& n) {
    return gait::make_transform_iterator(gait::make_counting_iterator(0),
                                         [n](int x) { return x + *n; });
  };
  auto it = adding(owner);
  decltype(it) empty;
  EXPECT_EQ(owner.use_count(), 2);
  empty = it;
  it = adding(std::make_shared<int>(20));
  EXPECT_EQ(empty[1], 11);
  EXPECT_EQ(it[1], 21);
  empty = decltype(it)();
  EXPECT_EQ(owner.use_count(), 1);
}

TEST(Transform, EmptyFunctorsTakeNoSpace) {
  const int numbers[] = {1};
  const auto twice = [](int x) { return 2 * x; };
  const auto once = gait::make_transform_iterator(numbers, twice);
  const auto nested =
      gait::make_transform_iterator(gait::make_transform_iterator(once, twice), affine{});
  static_assert(sizeof nested == sizeof(int*) && std::is_trivially_copyable_v<decltype(nested)>);
  static_assert(sizeof gait::make_zip_transform_iterator(lopsided{}, once, once) ==
                2 * sizeof(int*));
  EXPECT_EQ(*nested, 13);
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): that is the hazard under test.
const int& same(const int& x) { return x; }

TEST(Transform, NeverReturnsAReferenceIntoATemporary) {
  const auto counter = gait::make_counting_iterator(40);
  const short shorts[] = {40, 41, 42};
  const auto expect_value = [](auto it) {
    static_assert(std::is_same_v<typename decltype(it)::reference, int>);
    EXPECT_EQ(it[2], 42);
  };
  const auto identity = [](const int& x) -> const int& { return x; };
  expect_value(gait::make_transform_iterator(counter, identity));
  expect_value(gait::make_transform_iterator(counter, [](auto&& x) -> auto& { return x; }));
  expect_value(gait::make_transform_iterator(shorts, identity));
  expect_value(gait::make_transform_iterator(shorts, same));
  expect_value(gait::make_transform_iterator(
      gait::make_zip_iterator(shorts),
      [](const gait::tuple<int>& row) -> const int& { return gait::get<0>(row); }));
  expect_value(gait::make_zip_transform_iterator([](auto&& a, auto&&) -> auto& { return a; },
                                                 counter, shorts));
  expect_value(gait::make_transform_iterator(
      shorts,
      [table = gait::array{40, 41, 42}](const short& x) -> const int& { return table[x - 40]; }));
}

// NOLINTEND(bugprone-return-const-ref-from-parameter)

TEST(Transform, CopiesNoElement) {
  struct heavy {
    std::unique_ptr<int> owned = std::make_unique<int>(3);
  };
  const std::vector<heavy> items(2);
  const auto owned = gait::make_transform_iterator(
      items.begin(), [](const heavy& x) -> const auto& { return x.owned; });
  EXPECT_EQ(&owned[1], &items[1].owned);
  EXPECT_EQ(gait::make_transform_iterator(owned, [](const auto& p) { return *p; })[1], 3);
}

TEST(Transform, ArrowWorksOnAComputedValueAndAWriteDoesNotCompile) {
  const int numbers[] = {3, 4};
  const auto it = gait::make_transform_iterator(numbers, [](int x) { return record{x * x}; });
  EXPECT_EQ((it + 1)->square, 16);
  static_assert(!is_writable<decltype(it), record>);
  static_assert(!std::is_assignable_v<decltype((it->square)), int>);
  const auto stated = gait::make_transform_iterator<record>(it, [](record r) { return r; });
  static_assert(!is_writable<decltype(stated), record>);
  EXPECT_EQ(stated->square, 9);
  static_assert(!is_writable<gait::constant_iterator<record>, record>);
  static_assert(!is_writable<decltype(gait::make_zip_iterator(it)), gait::tuple<record>>);
  using counters = gait::zip_iterator<gait::counting_iterator<int>>;
  static_assert(!is_writable<counters, gait::tuple<int>> &&
                !is_writable<counters, counters::reference>);
}

TEST(Transform, WritesThroughATrueReference) {
  std::vector<record> records{{1}, {2}};
  int others[] = {0, 0};
  gait::make_transform_iterator(records.begin(), &record::square)[1] = 9;
  gait::make_transform_iterator(gait::make_counting_iterator(0),
                                [&](int i) -> int& { return others[i]; })[1] = 8;
  gait::make_zip_transform_iterator([](int& a, int) -> int& { return a; }, others, others)[0] = 7;
  EXPECT_EQ(records[1].square, 9);
  EXPECT_EQ(to_list(others + 0, 2), (list<int>{7, 8}));
}

TEST(Transform, StatedValueConvertsTheResult) {
  const int numbers[] = {1};
  const auto it = gait::make_transform_iterator<double>(numbers, affine{});
  static_assert(std::is_same_v<decltype(*it), double>);
  EXPECT_EQ(*it / 8, 0.5);
}

TEST(Transform, TakesAFunctorWhoseCallIsNotConst) {
  const int numbers[] = {1, 2};
  EXPECT_EQ(gait::make_transform_iterator(numbers, [n = 5](int x) mutable { return x + n; })[1], 7);
}

TEST(Transform, WeakestBaseSetsTheTraversal) {
  std::forward_list<int> singly{1, 2, 3};
  std::list<int> doubly{10, 20, 30};
  int plain[] = {100, 200, 300};

  const auto forward = gait::make_transform_iterator(singly.begin(), affine{});
  const auto both_ways = gait::make_zip_iterator(plain + 3, doubly.end());
  const auto mixed = gait::make_zip_transform_iterator(gait::plus{}, doubly.begin(), forward);
  using forward_it = std::remove_const_t<decltype(mixed)>;
  using both_ways_it = std::remove_const_t<decltype(both_ways)>;
  static_assert(std::is_same_v<forward_it::iterator_category, std::forward_iterator_tag>);
  static_assert(std::is_same_v<both_ways_it::iterator_category, std::bidirectional_iterator_tag>);
  static_assert(!gait::detail::is_detected<decrement_probe, forward_it>);
  static_assert(!gait::detail::is_detected<minus_probe, both_ways_it>);
#if defined(__cpp_lib_ranges)
  static_assert(std::forward_iterator<forward_it> && !std::bidirectional_iterator<forward_it>);
  static_assert(std::bidirectional_iterator<both_ways_it> &&
                !std::random_access_iterator<both_ways_it>);
#endif

  EXPECT_EQ(std::accumulate(forward, gait::make_transform_iterator(singly.end(), affine{}), 0), 21);
  EXPECT_EQ(*std::next(mixed, 2), 40);
  EXPECT_EQ(*std::prev(both_ways), gait::make_tuple(300, 30));
  EXPECT_EQ(*++gait::make_reverse_iterator(both_ways), gait::make_tuple(200, 20));
}

TEST(TransformOutput, WritesTheImageAndCannotBeRead) {
  std::vector<double> out(3);
  const int numbers[] = {1, 3, 5};
  const auto halve = [](int x) { return x / 2.0; };
  const gait::transform_output_iterator halves(out.begin(), halve);
  EXPECT_EQ(std::copy(numbers, numbers + 3, halves).base(), out.end());
  EXPECT_EQ(out, (std::vector<double>{0.5, 1.5, 2.5}));
  static_assert(std::is_same_v<decltype(halves)::value_type, int>);
  using reference = decltype(*halves);
  static_assert(!std::is_convertible_v<reference, double> &&
                !std::is_assignable_v<reference, reference>);
}

constexpr int table[] = {1, 2, 3, 4};
constexpr int offset_by(int n) {
  return gait::make_transform_iterator(table, [n](int x) { return x + n; })[1] +
         gait::make_transform_iterator(table, [](int x) { return 100 * x; })[2];
}
static_assert(offset_by(10) == 312);
static_assert(gait::transform_iterator(table, affine{})[3] == 13);
static_assert(gait::zip_transform_iterator(gait::plus{}, table, table + 1)[2] == 7);

} // namespace
} // namespace test
