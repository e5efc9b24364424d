// Element types of every kind, through the adaptors and tiles on the device.

#include "../support/testing.hpp"

#include <complex>

#if GAIT_BACKEND_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/complex.h>
#include <thrust/pair.h>
#elif GAIT_BACKEND_HIP
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#endif

namespace test {
namespace {

struct padded {
  char tag;
  int value;
};

template <class In, class Out>
struct move_rows {
  GAIT_HOST_DEVICE void operator()(int64_t i) const {
    if (i == 0) gait::store(out, gait::load<4>(in));
    if (i == 4) out[i] = in[i];
  }
  In in;
  Out out;
};

template <class T>
bool same_item(const T& a, const T& b) {
  if constexpr (std::is_same_v<T, padded>) {
    return a.tag == b.tag && a.value == b.value;
  } else {
    return same_bytes<T>({a}, {b});
  }
}

/// Moves every second item, backwards and zipped with a counter, by tile and singly.
template <class T>
void check_element() {
  // No byte is large, so that no float is a NaN, which a copy might change.
  const auto numbers = random_below(64, 10 * int{sizeof(T)}, sizeof(T));
  const auto bytes = tabulate<u8>(numbers.count(), [&](int64_t i) { return numbers[i]; });
  const gpu::buffer<T> in(10);
  gpu::copy_bytes(in.begin(), bytes.data(), bytes.size());
  const auto out = poisoned<T>(5);
  const auto indices = poisoned<int>(5);

  const auto from = gait::make_zip_iterator(gait::make_strided_iterator<2>(in.begin() + 1),
                                            gait::make_counting_iterator(0));
  const auto to = gait::make_reverse_iterator(gait::make_zip_iterator(out.end(), indices.end()));
  gpu::for_each(5, move_rows<decltype(from), decltype(to)>{from, to});

  const list<T> items = in.to_host();
  const list<T> found = out.to_host();
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(same_item(found[4 - i], items[2 * i + 1])) << sizeof(T) << " bytes";
  }
  EXPECT_TRUE(holds(indices, {4, 3, 2, 1, 0}));
}

template <class... Ts>
void check_elements() {
  (check_element<Ts>(), ...);
}

using Elements = needs_gpu;

TEST_F(Elements, PaddedAndOverAlignedStructs) { check_elements<padded, blob<64, 64>, blob<3>>(); }

TEST_F(Elements, ComplexNumbersAndPairs) {
#if GAIT_BACKEND_CUDA
  check_elements<thrust::complex<float>, thrust::pair<short, short>>();
#elif defined(HIP_ON_CPU) || !GAIT_HAS_GPU
  check_elements<std::complex<float>, std::pair<short, short>>();
#else
  check_elements<std::complex<float>, gait::tuple<short, short>>();
#endif
}

#if GAIT_BACKEND_CUDA
TEST_F(Elements, HalvesAndVectors) {
  check_elements<__half, __half2, __nv_bfloat16, float3, float4, uchar3>();
}
#elif GAIT_BACKEND_HIP
TEST_F(Elements, HalvesAndVectors) {
  check_elements<__half, hip_bfloat16, float2, float4, char2>();
}
#endif

} // namespace
} // namespace test
