#include "../support/testing.hpp"

namespace test {
namespace {

using gait::get;
using gait::make_tuple;
using gait::tuple;

static_assert(std::is_trivially_copyable_v<tuple<int, tuple<char, double>>>);
static_assert(sizeof(tuple<int, float>) == 8 && sizeof(tuple<char>) == 1);
static_assert(make_tuple(1, 2) < make_tuple(1, 3) && make_tuple(2, 0) > make_tuple(1, 3));
static_assert(make_tuple(1, 2) <= make_tuple(1, 2.0) && make_tuple(1, 2) != make_tuple(2, 2));
static_assert(get<1>(tuple<long, double>(tuple(1, 2.5F))) == 2.5);
static_assert(get<0>(tuple<int, int>{}) == 0);
static_assert(!std::is_constructible_v<tuple<int, int>, tuple<int>>);
static_assert(gait::array{1, 2} != gait::array{1, 3} && gait::array{1, 2, 3}.size() == 3);

constexpr int swapped_at_compile_time() {
  int a[] = {1, 2};
  int b[] = {3, 4};
  const gait::zip_iterator rows(a, b);
  swap(rows[0], rows[1]);
  rows[1] = make_tuple(5, 6);
  return 1000 * a[0] + 100 * b[0] + 10 * a[1] + b[1];
}
static_assert(swapped_at_compile_time() == 2456);

TEST(Tuple, BindsAndMovesItsItems) {
  tuple<std::unique_ptr<int>, std::string> entry(std::make_unique<int>(4), "four");
  auto& [owned, name] = entry;
  name += '!';
  EXPECT_EQ(get<1>(entry), "four!");
  const auto taken = get<0>(std::move(entry));
  EXPECT_EQ(*taken, 4);
  EXPECT_EQ(owned, nullptr);
}

TEST(Zip, ReferenceWritesThroughAndNeverRebinds) {
  int keys[] = {1, 2};
  float weights[] = {0.5F, 1.5F};
  const auto rows = gait::make_zip_iterator(keys, weights);

  const auto first = rows[0];
  get<0>(first) = 7;
  auto [key, weight] = rows[1];
  weight += static_cast<float>(key);
  EXPECT_EQ(rows[0], make_tuple(7, 0.5F));
  EXPECT_EQ(make_tuple(2, 3.5F), rows[1]);

  first = rows[1];
  rows[1] = {9, 9.5F};
  EXPECT_EQ(first, make_tuple(2, 3.5F));
  EXPECT_LT(first, rows[1]);
  EXPECT_EQ(get<1>((rows + 1).base()), weights + 1);
}

TEST(Zip, ValueIsACopyAndReadingMovesNothing) {
  std::string names[] = {"a name too long to be stored inline", "b"};
  const auto rows = gait::make_zip_iterator(names);
  tuple<std::string> value = *rows;
  rows[1] = rows[0];
  get<0>(value) = "changed";
  EXPECT_EQ(names[0], "a name too long to be stored inline");
  EXPECT_EQ(names[1], names[0]);
}

TEST(Zip, NestsToAnyDepth) {
  int a[] = {1, 2};
  int b[] = {3, 4};
  double c[] = {0.5, 1.5};
  const auto rows = gait::make_zip_iterator(gait::make_zip_iterator(a, b), c);
  const tuple<tuple<int, int>, double> value = rows[1];
  EXPECT_EQ(value, make_tuple(make_tuple(2, 4), 1.5));
  rows[0] = value;
  EXPECT_EQ(make_tuple(a[0], b[0], c[0]), make_tuple(2, 4, 1.5));

  int single[] = {2, 1};
  const auto thrice =
      gait::make_zip_iterator(gait::make_zip_iterator(gait::make_zip_iterator(single)));
  std::sort(thrice, thrice + 2);
  EXPECT_EQ(to_list(single + 0, 2), (list<int>{1, 2}));
}

TEST(Zip, AssignsAcrossTypesAndPastDiscardedColumns) {
  const u8 bytes[] = {1, 2};
  double out[2] = {};
  const auto in = gait::make_zip_iterator(bytes, gait::make_constant_iterator('x'));
  std::copy(in, in + 2, gait::make_zip_iterator(out, gait::make_discard_iterator()));
  EXPECT_EQ(to_list(out + 0, 2), (list<double>{1, 2}));
}

TEST(Zip, TakesColumnsOfProxies) {
  std::vector<bool> flags{true, false, true};
  std::vector<int> keys{3, 1, 2};
  const auto rows = gait::make_zip_iterator(keys.begin(), flags.begin());
  std::sort(rows, rows + 3);
  EXPECT_EQ(flags, (std::vector<bool>{false, true, true}));
  std::reverse(rows, rows + 3);
  EXPECT_EQ(flags, (std::vector<bool>{true, true, false}));
}

TEST(Zip, MoveOnlyItemsSwapInPlaceAndSortThroughAMoveIterator) {
  auto keys = iota<int>(40);
  auto owners = tabulate<std::unique_ptr<int>>(
      40, [](int64_t i) { return std::make_unique<int>(static_cast<int>(i)); });
  const auto rows = gait::make_zip_iterator(keys.begin(), owners.begin());
  std::shuffle(rows, rows + 40, std::mt19937(1));
  rows[0] = gait::make_tuple(keys[0], std::make_unique<int>(keys[0]));
  ASSERT_NE(keys, iota<int>(40));

  const auto movable =
      gait::make_zip_iterator(keys.begin(), std::make_move_iterator(owners.begin()));
  std::sort(movable, movable + 40,
            [](const auto& a, const auto& b) { return get<0>(a) < get<0>(b); });
  EXPECT_EQ(keys, iota<int>(40));
  EXPECT_EQ(tabulate<int>(40, [&](int64_t i) { return *owners[i]; }), keys);
}

} // namespace
} // namespace test
