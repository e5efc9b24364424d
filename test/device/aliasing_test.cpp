// An output may overwrite the memory of the same item of the input, by whatever route.

#include "../support/testing.hpp"

#include <gait/device.hpp>
#include <gait/texture.hpp>

namespace test {
namespace {

constexpr int range_size = 20000;

class Aliasing : public needs_gpu {
protected:
  /// `in` must read `numbers`, and `out` overwrite them.
  template <class In, class Out>
  void expect_differences(In in, Out out) {
    ASSERT_EQ(gait::adjacent_difference(in, out, range_size, lopsided{}), gait::success);
    EXPECT_TRUE(same_bytes(read_on_device(out, range_size), differences(numbers)));
  }

  list<u32> numbers = random_items<u32>(range_size, 5);
};

TEST_F(Aliasing, ThroughALaterColumn) {
  const gpu::buffer<u32> zeros(list<u32>(range_size, 0));
  const gpu::buffer<u32> data(numbers);
  expect_differences(gait::make_zip_transform_iterator(gait::plus{}, zeros.begin(), data.begin()),
                     data.begin());
}

TEST_F(Aliasing, ThroughTheValuesOfAPermutation) {
  const gpu::buffer<u32> data(numbers);
  expect_differences(
      gait::make_permutation_iterator(data.begin(), gait::counting_iterator<int64_t>(0)),
      data.begin());
}

TEST_F(Aliasing, ThroughTheIndicesOfAPermutation) {
  const gpu::buffer<u32> data(numbers);
  expect_differences(gait::make_permutation_iterator(gait::counting_iterator<u32>(0), data.begin()),
                     data.begin());
}

TEST_F(Aliasing, ThroughATexture) {
  const gpu::buffer<u32> data(numbers);
  gait::texture<u32> texture;
  ASSERT_EQ(texture.bind(data.begin(), range_size), gait::success);
  expect_differences(texture.begin(), data.begin());
}

// The zero does not depend on the read that it must follow.
TEST_F(Aliasing, TextureIsClearedAsItIsMoved) {
  const gpu::buffer<u32> data(numbers);
  const auto moved = poisoned<u32>(range_size);
  gait::texture<u32> texture;
  ASSERT_EQ(texture.bind(data.begin(), range_size), gait::success);
  ASSERT_EQ(gait::copy(gait::make_zip_iterator(gait::make_constant_iterator(0U), texture.begin()),
                       gait::make_zip_iterator(data.begin(), moved.begin()), range_size),
            gait::success);
  EXPECT_TRUE(holds(moved, numbers));
  EXPECT_TRUE(holds(data, list<u32>(range_size, 0)));
}

struct point {
  u32 x, y;
};

TEST_F(Aliasing, FieldAndStride) {
  const gpu::buffer<point> points(
      tabulate<point>(range_size, [&](int64_t i) { return point{numbers[i], 9}; }));
  expect_differences(gait::make_transform_iterator(points.begin(), &point::x),
                     gait::make_strided_iterator<2>(&points.begin()->x));
  EXPECT_EQ(read_on_device(gait::make_transform_iterator(points.begin(), &point::y), range_size),
            list<u32>(range_size, 9));
}

struct y_of {
  GAIT_HOST_DEVICE u32 operator()(const point& item) const { return item.y; }
};

TEST_F(Aliasing, ItemsOfDifferentSizesAndAddresses) {
  const gpu::buffer<point> points(
      tabulate<point>(range_size, [&](int64_t i) { return point{9, numbers[i]}; }));
  expect_differences(gait::make_transform_iterator(points.begin(), y_of{}),
                     gait::make_strided_iterator(&points.begin()->y, 2));
}

struct tenfold {
  GAIT_HOST_DEVICE int operator()(int x) const { return 10 * x; }
};

TEST_F(Aliasing, FirstItemInPlaceKeepsItsType) {
  const gpu::buffer<int> sevens(list<int>(range_size, 7));
  ASSERT_EQ(gait::adjacent_difference(
                sevens.begin(), gait::make_transform_output_iterator(sevens.begin(), tenfold{}),
                range_size, gait::not_equal_to{}),
            gait::success);
  EXPECT_TRUE(holds(sevens, tabulate<int>(range_size, [](int64_t i) { return i == 0 ? 70 : 0; })));
}

struct wide_item {
  int key;
  int padding[4];
};

/// Called on one of its own results, it would read far outside the table.
struct look_up {
  GAIT_HOST_DEVICE const int& operator()(const int& key) const { return table[key]; }
  const int* table;
};

struct look_up_by_value {
  GAIT_HOST_DEVICE int operator()(int key) const { return table[key]; }
  GAIT_HOST_DEVICE wide_item operator()(wide_item item) const { return {table[item.key], {}}; }
  const int* table;
};

class Overwriting : public needs_gpu {
protected:
  /// Copies `f(it[i])` to `it[i]`, where `make(memory)` is `it`, and a key is every `spacing` ints.
  template <class F, class Make>
  static void expect_looked_up(int spacing, Make make) {
    constexpr int count = on_hardware ? 10000001 : 5001;
    constexpr int large = 1000000000;
    const gpu::buffer<int> table(iota<int>(256, large));
    const auto spread = [&](int offset) {
      return tabulate<int>(spacing * count, [&](int64_t i) {
        return i % spacing == 0 ? offset + i / spacing % 251 : 0;
      });
    };
    const gpu::buffer<int> memory(spread(0));
    const auto it = make(memory.begin());
    ASSERT_EQ(gait::copy(gait::make_transform_iterator(it, F{table.begin()}), it, count),
              gait::success);
    EXPECT_TRUE(holds(memory, spread(large)));
  }
};

TEST_F(Overwriting, FunctorNeverSeesAResult) {
  expect_looked_up<look_up>(1, [](int* memory) { return memory; });
  expect_looked_up<look_up_by_value>(1, [](int* memory) { return memory; });
  expect_looked_up<look_up_by_value>(
      2, [](int* memory) { return gait::make_strided_iterator(memory, 2); });
  expect_looked_up<look_up_by_value>(
      5, [](int* memory) { return reinterpret_cast<wide_item*>(memory); });
}

} // namespace
} // namespace test
