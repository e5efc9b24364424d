#include "../support/ordered.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceRows = needs_gpu;
using DeviceSegments = needs_gpu;

template <class Item, class Op, class T>
list<T> folded_between(const list<Item>& items, const list<int>& offsets, Op op, T init) {
  return tabulate<T>(offsets.count() - 1, [&](int64_t s) {
    T value = init;
    for (int i = offsets[s]; i < offsets[s + 1]; ++i) {
      value = static_cast<T>(op(value, static_cast<T>(items[i])));
    }
    return value;
  });
}

list<int> even_offsets(int64_t rows, int64_t width) {
  return tabulate<int>(rows + 1, [=](int64_t row) { return row * width; });
}

/// Calls `check(rows, width, offset)` for widths on each side of a tile, of a window, and of the
/// most that a block keeps whole, and for enough rows to fill several blocks.
template <class T, class Check>
void for_each_shape(int64_t tile, Check check) {
  auto widths = around({3, tile, 4 * tile, 128 * tile, 512 * tile, 4096 * tile});
  widths.push_back(100);
  for_each_length<T>(widths, [&](int64_t width, int offset, int /*other*/) {
    const int64_t items = (on_hardware ? 20'000 : 1'100) * tile;
    check(1, width, offset);
    check(2 + items / std::max<int64_t>(width, 4), width, offset);
  });
}

template <class In, class T, class Op = gait::plus>
void check_rows(T init, Op op = {}) {
  for_each_shape<typename In::item>(
      std::max(In::tile, 1), [&](int64_t rows, int64_t width, int offset) {
        const source<In> in(rows * width, offset);
        sink<pointer_view<T>> out(rows, 0);
        ASSERT_EQ(gait::reduce_rows(in.it, out.it, rows, width, op, init), gait::success);
        EXPECT_TRUE(out.received(folded_between(in.items, even_offsets(rows, width), op, init)))
            << rows << " rows";
      });
}

struct exclusive_or {
  GAIT_HOST_DEVICE unsigned operator()(unsigned a, unsigned b) const { return a ^ b; }
};

TEST_F(DeviceRows, Sums) {
  check_rows<pointer_view<u8>>(7U);
  check_rows<zip_view<u64>>(u64{7});
  check_rows<strided_view<u16, 3>>(u16{7});
  check_rows<strided_view<u64, 3>>(u64{7});
}

TEST_F(DeviceRows, BytesUnderAnotherOperator) {
  check_rows<pointer_view<u8>>(0x105U, exclusive_or{});
}

TEST_F(DeviceRows, ItemsOfOddSizes) {
  check_rows<pointer_view<blob<3>>>(blob<3>{{1, 2, 3}}, add_bytes{});
  check_rows<pointer_view<blob<64, 4>>>(blob<64, 4>{{1, 2, 3}}, add_bytes{});
}

TEST_F(DeviceRows, AnOperatorThatDoesNotCommute) {
  const matrix<u8> init{3, 4, 5, 7};
  const auto check = [&](int64_t rows, int64_t width, int offset) {
    const auto items = random_matrices<u8>(rows * width, 3);
    const exact_input<matrix<u8>> in(items, offset);
    const auto out = poisoned<matrix<u8>>(rows);
    run_on_rubbish([&](void* scratch, std::size_t& bytes) {
      return gait::reduce_rows(scratch, bytes, in.begin(), out.begin(), rows, width,
                               matrix_product{}, init);
    });
    EXPECT_TRUE(
        holds(out, folded_between(items, even_offsets(rows, width), matrix_product{}, init)));
  };
  for_each_shape<matrix<u8>>(4, check);
  if (on_hardware) check(3, 13'000'001, 1); // More blocks than one joins.
}

struct at_column {
  GAIT_HOST_DEVICE wide_matrix operator()(u8 item, int column) const {
    return wide_matrix(static_cast<u8>(item + 7 * column));
  }
};

// Some windows lie within a row of the shape, and some do not.
TEST_F(DeviceRows, ThroughCyclesAndPitchedRows) {
  for_each_length<u8>({5, 100, 4096, 9001, 16384, 30001}, [](int64_t width, int offset, int other) {
    const int64_t rows = 2 + 20'000 / width;
    const auto bounds = even_offsets(rows, width);
    const auto items = random_items<u8>(rows * width, 1);
    const auto weights = random_items<u8>(width, 2);
    const exact_input<u8> in(items, offset);
    const exact_input<u8> row(weights, other % 2 * other);
    const auto sums = poisoned<int>(rows);

    const auto products = gait::make_zip_transform_iterator(
        gait::multiplies{}, in.begin(), gait::make_cycle_iterator(row.begin(), width));
    ASSERT_EQ(gait::reduce_rows(products, sums.begin(), rows, width, gait::plus{}, 0),
              gait::success);
    const auto weighed =
        tabulate<int>(rows * width, [&](int64_t i) { return items[i] * weights[i % width]; });
    EXPECT_TRUE(holds(sums, folded_between(weighed, bounds, gait::plus{}, 0)));

    const int64_t pitch = width;
    const auto cropped = gait::make_pitched_iterator(in.begin() + 3, width - 3, pitch);
    ASSERT_EQ(gait::reduce_rows(cropped, sums.begin(), rows, width - 3, gait::plus{}, 0),
              gait::success);
    const auto kept =
        tabulate<int>(rows * width, [&](int64_t i) { return i % width < 3 ? 0 : items[i]; });
    EXPECT_TRUE(holds(sums, folded_between(kept, bounds, gait::plus{}, 0)));

    const wide_matrix init(u8{1});
    const auto folds = poisoned<wide_matrix>(rows);
    const auto columns = gait::make_cycle_iterator(gait::make_counting_iterator(0), width);
    ASSERT_EQ(gait::reduce_rows(gait::make_zip_transform_iterator(at_column{}, in.begin(), columns),
                                folds.begin(), rows, width, matrix_product{}, init),
              gait::success);
    const auto placed = tabulate<wide_matrix>(rows * width, [&](int64_t i) {
      return at_column{}(items[i], static_cast<int>(i % width));
    });
    EXPECT_TRUE(holds(folds, folded_between(placed, bounds, matrix_product{}, init)));
  });
}

TEST_F(DeviceRows, NoRowsAndBadShapesWriteNothing) {
  const gpu::buffer<u8> in(list<u8>{1, 2});
  const gpu::buffer<u32> out(list<u32>{5});
  const auto reduce = [&](int64_t rows, int64_t width) {
    return gait::reduce_rows(in.begin(), out.begin(), rows, width, gait::plus{}, 0U);
  };
  EXPECT_EQ(reduce(0, 2), gait::success);
  EXPECT_EQ(reduce(-1, 2), gait::invalid_value);
  EXPECT_EQ(reduce(1, -2), gait::invalid_value);
  EXPECT_EQ(reduce(0, -2), gait::invalid_value);
  EXPECT_EQ(reduce(int64_t{1} << 32, int64_t{1} << 32), gait::invalid_value);
  EXPECT_TRUE(holds(out, {5}));
}

/// The memory holds just the items from the lowest offset to the highest. On the device, the
/// offsets count from `origin`.
template <class Item, class Op, class T, class Offset = int>
void check_segments(const list<Item>& items, const list<int>& offsets, Op op, T init,
                    Offset origin = 0) {
  const int lowest = *std::min_element(offsets.begin(), offsets.end());
  const exact_input<Item> in({items.begin() + lowest, items.end()}, 1);
  const gpu::buffer<Offset> device_offsets(
      tabulate<Offset>(offsets.count(), [&](int64_t s) { return int64_t{origin} + offsets[s]; }));
  sink<pointer_view<T>> out(offsets.count() - 1, 0);
  ASSERT_EQ(gait::reduce_segments(in.begin() - lowest - origin, out.it, offsets.count() - 1,
                                  device_offsets.begin(), op, init),
            gait::success);
  EXPECT_TRUE(out.received(folded_between(items, offsets, op, init)));
}

/// With an operator that does not commute, and with sums of integers, which are found another way.
void check_segments(const list<int>& offsets) {
  const int count = *std::max_element(offsets.begin(), offsets.end());
  check_segments(random_matrices<u8>(count, 3), offsets, matrix_product{}, matrix<u8>{3, 4, 5, 7});
  check_segments(random_items<std::int8_t>(count, 4), offsets, gait::plus{}, int64_t{-7});
}

template <class Length>
list<int> offsets_of(int first, int segments, Length length) {
  list<int> offsets{first};
  for (int s = 0; s < segments; ++s) offsets.push_back(offsets.back() + length());
  return offsets;
}

constexpr int many_segments = on_hardware ? 300'000 : 1'500;

TEST_F(DeviceSegments, OfEveryLength) {
  std::mt19937 random(1);
  const auto below = [&](int limit) {
    return static_cast<int>(random() % static_cast<unsigned>(limit));
  };
  check_segments({4});
  check_segments({3, 3, 4});
  check_segments(offsets_of(0, many_segments, [] { return 16; }));
  check_segments(offsets_of(5, many_segments, [&] { return below(50) == 0 ? below(200) : 0; }));
  check_segments(offsets_of(1, many_segments / 10, [&] { return below(2 << below(13)); }));
  check_segments({2, 2, 20 * many_segments, 20 * many_segments + 1});
}

TEST_F(DeviceSegments, DecreasingOffsetsGiveEmptySegments) {
  check_segments({9, 2});
  check_segments({0, 9000, 512, 700, 8704, 8800, 100, 20000, 10});
  check_segments(random_below(3000, many_segments / 20, 2));
  const auto steps = random_below(120, many_segments, 3);
  check_segments(tabulate<int>(many_segments, [&](int64_t s) { return 20 * s + steps[s]; }));
}

#if defined(HIP_ON_CPU)
TEST_F(DeviceSegments, OnDevicesOfEverySize) {
  const auto usual = hip_on_cpu::device;
  for (const int multiprocessors : {1, 3, 1000}) {
    hip_on_cpu::device.multiprocessors = multiprocessors;
    check_segments(offsets_of(1, 400, [length = 0]() mutable { return length++ % 200; }));
  }
  hip_on_cpu::device = usual;
}
#endif

TEST_F(DeviceSegments, SumsOfTheMostAndTheLeastItems) {
  const auto offsets = offsets_of(0, 200, [length = 0]() mutable { return length++ % 70; });
  const auto all = [&](int item) {
    return tabulate<std::int8_t>(offsets.back(), [=](int64_t) { return item; });
  };
  check_segments(all(INT8_MIN), offsets, gait::plus{}, int64_t{0});
  check_segments(all(INT8_MAX), offsets, gait::plus{}, int64_t{0});
}

TEST_F(DeviceSegments, OffsetsAtTheLimitsOfTheirType) {
  const auto items = random_items<std::int8_t>(9'000, 4);
  auto rising = offsets_of(0, 250, [length = 0]() mutable { return length++ % 70; });
  rising.push_back(9'000);
  const auto check = [&](auto origin) {
    check_segments(items, rising, gait::plus{}, int64_t{0}, origin);
    check_segments(items, {5, 9'000, 0, 8'990, 8'999, 7}, gait::plus{}, int64_t{0}, origin);
  };
  check(INT32_MIN);
  check(-4'000);
  check(INT32_MAX - 9'000);
  check(unsigned{INT32_MAX} - 4'000);
  check(UINT32_MAX - 9'000);
  check(int64_t{UINT32_MAX} - 4'000);
}

TEST_F(DeviceSegments, ComputedOffsetsOverBytes) {
  constexpr int rows = 300;
  const auto items = random_items<u8>(rows * 333, 3);
  const gpu::buffer<u8> in(items);
  const auto out = poisoned<u32>(rows);
  const auto offsets = gait::make_strided_iterator(gait::make_counting_iterator(u64{0}), 333);
  const auto reduce = [&](int64_t segments) {
    return gait::reduce_segments(in.begin(), out.begin(), segments, offsets, gait::plus{}, 1U);
  };
  EXPECT_EQ(reduce(-1), gait::invalid_value);
  EXPECT_TRUE(holds(out, poisoned<u32>(rows).to_host()));
  ASSERT_EQ(reduce(rows), gait::success);
  EXPECT_TRUE(holds(out, folded_between(items, even_offsets(rows, 333), gait::plus{}, 1U)));
}

} // namespace
} // namespace test
