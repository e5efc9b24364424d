// Code as it was written for CUB 2.0 and hipCUB 3. It names nothing of gait's library: where the
// toolkit still has these iterators it tests those, and elsewhere the shim's.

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

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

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
