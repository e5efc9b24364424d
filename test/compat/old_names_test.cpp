// A use of each name that the shim supplies. Where the toolkit still has the originals, the same
// expectations test those, and so hold the shim to their meaning.

#include "../support/testing.hpp"

#include <cmath>

#if GAIT_BACKEND_CUDA
#include <cub/cub.cuh>
#include <cub/host/mutex.cuh>
#include <cub/util_compiler.cuh>
#include <cub/util_deprecated.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hipcub/hipcub.hpp>
#endif

#if GAIT_BACKEND_CUDA
namespace test {
struct quarter {
  int value;
};
} // namespace test

template <>
struct cub::FpLimits<test::quarter> {
  static test::quarter Max() { return {7}; }
};
#endif

namespace test {
namespace {

#if GAIT_BACKEND_CUDA
template <class Expected, class Found>
void expect_exactly(Found found, Expected expected) {
  static_assert(std::is_same_v<Found, Expected>);
  EXPECT_EQ(found, expected);
}

struct ranked {
  GAIT_HOST_DEVICE bool operator<(const ranked& other) const { return rank < other.rank; }
  GAIT_HOST_DEVICE bool operator>(const ranked& other) const { return rank > other.rank; }
  int rank, name;
};

TEST(OldNamesOnTheHost, OperatorsOnMixedTypes) {
  expect_exactly(cub::Sum()(u8{200}, u8{100}), 300);
  expect_exactly(cub::Sum()(1, 0.5), 1.5);
  expect_exactly(cub::Difference()(1, 3L), -2L);
  expect_exactly(cub::Division()(7, 2), 3);
  expect_exactly(cub::Division()(7.0F, 2.0), 3.5);
  expect_exactly(cub::Equality()(1, 1.0), true);
  expect_exactly(cub::Inequality()(1, 1.5), true);
  expect_exactly(cub::Max()(1, 2.5), 2.5);
  expect_exactly(cub::Max()(u8{200}, short{-1}), 200);
  expect_exactly(cub::Max()(u8{1}, u8{2}), u8{2});
  expect_exactly(cub::Min()(3, 2.5), 2.5);
  expect_exactly(cub::Min()(-1, 2L), -1L);
}

TEST(OldNamesOnTheHost, ExtremesKeepTheFirstOfATie) {
  EXPECT_EQ(cub::Min()(ranked{1, 5}, ranked{1, 6}).name, 5);
  EXPECT_EQ(cub::Max()(ranked{1, 5}, ranked{1, 6}).name, 5);
  EXPECT_EQ(cub::Min()(1.0F, NAN), 1.0F);
  EXPECT_EQ(cub::Max()(1.0F, NAN), 1.0F);
  EXPECT_TRUE(std::isnan(cub::Min()(NAN, 1.0F)) && std::isnan(cub::Max()(NAN, 1.0F)));
  EXPECT_EQ(CUB_MIN((ranked{1, 5}), (ranked{1, 6})).name, 5);
  EXPECT_EQ(CUB_MAX((ranked{1, 5}), (ranked{1, 6})).name, 5);
  EXPECT_EQ(cub::min(ranked{1, 5}, ranked{1, 6}).name, 6);
  EXPECT_EQ(cub::max(ranked{1, 5}, ranked{1, 6}).name, 5);
}

static_assert(cub::min(3, 2.5) == 2.5 && cub::max(3, 4L) == 4);
static_assert(cub::DivideAndRoundUp(INT32_MAX, 2) == 1 << 30 && cub::DivideAndRoundUp(6, 3L) == 2);
static_assert(std::is_same_v<decltype(cub::DivideAndRoundUp(6, 3L)), int>);
static_assert(cub::Int2Type<3>::VALUE == 3 && sizeof(cub::ArrayWrapper<int, 3>::array) == 12);
static_assert(CUB_QUOTIENT_FLOOR(7, 2) == 3 && CUB_QUOTIENT_CEILING(7, 2) == 4);
static_assert(CUB_ROUND_DOWN_NEAREST(7, 4) == 4 && CUB_ROUND_UP_NEAREST(7, 4) == 8);

struct CUB_ALIGN(32) padded {};
static_assert(alignof(padded) == 32);
CUB_STATIC_ASSERT(sizeof(padded) == 32, "It is padded.");

[[maybe_unused]] CUB_DEPRECATED void outdated();

#if CUB_VERSION >= 300000 // CUB 2.0 has deprecated these, or has them only on request.
static_assert(
    std::is_same_v<cub::If<false, int, cub::RemoveQualifiers<const long>::Type>::Type, long>);
static_assert(cub::IsPointer<int*>::VALUE && !cub::IsVolatile<const int>::VALUE);
static_assert(cub::Equals<int, cub::EnableIf<true, int>::Type>::VALUE == 1);
static_assert(cub::Equals<int, long>::NEGATE == 1);
static_assert(cub::MakeBinaryFlip(gait::minus{})(1, 5) == 4);
static_assert(CUB_IS_DEVICE_CODE == GAIT_DETAIL_DEVICE_PASS &&
              CUB_IS_HOST_CODE != CUB_IS_DEVICE_CODE);
static_assert(CUB_INCLUDE_DEVICE_CODE == CUB_IS_DEVICE_CODE &&
              CUB_INCLUDE_HOST_CODE == CUB_IS_HOST_CODE);
static_assert(CUB_IS_INT128_ENABLED == 1);
#if !GAIT_DETAIL_DEVICE_PASS && !defined(CUB_RUNTIME_ENABLED)
#error "The host can always call the runtime."
#endif
#endif
#if !defined(CUB_USE_COOPERATIVE_GROUPS) || CUB_HOST_COMPILER == CUB_HOST_COMPILER_MSVC ||         \
    CUB_DEVICE_COMPILER != CUB_DEVICE_COMPILER_NVCC || CUB_GCC_VERSION + CUB_CLANG_VERSION < 70000
#error "The old macros describe another compiler."
#endif

TEST(OldNamesOnTheHost, LimitsStorageAndMutex) {
  EXPECT_EQ(cub::FpLimits<float>::Max(), 0x1.fffffep127F);
  EXPECT_EQ(cub::FpLimits<double>::Lowest(), -0x1.fffffffffffffp1023);
  EXPECT_EQ(__half2float(cub::FpLimits<__half>::Lowest()), -65504.0F);
  EXPECT_EQ(__bfloat162float(cub::FpLimits<__nv_bfloat16>::Max()), 0x1.fep127F);
  EXPECT_EQ(cub::FpLimits<quarter>::Max().value, 7);

  void* parts[2] = {};
  std::size_t sizes[2] = {1, 300};
  std::size_t bytes = 0;
  ASSERT_EQ(cub::AliasTemporaries(nullptr, bytes, parts, sizes), cudaSuccess);
  EXPECT_EQ(bytes, 1023U);
  alignas(256) char storage[1024];
  ASSERT_EQ(cub::AliasTemporaries(storage + 1, bytes, parts, sizes), cudaSuccess);
  EXPECT_EQ(parts[1], storage + 512);

  cub::Mutex mutex;
  mutex.Lock();
  mutex.Unlock();
  EXPECT_TRUE(mutex.mtx.try_lock());
  mutex.Unlock();
}

constexpr int helper_count = 24;

__global__ void call_helpers(unsigned (*out)[helper_count], bool trap) {
  const unsigned lane = cub::LaneId();
  unsigned swapped = 1;
  unsigned inserted = 0;
  unsigned other = 2;
  cub::Swap(swapped, other);
  cub::BFI(inserted, 0xffff, 0x15, 4, 4);
  cub::CTA_SYNC();
  cub::BAR(32);
  cub::WARP_SYNC(~0U);
  if (trap) cub::ThreadTrap();

  const auto bits = [](int value) { return static_cast<unsigned>(value); };
  const unsigned results[helper_count] = {lane,
                                          bits(cub::WarpId() < 1024),
                                          cub::LaneMaskLt(),
                                          cub::LaneMaskLe(),
                                          cub::LaneMaskGt(),
                                          cub::LaneMaskGe(),
                                          bits(cub::CTA_SYNC_AND(lane < 9) != 0),
                                          bits(cub::CTA_SYNC_OR(lane < 9) != 0),
                                          bits(cub::WARP_ALL(lane < 9, ~0U) != 0),
                                          bits(cub::WARP_ANY(lane < 9, ~0U) != 0),
                                          bits(cub::WARP_BALLOT(lane < 9, ~0U)),
                                          cub::SHFL_IDX_SYNC(10 * lane, 3, ~0U),
                                          cub::SHFL_IDX_SYNC(10 * lane, 1, (32 - 4) << 8 | 3, ~0U),
                                          swapped,
                                          inserted,
                                          cub::SHL_ADD(3, lane, 1),
                                          cub::SHL_ADD(3, lane + 32, 1),
                                          cub::SHR_ADD(96, lane, 1),
                                          cub::SHR_ADD(96, lane + 32, 1),
                                          cub::IADD3(lane, 20, 300),
                                          bits(cub::PRMT(0x44332281, 0x88776655, 0x8740)),
                                          __float_as_uint(cub::FMUL_RZ(0x1.000002p0F, 1.75F)),
                                          __float_as_uint(cub::FFMA_RZ(1.0F, 1.0F, 0x1.8p-24F)),
                                          bits(cub::max(-1, 2))};
  for (int i = 0; i < helper_count; ++i) out[threadIdx.x][i] = results[i];
}

template <class Op>
__global__ void reduce_warp(const int* in, int* out) {
  __shared__ cub::WarpReduce<int>::TempStorage storage;
  const int result = cub::WarpReduce<int>(storage).Reduce(in[threadIdx.x], Op());
  if (threadIdx.x == 0) *out = result;
}

using OldNames = needs_gpu;

TEST_F(OldNames, DeviceHelpers) {
  const auto out = poisoned<unsigned>(32 * helper_count);
  gpu::launch(call_helpers, 1, 32, reinterpret_cast<unsigned (*)[helper_count]>(out.begin()),
              false);
  const auto all = out.to_host();
  EXPECT_EQ(to_list(all.data() + 5 * helper_count, helper_count),
            (list<unsigned>{5, 1, 0x1f,  0x3f, ~0x3fU,     ~0x1fU,     0,          1,
                            0, 1, 0x1ff, 30,   50,         2,          0xff5f,     97,
                            1, 4, 1,     325,  0xff885581, 0x3fe00001, 0x3f800000, 2}));
}

TEST_F(OldNames, OperatorsInAWarp) {
  const gpu::buffer<int> in(iota<int>(32, -10));
  const auto out = poisoned<int>(3);
  gpu::launch(reduce_warp<cub::Sum>, 1, 32, in.begin(), out.begin());
  gpu::launch(reduce_warp<cub::Min>, 1, 32, in.begin(), out.begin() + 1);
  gpu::launch(reduce_warp<cub::Max>, 1, 32, in.begin(), out.begin() + 2);
  EXPECT_TRUE(holds(out, {176, -10, 21}));
}

#elif !defined(HIPCUB_VERSION) // The installed releases of hipCUB have deprecated these.

static_assert(hipcub::min(3, 2.5) == 2.5 && hipcub::max(3, 4L) == 4);
static_assert(HIPCUB_MIN(1, 2) == 1 && HIPCUB_MAX(1, 2) == 2);
static_assert(HIPCUB_QUOTIENT_FLOOR(7, 2) == 3 && HIPCUB_QUOTIENT_CEILING(7, 2) == 4);
static_assert(HIPCUB_ROUND_DOWN_NEAREST(7, 4) == 4 && HIPCUB_ROUND_UP_NEAREST(7, 4) == 8);
static_assert(
    std::is_same_v<hipcub::If<false, int, hipcub::RemoveQualifiers<const long>::Type>::Type, long>);
static_assert(hipcub::IsPointer<int*>::VALUE && !hipcub::IsVolatile<const int>::VALUE);

#endif

} // namespace
} // namespace test
