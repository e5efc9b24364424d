// Jobs that gait can say only in several calls. Their traffic is that of one pass, and their peer
// is PyTorch.

#include "../harness/family.hpp"
#include "../tasks/lengths.hpp"
#include "../tasks/source.hpp"

#include <gait/device.hpp>

namespace bench::passes {

template <class Draw>
using real_t = typename Draw::template in_turn<0, half, float>;

/// Item `i` of rows that have `width` items of `a` from column `first` on, and otherwise `b`'s or
/// 0.
template <class T>
struct beside {
  __device__ T operator()(int i) const {
    const int row = i / (width + others);
    const int column = i % (width + others) - first;
    if (column >= 0 && column < width) return a[row * width + column];
    return b == nullptr ? T{} : b[row * others + column - width];
  }
  const T* a;
  const T* b;
  int first;
  int width;
  int others;
};

/// Rows with a border of zeros, and the rows of two matrices side by side.
struct borders_and_joins {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw, class T = real_t<Draw>>
  static void run(job& each) {
    const bool is_join = each.draw % 2 == 0;
    const int width = each.roll.extent(is_join ? 8 : 200, 4096);
    const int others = is_join ? each.roll.extent(8, 4096) : 2 * each.roll.between(1, 8);
    const int pitch = width + others;
    const int rows = each.count(2.0 * sizeof(T) * pitch);
    const char* const call = is_join ? "join" : "pad";
    each.item_bytes = sizeof(T);
    each.name = text(call, ' ', rows, " rows of ", width, " and ", others, ' ', name_of<T>());
    each.for_pytorch = text(call, ' ', name_of<T>(), ' ', rows, ',', width, ' ', others);
    const beside<T> in{each.input<T>(rows * width),
                       is_join ? each.input<T>(rows * others) : nullptr, is_join ? 0 : others / 2,
                       width, others};
    const result<T> out = each.output<T>(rows * pitch);
    reference::tabulate(out.wanted, rows * pitch, in);

    const auto columns = [&](int first, int count) {
      return gait::make_layout_iterator(out.found + first, {rows, count}, {pitch, 1});
    };
    each.time("gait", [&] {
      gpu::check(is_join ? gait::copy(in.b, columns(width, others), rows * others)
                         : gait::copy(gait::make_constant_iterator(T{}), out.found, rows * pitch));
      return gait::copy(in.a, columns(in.first, width), rows * width);
    });
  }
};

template <class T>
struct fill_run {
  __device__ void operator()(int64_t run) const {
    const reference::bounds each = runs(static_cast<int>(run));
    for (int i = each.begin; i < each.end; ++i) out[i] = values[run];
  }
  segments runs;
  const T* values;
  T* out;
};

/// Each value for as long as its run: the runs' numbers are marked, spread by a scan, and looked
/// up.
struct expansions {
  static constexpr int cases = 1, sizes = 4;

  template <class Draw, class T = typename Draw::template one_of<0, u32, float>>
  static void run(job& each) {
    const int mean = each.roll.log_uniform(4, 4096);
    const segments runs(each, each.count(sizeof(T) + 8.0 / mean), {spread::equal, mean, 0});
    each.item_bytes = sizeof(T);
    each.name = text("expand ", runs.count, " runs of ", mean, ' ', name_of<T>());
    each.for_pytorch = text("expand ", name_of<T>(), ' ', runs.count, ' ', mean);
    const T* const values = each.input<T>(runs.count);
    const result<T> out = each.output<T>(runs.total);
    gpu::for_each(runs.count, fill_run<T>{runs, values, out.wanted});

    int* const marks = each.workspace<int>(runs.total);
    each.time("gait", [&] {
      gpu::check(gait::copy(gait::make_constant_iterator(0), marks, runs.total));
      gpu::check(gait::copy(gait::make_counting_iterator(0),
                            gait::make_permutation_iterator(marks, runs.offsets), runs.count));
      return gait::inclusive_scan(marks,
                                  gait::make_transform_output_iterator(out.found, dense<T>(values)),
                                  runs.total, gait::maximum{}, 0);
    });
  }
};

const family<12, borders_and_joins, expansions> all("passes");

} // namespace bench::passes
