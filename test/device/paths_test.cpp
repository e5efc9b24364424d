// The device algorithms over every tile path, at every alignment and each side of every edge.

#include "../support/views.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

/// The edges of a tile, of the shortest tiled range, of a warp, of a block's row and of a block,
/// where the tiles start at the first item or a line after it.
template <class View>
list<int64_t> lengths() {
  constexpr int64_t tile = View::tile;
  return around({tile, 3 * tile, 32 * tile, 64 * tile, 128 * tile, 128 + 2 * tile, 128 + 129 * tile,
                 128 + 513 * tile});
}

/// Another offset for the output, which meets the input's in every difference.
template <class T>
int other_offset(int64_t count, int offset) {
  const auto all = offsets<T>();
  return all[(count + 2 * offset / int{alignof(T)}) % all.count()];
}

template <class In, class Out = pointer_view<typename In::item>>
void check_copy() {
  using T = typename In::item;
  for_each_layout<T>(lengths<In>(), [](int64_t count, int offset) {
    const source<In> in(count, offset);
    sink<Out> out(count, other_offset<T>(count, offset));
    ASSERT_EQ(gait::copy(in.it, out.it, count), gait::success);
    EXPECT_TRUE(out.received(in.items));
  });
}

template <class In, class Out = pointer_view<typename In::item>>
void check_difference() {
  using T = typename In::item;
  for_each_layout<T>(lengths<In>(), [](int64_t count, int offset) {
    const source<In> in(count, offset);
    sink<Out> out(count, other_offset<T>(count, offset));
    ASSERT_EQ(gait::adjacent_difference(in.it, out.it, count, lopsided{}), gait::success);
    EXPECT_TRUE(out.received(differences(in.items)));
  });
}

template <class View>
void check_in_place() {
  using T = typename View::item;
  for_each_layout<T>(lengths<View>(), [](int64_t count, int offset) {
    const auto items = random_items<T>(count, 8);
    sink<View> data(count, offset);
    const gpu::buffer<T> in(items);
    gpu::for_each(count, copy_item<T*, decltype(data.it)>{in.begin(), data.it});
    ASSERT_EQ(gait::adjacent_difference_in_place(data.it, count, lopsided{}), gait::success);
    EXPECT_TRUE(data.received(differences(items)));
  });
}

template <class In>
void check_sum() {
  constexpr int64_t tile = In::tile;
  // The last edge is where one block gives way to several.
  const auto counts =
      around({tile, 3 * tile, 34 * tile, 258 * tile, 600 * tile, 1026 * tile, 4099 * tile});
  for_each_layout<typename In::item>(counts, [](int64_t count, int offset) {
    const source<In> in(count, offset);
    const auto sum = poisoned<u64>(1);
    ASSERT_EQ(gait::reduce(in.it, sum.begin(), count, gait::plus{}, u64{7}), gait::success);
    EXPECT_EQ(sum.to_host()[0], std::accumulate(in.items.begin(), in.items.end(), u64{7}));
  });
}

using DeviceCopy = needs_gpu;
using DeviceDifference = needs_gpu;
using DeviceSum = needs_gpu;

TEST_F(DeviceCopy, Pointers) {
  check_copy<pointer_view<u8>>();
  check_copy<pointer_view<u64>>();
  check_copy<pointer_view<blob<3>>>();
  check_copy<pointer_view<blob<8, 4>>>(); // No tile of these need start a word.
  check_copy<pointer_view<blob<12, 4>>>();
}

#if defined(HIP_ON_CPU)
/// Lanes trade bytes only to mend a misaligned store.
template <class Out>
void expect_aligned_stores() {
  using T = typename Out::item;
  for_each_layout<T>({5000}, [](int64_t count, int offset) {
    const source<pointer_view<T>> in(count, 0);
    const sink<Out> out(count, offset);
    const int64_t shuffles = hip_on_cpu::counts.shuffles;
    ASSERT_EQ(gait::copy(in.it, out.it, count), gait::success);
    EXPECT_EQ(hip_on_cpu::counts.shuffles, shuffles);
  });
}

TEST_F(DeviceCopy, TilesStartWhereTheOutputIsAligned) {
  expect_aligned_stores<pointer_view<u8>>();
  expect_aligned_stores<reverse_view<u16>>();
  expect_aligned_stores<pitched_view<u16, 1001, 1024>>();
}
#endif

TEST_F(DeviceCopy, Strides) {
  check_copy<strided_view<u16, 2>>();
  check_copy<strided_view<u16, 4, false>>();
  check_copy<strided_view<u16, -9, false>>();
  check_copy<strided_view<u16, -17, false>>(); // No two items share a sector.
  check_copy<pointer_view<u32>, strided_view<u32, 3>>();
}

TEST_F(DeviceCopy, Reverse) {
  check_copy<reverse_view<u16>>();
  check_copy<pointer_view<u16>, reverse_view<u16>>();
}

TEST_F(DeviceCopy, Pitched) {
  check_copy<pitched_view<u16, 101, 104>, pitched_view<u16, 101, 128>>();
  check_copy<pitched_view<u16, 3, 5>, pitched_view<u16, 5, 7>>();
  check_copy<bottom_up_view<u16, 77, 80>, bottom_up_view<u16, 24, 32>>();
}

TEST_F(DeviceCopy, RowsThatAgree) {
  check_copy<pitched_view<u16, 1001, 1024>, pitched_view<u16, 1001, 1003>>();
  check_copy<bottom_up_view<u16, 77, 77>, pitched_view<u16, 77, 80>>();
  check_copy<pointer_view<u16>, bottom_up_view<u16, 16, 24>>();
}

TEST_F(DeviceCopy, ZipOutput) { check_copy<transform_view<u16>, zip_output_view<u16>>(); }

TEST_F(DeviceDifference, Pointers) {
  check_difference<pointer_view<u8>>();
  check_difference<pointer_view<u32>>();
}

TEST_F(DeviceDifference, TransformAndZip) {
  check_difference<transform_view<u64>, transform_output_view<u64>>();
  check_difference<zip_view<u16>>();
  check_difference<pitched_view<u16, 101, 104>, pitched_view<u16, 101, 128>>();
}

TEST_F(DeviceDifference, StrideAndTexture) {
  check_difference<strided_view<u32, 3>>();
  check_difference<texture_view<u16>>();
}

TEST_F(DeviceDifference, InPlace) {
  check_in_place<pointer_view<u8>>();
  check_in_place<pointer_view<u32>>();
  check_in_place<strided_view<u32, 3>>();
  check_in_place<strided_view<u32, 8, false>>();
  check_in_place<pitched_view<u32, 37, 40>>();
}

TEST_F(DeviceSum, Pointers) {
  check_sum<pointer_view<u8>>();
  check_sum<pointer_view<u64>>();
}

TEST_F(DeviceSum, Rows) {
  check_sum<pitched_view<u32, 101, 103>>();
  check_sum<bottom_up_view<u32, 10, 10>>();
}

TEST_F(DeviceSum, Adaptors) {
  check_sum<zip_view<u32>>();
  check_sum<strided_view<u32, 3, false>>();
  check_sum<strided_view<u32, 7, false>>();
  check_sum<texture_view<u32>>();
}

} // namespace
} // namespace test
