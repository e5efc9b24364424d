// Code as it was written for CUB 2.0 and hipCUB 3. It names nothing of gait's library: where the
// toolkit still has these iterators it tests those, and elsewhere the shim's.

#include "../support/deprecated.hpp"
#include "../support/testing.hpp"

#if GAIT_BACKEND_CUDA
#include <cub/cub.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <thrust/device_vector.h>
namespace old = CUB_NS_QUALIFIER;
#else
#include <hipcub/hipcub.hpp>
#include <hipcub/iterator/tex_ref_input_iterator.hpp>
namespace old = hipcub;
#endif

#include <sstream>

namespace test {
namespace {

struct halve {
  __host__ __device__ double operator()(const int& x) const { return x / 2.0; }
};

using halves_it = old::TransformInputIterator<double, halve, int*>;
using counting_it = old::CountingInputIterator<int, int>;

static_assert(std::is_same_v<halves_it::value_type, double>);
static_assert(std::is_same_v<halves_it::difference_type, std::ptrdiff_t>);
static_assert(std::is_same_v<counting_it::difference_type, int>);

/// Old kernels take their iterators by value, and mix every kind of arithmetic.
template <class It, class T>
__global__ void walk(It it, T* out) {
  It third = it + 2;
  out[0] = *it++;
  out[1] = *it;
  it += 3;
  out[2] = *third;
  out[3] = it[-1];
  out[4] = static_cast<T>(it - third);
}

template <class It, class T = typename It::value_type>
list<T> walked(It it) {
  const auto out = poisoned<T>(5);
  gpu::launch(walk<It, T>, 1, 1, it, out.begin());
  return out.to_host();
}

using OldStyle = needs_gpu;

TEST_F(OldStyle, TransformCountingAndConstant) {
  const gpu::buffer<int> numbers(list<int>{1, 3, 5, 7, 9});
  EXPECT_EQ(walked(halves_it(numbers.begin(), halve())), (list<double>{0.5, 1.5, 2.5, 3.5, 2}));
  EXPECT_EQ(walked(counting_it(10)), (list<int>{10, 11, 12, 13, 2}));
  EXPECT_EQ(walked(old::ConstantInputIterator<float>(5.0F)), (list<float>{5, 5, 5, 5, 2}));
  EXPECT_EQ(
      walked(old::TransformInputIterator<double, halve, counting_it>(counting_it(4), halve())),
      (list<double>{2, 2.5, 3, 3.5, 2}));
}

// hipCUB's own texture iterators do not compile for gfx950, and its others print differently.
#if !defined(HIPCUB_VERSION)
template <class It>
void check_texture() {
  const gpu::buffer<float> floats(iota<float>(16));
  It it;
  ASSERT_EQ(static_cast<int>(
                it.BindTexture(static_cast<const float*>(floats.begin()), floats.bytes(), 3)),
            0);
  It copy = it;
  EXPECT_EQ(walked(copy), (list<float>{3, 4, 5, 6, 2}));
  EXPECT_EQ(static_cast<int>(copy.UnbindTexture()), 0);
}

// Bases and functors that have only what their use needs.
struct bare_base {
  __host__ __device__ int operator*() const { return at; }
  __host__ __device__ int operator[](std::ptrdiff_t n) const { return at + static_cast<int>(n); }
  __host__ __device__ bare_base operator+(std::ptrdiff_t n) const { return {(*this)[n]}; }
  __host__ __device__ std::ptrdiff_t operator-(bare_base other) const { return at - other.at; }
  __host__ __device__ bool operator==(bare_base other) const { return at == other.at; }
  int at;
};

template <class Tag>
struct tagged_base : std::iterator_traits<const int*> {
  using iterator_category = Tag;
  __host__ __device__ const int& operator*() const { return *at; }
  __host__ __device__ const int& operator[](std::ptrdiff_t n) const { return at[n]; }
  __host__ __device__ tagged_base operator+(std::ptrdiff_t n) const { return {{}, at + n}; }
  __host__ __device__ std::ptrdiff_t operator-(tagged_base other) const { return at - other.at; }
  __host__ __device__ bool operator==(tagged_base other) const { return at == other.at; }
  const int* at;
};

struct only_subscript {
  __host__ __device__ int operator[](std::ptrdiff_t n) const { return 3 * static_cast<int>(n); }
};

struct single_pass {
  __host__ __device__ int operator*() const { return at; }
  __host__ __device__ void operator++(int) { at *= 3; }
  int at;
};

struct halve_rvalue {
  __host__ __device__ double operator()(int&& x) const { return x / 2.0; }
};

struct scale {
  __host__ __device__ double operator()(int x) const { return x * factor; }
  double factor;
};

/// `base[i]` is `1 + i`.
template <class Base, class Op = halve>
void expect_halves(Base base) {
  old::TransformInputIterator<double, Op, Base> it(base, Op());
  EXPECT_EQ((list<double>{*it, it[2], *(it + 1)}), (list<double>{0.5, 1.5, 1}));
  EXPECT_EQ((it + 2) - it, 2);
  EXPECT_TRUE(it + 2 == it + 1 + 1);
  EXPECT_FALSE(it == it + 1);
}

TEST(OldStyleOnTheHost, TransformTakesLooseArguments) {
  int numbers[] = {1, 2, 3};
  expect_halves<int* const>(numbers);
  expect_halves(bare_base{1});
  expect_halves(tagged_base<std::input_iterator_tag>{{}, numbers});
  expect_halves(tagged_base<std::random_access_iterator_tag>{{}, numbers});
  expect_halves<bare_base, halve_rvalue>({1});
  expect_halves<counting_it, halve_rvalue>(1);
  EXPECT_EQ((old::TransformInputIterator<double, halve, const int* __restrict__>(numbers, {})[2]),
            1.5);
  EXPECT_EQ((old::TransformInputIterator<double, halve, only_subscript>({}, {})[3]), 4.5);

  old::TransformInputIterator<double, halve, single_pass> stepping({1}, {});
  stepping++;
  EXPECT_EQ(*stepping, 1.5);

  scale op{2};
  const old::TransformInputIterator<double, const scale&, int*> scaled(numbers, op);
  op.factor = 10;
  EXPECT_EQ(scaled[1], 20);
}

TEST_F(OldStyle, Textures) {
  check_texture<old::TexObjInputIterator<float>>();
  check_texture<old::TexRefInputIterator<float, 7>>();
}

TEST(OldStyleOnTheHost, DiscardAndStreamOutput) {
  old::DiscardOutputIterator<> nowhere(2);
  *nowhere = 1.5;
  nowhere[3] = 'x';
  nowhere++;
  std::ostringstream text;
  text << nowhere << counting_it(10) + 1 << old::ConstantInputIterator<int>(5) + 4;
  EXPECT_EQ(text.str(), "[3][11][5,4]");
}
#endif

#if GAIT_BACKEND_CUDA
TEST_F(OldStyle, InThrustAndCubAlgorithms) {
  thrust::device_vector<int> numbers(4);
  const counting_it counter(1);
  thrust::copy(counter, counter + 4, numbers.begin());
  const halves_it halves(thrust::raw_pointer_cast(numbers.data()), halve());
  thrust::device_vector<double> out(4);
  thrust::copy(halves, halves + 4, out.begin());
  EXPECT_EQ(double(out[3]), 2);

  old::TexObjInputIterator<int> texture;
  ASSERT_EQ(static_cast<int>(texture.BindTexture(thrust::raw_pointer_cast(numbers.data()), 16)), 0);
  EXPECT_EQ(thrust::reduce(texture, texture + 4), 10);
  EXPECT_EQ(static_cast<int>(texture.UnbindTexture()), 0);

  const gpu::buffer<u8> scratch(1 << 16);
  std::size_t bytes = scratch.bytes();
  const auto runs = poisoned<int>(1);
  ASSERT_EQ(old::DeviceSelect::Unique(scratch.begin(), bytes, halves,
                                      old::DiscardOutputIterator<>(), runs.begin(), 4),
            cudaSuccess);
  EXPECT_TRUE(holds(runs, {4}));
}
#endif

} // namespace
} // namespace test
