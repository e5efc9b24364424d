// The adaptors that compute a position: strided, pitched and counting.

#include "../support/testing.hpp"

namespace test {
namespace {

static_assert(gait::strided_size(10, 3) == 4 && gait::strided_size(9, 3) == 3);
static_assert(gait::strided_size(10, -3) == 4 && gait::strided_size(0, 3) == 0);
static_assert(gait::strided_size(INT64_MAX, 2) == int64_t{1} << 62 &&
              gait::strided_size(5, 0) == 1);
static_assert(sizeof(gait::strided_iterator<int*, 3>) == 16 &&
              sizeof(gait::strided_iterator<int*>) == 24);

// A constant expression may not form a pointer outside its array, so these show that none is.
constexpr int matrix[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

template <class It>
constexpr int digits(It first, int count) {
  int all = 0;
  for (auto it = first; it < first + count; ++it) all = 100 * all + *it;
  return all;
}

static_assert(digits(gait::make_strided_iterator<4>(matrix + 2), 3) == 20610);
static_assert(digits(gait::strided_iterator(matrix + 9, -4), 3) == 90501);
static_assert(digits(gait::reverse_iterator(gait::make_strided_iterator<4>(matrix + 2) + 3), 3) ==
              100602);
static_assert(digits(gait::pitched_iterator(matrix + 6, 2, 16), 4) == 6071011);
static_assert(digits(gait::permutation_iterator(matrix, gait::counting_iterator(3)), 2) == 304);
static_assert(digits(gait::constant_iterator(7), 2) == 707);
static_assert(gait::discard_iterator<>(5) - gait::make_discard_iterator() == 5);

TEST(Strided, IteratorsMadeSeparatelyAgree) {
  const int* first = matrix;
  for (const int stride : {4, -4}) {
    const int start = stride > 0 ? 2 : 10;
    const auto a = gait::make_strided_iterator(first + start, stride);
    const auto b = gait::make_strided_iterator(first + start + 2 * stride, stride);
    EXPECT_EQ(b - a, 2);
    EXPECT_EQ(a - (b + 1), -3);
    EXPECT_TRUE(a < b && a + 2 == b && b - 2 == a);
    EXPECT_EQ((a + 2).base(), b.base());
  }
}

TEST(Pitched, IteratorsMadeSeparatelyAgree) {
  const auto first = gait::make_pitched_iterator(matrix, 3, 16);
  const auto last = gait::make_pitched_iterator(matrix + 12, 3, 16);
  EXPECT_EQ(last - first, 9);
  EXPECT_EQ(first + 9, last);
  EXPECT_EQ(to_list(gait::make_reverse_iterator(last), 5), (list<int>{10, 9, 8, 6, 5}));
}

TEST(Pitched, DividesWithoutAWideIntegerToo) {
  auto numbers = random_items<u64>(200, 3);
  numbers.insert(numbers.end(), {0, 1, UINT32_MAX, u64{1} << 32, u64{1} << 63, UINT64_MAX});
  for (const u64 a : numbers) {
    for (const u64 b : numbers) {
      ASSERT_EQ(gait::detail::high_product_by_halves(a, b), gait::detail::high_product(a, b));
    }
  }
}

TEST(Pitched, PitchNeedNotBeAWholeNumberOfItems) {
  auto bytes = iota<u8>(16);
  const auto pixels = gait::make_pitched_iterator(reinterpret_cast<blob<3>*>(bytes.data()), 2, 8);
  EXPECT_EQ(pixels[1].bytes[0], 3);
  EXPECT_EQ(pixels[3].bytes[0], 11);
}

TEST(Pitched, RowAndColumnEqualDivisionAtEveryMagnitude) {
  std::mt19937_64 random(1);
  const auto any_size = [&] { return static_cast<int64_t>(random() >> (2 + random() % 62)); };
  for (int trial = 0; trial < 5000; ++trial) {
    const int64_t width = trial < 62 ? int64_t{1} << trial : 1 + any_size();
    const auto first = gait::make_pitched_iterator(matrix, width, 0);
    const int64_t row_start = any_size() / width * width;
    for (const int64_t index : {row_start, row_start + width - 1, any_size(), INT64_MAX}) {
      const auto it = first + index;
      ASSERT_EQ(std::make_pair(it.row(), it.column()),
                std::make_pair(index / width, index % width));
      ASSERT_EQ(it - index, first);
    }
  }
}

TEST(Counting, DistancesHave64BitsWhateverTheType) {
  constexpr int64_t far = (int64_t{1} << 31) + 5;
  const auto expect_far = [](auto first) {
    EXPECT_EQ((first + far) - first, 2147483653);
    EXPECT_TRUE(first < first + far);
  };
  expect_far(gait::make_counting_iterator(u8{0}));
  expect_far(gait::make_counting_iterator(0));
  expect_far(gait::make_counting_iterator(0.0F));
  expect_far(gait::make_constant_iterator(1));
  expect_far(gait::make_discard_iterator());
  expect_far(
      gait::make_zip_iterator(gait::make_strided_iterator<3>(gait::make_counting_iterator(0))));
  EXPECT_EQ(gait::make_counting_iterator(int64_t{0})[far], far);
  EXPECT_EQ(gait::make_counting_iterator(3U) - gait::make_counting_iterator(10U), -7);
  EXPECT_EQ(gait::make_counting_iterator(matrix + 0)[2], matrix + 2);
}

} // namespace
} // namespace test
