// What the tile layer promises of functors, foreign iterators and users' adaptors.

#include "../support/testing.hpp"

#include <deque>

namespace test {

/// A user's adaptor. It counts its item-by-item reads, which wide tiles do not make.
class negating_iterator : public gait::iterator_facade<negating_iterator, int, int> {
public:
  negating_iterator(const int* first, int* counter) : item(first), reads(counter) {}
  int dereference() const { return ++*reads, -*item; }
  void advance(int64_t n) { item += n; }
  int64_t distance_to(const negating_iterator& other) const { return other.item - item; }

  const int* item;
  int* reads;
};

struct negate {
  GAIT_HOST_DEVICE int operator()(int x) const { return -x; }
};

} // namespace test

template <>
struct gait::tile_traits<test::negating_iterator> {
  GAIT_HOST_DEVICE static auto unwrap(const test::negating_iterator& it) {
    return gait::make_transform_iterator(it.item, test::negate{});
  }
};

namespace test {
namespace {

TEST(TileComposition, FunctorSeesOnlyItemsOfTheRange) {
  const auto numbers = iota<int>(40);
  list<int> seen;
  const auto logged =
      gait::make_transform_iterator(numbers.data(), [&](int x) { return seen.push_back(x), x; });

  EXPECT_EQ(gait::load<4>(gait::make_strided_iterator<3>(logged + 1)), (gait::array{1, 4, 7, 10}));
  EXPECT_EQ(gait::load<4>(gait::make_strided_iterator(logged + 20, 2)),
            (gait::array{20, 22, 24, 26}));
  EXPECT_EQ(gait::load<4>(logged + 30, 2, -1), (gait::array{30, 31, -1, -1}));
  EXPECT_EQ(seen, (list<int>{1, 4, 7, 10, 20, 22, 24, 26, 30, 31}));
}

TEST(TileComposition, FunctorThatReturnsAReferenceSeesTheItemInPlace) {
  auto numbers = iota<int>(8);
  const auto next =
      gait::make_transform_iterator(numbers.data(), [](int& x) -> int& { return (&x)[1]; });
  EXPECT_EQ(gait::load<4>(next), (gait::array{1, 2, 3, 4}));
  gait::store(next, gait::array{9, 8, 7, 6});
  EXPECT_EQ(numbers, (list<int>{0, 9, 8, 7, 6, 5, 6, 7}));
}

TEST(TileComposition, FieldOfAStruct) {
  struct pixel {
    u8 red, green, blue;
  };
  auto image = tabulate<pixel>(4, [](int64_t i) { return pixel{1, static_cast<u8>(i), 2}; });
  const auto green = gait::make_transform_iterator(image.data(), &pixel::green);
  EXPECT_EQ(gait::load<4>(green), (gait::array<u8, 4>{0, 1, 2, 3}));
  gait::store(green, gait::array<u8, 4>{5, 6, 7, 8});
  EXPECT_TRUE(same_bytes<pixel>(image, {{1, 5, 2}, {1, 6, 2}, {1, 7, 2}, {1, 8, 2}}));
}

TEST(TileComposition, NestedZipOfMixedWidths) {
  auto bytes = iota<u8>(9, 10);
  auto doubles = iota<double>(9, 20);
  const auto rows = gait::make_zip_iterator(
      gait::make_zip_iterator(bytes.data() + 1, gait::make_counting_iterator(5)), doubles.data());
  const auto tile = gait::load<8>(rows);
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(tile[i], gait::make_tuple(gait::make_tuple(11 + i, 5 + i), 20 + i));
  }

  list<u8> bytes_out(8);
  list<float> floats_out(8);
  gait::store(gait::make_zip_iterator(
                  gait::make_zip_iterator(bytes_out.data(), gait::make_discard_iterator()),
                  floats_out.data()),
              tile);
  EXPECT_EQ(bytes_out, iota<u8>(8, 11));
  EXPECT_EQ(floats_out, iota<float>(8, 20));
}

TEST(TileComposition, StridesAndReversalsCombine) {
  const auto numbers = iota<short>(64);
  const auto backwards = gait::make_reverse_iterator(numbers.data() + 64);
  const auto fourths = gait::make_strided_iterator(gait::make_strided_iterator<2>(backwards), 2);
  EXPECT_EQ(gait::load<4>(fourths), (gait::array<short, 4>{63, 59, 55, 51}));
  EXPECT_EQ(gait::load<4>(gait::make_reverse_iterator(fourths + 4)),
            (gait::array<short, 4>{51, 55, 59, 63}));

  const auto image = gait::make_pitched_iterator(numbers.data(), 6, 16);
  EXPECT_EQ(gait::load<4>(gait::make_reverse_iterator(image + 6)),
            (gait::array<short, 4>{5, 4, 3, 2}));
  EXPECT_EQ(gait::load<4>(gait::make_reverse_iterator(image + 8)),
            (gait::array<short, 4>{9, 8, 5, 4}));
}

TEST(TileComposition, Permutation) {
  auto values = iota<int>(8, 10);
  const list<u8> indices{7, 0, 3, 1};
  const auto picked = gait::make_permutation_iterator(values.data(), indices.data());
  EXPECT_EQ(gait::load<4>(picked), (gait::array{17, 10, 13, 11}));
  gait::store(picked, gait::array{1, 2, 3, 4});
  EXPECT_EQ(values, (list<int>{2, 4, 12, 3, 14, 15, 16, 1}));
}

TEST(TileComposition, ForeignIteratorsAndItemsThatAreNotBytes) {
  std::deque<std::string> words{"a", "b", "c"};
  const auto tile = gait::load<4>(words.begin(), 3, "-");
  EXPECT_EQ(tile, (gait::array<std::string, 4>{"a", "b", "c", "-"}));
  gait::store(words.rbegin(), tile, 2);
  EXPECT_EQ(words, (std::deque<std::string>{"a", "b", "a"}));

  const std::string mark = "!";
  const auto marked = gait::make_transform_iterator(
      words.begin(), [mark](const std::string& word) { return word + mark; });
  EXPECT_EQ(gait::load<2>(marked), (gait::array<std::string, 2>{"a!", "b!"}));

  std::vector<bool> bits{true, false};
  EXPECT_EQ(gait::load<2>(bits.begin()), (gait::array{true, false}));

  volatile int registers[4] = {1, 2, 3, 4};
  EXPECT_EQ(gait::load<4>(registers), (gait::array{1, 2, 3, 4}));
}

TEST(TileComposition, ItemsNeedNoDefaultConstructor) {
  struct metres {
    explicit metres(int n) : value(n) {}
    int value;
  };
  const auto lengths = tabulate<metres>(4, [](int64_t i) { return static_cast<int>(i); });
  EXPECT_EQ(gait::load<4>(lengths.data())[3].value, 3);
}

TEST(TileComposition, UsersAdaptorOptsIn) {
  const auto numbers = iota<int>(12);
  int reads = 0;
  const negating_iterator it(numbers.data(), &reads);
  EXPECT_EQ(gait::load<4>(it), (gait::array{0, -1, -2, -3}));
  EXPECT_EQ(gait::load<4>(gait::make_strided_iterator<3>(it)), (gait::array{0, -3, -6, -9}));
  EXPECT_EQ(reads, 0);
  EXPECT_EQ(it[2], -2);
  EXPECT_EQ(reads, 1);
}

} // namespace
} // namespace test
