#pragma once

// What the tests of folds and scans along axes share.

#include "layouts.hpp"
#include "ordered.hpp"
#include "tensors.hpp"

#include <gait/device.hpp>

namespace test {

using Axes = needs_gpu;

/// `x -> scale * x + shift`, of which two make one. That does not commute, and no item is lost in
/// it.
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
      : random(seed),
        axes(random,
             (on_hardware && seed % 16 == 0 ? 2'000'000 : 30'000) / (sizeof(T) > 16 ? 32 : 1),
             may_be_empty) {}

  int offset() { return static_cast<int>(random() % 2 * (random() % 16) * alignof(T)); }

  void fold_one_axis() { axes.folded = {static_cast<int>(random() % axes.extents.size())}; }

  template <class Item, class Op, class Value>
  list<Value> folds(Item item, Op op, Value init) const {
    list<Value> lines(static_cast<std::size_t>(axes.lines()), init);
    const auto numbers = axes.line_numbers();
    for (int64_t i = 0; i < numbers.count(); ++i) {
      Value& line = lines[numbers[i]];
      line = static_cast<Value>(op(line, static_cast<Value>(item(i))));
    }
    return lines;
  }

  template <class Item, class Op, class Value>
  list<Value> scans(bool is_inclusive, Item item, Op op, Value init) const {
    list<Value> lines(static_cast<std::size_t>(axes.lines()), init);
    const auto numbers = axes.line_numbers();
    return tabulate<Value>(axes.size(), [&](int64_t i) {
      Value& line = lines[numbers[i]];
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
  for (u64 seed = 0; seed < (on_hardware ? 128 : 20) && !testing::Test::HasFailure(); ++seed) {
    axes_job<T> job(seed + 1000 * sizeof(T), may_be_empty);
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ", extents " << testing::PrintToString(job.axes.extents));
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

template <class T, class Op, class Value>
void check_dense_folds(Op op, Value init) {
  for_random_axes<T>(true, [&](auto& job) {
    const auto items = random_items<T>(job.axes.size(), job.random());
    const exact_input<T> in(items, job.offset());
    exact_output<Value> out(job.axes.lines(), 0);
    ASSERT_EQ(
        gait::reduce_axes(in.begin(), out.begin(), job.axes.extents, job.axes.folded, op, init),
        gait::success);
    expect_all(out, job.folds([&](int64_t i) { return items[i]; }, op, init));
  });
}

template <class T, class Op>
void check_dense_scans(Op op, T init) {
  for_random_axes<T>(true, [&](auto& job) {
    job.fold_one_axis();
    const auto scan = [&](const T* in, T* out) {
      return gait::exclusive_scan_axis(in, out, job.axes.extents, job.axes.folded[0], op, init);
    };
    const auto items = random_items<T>(job.axes.size(), job.random());
    const exact_input<T> in(items, job.offset());
    exact_output<T> out(job.axes.size(), job.offset());
    ASSERT_EQ(scan(in.begin(), out.begin()), gait::success);
    const auto once = job.scans(false, [&](int64_t i) { return items[i]; }, op, init);
    expect_all(out, once);
    ASSERT_EQ(scan(out.begin(), out.begin()), gait::success);
    expect_all(out, job.scans(false, [&](int64_t i) { return once[i]; }, op, init));
  });
}

} // namespace test
