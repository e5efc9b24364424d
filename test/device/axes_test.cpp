// Folds and scans along axes, against plain loops, on exactly sized memory.

#include "../support/layouts.hpp"
#include "../support/ordered.hpp"
#include "../support/tensors.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using Axes = needs_gpu;

/// `x -> scale * x + shift`, of which two make one. That does not commute, and no item is lost in it.
struct then_apply {
  GAIT_HOST_DEVICE u32 operator()(u32 f, u32 g) const {
    const u32 scale = g >> 16 | 1;
    return ((f >> 16 | 1) * scale) << 16 | ((f * scale + g) & 0xffff);
  }
};

struct to_map {
  GAIT_HOST_DEVICE u32 operator()(u8 byte) const { return 0x20001U * byte + 0x30000U; }
};

/// A random job, and the memory of its input.
template <class T>
struct axes_job {
  axes_job(u64 seed, bool may_be_empty)
      : random(seed), axes(random, on_hardware && seed % 8 == 0 ? 3'000'000 : 30'000, may_be_empty) {}

  int offset() { return static_cast<int>(random() % 2 * (random() % 16) * alignof(T)); }

  void fold_one_axis() {
    axes.folded = {static_cast<int>(random() % axes.extents.size())};
  }

  template <class Item, class Op, class Value>
  list<Value> folds(Item item, Op op, Value init) const {
    list<Value> lines(static_cast<std::size_t>(axes.lines()), init);
    for (int64_t i = 0; i < axes.size(); ++i) {
      Value& line = lines[axes.line_of(i)];
      line = static_cast<Value>(op(line, static_cast<Value>(item(i))));
    }
    return lines;
  }

  template <class Item, class Op, class Value>
  list<Value> scans(bool is_inclusive, Item item, Op op, Value init) const {
    list<Value> lines(static_cast<std::size_t>(axes.lines()), init);
    return tabulate<Value>(axes.size(), [&](int64_t i) {
      Value& line = lines[axes.line_of(i)];
      const Value before = line;
      line = static_cast<Value>(op(line, static_cast<Value>(item(i))));
      return is_inclusive ? line : before;
    });
  }

  std::mt19937_64 random;
  random_axes axes;
};

/// The stand-in's device is at times so small that even these jobs fill its boxes.
template <class T, class Check>
void for_random_axes(bool may_be_empty, Check check) {
  for (u64 seed = 0; seed < (on_hardware ? 400 : 48) && !testing::Test::HasFailure(); ++seed) {
    axes_job<T> job(seed + 1000 * sizeof(T), may_be_empty);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", extents "
                                    << testing::PrintToString(job.axes.extents));
#if defined(HIP_ON_CPU)
    const auto usual = hip_on_cpu::device;
    if (seed % 4 != 0) hip_on_cpu::device.multiprocessors = 1;
    check(job);
    hip_on_cpu::device = usual;
#else
    check(job);
#endif
  }
}

template <class T>
void expect_all(exact_output<T>& out, const list<T>& wanted) {
  for (int64_t i = 0; i < wanted.count(); ++i) out.expect(i, wanted[i]);
  EXPECT_TRUE(out.is_as_expected());
}

template <class T, class Op, class Value>
void check_dense_folds(Op op, Value init) {
  for_random_axes<T>(true, [&](auto& job) {
    const auto items = random_items<T>(job.axes.size(), job.random());
    const exact_input<T> in(items, job.offset());
    exact_output<Value> out(job.axes.lines(), 0);
    ASSERT_EQ(gait::reduce_axes(in.begin(), out.begin(), job.axes.extents, job.axes.folded, op, init),
              gait::success);
    expect_all(out, job.folds([&](int64_t i) { return items[i]; }, op, init));
  });
}

TEST_F(Axes, FoldsOverAnyAxes) {
  check_dense_folds<u8>(gait::plus{}, 5U);
  check_dense_folds<u32>(then_apply{}, 0x70003U);
  check_dense_folds<blob<3>>(add_bytes{}, blob<3>{{1, 2, 3}});
}

TEST_F(Axes, FoldsOfTheLargestValues) {
  check_dense_folds<blob<128, 32>>(add_bytes{}, blob<128, 32>{{1, 2, 3}});
}

TEST_F(Axes, FoldsOfAnyView) {
  for_random_axes<u8>(false, [](auto& job) {
    const auto view = job.axes.view(job.random, true);
    const auto items = random_items<u8>(view.reach, job.random());
    const exact_input<u8> in(items, job.offset());
    const auto maps = gait::make_transform_iterator(view.over(in.begin()), to_map{});
    const auto map_at = [&](int64_t i) { return to_map{}(items[view.place(i)]); };
    exact_output<u32> out(job.axes.lines(), 4);
    ASSERT_EQ(gait::reduce_axes(maps, out.begin(), job.axes.extents, job.axes.folded, then_apply{}, 7U),
              gait::success);
    expect_all(out, job.folds(map_at, then_apply{}, 7U));

    // The same items as rows, of which a sum may take each in any order.
    const auto kept = static_cast<int>(job.random() % job.axes.extents.size());
    job.axes.folded = iota<int>(job.axes.extents.count() - kept, kept);
    const int64_t rows = job.axes.lines();
    exact_output<u32> of_rows(rows, 0);
    ASSERT_EQ(gait::reduce_rows(maps, of_rows.begin(), rows, view.size() / rows, then_apply{}, 7U),
              gait::success);
    expect_all(of_rows, job.folds(map_at, then_apply{}, 7U));
    ASSERT_EQ(gait::reduce_rows(maps, of_rows.begin(), rows, view.size() / rows, gait::plus{}, 7U),
              gait::success);
    const auto sums = job.folds(map_at, gait::plus{}, 7U);
    expect_all(of_rows, sums);

    const auto total = poisoned<u32>(1);
    const int64_t skipped = job.random() % 4 == 0 ? view.size() / rows : 0;
    ASSERT_EQ(gait::reduce(maps + skipped, total.begin(), view.size() - skipped, gait::plus{}, 0U),
              gait::success);
    u32 wanted = 0;
    for (int64_t i = skipped; i < view.size(); ++i) wanted += map_at(i);
    EXPECT_TRUE(holds(total, {wanted}));
  });
}

struct mix_columns {
  GAIT_HOST_DEVICE u32 operator()(u16 viewed, u8 bits, u32 index, u8 backwards) const {
    return viewed * 0x10003U + bits * 77U + index * 0x20005U + backwards;
  }
};

TEST_F(Axes, FoldsOfColumnsOfEveryKind) {
  for_random_axes<u16>(false, [](auto& job) {
    const int64_t size = job.axes.size();
    const auto view = job.axes.view(job.random, true);
    const auto items = random_items<u16>(view.reach, 1);
    const auto bytes = random_items<u8>(3 * size - 2, 2);
    const exact_input<u16> in(items, job.offset());
    const exact_input<u8> others(bytes, 3);
    const auto columns = [&](const u16* first, const u8* more) {
      return gait::make_zip_transform_iterator(
          mix_columns{}, view.over(first), gait::make_packed_iterator<3, u8>(more),
          gait::make_counting_iterator(0U), gait::make_strided_iterator(more + 3 * size - 3, -3));
    };
    const auto on_host = columns(items.data(), bytes.data());
    exact_output<u32> out(job.axes.lines(), 0);
    ASSERT_EQ(gait::reduce_axes(columns(in.begin(), others.begin()), out.begin(), job.axes.extents,
                                job.axes.folded, then_apply{}, 7U),
              gait::success);
    expect_all(out, job.folds([&](int64_t i) { return on_host[i]; }, then_apply{}, 7U));
  });
}

TEST_F(Axes, ALayoutOverNoMemory) {
  // In its base, the two folded axes continue one another.
  const auto numbers = gait::make_layout_iterator(gait::make_counting_iterator(0U), {2, 3, 4}, {4, 8, 1});
  const auto out = poisoned<u32>(3);
  ASSERT_EQ(gait::reduce_axes(numbers, out.begin(), {2, 3, 4}, {0, 2}, gait::plus{}, 0U), gait::success);
  EXPECT_TRUE(holds(out, {28, 92, 156}));
}

TEST_F(Axes, ScansAlongAnyAxisApartAndInPlace) {
  for_random_axes<u32>(true, [](auto& job) {
    job.fold_one_axis();
    const auto items = random_items<u32>(job.axes.size(), job.random());
    const exact_input<u32> in(items, job.offset());
    exact_output<u32> out(job.axes.size(), job.offset());
    ASSERT_EQ(gait::exclusive_scan_axis(in.begin(), out.begin(), job.axes.extents, job.axes.folded[0],
                                        then_apply{}, 7U),
              gait::success);
    const auto once = job.scans(false, [&](int64_t i) { return items[i]; }, then_apply{}, 7U);
    expect_all(out, once);
    ASSERT_EQ(gait::exclusive_scan_axis(out.begin(), out.begin(), job.axes.extents,
                                        job.axes.folded[0], then_apply{}, 7U),
              gait::success);
    expect_all(out, job.scans(false, [&](int64_t i) { return once[i]; }, then_apply{}, 7U));
  });
}

TEST_F(Axes, ScansBetweenAnyViews) {
  for_random_axes<u8>(false, [](auto& job) {
    job.fold_one_axis();
    const auto from = job.axes.view(job.random, true);
    const auto to = job.axes.view(job.random, false);
    const auto items = random_items<u8>(from.reach, job.random());
    const exact_input<u8> in(items, job.offset());
    exact_output<u16> out(to.reach, job.offset() / 2 * 2);
    ASSERT_EQ(gait::inclusive_scan_axis(from.over(in.begin()), to.over(out.begin()), job.axes.extents,
                                        job.axes.folded[0], gait::plus{}, 3),
              gait::success);
    const auto wanted =
        job.scans(true, [&](int64_t i) { return items[from.place(i)]; }, gait::plus{}, u16{3});
    for (int64_t i = 0; i < wanted.count(); ++i) out.expect(to.place(i), wanted[i]);
    EXPECT_TRUE(out.is_as_expected());
  });
}

TEST_F(Axes, ScansOfRowsOnEachSideOfEveryChangeOfSchedule) {
  const int64_t many = on_hardware ? 1025 : 3;
  for (const auto& [rows, width] : list<std::pair<int64_t, int64_t>>{
           {0, 5}, {5, 0}, {1, 1}, {1000, 1}, {1, 16'383}, {1, 70'001}, {many - 1, 16'383},
           {many - 1, 16'384}, {many, 16'385}, {3, 50'001}}) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << width);
    axes_job<u32> job(0, false);
    job.axes.extents = {rows, width};
    job.axes.folded = {1};
    const auto items = random_items<u32>(rows * width, 5);
    const exact_input<u32> in(items, 4);
    exact_output<u32> out(rows * width, 8);
    run_on_rubbish([&, r = rows, w = width](void* scratch, std::size_t& bytes) {
      return gait::exclusive_scan_rows(scratch, bytes, in.begin(), out.begin(), r, w, then_apply{}, 7U);
    });
    expect_all(out, job.scans(false, [&](int64_t i) { return items[i]; }, then_apply{}, 7U));
  }
}

TEST_F(Axes, TheCallersScratchSuitsEveryShapeOfAsManyItems) {
  const auto items = random_items<u8>(60'000, 1);
  const exact_input<u8> in(items, 0);
  std::size_t bytes = 0;
  const auto sums = poisoned<u32>(3);
  const auto sum = [&](void* scratch, std::size_t& size, int64_t rows) {
    return gait::reduce_axes(scratch, size, in.begin(), sums.begin(), {rows, 3}, {0}, gait::plus{}, 0U);
  };
  bytes = run_on_rubbish([&](void* scratch, std::size_t& size) { return sum(scratch, size, 20'000); });
  const gpu::buffer<u8> scratch(static_cast<int64_t>(bytes));
  for (const int64_t rows : {20'000, 19'999, 7'000, 100, 1, 0}) {
    ASSERT_EQ(sum(scratch.begin(), bytes, rows), gait::success);
    list<u32> wanted(3);
    for (int64_t i = 0; i < 3 * rows; ++i) wanted[i % 3] += items[i];
    EXPECT_TRUE(holds(sums, wanted));
  }

  ASSERT_EQ(sum(nullptr, bytes, int64_t{1} << 26), gait::success);
  EXPECT_LE(bytes, std::size_t{4} << 20);
}

TEST_F(Axes, ExtentsAreIntegersOfAnyType) {
  const gpu::buffer<u8> in(iota<u8>(24));
  const auto out = poisoned<u32>(3);
  const std::size_t n = 2;
  const short c = 3;
  const unsigned w = 4;
  ASSERT_EQ(gait::reduce_axes(in.begin(), out.begin(), {n, c, w}, {n, 0}, gait::plus{}, 0U), gait::success);
  EXPECT_TRUE(holds(out, {60, 92, 124}));
  const std::array<u64, 2> extents{8, 3};
  ASSERT_EQ(gait::reduce_axes(gait::view(in.begin(), 24), gait::view(out.begin(), 3), extents,
                              gait::array{0}, gait::plus{}, 0U),
            gait::success);
  EXPECT_TRUE(holds(out, {84, 92, 100}));
  ASSERT_EQ(gait::reduce_axes(in.begin(), out.begin(), {3}, {}, gait::plus{}, 10U), gait::success);
  EXPECT_TRUE(holds(out, {10, 11, 12}));
}

TEST_F(Axes, BadAxesWriteNothing) {
  const gpu::buffer<u32> in(iota<u32>(24));
  exact_output<u32> out(24, 0);
  const auto fold = [&](const list<int64_t>& extents, const list<int>& axes) {
    return gait::reduce_axes(in.begin(), out.begin(), extents, axes, then_apply{}, 0U);
  };
  const auto scan = [&](const list<int64_t>& extents, int axis) {
    return gait::exclusive_scan_axis(in.begin(), out.begin(), extents, axis, then_apply{}, 0U);
  };
  const auto from = [&](int64_t count) { return gait::view(in.begin(), count); };
  const auto to = [&](int64_t count) { return gait::view(out.begin(), count); };
  constexpr int64_t huge = int64_t{1} << 31;
  for (const gait::status_t status : {
           fold({4, 6}, {2}), fold({4, 6}, {-1}), fold({4, 6}, {1, 1}), fold({-4, -6}, {0}),
           fold({0, -1}, {0}), fold({huge, huge}, {0}), fold({0, huge, huge}, {0}),
           fold(list<int64_t>(13, 1), {0}), scan({4, 6}, 2), scan({4, 6}, -1), scan({}, 0),
           scan({4, -6}, 0),
           gait::exclusive_scan_rows(in.begin(), out.begin(), -1, 4, then_apply{}, 0U),
           gait::exclusive_scan_rows(in.begin(), out.begin(), 4, -1, then_apply{}, 0U),
           gait::exclusive_scan_rows(out.begin(), out.begin() + 1, 4, 5, then_apply{}, 0U),
           gait::reduce_axes(out.begin(), out.begin(), {4, 6}, {0}, then_apply{}, 0U),
           gait::reduce_axes(from(23), to(6), {4, 6}, {0}, then_apply{}, 0U),
           gait::reduce_axes(from(24), to(5), {4, 6}, {0}, then_apply{}, 0U),
           gait::exclusive_scan_axis(from(24), to(23), {4, 6}, 0, then_apply{}, 0U),
           gait::exclusive_scan_axis(from(24), to(24), {4, 5}, 0, then_apply{}, 0U),
           gait::exclusive_scan_rows(from(24), to(24), 5, then_apply{}, 0U),
           gait::exclusive_scan_rows(from(24), to(23), 6, then_apply{}, 0U)}) {
    EXPECT_EQ(status, gait::invalid_value);
  }
  EXPECT_TRUE(out.is_as_expected());
  EXPECT_EQ(fold(list<int64_t>(12, 1), {0}), gait::success);
}

TEST_F(Axes, CopiesOfAnyRank) {
  for_random_axes<u8>(false, [](auto& job) {
    const auto from = job.axes.view(job.random, true);
    const auto to = job.axes.view(job.random, false);
    const auto items = random_items<u8>(from.reach, job.random());
    const exact_input<u8> in(items, job.offset());
    exact_output<u8> out(to.reach, job.offset());
    ASSERT_EQ(gait::copy(from.over(in.begin()), to.over(out.begin()), from.size()), gait::success);
    for (int64_t i = 0; i < from.size(); ++i) out.expect(to.place(i), items[from.place(i)]);
    EXPECT_TRUE(out.is_as_expected());
  });
}

/// Gives 0 for an item that only the gaps of a view have.
struct reports_gaps {
  GAIT_HOST_DEVICE u8 operator()(u8 item) const {
    if (item == 0) *seen = 1;
    return item;
  }

  int* seen;
};

TEST_F(Axes, NoFunctorSeesWhatLiesBetweenTheItems) {
  const gpu::buffer<u8> pixels(tabulate<u8>(4 * 5000 - 1, [](int64_t i) { return i % 4 != 3; }));
  const gpu::buffer<int> seen(list<int>{0});
  const auto colours = gait::make_transform_iterator(
      gait::make_layout_iterator(pixels.begin(), {5000, 3}, {4, 1}), reports_gaps{seen.begin()});
  const auto out = poisoned<u8>(15'000);
  ASSERT_EQ(gait::copy(colours, out.begin(), 15'000), gait::success);
  EXPECT_TRUE(holds(out, list<u8>(15'000, 1)));
  EXPECT_TRUE(holds(seen, {0}));
}

TEST_F(Axes, DenseLayoutsInTheAlgorithmsThatKeepTheOrder) {
  const auto items = tabulate<u16>(6000, [](int64_t i) { return i / 3 * 7; });
  const exact_input<u16> memory(items, 2);
  const auto doubled = [](u16* first) {
    return gait::make_transform_iterator(gait::make_layout_iterator(first, {20, 1, 300}, {300, 9, 1}),
                                         affine{});
  };
  const auto in = doubled(memory.begin()) + 6;
  const auto wanted = tabulate<u16>(5994, [&](int64_t i) { return affine{}(items[i + 6]); });
  exact_output<u16> out(6000, 0);
  const auto to = gait::make_layout_iterator(out.begin(), {60, 100}, {100, 1}) + 1;
  const auto expect = [&](const list<u16>& results) {
    for (int64_t i = 0; i < results.count(); ++i) out.expect(i + 1, results[i]);
    EXPECT_TRUE(out.is_as_expected());
  };

  ASSERT_EQ(gait::adjacent_difference(in, to, 5994, lopsided{}), gait::success);
  expect(differences(wanted));

  const auto kept = poisoned<int>(1);
  ASSERT_EQ(gait::unique(in, to, kept.begin(), 5994, gait::equal_to{}), gait::success);
  expect(tabulate<u16>(1998, [&](int64_t i) { return wanted[3 * i]; }));
  EXPECT_TRUE(holds(kept, {1998}));
}

} // namespace
} // namespace test
