// What only a real GPU can show: streams, graphs, annotated lambdas and very long ranges.

#include "../support/hardware.hpp"
#include "../support/layouts.hpp"

#include <gait/device.hpp>
#include <gait/texture.hpp>

#if GAIT_BACKEND_CUDA
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

namespace test {
namespace {

#if TEST_CAPTURES_ALLOCATIONS
// This comes first, so that gait's first scratch allocation happens during the capture.
TEST_F(Hardware, EveryFormCanBeCapturedInAGraph) {
  constexpr int count = 1 << 20;
  const auto data = poisoned<int>(count);
  const auto sums = poisoned<int>(2);
  const gpu::buffer<u8> scratch(1 << 16);
  std::size_t bytes = scratch.bytes();
  int* p = data.begin();
  const stream queue;

  gpu::check(GPU(StreamBeginCapture)(queue.handle, GPU(StreamCaptureModeGlobal)));
  EXPECT_EQ(gait::copy(gait::make_counting_iterator(1), p, count, queue.handle), gait::success);
  EXPECT_EQ(gait::adjacent_difference_in_place(p, count, gait::minus{}, queue.handle),
            gait::success);
  EXPECT_EQ(gait::reduce(p, sums.begin(), count, gait::plus{}, 0, queue.handle), gait::success);
  EXPECT_EQ(gait::adjacent_difference_in_place(scratch.begin(), bytes, p, count, gait::plus{},
                                               queue.handle),
            gait::success);
  EXPECT_EQ(gait::reduce(scratch.begin(), bytes, p, sums.begin() + 1, count, gait::plus{}, 0,
                         queue.handle),
            gait::success);
  GPU(Graph_t) graph{};
  gpu::check(GPU(StreamEndCapture)(queue.handle, &graph));
  EXPECT_TRUE(holds(sums, poisoned<int>(2).to_host())) << "something ran outside the stream";

  GPU(GraphExec_t) runnable{};
  gpu::check(GPU(GraphInstantiateWithFlags)(&runnable, graph, 0));
  for (int replay = 0; replay < 2; ++replay) {
    gpu::check(GPU(GraphLaunch)(runnable, queue.handle));
    EXPECT_TRUE(holds(sums, {count, 2 * count - 1}));
  }
  gpu::check(GPU(GraphExecDestroy)(runnable));
  gpu::check(GPU(GraphDestroy)(graph));
}
#endif

TEST_F(Hardware, CaptureOnAnotherStreamSurvives) {
  constexpr int count = 1 << 20;
  const gpu::buffer<int> data(iota<int>(count, 1));
  const auto sum = poisoned<int>(1);
  const stream capturing;
  const stream running;

  gpu::check(GPU(StreamBeginCapture)(capturing.handle, GPU(StreamCaptureModeGlobal)));
  EXPECT_EQ(gait::adjacent_difference_in_place(data.begin(), count, gait::minus{}, running.handle),
            gait::success);
  EXPECT_EQ(gait::reduce(data.begin(), sum.begin(), count, gait::plus{}, 0, running.handle),
            gait::success);
  gait::texture<int> texture;
  EXPECT_EQ(texture.bind(data.begin(), count), gait::success);
  EXPECT_EQ(texture.unbind(), gait::success);
  GPU(Graph_t) graph{};
  ASSERT_EQ(GPU(StreamEndCapture)(capturing.handle, &graph), gait::success);
  gpu::check(GPU(GraphDestroy)(graph));
  EXPECT_TRUE(holds(sum, {count}));
}

template <class Pair>
void expect_pairs_copied() {
  static_assert(gait::has_wide_loads<const Pair*> && gait::has_wide_stores<Pair*>);
  const auto bits = random_items<u32>(5001, 9);
  const gpu::buffer<u32> in(bits);
  const auto out = poisoned<u32>(5000);
  ASSERT_EQ(gait::copy(reinterpret_cast<const Pair*>(in.begin() + 1),
                       reinterpret_cast<Pair*>(out.begin()), 5000),
            gait::success);
  EXPECT_TRUE(holds(out, {bits.begin() + 1, bits.end()}));
}

TEST_F(Hardware, PairsOfHalves) {
  expect_pairs_copied<__half2>();
#if GAIT_BACKEND_CUDA
  expect_pairs_copied<__nv_bfloat162>();
#endif
}

template <class It, class T>
T sum_of(It in, int64_t count, T init) {
  const auto sum = poisoned<T>(1);
  gpu::check(gait::reduce(in, sum.begin(), count, gait::plus{}, init));
  return sum.to_host()[0];
}

TEST_F(Hardware, ScratchMemoryOutlivesADeviceReset) {
  for (int life = 0; life < 2; ++life) {
    EXPECT_EQ(sum_of(gait::make_constant_iterator(1), 1 << 20, 0), 1 << 20);
    gpu::check(GPU(DeviceReset)());
  }
}

#if GAIT_BACKEND_CUDA
/// Lets the next kernel start at once, and then takes its time.
struct dawdle {
  GAIT_HOST_DEVICE int operator()(int item) const {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
    __nanosleep(100'000);
#endif
    return item;
  }
};

TEST_F(Hardware, TheSecondKernelOfASumWaitsForTheFirst) {
  constexpr int count = 1 << 16;
  // The first round also loads the kernels, which waits for the device.
  for (int item = 1; item <= 3; ++item) {
    const auto items = gait::make_transform_iterator(gait::make_constant_iterator(item), dawdle{});
    EXPECT_EQ(sum_of(items, count, 0), item * count);
  }
}

__global__ void report_architecture([[maybe_unused]] int* architecture) {
#if defined(__CUDA_ARCH__)
  *architecture = __CUDA_ARCH__;
#endif
}

// To see the other answer on a new GPU, build with CMAKE_CUDA_ARCHITECTURES=80.
TEST_F(Hardware, OnlyCodeThatWaitsIsStartedEarly) {
  const auto architecture = poisoned<int>(1);
  gpu::launch(report_architecture, 1, 1, architecture.begin());
  const bool wanted = architecture.to_host()[0] >= 900;
  for (int time = 0; time < 2; ++time) {
    bool waits = !wanted;
    ASSERT_EQ(gait::detail::backend::find_whether_it_waits(report_architecture, waits),
              cudaSuccess);
    EXPECT_EQ(waits, wanted);
  }
}
#endif

// nvcc allows no annotated lambda in the body of a test.
list<double> sums_through_lambdas(const int* odd, double scale) {
  const auto halve = [] __device__(int x) { return x / 2.0; };
  const auto scaled = [scale] __device__(int x) { return x * scale; };
  const auto anywhere = [] __host__ __device__(int x) { return x / 4.0; };
  const auto offset = [odd, scale] __host__ __device__(int i) { return odd[i] + scale; };
  const auto times = [scale] __device__(int x, int y) { return x * y * scale; };
  const auto counter = gait::make_counting_iterator(0);

  // An iterator after the lambda shows whether host and device agree on the lambda's size.
  auto captured = gait::make_transform_iterator(counter + 1, offset);
  captured = captured - 1;
  return {sum_of(gait::make_transform_iterator<double>(odd, halve), 3, 0.0),
          sum_of(gait::make_transform_iterator<double>(odd, scaled), 3, 0.0),
          sum_of(gait::make_transform_iterator(odd, anywhere), 3, 0.0),
          sum_of(captured, 3, 0.0),
          sum_of(gait::make_zip_transform_iterator(gait::plus{}, captured, odd), 3, 0.0),
          sum_of(gait::make_zip_transform_iterator<double>(times, odd, odd), 3, 0.0)};
}

TEST_F(Hardware, AnnotatedLambdas) {
  const gpu::buffer<int> odd(list<int>{1, 3, 5});
  EXPECT_EQ(sums_through_lambdas(odd.begin(), 10), (list<double>{4.5, 90, 2.25, 39, 48, 350}));
}

// What follows a lambda among a kernel's arguments shows whether host and device agree on its size.
void order_through_lambdas(int* data, int* found, char step) {
  const auto add = [step] __host__ __device__(int a, int b) { return a + b + step; };
  const auto subtract = [step] __device__(int a, int b) { return a - b - step; };
  const auto is_large = [step] __device__(int x) { return x > 5 * step; };
  const auto is_near = [step] __host__ __device__(int a, int b) { return b - a < 3 * step; };
  gpu::check(gait::inclusive_scan(data, data, 3, add, 4));
  gpu::check(gait::select_if(data, found + 1, found, 3, is_large));
  gpu::check(gait::unique(data, found + 4, found + 3, 3, is_near));
  gpu::check(gait::reduce_rows(data, found + 6, 1, 3, add, 100));
  gpu::check(gait::adjacent_difference_after(data, data, 3, subtract, 4));
}

TEST_F(Hardware, AnnotatedLambdasAsOperators) {
  const gpu::buffer<int> data(list<int>{1, 3, 5});
  const gpu::buffer<int> found(list<int>(7, -1));
  order_through_lambdas(data.begin(), found.begin(), 2); // The scan gives 7, 12 and 19.
  EXPECT_TRUE(holds(found, {2, 12, 19, 2, 7, 19, 144}));
  EXPECT_TRUE(holds(data, {1, 3, 5}));
}

struct one {
  GAIT_HOST_DEVICE int operator()(int64_t) const { return 1; }
};

struct scrambled {
  GAIT_HOST_DEVICE u8 operator()(int64_t i) const { return static_cast<u8>(3 * i + (i >> 31)); }
};

TEST_F(Huge, CountPast31Bits) {
  constexpr int64_t count = (int64_t{1} << 31) + 5;
  const auto ones = gait::make_transform_iterator(gait::make_counting_iterator(int64_t{0}), one{});
  EXPECT_EQ((ones + count) - ones, 2147483653);
  EXPECT_EQ(sum_of(ones, count, int64_t{0}), 2147483653);
}

TEST_F(Huge, ByteOffsetPast32Bits) {
  constexpr int64_t last = int64_t{1} << 30;
  const gpu::buffer<int> items(last + 1);
  gpu::check(GPU(Memset)(items.begin(), 0, items.bytes()));
  gpu::check(gait::copy(gait::make_constant_iterator(2), items.begin() + last, 1));

  gait::texture<int> texture;
  gpu::check(texture.bind(items.begin(), items.size()));
  const list<int> two{2};
  EXPECT_EQ(read_on_device(texture.begin() + last, 1), two);
  EXPECT_EQ(read_on_device(gait::make_strided_iterator(items.begin(), 1 << 15) + (1 << 15), 1),
            two);
  EXPECT_EQ(read_on_device(gait::make_pitched_iterator(items.begin(), 1024, 4096) + last, 1), two);
  EXPECT_EQ(
      read_on_device(
          gait::make_permutation_iterator(items.begin(), gait::make_counting_iterator(last)), 1),
      two);
  EXPECT_EQ(sum_of(items.begin(), items.size(), 0), 2);
}

TEST_F(Huge, EveryAlgorithmPast32Bits) {
  constexpr int64_t count = (int64_t{1} << 32) + 77;
  const gpu::buffer<u8> bytes(count);
  const gpu::buffer<u8> deltas(count);
  const auto pattern =
      gait::make_transform_iterator(gait::make_counting_iterator(int64_t{0}), scrambled{});
  // Each difference is 3, but for the first, which is 0, and one more at 2^31 and at 2^32.
  constexpr int64_t total = 3 * (count - 1) + 2;

  // A run-time stride makes tiles of one item, and so the most blocks.
  gpu::check(gait::copy(pattern, gait::make_strided_iterator(bytes.begin(), 1), count));
  EXPECT_EQ(item_at(bytes.end() - 1), scrambled{}(count - 1));
  gpu::check(gait::adjacent_difference(bytes.begin(), deltas.begin(), count, gait::minus{}));
  EXPECT_EQ(sum_of(deltas.begin(), count, int64_t{0}), total);
  gpu::check(gait::adjacent_difference_in_place(bytes.begin(), count, gait::minus{}));
  EXPECT_EQ(sum_of(bytes.begin(), count, int64_t{0}), total);
  EXPECT_EQ(item_at(bytes.begin() + (int64_t{1} << 32)), 4);
}

TEST_F(Huge, MoreBlocksThanOneGridHolds) {
  constexpr int64_t count = (int64_t{1} << 33) + 5;
  const gpu::buffer<u8> bytes(count);
  gpu::check(GPU(Memset)(bytes.begin(), 0, bytes.bytes()));
  gpu::check(gait::copy(gait::make_constant_iterator(u8{1}),
                        gait::make_strided_iterator(bytes.begin(), 1), count));
  EXPECT_EQ(sum_of(bytes.begin(), count, int64_t{0}), count);
}

TEST_F(Huge, TextureInTheMiddleOfAPool) {
  const gpu::buffer<int> pool(int64_t{1} << 29);
  int* middle = pool.begin() + pool.size() / 2 + 3;
  gpu::check(gait::copy(gait::make_counting_iterator(0), middle, 256));
  gait::texture<int> texture;
  gpu::check(texture.bind(middle, 256));
  EXPECT_EQ(texture.uses_hardware(), has_texture_unit());
  EXPECT_EQ(read_on_device(texture.begin(), 256), iota<int>(256));
}

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
TEST_F(Hardware, ACapturedGraphHasPlainEdges) {
  constexpr int count = 1 << 22;
  const auto data = poisoned<int>(count);
  const stream queue;
  gpu::check(cudaStreamBeginCapture(queue.handle, cudaStreamCaptureModeGlobal));
  const auto ones = gait::make_constant_iterator(1);
  gpu::check(gait::inclusive_scan(ones, data.begin(), count, gait::plus{}, 0, queue.handle));
  gpu::check(
      gait::reduce(data.begin() + 1, data.begin(), count - 1, gait::maximum{}, 0, queue.handle));
  cudaGraph_t graph = nullptr;
  gpu::check(cudaStreamEndCapture(queue.handle, &graph));

  std::size_t edges = 32;
  std::vector<cudaGraphNode_t> from(edges);
  std::vector<cudaGraphNode_t> to(edges);
#if CUDART_VERSION >= 13000
  EXPECT_EQ(cudaGraphGetEdges(graph, from.data(), to.data(), nullptr, &edges), cudaSuccess);
#else
  EXPECT_EQ(cudaGraphGetEdges(graph, from.data(), to.data(), &edges), cudaSuccess);
#endif
  EXPECT_GE(edges, 3U);
  gpu::check(cudaGraphDestroy(graph));
}

TEST_F(Huge, ScratchThatThePoolHasNoRoomFor) {
  constexpr int64_t bytes = int64_t{3} << 29;
  EXPECT_EQ(gait::detail::own_scratch{}.lend<u8>(
                bytes, [](u8* memory) { return cudaMemsetAsync(memory, 1, bytes); }),
            gait::success);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  gpu::synchronize();
}

/// Each thread of a cluster's second block sets a bit in the first block's shared memory.
__global__ void set_bits_of_another_block(u32* out) {
#if __CUDA_ARCH__ >= 900
  __shared__ u32 words[16];
  const auto cluster = cooperative_groups::this_cluster();
  if (threadIdx.x < 16) words[threadIdx.x] = 0;
  cluster.sync();
  if (blockIdx.x == 1) {
    gait::make_packed_iterator<1, bool>(cluster.map_shared_rank(words, 0))[threadIdx.x] = true;
  }
  cluster.sync();
  if (blockIdx.x == 0 && threadIdx.x < 16) out[threadIdx.x] = words[threadIdx.x];
#else
  static_cast<void>(out);
#endif
}

TEST_F(Hardware, PackedItemsInAnotherBlocksSharedMemory) {
  cudaFuncAttributes code{};
  gpu::check(cudaFuncGetAttributes(&code, set_bits_of_another_block));
  if (code.ptxVersion < 90) GTEST_SKIP() << "Clusters came with sm_90.";
  const auto out = poisoned<u32>(16);
  cudaLaunchAttribute pair{};
  pair.id = cudaLaunchAttributeClusterDimension;
  pair.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t config{dim3(2), dim3(512), 0, nullptr, &pair, 1};
  gpu::check(cudaLaunchKernelEx(&config, set_bits_of_another_block, out.begin()));
  EXPECT_TRUE(holds(out, list<u32>(16, UINT32_MAX)));
}
#endif

} // namespace
} // namespace test
