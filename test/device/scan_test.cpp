#include "../support/ordered.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceScan = needs_gpu;

template <class Result, class Item, class Op, class T>
list<Result> scanned(const list<Item>& items, Op op, T running, bool inclusive = true) {
  return tabulate<Result>(items.count(), [&](int64_t i) {
    const T before = running;
    running = static_cast<T>(op(running, static_cast<T>(items[i])));
    return inclusive ? running : before;
  });
}

template <class In, class Out = pointer_view<typename In::item>, class Op = gait::plus>
void check_scan(typename In::item init, Op op = {}) {
  using T = typename In::item;
  for_each_length<T>(ordered_lengths(std::max(In::tile, 1)), [&](int64_t count, int from, int to) {
    const source<In> in(count, from);
    sink<Out> out(count, to);
    ASSERT_EQ(gait::inclusive_scan(in.it, out.it, count, op, init), gait::success);
    EXPECT_TRUE(out.received(scanned<T>(in.items, op, init)));
  });
}

TEST_F(DeviceScan, Pointers) {
  check_scan<pointer_view<u8>>(5);
  check_scan<pointer_view<u64>>(5);
}

TEST_F(DeviceScan, ItemsOfOddSizes) {
  check_scan<pointer_view<blob<3>>>({{1, 2, 3}}, add_bytes{});
  check_scan<pointer_view<blob<12, 4>>>({{1, 2, 3}}, add_bytes{});
  check_scan<pointer_view<blob<64, 64>>>({{1, 2, 3}}, add_bytes{});
}

TEST_F(DeviceScan, Adaptors) {
  check_scan<zip_view<u16>, zip_output_view<u16>>(5);
  check_scan<strided_view<u32, 3>, reverse_view<u32>>(5);
  check_scan<strided_view<u64, 3>>(5);
  check_scan<pitched_view<u16, 100, 128>, transform_output_view<u16>>(5);
}

TEST_F(DeviceScan, AnOperatorThatDoesNotCommute) {
  const matrix<u8> init{3, 4, 5, 7};
  auto counts = ordered_lengths(4);
  counts.push_back(on_hardware ? 13'000'000
                               : 34 * 5 * 1024); // More blocks than a node has children.
  for_each_length<matrix<u8>>(counts, [&](int64_t count, int from, int to) {
    const auto items = random_matrices<u8>(count, 3);
    const exact_input<matrix<u8>> in(items, from);
    sink<pointer_view<matrix<u8>>> out(count, to);
    ASSERT_EQ(gait::exclusive_scan(in.begin(), out.it, count, matrix_product{}, init),
              gait::success);
    EXPECT_TRUE(out.received(scanned<matrix<u8>>(items, matrix_product{}, init, false)));
  });
}

TEST_F(DeviceScan, ResultsThatAreWiderThanTheirItems) {
  const wide_matrix init(u8{9});
  for_each_length<wide_matrix>(ordered_lengths(8), [&](int64_t count, int from, int to) {
    const auto items = random_items<u8>(count, 3);
    const exact_input<u8> in(items, from);
    sink<pointer_view<wide_matrix>> out(count, to);
    ASSERT_EQ(gait::exclusive_scan(in.begin(), out.it, count, matrix_product{}, init),
              gait::success);
    EXPECT_TRUE(out.received(scanned<wide_matrix>(items, matrix_product{}, init, false)));
  });
}

TEST_F(DeviceScan, ExclusiveSumsOfSignedBytes) {
  constexpr int count = 100'003;
  const auto items = random_items<std::int8_t>(count, 5);
  const gpu::buffer<std::int8_t> data(items);
  ASSERT_EQ(gait::exclusive_scan(data.begin(), data.begin(), count, gait::plus{}, -300),
            gait::success);
  EXPECT_TRUE(holds(data, scanned<std::int8_t>(items, gait::plus{}, -300, false)));
}

TEST_F(DeviceScan, AccumulatesInTheWiderOfInitAndTheOutput) {
  constexpr int count = 30001;
  const auto items = random_items<u8>(count, 4);
  const gpu::buffer<u8> in(items);
  const auto wide = poisoned<u64>(count);
  ASSERT_EQ(gait::inclusive_scan(in.begin(), wide.begin(), count, gait::plus{}, u64{1} << 40),
            gait::success);
  EXPECT_TRUE(holds(wide, scanned<u64>(items, gait::plus{}, u64{1} << 40)));
  ASSERT_EQ(gait::inclusive_scan(in.begin(), wide.begin(), count, gait::plus{}, u8{1}),
            gait::success);
  EXPECT_TRUE(holds(wide, scanned<u64>(items, gait::plus{}, u64{1})));
  const auto as_bytes = gait::make_transform_output_iterator<u8>(wide.begin(), gait::identity{});
  ASSERT_EQ(gait::inclusive_scan(in.begin(), as_bytes, count, gait::plus{}, u8{1}), gait::success);
  EXPECT_TRUE(holds(wide, scanned<u64>(items, gait::plus{}, u8{1})));

  // The running value is no byte, although the items and the results are.
  ASSERT_EQ(gait::inclusive_scan(in.begin(), in.begin(), count, gait::maximum{}, 256 + 7),
            gait::success);
  EXPECT_TRUE(holds(in, list<u8>(count, 7)));
}

TEST_F(DeviceScan, InPlaceUndoesADifferenceInChunks) {
  constexpr int chunk = 23456;
  const auto items = random_items<u8>(3 * chunk, 6);
  const gpu::buffer<u8> data(items);
  for (int first = 0; first < items.count(); first += chunk) {
    u8* const part = data.begin() + first;
    ASSERT_EQ(gait::adjacent_difference_after(part, part, chunk, gait::minus{},
                                              first == 0 ? u8{9} : items[first - 1]),
              gait::success);
  }
  ASSERT_EQ(gait::inclusive_scan(data.begin(), data.begin(), data.size(), gait::plus{}, u8{9}),
            gait::success);
  EXPECT_TRUE(holds(data, items));
}

TEST_F(DeviceScan, ADifferenceTakesItsPredecessorApartToo) {
  const gpu::buffer<u8> in(list<u8>(5000, 7));
  const auto out = poisoned<u8>(5000);
  ASSERT_EQ(gait::adjacent_difference_after(in.begin(), out.begin(), 5000, gait::minus{}, 2),
            gait::success);
  EXPECT_TRUE(holds(out, tabulate<u8>(5000, [](int64_t i) { return i == 0 ? 5 : 0; })));
}

TEST_F(DeviceScan, FloatsHaveTheSameBitsAtAnyAddress) {
  constexpr int count = 50003;
  const auto numbers = random_below(1 << 20, count, 3);
  const auto floats = tabulate<float>(count, [&](int64_t i) { return numbers[i] / 7.0; });
  list<float> first;
  for (const int offset : {0, 4, 12}) {
    const exact_input<float> data(floats, offset);
    ASSERT_EQ(gait::inclusive_scan(data.begin(), data.begin(), count, gait::plus{}, 0.0F),
              gait::success);
    const auto found = read_on_device(data.begin(), count);
    if (first.empty()) first = found;
    EXPECT_TRUE(same_bytes(found, first));
  }
  EXPECT_NEAR(first.back() / std::accumulate(floats.begin(), floats.end(), 0.0), 1, 1e-5);
}

TEST_F(DeviceScan, ScratchMayHoldRubbishAndIsUnderOnePercent) {
  for (const int64_t count : {22'000, 50'000, 130'000}) {
    const auto items = random_items<u8>(count, 4);
    const gpu::buffer<u8> data(items);
    EXPECT_LT(run_on_rubbish([&](void* scratch, std::size_t& bytes) {
                return gait::inclusive_scan(scratch, bytes, data.begin(), data.begin(), count,
                                            gait::plus{}, u8{1});
              }),
              data.bytes() / 100);
    EXPECT_TRUE(holds(data, scanned<u8>(items, gait::plus{}, u8{1})));
  }
}

TEST_F(DeviceScan, ANegativeCountWritesNothing) {
  const gpu::buffer<u8> data(list<u8>{1, 2});
  EXPECT_EQ(gait::inclusive_scan(data.begin(), data.begin(), -1, gait::plus{}, u8{1}),
            gait::invalid_value);
  EXPECT_TRUE(holds(data, {1, 2}));
}

#if defined(HIP_ON_CPU)
TEST_F(DeviceScan, NeedsNoOrderOfBlocksAndNoNumberOfThemAtOnce) {
  const auto usual = hip_on_cpu::device;
  const auto items = random_items<u64>(30000, 4);
  for (const unsigned resident : {1U, 5U}) {
    hip_on_cpu::device.resident_blocks = resident;
    hip_on_cpu::device.shared_bytes = resident == 1 ? 160 << 10 : 64 << 10;
    hip_on_cpu::device.multiprocessors = resident == 1 ? 1 : usual.multiprocessors;
    const gpu::buffer<u64> data(items);
    const int64_t pauses = hip_on_cpu::counts.pauses;
    EXPECT_EQ(gait::inclusive_scan(data.begin(), data.begin(), data.size(), gait::plus{}, u64{1}),
              gait::success);
    EXPECT_TRUE(holds(data, scanned<u64>(items, gait::plus{}, u64{1})));
    EXPECT_EQ(hip_on_cpu::counts.pauses > pauses, resident > 1);
  }
  hip_on_cpu::device = usual;
}
#endif

template <class It>
using unqualified_scan =
    decltype(inclusive_scan(std::declval<It>(), std::declval<int*>(), 1, gait::plus{}, 0));
static_assert(!gait::detail::is_detected<unqualified_scan, gait::counting_iterator<int>>);

} // namespace
} // namespace test
