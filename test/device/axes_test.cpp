// Folds and scans along axes, against plain loops, on exactly sized memory.

#include "../support/axes.hpp"

namespace test {
namespace {

TEST_F(Axes, FoldsOverAnyAxes) {
  check_dense_folds<u8>(gait::plus{}, 5U);
  check_dense_folds<u32>(then_apply{}, 0x70003U);
  check_dense_folds<blob<3>>(add_bytes{}, blob<3>{{1, 2, 3}});
}

TEST_F(Axes, FoldsOfAnyView) {
  for_random_axes<u8>(false, [](auto& job) {
    const auto view = job.axes.view(job.random, true);
    const auto items = random_items<u8>(view.reach, job.random());
    const exact_input<u8> in(items, job.offset());
    const auto maps = gait::make_transform_iterator(view.over(in.begin()), to_map{});
    const auto map_at = [&](int64_t i) { return to_map{}(items[view.place(i)]); };
    exact_output<u32> out(job.axes.lines(), 4);
    ASSERT_EQ(
        gait::reduce_axes(maps, out.begin(), job.axes.extents, job.axes.folded, then_apply{}, 7U),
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

struct mix_rows {
  GAIT_HOST_DEVICE u32 operator()(u16 pitched, u16 cycled, u16 repeated, u8 next,
                                  u16 before) const {
    return pitched * 0x10003U + cycled * 77U + repeated * 0x20005U + next * 9U + before * 0x40001U;
  }
};

TEST_F(Axes, FoldsOfRowsThatFitOrNotAndOfNeighbouringColumns) {
  for_random_axes<u16>(false, [](auto& job) {
    const int64_t size = job.axes.size();
    const auto length = [&] {
      return job.random() % 4 == 0 ? int64_t{7} : job.axes.extents.back();
    };
    const gait::array<int64_t, 3> widths{length(), length(), length()};
    const int64_t skipped = job.random() % 2 == 0 ? widths[0] : 0;
    const auto items = random_items<u16>(4 * (size + skipped) + 16, 1);
    const exact_input<u16> in(items, job.offset());
    const auto columns = [&](const u16* p) {
      return gait::make_zip_transform_iterator(
          mix_rows{}, gait::make_pitched_iterator(p, widths[0], 2 * widths[0] + 6) + skipped,
          gait::make_cycle_iterator(p, widths[1]) - skipped,
          gait::make_repeat_iterator(p, widths[2]) + skipped,
          gait::make_strided_iterator<8>(reinterpret_cast<const u8*>(p) + 7),
          gait::make_strided_iterator<4>(p));
    };
    static_assert(gait::detail::has_few_leaves<decltype(columns(nullptr))>);
    const auto on_host = columns(items.data());
    exact_output<u32> out(job.axes.lines(), 0);
    ASSERT_EQ(gait::reduce_axes(columns(in.begin()), out.begin(), job.axes.extents, job.axes.folded,
                                then_apply{}, 7U),
              gait::success);
    expect_all(out, job.folds([&](int64_t i) { return on_host[i]; }, then_apply{}, 7U));
  });
}

TEST_F(Axes, PoolsAZipOfFourLayouts) {
  for_each_layout<u16>({1, 25, 64, 333}, [](int64_t width, int offset) {
    const int64_t height = 1500 / width;
    const auto items = random_items<u16>(4 * height * width, 3);
    const exact_input<u16> in(items, offset);
    const auto pooled = [&](const u16* image) {
      const auto corner = [&](int row, int column) {
        return gait::make_layout_iterator(image + 2 * width * row + column, {height, width},
                                          {4 * width, 2});
      };
      return gait::make_zip_transform_iterator(
          lopsided{}, gait::make_zip_transform_iterator(lopsided{}, corner(0, 1), corner(0, 0)),
          gait::make_zip_transform_iterator(lopsided{}, corner(1, 0), corner(1, 1)));
    };
    exact_output<u16> out(height * width, 0);
    ASSERT_EQ(gait::copy(pooled(in.begin()), out.begin(), height * width), gait::success);
    expect_all(out, to_list(pooled(items.data()), height * width));
  });
}

TEST_F(Axes, ALayoutOverNoMemory) {
  // In its base, the two folded axes continue one another.
  const auto numbers =
      gait::make_layout_iterator(gait::make_counting_iterator(0U), {2, 3, 4}, {4, 8, 1});
  const auto out = poisoned<u32>(3);
  ASSERT_EQ(gait::reduce_axes(numbers, out.begin(), {2, 3, 4}, {0, 2}, gait::plus{}, 0U),
            gait::success);
  EXPECT_TRUE(holds(out, {28, 92, 156}));
}

TEST_F(Axes, ScansAlongAnyAxisApartAndInPlace) { check_dense_scans(then_apply{}, 7U); }

TEST_F(Axes, ScansBetweenAnyViews) {
  for_random_axes<u8>(false, [](auto& job) {
    job.fold_one_axis();
    const auto from = job.axes.view(job.random, true);
    const auto to = job.axes.view(job.random, false);
    const auto items = random_items<u8>(from.reach, job.random());
    const exact_input<u8> in(items, job.offset());
    exact_output<u16> out(to.reach, job.offset() / 2 * 2);
    ASSERT_EQ(gait::inclusive_scan_axis(from.over(in.begin()), to.over(out.begin()),
                                        job.axes.extents, job.axes.folded[0], gait::plus{}, 3),
              gait::success);
    const auto wanted =
        job.scans(true, [&](int64_t i) { return items[from.place(i)]; }, gait::plus{}, u16{3});
    for (int64_t i = 0; i < wanted.count(); ++i) out.expect(to.place(i), wanted[i]);
    EXPECT_TRUE(out.is_as_expected());
  });
}

TEST_F(Axes, ScansOfRowsOnEachSideOfEveryChangeOfSchedule) {
  const int64_t many = on_hardware ? 700 : 2;
  for (const auto& [rows, width] : list<std::pair<int64_t, int64_t>>{{0, 5},
                                                                     {5, 0},
                                                                     {1, 1},
                                                                     {1000, 1},
                                                                     {1, 16'383},
                                                                     {1, 70'001},
                                                                     {many, 16'383},
                                                                     {many, 16'384},
                                                                     {many, 16'385},
                                                                     {700, 15},
                                                                     {9000, 3},
                                                                     {3, 50'001}}) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << width);
    axes_job<u32> job(0, false);
    job.axes.extents = {rows, width};
    job.axes.folded = {1};
    const auto items = random_items<u32>(rows * width, 5);
    const exact_input<u32> in(items, 4);
    exact_output<u32> out(rows * width, 8);
    run_on_rubbish([&, r = rows, w = width](void* scratch, std::size_t& bytes) {
      return gait::exclusive_scan_rows(scratch, bytes, in.begin(), out.begin(), r, w, then_apply{},
                                       7U);
    });
    expect_all(out, job.scans(false, [&](int64_t i) { return items[i]; }, then_apply{}, 7U));
  }
}

TEST_F(Axes, ScansOfNarrowRowsAtEveryAlignment) {
  for_each_layout<u8>({15, 16, 23, 64, 1001}, [](int64_t width, int offset) {
    axes_job<u8> job(0, false);
    job.axes.extents = {3000 / width, width};
    job.axes.folded = {1};
    const auto items = random_items<u8>(job.axes.size(), 5);
    const exact_input<u8> in(items, offset / 2);
    exact_output<u8> out(items.count(), offset);
    ASSERT_EQ(gait::inclusive_scan_rows(gait::view(in.begin(), items.count()),
                                        gait::view(out.begin(), items.count()), width, gait::plus{},
                                        3U),
              gait::success);
    expect_all(out, job.scans(true, [&](int64_t i) { return items[i]; }, gait::plus{}, u8{3}));
  });
}

TEST_F(Axes, TheCallersScratchSuitsEveryShapeOfAsManyItems) {
  const auto items = random_items<u8>(60'000, 1);
  const exact_input<u8> in(items, 0);
  std::size_t bytes = 0;
  const auto sums = poisoned<u32>(3);
  const auto sum = [&](void* scratch, std::size_t& size, int64_t rows) {
    return gait::reduce_axes(scratch, size, in.begin(), sums.begin(), {rows, 3}, {0}, gait::plus{},
                             0U);
  };
  bytes =
      run_on_rubbish([&](void* scratch, std::size_t& size) { return sum(scratch, size, 20'000); });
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
  ASSERT_EQ(gait::reduce_axes(in.begin(), out.begin(), {n, c, w}, {n, 0}, gait::plus{}, 0U),
            gait::success);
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
  for (const gait::status_t status :
       {fold({4, 6}, {2}),
        fold({4, 6}, {-1}),
        fold({4, 6}, {1, 1}),
        fold({-4, -6}, {0}),
        fold({0, -1}, {0}),
        fold({huge, huge}, {0}),
        fold({0, huge, huge}, {0}),
        fold(list<int64_t>(13, 1), {0}),
        scan({4, 6}, 2),
        scan({4, 6}, -1),
        scan({}, 0),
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
    return gait::make_transform_iterator(
        gait::make_layout_iterator(first, {20, 1, 300}, {300, 9, 1}), affine{});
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

TEST_F(Axes, ATransposedTensorInTheAlgorithmsThatKeepTheOrder) {
  const tensor turned{{1, 1, 50, 61}, {0, 0, 1, 50}};
  const auto items = random_items<u16>(turned.size(), 9);
  const exact_input<u16> memory(items, 2);
  const auto in = turned.over(memory.begin()) + 7;
  const int64_t count = turned.size() - 9;
  const auto wanted = tabulate<u16>(count, [&](int64_t i) { return items[turned.place(i + 7)]; });

  exact_output<u16> steps(count, 0);
  run_on_rubbish([&](void* scratch, std::size_t& bytes) {
    return gait::adjacent_difference(scratch, bytes, in, steps.begin(), count, lopsided{});
  });
  expect_all(steps, differences(wanted));

  exact_output<u32> sums(count, 4);
  ASSERT_EQ(gait::inclusive_scan(in, sums.begin(), count, gait::plus{}, 1U), gait::success);
  u32 sum = 1;
  expect_all(sums, tabulate<u32>(count, [&](int64_t i) { return sum += wanted[i]; }));
}

} // namespace
} // namespace test
