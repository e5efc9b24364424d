// Jobs that gait can say only in several calls. Their traffic is that of one pass, and their peer
// is PyTorch.

#include "../harness/family.hpp"
#include "../tasks/folds.hpp"
#include "../tasks/lengths.hpp"
#include "../tasks/source.hpp"

#include <gait/device.hpp>

namespace bench::passes {

template <class Draw>
using real_t = typename Draw::template in_turn<0, half, float>;

/// Does a job's passes by plain loops.
struct by_reference {
  template <class Source, class Op>
  void fold(const Source& in, float* out, Op op, float init) const {
    reference::fold_rows(each, out, rows, width, in, op, init);
  }
  template <class Source, class T>
  void map(const Source& in, T* out) const {
    reference::tabulate(out, rows * width, in);
  }
  job& each;
  int rows;
  int width;
};

struct by_gait {
  template <class Source, class Op>
  void fold(const Source& in, float* out, Op op, float init) const {
    gpu::check(gait::reduce_rows(in.ours(), out, rows, width, op, init));
  }
  template <class Source, class T>
  void map(const Source& in, T* out) const {
    gpu::check(gait::copy(in.ours(), out, rows * width));
  }
  int rows;
  int width;
};

template <class F, class... Columns>
source<F, Columns...> apply(F f, Columns... columns) {
  return {f, columns...};
}

// Each of these has `passes(by, in, out, first, second)`, where the last two hold a float for each
// row.

struct quantise {
  static constexpr const char* name = "quantise";
  template <class T>
  using result_t = std::int8_t;

  struct size {
    __host__ __device__ float operator()(float x) const { return fabsf(x); }
  };
  struct rounded {
    __host__ __device__ std::int8_t operator()(float x, float greatest) const {
      return static_cast<std::int8_t>(rintf(x * (127 / greatest)));
    }
  };

  template <class By, class T>
  static void passes(const By& by, dense<T> in, std::int8_t* out, float* greatest,
                     float* /*spare*/) {
    by.fold(apply(size{}, in), greatest, gait::maximum{}, 0);
    by.map(apply(rounded{}, in, repeated<float>(greatest, by.width)), out);
  }
};

struct rms_norm {
  static constexpr const char* name = "rms_norm";
  template <class T>
  using result_t = T;

  struct square {
    __host__ __device__ float operator()(float x) const { return x * x; }
  };
  template <class T>
  struct normalised {
    __host__ __device__ T operator()(float x, float squares) const {
      return static_cast<T>(x * sqrtf(width / squares));
    }
    float width;
  };

  template <class By, class T>
  static void passes(const By& by, dense<T> in, T* out, float* squares, float* /*spare*/) {
    by.fold(apply(square{}, in), squares, gait::plus{}, 0);
    by.map(
        apply(normalised<T>{static_cast<float>(by.width)}, in, repeated<float>(squares, by.width)),
        out);
  }
};

struct softmax {
  static constexpr const char* name = "softmax";
  template <class T>
  using result_t = T;

  struct weight {
    __host__ __device__ float operator()(float x, float greatest) const {
      return expf(x - greatest);
    }
  };
  template <class T>
  struct share {
    __host__ __device__ T operator()(float x, float greatest, float total) const {
      return static_cast<T>(weight{}(x, greatest) / total);
    }
  };

  template <class By, class T>
  static void passes(const By& by, dense<T> in, T* out, float* greatest, float* totals) {
    const repeated<float> top(greatest, by.width);
    by.fold(apply(unchanged{}, in), greatest, gait::maximum{}, least<float>);
    by.fold(apply(weight{}, in, top), totals, gait::plus{}, 0);
    by.map(apply(share<T>{}, in, top, repeated<float>(totals, by.width)), out);
  }
};

/// Draws the rows of a matrix, and names the job.
template <class T>
shape draw_rows(job& each, const char* call, int most_width, double bytes_an_item) {
  const int width = each.roll.extent(32, most_width);
  const int rows = each.count(bytes_an_item * width);
  each.item_bytes = sizeof(T);
  each.name = text(call, " of ", rows, " rows of ", width, ' ', name_of<T>());
  each.for_pytorch = text(call, ' ', name_of<T>(), ' ', rows, ',', width);
  return {rows * width, width};
}

/// Folds of each row, and then a map of it.
template <class Job, int MostWidth>
struct rows_in_passes {
  static constexpr int cases = 1, sizes = 5;

  template <class Draw,
            class T = std::conditional_t<std::is_same_v<Job, softmax>, half, real_t<Draw>>>
  static void run(job& each) {
    using out_t = typename Job::template result_t<T>;
    const shape size = draw_rows<T>(each, Job::name, MostWidth, sizeof(T) + sizeof(out_t));
    const int rows = size.count / size.width;
    each.last_places = std::is_same_v<Job, softmax> ? 1 : 0; // Its sums are rounded.
    const dense<T> in(each, size);
    const result<out_t> out = each.output<out_t>(size.count);
    auto* const folds = each.workspace<float>(4 * rows);
    Job::passes(by_reference{each, rows, size.width}, in, out.wanted, folds, folds + rows);
    each.time("gait", [&] {
      Job::passes(by_gait{rows, size.width}, in, out.found, folds + 2 * rows, folds + 3 * rows);
      return gait::success;
    });
  }
};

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

const family<12, rows_in_passes<quantise, 8192>, rows_in_passes<rms_norm, 1 << 15>,
             rows_in_passes<softmax, 1 << 17>, borders_and_joins, expansions>
    all("passes");

} // namespace bench::passes
