// What of `transform_rows` only a real GPU can run, or would take the stand-in too long.

#include "../support/hardware.hpp"
#include "../support/rows.hpp"

#include <gait/texture.hpp>

#if GAIT_BACKEND_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

namespace test {
namespace {

TEST_F(Rows, HalvesAgreeWithDoublePrecision) {
  check_norm_and_softmax<__half>(0x1.1p-11, 0x1p-24);
#if GAIT_BACKEND_CUDA
  check_norm_and_softmax<__nv_bfloat16>(0x1.1p-8, 0);
#endif
}

/// It cannot be held in shared memory, so each pass reads it again.
struct counted {
  counted() = default;
  GAIT_HOST_DEVICE counted(const counted& other) : value(other.value + 0) {}
  counted& operator=(const counted&) = default;
  ~counted() = default;
  GAIT_HOST_DEVICE explicit operator u32() const { return value; }
  u32 value = 0;
};

TEST_F(Rows, ItemsOfEverySize) {
  check_every_method<blob<3>, u16>();
  check_every_method<u64, u32>();
  check_every_method<blob<128, 16>, u8>();
}

TEST_F(Rows, ItemsThatAreNotBitwiseCopyable) {
  for (const int64_t width : {9, 5000}) {
    const auto numbers = random_items<u32>(3 * width, 1);
    const gpu::buffer<u32> in(numbers);
    exact_output<u16> out(3 * width, 2);
    expect_all(out, run_fingerprint<u16>(reinterpret_cast<const counted*>(in.begin()), out.begin(),
                                         numbers.data(), 3, width));
  }
}

TEST_F(Rows, InPlaceThroughATextureAndThroughPackedItems) {
  for_each_method<const u8*, u8*>(nullptr, [](int64_t rows, int64_t width, std::mt19937& random) {
    auto items = random_items<u8>((rows * width + 3) / 4 * 4, random());
    const gpu::buffer<u8> data(items);
    if (has_texture_unit()) {
      gait::texture<u8> texture;
      gpu::check(texture.bind(data.begin(), rows * width));
      const auto wanted =
          run_fingerprint<u8>(texture.begin(), data.begin(), items.data(), rows, width);
      std::copy(wanted.begin(), wanted.end(), items.begin());
      EXPECT_TRUE(holds(data, items));
    }
    const auto nibbles = gait::make_packed_iterator<4, u8>(data.begin());
    const auto on_host = gait::make_packed_iterator<4, u8>(items.data());
    const auto wanted = run_fingerprint<u8>(nibbles, nibbles, on_host, rows, width);
    std::copy(wanted.begin(), wanted.end(), on_host);
    EXPECT_TRUE(holds(data, items));
  });
}

TEST_F(Rows, FromATensorAndARepeatToPitchedRows) {
  for (const int64_t width : {3, 77, 4001}) {
    for (const bool is_transposed : {false, true}) {
      constexpr int64_t rows = 37;
      const int64_t pitch = width + 5;
      const auto items = random_items<u16>(rows * width, 1);
      const exact_input<u16> in(items, 2);
      const auto input = [&](const u16* first) {
        return gait::make_zip_iterator(
            gait::make_layout_iterator(first, {rows, width},
                                       {is_transposed ? 1 : width, is_transposed ? rows : 1}),
            gait::make_repeat_iterator(first, width));
      };
      exact_output<u32> out((rows - 1) * pitch + width, 4);
      const auto wanted = run_fingerprint<u32>(
          input(in.begin()), gait::make_pitched_iterator(out.begin(), width, 4 * pitch),
          input(items.data()), rows, width);
      for (int64_t i = 0; i < rows * width; ++i)
        out.expect(i / width * pitch + i % width, wanted[i]);
      EXPECT_TRUE(out.is_as_expected());
    }
  }
}

/// A number's assignment to it leaves its `tag` alone.
struct tagged {
  GAIT_HOST_DEVICE tagged& operator=(u16 number) {
    value = number;
    return *this;
  }
  u16 value;
  u16 tag;
};

TEST_F(Rows, AnAssignmentMayKeepPartOfTheOutput) {
  for (const int64_t width : {21, 5000}) {
    const auto items = random_items<u8>(5 * width, 1);
    auto records = random_items<tagged>(5 * width, 2);
    const gpu::buffer<u8> in(items);
    const gpu::buffer<tagged> out(records);
    const auto wanted = run_fingerprint<u16>(in.begin(), out.begin(), items.data(), 5, width);
    std::copy(wanted.begin(), wanted.end(), records.begin());
    EXPECT_TRUE(holds(out, records));
  }
}

struct count_reads {
  __device__ u32 operator()(u32 item) const {
    atomicAdd(reads, 1U);
    return item;
  }
  unsigned* reads;
};

TEST_F(Rows, EachItemIsReadOnce) {
  for (const int64_t width : {1, 50, 3000, 300000}) {
    const auto items = random_items<u32>(7 * width, 1);
    const gpu::buffer<u32> data(items);
    const gpu::buffer<unsigned> reads(list<unsigned>{0});
    const auto in = gait::make_transform_iterator<u32>(data.begin(), count_reads{reads.begin()});
    EXPECT_TRUE(holds(data, run_fingerprint<u32>(in, data.begin(), items.data(), 7, width)));
    EXPECT_EQ(reads.to_host()[0], 7 * width);
  }
}

TEST_F(Rows, BlocksThatShareRowsCanBeCapturedAndRunSideBySide) {
  constexpr int64_t rows = 3;
  constexpr int64_t width = 200003;
  const auto items = random_items<u16>(rows * width, 1);
  const fingerprints<u8> wanted(items.data(), rows, width);
  const gpu::buffer<u16> in(items);
  const auto sums = poisoned<u32>(rows);
  const auto call = [&](void* scratch, std::size_t& bytes, u8* out, gait::stream_t queue) {
    return gait::transform_rows<width>(scratch, bytes, in.begin(), out, rows,
                                       fingerprint<u8>{sums.begin()}, queue);
  };
  std::size_t bytes = 0;
  gpu::check(call(nullptr, bytes, nullptr, {}));
  const gpu::buffer<u8> scratch(static_cast<int64_t>(bytes));
  const auto captured = poisoned<u8>(rows * width);
  const auto direct = poisoned<u8>(rows * width);
  const stream first;
  const stream second;

  GPU(Graph_t) graph{};
  GPU(GraphExec_t) runnable{};
  gpu::check(GPU(StreamBeginCapture)(first.handle, GPU(StreamCaptureModeGlobal)));
  EXPECT_EQ(call(scratch.begin(), bytes, captured.begin(), first.handle), gait::success);
  gpu::check(GPU(StreamEndCapture)(first.handle, &graph));
  EXPECT_TRUE(holds(sums, poisoned<u32>(rows).to_host())) << "something ran outside the graph";
  gpu::check(GPU(GraphInstantiateWithFlags)(&runnable, graph, 0));
  for (int replay = 0; replay < 5; ++replay) {
    gpu::check(GPU(GraphLaunch)(runnable, first.handle));
    gpu::check(gait::transform_rows<width>(in.begin(), direct.begin(), rows,
                                           fingerprint<u8>{sums.begin()}, second.handle));
  }
  EXPECT_TRUE(holds(captured, wanted.results));
  EXPECT_TRUE(holds(direct, wanted.results));
  gpu::check(GPU(GraphExecDestroy)(runnable));
  gpu::check(GPU(GraphDestroy)(graph));
}

TEST_F(Huge, RowsInSeveralRoundsAndRowsThatTheDeviceCannotHold) {
  std::mt19937 random(1);
  check_fingerprints<u32, u8>(301, 70001, random);
  check_fingerprints<u32, u16>(2, 9000001, random);
}

struct add_row_sum {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const int64_t sum = row.reduce(gait::plus{}, int64_t{0});
    row.set(sums, sum);
    row.write([=](u8 x) { return static_cast<u8>(x + sum); });
  }
  int64_t* sums;
};

TEST_F(Huge, RowsPast32Bits) {
  constexpr int64_t count = 251 * 64 * 300000LL;
  const gpu::buffer<u8> items(count);
  for (const int64_t width : {int64_t{251}, int64_t{251 * 64}, count}) {
    gpu::check(gait::copy(
        gait::make_transform_iterator(gait::make_counting_iterator(int64_t{0}), modulo_251{}),
        items.begin(), count));
    const gpu::buffer<int64_t> sums(count / width);
    gpu::check(gait::transform_rows(items.begin(), items.begin(), count / width, width,
                                    add_row_sum{sums.begin()}));
    EXPECT_EQ(item_at(sums.end() - 1), 125 * width);
    EXPECT_EQ(item_at(items.end() - 1), static_cast<u8>(250 + 125 * width));
  }
}

} // namespace
} // namespace test
