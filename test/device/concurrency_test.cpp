// The algorithms whose blocks depend on each other: in graphs, beside other work, and very long.

#include "../support/hardware.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

/// A column of ones, taken through every such algorithm in one stream.
struct pipeline {
  explicit pipeline(int width) : count(1000 * width), data(count), lengths(count), found(3) {}

  void start(gait::stream_t queue) const {
    int* const p = data.begin();
    const auto rows = gait::make_strided_iterator(gait::make_counting_iterator(0), count / 1000);
    gpu::check(gait::copy(gait::make_constant_iterator(1), p, count, queue));
    gpu::check(gait::inclusive_scan(p, p, count, gait::plus{}, 0, queue));
    gpu::check(gait::reduce_segments(p, lengths.begin(), 1000, rows, gait::maximum{}, 0, queue));
    gpu::check(
        gait::reduce_rows(lengths.begin(), found.begin(), 1, 1000, gait::minimum{}, count, queue));
    gpu::check(gait::run_length_encode(p, p, lengths.begin(), found.begin() + 1, count,
                                       same_thousand{}, queue));
    gpu::check(
        gait::unique(lengths.begin(), p, found.begin() + 2, count / 1000, gait::equal_to{}, queue));
  }

  testing::AssertionResult is_right() const {
    return holds(found, {count / 1000, count / 1000, 1});
  }

  struct same_thousand {
    __device__ bool operator()(int a, int b) const { return (a - 1) / 1000 == (b - 1) / 1000; }
  };

  int count;
  gpu::buffer<int> data;
  gpu::buffer<int> lengths;
  gpu::buffer<int> found;
};

#if TEST_CAPTURES_ALLOCATIONS
TEST_F(Hardware, OrderedAlgorithmsCanBeReplayedFromAGraph) {
  const pipeline work(300);
  const stream queue;
  gpu::check(GPU(StreamBeginCapture)(queue.handle, GPU(StreamCaptureModeGlobal)));
  work.start(queue.handle);
  GPU(Graph_t) graph{};
  gpu::check(GPU(StreamEndCapture)(queue.handle, &graph));

  GPU(GraphExec_t) runnable{};
  gpu::check(GPU(GraphInstantiateWithFlags)(&runnable, graph, 0));
  for (int replay = 0; replay < 3; ++replay) {
    gpu::check(GPU(MemsetAsync)(work.found.begin(), 0, work.found.bytes(), queue.handle));
    gpu::check(GPU(GraphLaunch)(runnable, queue.handle));
    EXPECT_TRUE(work.is_right());
  }
  gpu::check(GPU(GraphExecDestroy)(runnable));
  gpu::check(GPU(GraphDestroy)(graph));
}
#endif

TEST_F(Huge, ManyStreamsAtOnce) {
  const stream queues[24];
  std::vector<pipeline> work;
  work.reserve(24);
  for (int i = 0; i < 24; ++i) work.emplace_back(500 + 700 * i);
  for (int round = 0; round < 5; ++round) {
    for (std::size_t i = 0; i < work.size(); ++i) work[i].start(queues[i].handle);
    for (const pipeline& each : work) EXPECT_TRUE(each.is_right());
  }
}

struct uneven_float {
  GAIT_HOST_DEVICE float operator()(int i) const {
    return static_cast<float>(i * int64_t{7919} % 1009) / 7;
  }
};

struct bits_differ {
  GAIT_HOST_DEVICE int operator()(u32 a, u32 b) const { return a != b ? 1 : 0; }
};

TEST_F(Huge, FloatsHaveTheSameBitsWhileTheDeviceIsBusy) {
  constexpr int count = 20'000'000;
  constexpr int rows = 7;
  const gpu::buffer<float> in(count);
  const gpu::buffer<float> results(2 * (count + 2 * rows));
  const gpu::buffer<int> differences(100);
  const gpu::buffer<int> noise(1 << 26);
  const auto offsets = gait::make_strided_iterator(gait::make_counting_iterator(0), count / rows);
  gpu::check(
      gait::copy(gait::make_transform_iterator(gait::make_counting_iterator(0), uneven_float{}),
                 in.begin(), count));
  gpu::synchronize();

  const stream queue;
  const stream other;
  const auto sums_into = [&](float* out) {
    gpu::check(gait::inclusive_scan(in.begin(), out, count, gait::plus{}, 0.0F, queue.handle));
    gpu::check(gait::reduce_rows(in.begin(), out + count, rows, count / rows, gait::plus{}, 0.0F,
                                 queue.handle));
    gpu::check(gait::reduce_segments(in.begin(), out + count + rows, rows, offsets, gait::plus{},
                                     0.0F, queue.handle));
  };
  const int64_t half = results.size() / 2;
  const auto* const bits = reinterpret_cast<const u32*>(results.begin());
  sums_into(results.begin());
  for (int run = 0; run < 100; ++run) {
    gpu::check(gait::copy(gait::make_counting_iterator(run), noise.begin(), noise.size() >> run % 3,
                          other.handle));
    sums_into(results.begin() + half);
    gpu::check(gait::reduce(gait::make_zip_transform_iterator(bits_differ{}, bits, bits + half),
                            differences.begin() + run, half, gait::plus{}, 0, queue.handle));
  }
  EXPECT_TRUE(holds(differences, list<int>(100, 0)));
  EXPECT_NEAR(item_at(results.begin() + count - 1) / (72.0 * count), 1, 1e-4);
}

struct bit_32 {
  GAIT_HOST_DEVICE u8 operator()(int64_t i) const { return static_cast<u8>(i >> 32); }
};

struct is_not_1_mod_256 {
  GAIT_HOST_DEVICE bool operator()(u8 item) const { return item != 1; }
};

TEST_F(Huge, OrderedAlgorithmsPast32Bits) {
  constexpr int64_t edge = int64_t{1} << 32;
  constexpr int64_t count = edge + edge / 128 + 77;
  const gpu::buffer<u8> bytes(count);
  const gpu::buffer<int64_t> numbers(3);
  int64_t* const found = numbers.begin();
  const auto counter = gait::make_counting_iterator(int64_t{0});
  const auto ones = gait::make_constant_iterator(u8{1});

  gpu::check(gait::exclusive_scan(ones, bytes.begin(), count, gait::plus{}, u8{0}));
  EXPECT_EQ(item_at(bytes.end() - 1), 76);
  gpu::check(gait::select_if(bytes.begin(), bytes.begin(), found, count, is_not_1_mod_256{}));
  constexpr int64_t kept = count - count / 256 - 1;
  EXPECT_EQ(item_at(found), kept);
  EXPECT_EQ(item_at(bytes.begin() + kept - 1), 76);

  gpu::check(gait::copy(gait::make_transform_iterator(counter, bit_32{}), bytes.begin(), count));
  gpu::check(gait::run_length_encode(bytes.begin(), gait::make_discard_iterator(), found, found + 2,
                                     count, gait::equal_to{}));
  EXPECT_TRUE(holds(numbers, {edge, count - edge, 2}));

  gpu::check(gait::reduce_rows(bytes.begin(), found, 1, count, gait::plus{}, int64_t{1}));
  const gpu::buffer<int64_t> offsets(list<int64_t>{3, edge + 5, count});
  gpu::check(gait::reduce_segments(bytes.begin(), found + 1, 2, offsets.begin(), gait::plus{},
                                   int64_t{0}));
  EXPECT_TRUE(holds(numbers, {count - edge + 1, 5, count - edge - 5}));

  gpu::check(gait::reduce_rows(ones, bytes.begin(), count, 3, gait::plus{}, u8{4}));
  gpu::check(gait::unique(bytes.begin(), bytes.begin(), found, count, gait::equal_to{}));
  EXPECT_EQ(item_at(found), 1);
  EXPECT_EQ(item_at(bytes.end() - 1), 7);
}

} // namespace
} // namespace test
