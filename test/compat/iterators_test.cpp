// What gait::compat's iterators do beyond the originals.

#include "../support/testing.hpp"

#include <gait/compat.hpp>
#include <gait/device.hpp>

namespace test {
namespace {

namespace compat = gait::compat;

using transform_it = compat::TransformInputIterator<double, affine, const int*, int>;
using texture_it = compat::TexRefInputIterator<int, 0>;
using strided_it = compat::strided_iterator<int, 3, unsigned>;

static_assert(std::is_same_v<transform_it::self_type, decltype(std::declval<transform_it>() + 1)>);
static_assert(std::is_same_v<transform_it::pointer, double*> &&
              std::is_same_v<transform_it::reference, double>);
static_assert(std::is_void_v<compat::DiscardOutputIterator<>::value_type>);
static_assert(compat::ConstantInputIterator<int>(1) != compat::ConstantInputIterator<int>(2));
static_assert(compat::CountingInputIterator<unsigned>(3) -
                  compat::CountingInputIterator<unsigned>(5) ==
              -2);
static_assert(gait::has_wide_loads<transform_it> && gait::has_wide_loads<texture_it> &&
              gait::has_wide_loads<strided_it>);

static_assert(std::is_same_v<strided_it::const_iterator, strided_it::const_pointer> &&
              std::is_same_v<strided_it::const_reference, const int&>);
static_assert(std::is_same_v<compat::TexRefInputIterator<const int, 0>::value_type, int>);
static_assert(gait::has_wide_loads<
              compat::TransformInputIterator<int, const affine&, const int* __restrict__>>);

template <class It>
void expect_steps_back(It at_ten) {
  EXPECT_EQ(*(at_ten - 1), 9);
  EXPECT_EQ(*(at_ten + -2), 8);
  EXPECT_EQ(*(-3 + at_ten), 7);
  EXPECT_EQ(at_ten[-1], 9);
  EXPECT_EQ(*(at_ten - 1U), 9);
  EXPECT_TRUE(at_ten - 1 < at_ten);
  EXPECT_EQ(*gait::make_reverse_iterator(at_ten), 9);
  EXPECT_EQ(gait::make_strided_iterator<-2>(at_ten)[1], 8);
  at_ten -= 4;
  EXPECT_EQ(*at_ten, 6);
}

struct unchanged {
  GAIT_HOST_DEVICE long operator()(long x) const { return x; }
};

TEST(CompatOnTheHost, UnsignedOffsetTypeStepsBack) {
  const auto numbers = iota<long>(11);
  expect_steps_back(compat::CountingInputIterator<long, unsigned>(10));
  expect_steps_back(
      compat::TransformInputIterator<long, unchanged, const long*, unsigned>(&numbers[10], {}));
}

TEST(CompatOnTheHost, NarrowOffsetTypeReachesFar) {
  const compat::CountingInputIterator<long, int> it(0);
  EXPECT_EQ(it[3000000000], 3000000000);
  EXPECT_EQ(*(it + 3000000000), 3000000000);
  EXPECT_EQ(*(it - 3000000000), -3000000000);
}

TEST(CompatOnTheHost, LiftsStridedIterator) {
  list<int> numbers{9, 0, 0, 5, 0, 0, 7};
  const strided_it it(numbers.data());
  EXPECT_EQ(it.offset(2), 6U);
  EXPECT_EQ(&it.at(2), &numbers[6]);
  std::sort(it, it + 3);
  EXPECT_EQ(numbers, (list<int>{5, 0, 0, 7, 0, 0, 9}));

  compat::strided_iterator<const int, 3, unsigned> reader = it + 1;
  EXPECT_EQ(*reader, 7);
  strided_it::iterator first = it.m_vec;
  reader.m_vec = first + 3;
  EXPECT_EQ(*reader, 9);
  EXPECT_EQ(*strided_it::const_reverse_iterator(strided_it::reverse_iterator(first + 4)), 7);
}

using Compat = needs_gpu;

template <class It>
list<int> copied(It in, int count) {
  const auto out = poisoned<int>(count);
  gpu::check(gait::copy(in, out.begin(), count));
  return out.to_host();
}

TEST_F(Compat, TextureWithoutASizeReadsTheWholeAllocation) {
  const gpu::buffer<int> numbers(iota<int>(5000));
  const volatile int* qualified = numbers.begin() + 1;
  texture_it it;
  ASSERT_EQ(it.BindTexture(qualified), gait::success);
  EXPECT_EQ(copied(it, 4999), iota<int>(4999, 1));
  EXPECT_EQ(it.UnbindTexture(), gait::success);

  ASSERT_EQ(it.BindTexture(qualified, 4999 * sizeof(int), 9), gait::success);
  EXPECT_EQ(copied(it, 4990), iota<int>(4990, 10));
  EXPECT_EQ(it.UnbindTexture(), gait::success);
  EXPECT_EQ(it.BindTexture(nullptr), gait::invalid_value);
}

TEST_F(Compat, TextureHasHipcubsNames) {
  const gpu::buffer<int> numbers(iota<int>(9));
  compat::TexRefInputIterator<const int, 0> it;
  ASSERT_EQ(it.bind_texture(numbers.begin(), numbers.bytes(), 2), gait::success);
  EXPECT_EQ(copied(it, 7), iota<int>(7, 2));
  EXPECT_EQ(it.unbind_texture(), gait::success);
}

TEST_F(Compat, TransformHasTiles) {
  const gpu::buffer<int> numbers(iota<int>(100));
  EXPECT_EQ(copied(transform_it(numbers.begin(), {}), 100),
            tabulate<int>(100, [](int64_t i) { return 3 * i + 1; }));
}

} // namespace
} // namespace test
