#include "../support/ragged.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceScanSegments = small_device;

TEST_F(DeviceScanSegments, BytesInPlaceFromAnyFirstOffset) {
  for_each_spread<u8>(16, [](const ragged& parts, int from, int first) {
    auto items = random_items<u8>(first + parts.items() + 3, 3);
    const exact_input<u8> data(items, from);
    const exact_input<int> offsets(
        tabulate<int>(parts.count() + 1, [&](int64_t s) { return first + parts.offsets[s]; }),
        first / 4 * 4);
    ASSERT_EQ(gait::inclusive_scan_segments(data.begin(), data.begin(), parts.count(),
                                            offsets.begin(), gait::plus{}, u8{5}),
              gait::success);
    const auto sums =
        parts.scanned<u8>(list<u8>(items.begin() + first, items.end()), gait::plus{}, u8{5});
    std::copy(sums.begin(), sums.end(), items.begin() + first);
    EXPECT_TRUE(same_bytes(read_on_device(data.begin(), items.count()), items));
  });
}

void check_matrices(const ragged& parts, int from, int to) {
  const matrix<u16> init{3, 4, 5, 7};
  const auto items = random_matrices<u16>(parts.items(), 3);
  const exact_input<matrix<u16>> in(items, from);
  const exact_input<u64> offsets(list<u64>(parts.offsets.begin(), parts.offsets.end()), 8);
  sink<pointer_view<matrix<u16>>> out(parts.items(), to);
  run_on_rubbish([&](void* scratch, std::size_t& bytes) {
    return gait::exclusive_scan_segments(scratch, bytes, in.begin(), out.it, parts.count(),
                                         offsets.begin(), matrix_product{}, init);
  });
  EXPECT_TRUE(out.received(parts.scanned<matrix<u16>>(items, matrix_product{}, init, false)));
}

TEST_F(DeviceScanSegments, AnOperatorThatDoesNotCommute) {
  for_each_spread<matrix<u16>>(2, check_matrices);
}

TEST_F(DeviceScanSegments, ASegmentMayLastForSeveralLaps) {
  constexpr int lap = on_hardware ? 4'000'000 : 7'000;
  check_matrices(ragged({5, 4 * lap, 0, 1, lap / 2, lap}), 0, 2);
}

TEST_F(DeviceScanSegments, OffsetsThatDecreaseTouchOnlyTheItemsFromTheFirstToTheLast) {
  constexpr int count = 20'000;
  for (const int segments : {3, 3000}) {
    auto bounds = random_below(3 * count, segments + 1, 4);
    for (int& offset : bounds) offset -= count;
    bounds.front() = 0;
    bounds.back() = count;
    const exact_input<int> offsets(bounds, 0);
    const gpu::buffer<u8> data(list<u8>(count + 200, 0));
    u8* const items = data.begin() + 100;
    ASSERT_EQ(
        gait::inclusive_scan_segments(items, items, segments, offsets.begin(), gait::plus{}, u8{5}),
        gait::success);
    const list<u8> found = data.to_host();
    EXPECT_NE(found[100], 0);
    EXPECT_EQ(std::count(found.begin(), found.begin() + 100, 0), 100);
    EXPECT_EQ(std::count(found.end() - 100, found.end(), 0), 100);
  }
}

TEST_F(DeviceScanSegments, ANegativeNumberOfThemWritesNothing) {
  const gpu::buffer<u8> data(list<u8>{1, 2});
  const gpu::buffer<int> offsets(list<int>{0, 2});
  EXPECT_EQ(gait::inclusive_scan_segments(data.begin(), data.begin(), -1, offsets.begin(),
                                          gait::plus{}, u8{5}),
            gait::invalid_value);
  EXPECT_TRUE(holds(data, {1, 2}));
}

} // namespace
} // namespace test
