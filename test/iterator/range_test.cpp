#include "../support/testing.hpp"

#include <gait/range.hpp>

#include <string_view>

#if defined(__cpp_lib_ranges)
#include <span>
#endif

namespace test {
namespace {

namespace views = gait::views;

template <class It>
auto items_of(gait::range<It> items) {
  EXPECT_EQ(items.end() - items.begin(), items.size());
  return to_list(items.begin(), items.size());
}

static_assert(
    std::is_trivially_copyable_v<decltype(views::counting(0, 9) | views::transform(affine{}))>);
static_assert((views::counting(5, 9) | views::drop(1) | views::stride<3>() | views::reverse())[0] ==
              12);
static_assert(std::is_convertible_v<gait::range<int*>, gait::range<const int*>>);
static_assert(!std::is_convertible_v<gait::range<const int*>, gait::range<int*>>);

TEST(Ranges, SlicesHaveTheItemsOfAPlainLoop) {
  for (int size = 0; size < 8; ++size) {
    const auto items = iota<int>(size);
    for (int n = 0; n < 10; ++n) {
      for (int step = 1; step < 5; ++step) {
        list<int> wanted;
        for (int i = n; i < std::min(size, 6); i += step) wanted.insert(wanted.begin(), i);
        EXPECT_EQ(items_of(items | views::take(6) | views::drop(n) | views::stride(step) |
                           views::reverse()),
                  wanted);
      }
    }
  }
}

TEST(Ranges, EachAdaptorHasAView) {
  list<int> items{1, 2, 3, 4, 5};
  const gait::array<int, 3> order{4, 0, 4};
  EXPECT_EQ(items_of(items | views::transform(affine{}) | views::take(2)), (list<int>{4, 7}));
  EXPECT_EQ(items_of(items | views::transform<double>(affine{}) | views::drop(4)),
            list<double>{16});
  EXPECT_EQ(items_of(items | views::permute(order)), (list<int>{5, 1, 5}));
  EXPECT_EQ(items_of(views::pitched(items.data(), 2, 2, 12)), (list<int>{1, 2, 4, 5}));
  EXPECT_EQ(items_of(views::zip_transform(gait::minus{}, items, order)), (list<int>{-3, 2, -1}));
  EXPECT_EQ(items_of(views::zip_transform<char>(gait::plus{}, views::constant(64, 2), items)),
            (list<char>{'A', 'B'}));
  EXPECT_EQ(views::zip(items, order, views::discard()).size(), 3);
  EXPECT_EQ(gait::view(std::string_view("text"))[2], 'x');

  (items | views::transform_output(affine{}))[0] = 3;
  for (auto [index, item] : items | views::enumerate()) item += static_cast<int>(10 * index);
  EXPECT_EQ(items, (list<int>{10, 12, 23, 34, 45}));
}

TEST(Ranges, BadInputStaysBad) {
  const auto good = views::counting(0, 5);
  const int item = 0;
  for (const auto bad : {views::counting(0, -4), good | views::take(-1), good | views::drop(-1)}) {
    EXPECT_TRUE(bad.empty() && bad.begin() == bad.end());
    EXPECT_LT(
        (bad | views::drop(1) | views::take(3) | views::stride<8>() | views::reverse()).size(), 0);
    EXPECT_LT((views::zip(good, bad) | views::enumerate()).size(), 0);
    EXPECT_LT((bad | views::permute(good)).size(), 0);
  }
  EXPECT_LT((good | views::stride(0)).size(), 0);
  EXPECT_LT((good | views::stride(-2)).size(), 0);
  EXPECT_LT(views::pitched(&item, -1, -1, 4).size(), 0);
  EXPECT_LT(views::pitched(&item, int64_t{1} << 32, int64_t{1} << 32, 4).size(), 0);
  EXPECT_EQ(views::pitched(&item, 0, 5, 4).size(), 0);
}

#if defined(__cpp_lib_ranges)
TEST(Ranges, AreStandardViews) {
  list<int> items{5, 0, 3, 0, 4};
  const auto odd_places = std::span<int>(items) | views::stride<2>();
  using type = std::remove_const_t<decltype(odd_places)>;
  static_assert(std::ranges::view<type> && std::ranges::sized_range<type> &&
                std::ranges::random_access_range<type> && std::ranges::borrowed_range<type>);
  std::ranges::sort(odd_places);
  EXPECT_EQ(items, (list<int>{3, 0, 4, 0, 5}));
  EXPECT_EQ((odd_places | std::views::drop(1)).front(), 4);
}
#endif

} // namespace
} // namespace test
