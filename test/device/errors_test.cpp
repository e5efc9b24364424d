// Every runtime call made to fail in turn, and devices that lack something, on the CPU stand-in. It
// runs once for each release of ROCm that the stand-in models.

#include "../support/testing.hpp"

#include <gait/compat.hpp>
#include <gait/device.hpp>
#include <gait/texture.hpp>

namespace test {
namespace {

using hip_on_cpu::counts;

/// Fails each of the runtime calls that `work` makes, and returns how many there are.
template <class Work>
int64_t fail_each_call(Work work) {
  const auto start = counts;
  EXPECT_EQ(work(), hipSuccess);
  const int64_t calls = counts.calls - start.calls;
  for (int64_t call = 0; call < calls; ++call) {
    SCOPED_TRACE(call);
    hip_on_cpu::fail_call(call);
    EXPECT_EQ(work(), hipErrorUnknown);
    static_cast<void>(hipGetLastError());
    EXPECT_EQ(work(), hipSuccess); // It may have to replace the scratch memory that is kept.
    EXPECT_EQ(counts.live_allocations, start.live_allocations);
    EXPECT_EQ(counts.live_textures, start.live_textures);
  }
  EXPECT_EQ(counts.synchronizations, start.synchronizations);
  return calls;
}

class RuntimeErrors : public testing::Test {
protected:
  void TearDown() override { hip_on_cpu::device = {}; }

  void sum_and_wait(hipStream_t stream = nullptr) const {
    EXPECT_EQ(gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U, stream), hipSuccess);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    EXPECT_EQ(out.to_host()[0], count * (count - 1U) / 2);
  }

  int64_t allocations_of_a_sum(hipStream_t stream = nullptr) const {
    const int64_t before = counts.allocations;
    sum_and_wait(stream);
    return counts.allocations - before;
  }

  static constexpr int count = 20000;
  gpu::buffer<u32> data{iota<u32>(count)};
  gpu::buffer<u32> out{count};
};

TEST_F(RuntimeErrors, AlgorithmsReturnTheCodeAndLeakNothing) {
  // One launch; or two, with a question about a capture, the device, the kept memory's number, and
  // a wait and a record of its event.
  const int with_scratch = 7;
  ASSERT_EQ(gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U), hipSuccess);
  EXPECT_EQ(fail_each_call([&] { return gait::copy(data.begin(), out.begin(), count); }), 1);
  EXPECT_EQ(fail_each_call([&] {
              return gait::adjacent_difference(data.begin(), out.begin(), count, gait::minus{});
            }),
            1);
  EXPECT_EQ(fail_each_call([&] {
              return gait::adjacent_difference_in_place(data.begin(), count, gait::minus{});
            }),
            with_scratch);
  EXPECT_EQ(fail_each_call(
                [&] { return gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U); }),
            with_scratch);

  // These first find the device, and ask for its multiprocessors and their shared memory.
  EXPECT_EQ(fail_each_call([&] {
              return gait::reduce_rows(data.begin(), out.begin(), 1, count, gait::plus{}, 0U);
            }),
            with_scratch + 3);
  const auto offsets = gait::make_strided_iterator(gait::make_counting_iterator(0), count / 2);
  EXPECT_EQ(fail_each_call([&] {
              return gait::reduce_segments(data.begin(), out.begin(), 2, offsets, gait::plus{}, 0U);
            }),
            with_scratch + 3);
  EXPECT_EQ(fail_each_call([&] {
              return gait::inclusive_scan(data.begin(), out.begin(), count, gait::plus{}, 0U);
            }),
            with_scratch + 3);
  const auto turned = gait::make_transposed_iterator(data.begin(), 100, count / 100);
  EXPECT_EQ(fail_each_call([&] { return gait::copy(turned, out.begin(), count); }), 1 + 3);
  EXPECT_EQ(fail_each_call([&] {
              return gait::reduce_axes(data.begin(), out.begin(), {count / 4, 4}, {0}, gait::plus{},
                                       0U);
            }),
            with_scratch + 3);
  EXPECT_EQ(fail_each_call([&] {
              return gait::inclusive_scan_axis(data.begin(), out.begin(), {count / 4, 4}, 0,
                                               gait::plus{}, 0U);
            }),
            with_scratch + 4);
}

TEST_F(RuntimeErrors, SegmentedScansAndDecodesReturnTheCode) {
  hip_on_cpu::device.multiprocessors = 1;
  const auto offsets = gait::make_strided_iterator(gait::make_counting_iterator(0), 100);
  const auto scan = [&] {
    return gait::inclusive_scan_segments(data.begin(), out.begin(), 2, offsets, gait::plus{}, 0U);
  };
  const auto decode = [&] {
    return gait::run_length_decode(data.begin(), data.begin(), out.begin() + 1, out.begin(), 20,
                                   200);
  };
  gpu::check(scan());
  EXPECT_EQ(fail_each_call(scan), 7 + 3);
  gpu::check(decode());
  EXPECT_GT(fail_each_call(decode), 7 + 3);
  EXPECT_EQ(out.to_host()[0], 190U);
}

struct subtract_sum {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const u32 sum = row.reduce(gait::plus{}, 0U);
    row.write([=](u32 x) { return x - sum; });
  }
};

TEST_F(RuntimeErrors, RowsReturnTheCodeByEveryMethod) {
  const auto calls_for = [&](int width) {
    return fail_each_call(
        [&] { return gait::transform_rows(data.begin(), out.begin(), 1, width, subtract_sum{}); });
  };
  sum_and_wait();
  EXPECT_EQ(calls_for(100), 1);
  EXPECT_EQ(calls_for(count / 4), 1 + 3);
  gpu::check(gait::transform_rows(data.begin(), out.begin(), 1, count, subtract_sum{}));
  EXPECT_GT(calls_for(count), 1 + 3);

  hip_on_cpu::device.this_stream_captures = true;
  const int64_t blocks = counts.blocks;
  run_on_rubbish([&](void* scratch, std::size_t& bytes) {
    return gait::transform_rows(scratch, bytes, data.begin(), out.begin(), 1, count,
                                subtract_sum{});
  });
  EXPECT_EQ(counts.blocks - blocks, 1);
  EXPECT_EQ(out.to_host()[7], 7 - count * (count - 1U) / 2);
}

TEST_F(RuntimeErrors, AReduceWithMuchArithmeticSuitsItsGridToTheDevice) {
  constexpr int64_t items = 4400000;
  const gpu::buffer<u8> bytes(list<u8>(items, 201));
  const auto sum = poisoned<int64_t>(1);
  hip_on_cpu::device.multiprocessors = 2;
  const int64_t blocks = counts.blocks;
  ASSERT_EQ(gait::reduce(bytes.begin(), sum.begin(), items, gait::plus{}, int64_t{5}), hipSuccess);
  EXPECT_EQ(counts.blocks - blocks, 2 * 12 + 1);
  EXPECT_TRUE(holds(sum, list<int64_t>{5 + 201 * items}));
}

TEST_F(RuntimeErrors, AnEarlierErrorStopsNothing) {
  const gpu::buffer<u8> scratch(1024);
  std::size_t bytes = scratch.bytes();
  int stack_item = 0;
  ASSERT_EQ(hipFree(&stack_item), hipErrorInvalidValue);
  EXPECT_EQ(
      gait::reduce(scratch.begin(), bytes, data.begin(), out.begin(), count, gait::plus{}, 0U),
      hipSuccess);
  EXPECT_EQ(hipGetLastError(), hip_on_cpu::rocm() < 7 ? hipSuccess : hipErrorInvalidValue);
  EXPECT_EQ(out.to_host()[0], count * (count - 1U) / 2);
}

TEST_F(RuntimeErrors, ScratchIsKeptAndComesFromNoPool) {
  const int64_t from_pools = counts.pool_allocations;
  sum_and_wait();
  EXPECT_EQ(allocations_of_a_sum(), 0);
  EXPECT_EQ(counts.pool_allocations, from_pools);
}

// Each of these has a device of its own, which has no scratch memory yet.

TEST_F(RuntimeErrors, ADevicesFirstCallMayComeDuringACapture) {
  hip_on_cpu::device.current = 1;
  hip_on_cpu::device.another_stream_captures = true;
  EXPECT_EQ(allocations_of_a_sum(), 1);
  EXPECT_EQ(allocations_of_a_sum(), 0);
}

TEST_F(RuntimeErrors, ScratchOutlivesADeviceReset) {
  hip_on_cpu::device.current = 2;
  sum_and_wait();
  for (const bool reuses_addresses : {true, false}) {
    hip_on_cpu::device.reuses_addresses = reuses_addresses;
    ASSERT_EQ(hipDeviceReset(), hipSuccess);
    EXPECT_EQ(allocations_of_a_sum(), 1);
    EXPECT_EQ(allocations_of_a_sum(), 0);
  }
}

TEST_F(RuntimeErrors, AFailureToAllocateLeavesNothingBehind) {
  hip_on_cpu::device.current = 3;
  const int64_t allocations = counts.live_allocations;
  for (int call = 0; call < 6; ++call) {
    hip_on_cpu::fail_call(call);
    EXPECT_EQ(gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U), hipErrorUnknown);
    EXPECT_EQ(counts.live_allocations, allocations);
    static_cast<void>(hipGetLastError());
  }
  EXPECT_EQ(allocations_of_a_sum(), 1);
}

TEST_F(RuntimeErrors, ScratchThatAnotherStreamStillUsesIsLeftToIt) {
  static ihipStream_t streams[] = {{4, true}, {4, false}, {4, false}};
  EXPECT_EQ(allocations_of_a_sum(streams), 1);
  const int64_t waits = counts.event_waits;
  EXPECT_EQ(allocations_of_a_sum(streams), 0);
  EXPECT_EQ(counts.event_waits - waits, 1);
  EXPECT_EQ(allocations_of_a_sum(streams + 1), 1);
  EXPECT_EQ(allocations_of_a_sum(streams + 2), 0);
}

TEST_F(RuntimeErrors, TheStreamSaysWhichDeviceWorks) {
  static ihipStream_t elsewhere{5};
  ASSERT_EQ(gait::inclusive_scan(data.begin(), out.begin(), count, gait::plus{}, 0U, &elsewhere),
            hipSuccess);
  EXPECT_EQ(hip_on_cpu::last_allocated_on, 5);
  EXPECT_EQ(hip_on_cpu::last_asked, 5);
  EXPECT_EQ(hip_on_cpu::device.current, 0);
}

TEST_F(RuntimeErrors, ACaptureThatWouldLoseTheAllocationIsRefused) {
  hip_on_cpu::device.this_stream_captures = true;
  const bool is_recorded = hip_on_cpu::rocm() >= 6;
  const int64_t blocks = counts.blocks;
  EXPECT_EQ(gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U),
            is_recorded ? hipSuccess : hipErrorStreamCaptureUnsupported);
  EXPECT_EQ(counts.blocks > blocks, is_recorded);
}

TEST_F(RuntimeErrors, FormsWithScratchNeverAllocate) {
  const gpu::buffer<u8> scratch(1024);
  std::size_t bytes = scratch.bytes();
  const int64_t allocations = counts.allocations;
  EXPECT_EQ(fail_each_call([&] {
              return gait::adjacent_difference_in_place(scratch.begin(), bytes, data.begin(), count,
                                                        gait::minus{});
            }),
            2);
  EXPECT_EQ(fail_each_call([&] {
              return gait::reduce(scratch.begin(), bytes, data.begin(), out.begin(), count,
                                  gait::plus{}, 0U);
            }),
            2);
  EXPECT_EQ(counts.allocations, allocations);
}

TEST_F(RuntimeErrors, AllocatesWhileAnotherStreamCaptures) {
  hip_on_cpu::device.another_stream_captures = true;
  EXPECT_EQ(gait::reduce(data.begin(), out.begin(), count, gait::plus{}, 0U), hipSuccess);
  EXPECT_EQ(gait::adjacent_difference_in_place(data.begin(), count, gait::minus{}), hipSuccess);
  void* memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, 1), hipErrorStreamCaptureUnsupported) << "the mode must be restored";
  static_cast<void>(hipGetLastError());
}

TEST_F(RuntimeErrors, TexturesReturnTheCodeAndLeakNothing) {
  EXPECT_GT(fail_each_call([&] {
              gait::texture<u32> texture;
              if (const auto error = texture.bind(data.begin(), 100)) return error;
              if (const auto error = texture.bind(data.begin() + 1, 200)) return error;
              return texture.unbind();
            }),
            8);
  EXPECT_GT(fail_each_call([&] {
              gait::compat::TexObjInputIterator<u32> it;
              if (const auto error = it.BindTexture(data.begin(), 400)) return error;
              return it.UnbindTexture();
            }),
            4);
}

TEST_F(RuntimeErrors, OwnerReleasesWhatItBound) {
  {
    gait::texture<u32> first;
    gait::texture<u32> second;
    ASSERT_EQ(first.bind(data.begin(), 100), hipSuccess);
    ASSERT_EQ(second.bind(data.begin(), 100), hipSuccess);
    const int64_t both = counts.live_textures;
    ASSERT_GT(both, 0);
    first = std::move(second);
    EXPECT_EQ(counts.live_textures, both / 2);
  }
  EXPECT_EQ(counts.live_textures, 0);
}

/// Sums items of a texture, and says whether that took any texture fetch.
std::pair<u32, bool> sum_and_fetched(const u32* first, int count, bool hardware) {
  gait::texture<u32> texture;
  EXPECT_EQ(texture.bind(first, count), hipSuccess);
  EXPECT_EQ(texture.uses_hardware(), hardware);
  const int64_t fetches = counts.fetches;
  const auto sum = poisoned<u32>(1);
  EXPECT_EQ(gait::reduce(texture.begin(), sum.begin(), count, gait::plus{}, 0U), hipSuccess);
  return {sum.to_host()[0], counts.fetches > fetches};
}

TEST_F(RuntimeErrors, NoTextureUnitGivesTheSameValues) {
  EXPECT_EQ(sum_and_fetched(data.begin() + 5, 3, true), std::make_pair(18U, true));
  hip_on_cpu::device.has_texture_unit = false;
  EXPECT_EQ(sum_and_fetched(data.begin() + 5, 3, false), std::make_pair(18U, false));
}

TEST_F(RuntimeErrors, Gfx12ReadsWithPlainLoads) {
  hip_on_cpu::device.is_gfx12 = true;
  EXPECT_EQ(sum_and_fetched(data.begin() + 5, 3, false), std::make_pair(18U, false));
}

TEST_F(RuntimeErrors, AnotherDevicesMemoryBindsOnlyForAPeer) {
  hip_on_cpu::device.current = 1;
  const gpu::buffer<u32> theirs(list<u32>{5, 6, 7});
  hip_on_cpu::device.current = 0;
  gait::texture<u32> texture;
  EXPECT_EQ(texture.bind(theirs.begin(), 3), hipErrorInvalidValue);
  hip_on_cpu::device.reaches_its_peer = true;
  EXPECT_EQ(sum_and_fetched(theirs.begin(), 3, false), std::make_pair(18U, false));
}

TEST_F(RuntimeErrors, TextureThatWouldStartBeforeItsAllocationIsPlainLoads) {
  const auto address = reinterpret_cast<std::uintptr_t>(data.begin());
  hip_on_cpu::device.max_texels = 1 << 26;
  hip_on_cpu::device.texture_alignment = static_cast<int>(2 * (address & -address));
  EXPECT_EQ(sum_and_fetched(data.begin() + 5, 3, false), std::make_pair(18U, false));
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST_F(RuntimeErrors, BytesBeforeTheRangeCountTowardsTheLimit) {
  hip_on_cpu::device.max_texels = 101;
  EXPECT_EQ(sum_and_fetched(data.begin(), 100, true), std::make_pair(4950U, true));
  EXPECT_EQ(sum_and_fetched(data.begin() + 1, 100, false), std::make_pair(5050U, false));
}

TEST_F(RuntimeErrors, PageableMemoryBindsOnlyIfTheDeviceReadsIt) {
  const list<u32> host{5, 6, 7};
  gait::texture<u32> texture;
  EXPECT_EQ(texture.bind(host.data(), 3), hipErrorInvalidValue);
  hip_on_cpu::device.reads_pageable_memory = true;
  EXPECT_EQ(sum_and_fetched(host.data(), 3, false), std::make_pair(18U, false));
}

TEST_F(RuntimeErrors, RangeThatOutrunsItsAllocationIsRefused) {
  gait::texture<u32> texture;
  EXPECT_EQ(texture.bind(data.begin(), count + 1), hipErrorInvalidValue);
}

} // namespace
} // namespace test
