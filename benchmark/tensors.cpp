// Transposes, crops, flips, broadcasts, row gathers and cycles, for one item type. gait gets its
// extents at run time. The peer gets them as constants, and whole words where the rows allow it.

#include "row.hpp"

namespace bench {
namespace {

/// As many `Rows` by `Columns` planes as fit the array, which start at `Origin`.
template <class T, int Rows, int Columns, int PlaneStride, int RowStride, int ColumnStride,
          int Origin = 0>
struct planes {
  using item = T;
  static constexpr int number = items_in_array<T> / std::max(PlaneStride, Rows* Columns);
  static constexpr int count = number * Rows * Columns;

  static constexpr int per_word = items_in_array<T> / items_in_array<uint4>;
  static constexpr bool has_words() {
    return ColumnStride == 1 && (Columns | RowStride | Origin) % per_word == 0;
  }
  using words = planes<uint4, Rows, Columns / per_word, PlaneStride / per_word,
                       RowStride / per_word, 1, Origin / per_word>;

  static std::int64_t bytes_read() { return bytes_in<T>(RowStride == 0 ? count / Rows : count); }

  template <class It>
  static auto over(It first) {
    return gait::make_layout_iterator(first + Origin, {number, Rows, Columns},
                                      {PlaneStride, RowStride, ColumnStride});
  }

  __host__ __device__ int operator()(int i) const {
    const auto row = static_cast<int>(static_cast<unsigned>(i) / Columns);
    const auto plane = static_cast<int>(static_cast<unsigned>(row) / Rows);
    return Origin + plane * PlaneStride + (row - plane * Rows) * RowStride +
           (i - row * Columns) * ColumnStride;
  }
};

/// Matrices of `Rows` by `Columns`, each column by column.
template <class T, int Rows, int Columns>
using turned = planes<T, Columns, Rows, Rows * Columns, 1, Columns>;

/// Rows of `Width` items, in no order.
template <class T, int Width>
struct picked_rows {
  using item = T;
  static constexpr int number = items_in_array<T> / Width;
  static constexpr int count = number * Width;

  static constexpr int per_word = items_in_array<T> / items_in_array<uint4>;
  static constexpr bool has_words() { return Width % per_word == 0; }
  using words = picked_rows<uint4, Width / per_word>;

  static const int* order() {
    static const gpu::buffer<int> rows = [] {
      gpu::buffer<int> shuffled(number);
      gpu::check(gait::copy(gait::make_shuffle_iterator(number, 7), shuffled.begin(), number));
      return shuffled;
    }();
    return rows.begin();
  }

  static std::int64_t bytes_read() { return bytes_in<T>(count) + bytes_in<int>(number); }

  static auto over(const T* first) { return gait::make_row_gather_iterator(first, order(), Width); }

  __host__ __device__ int operator()(int i) const {
    const auto row = static_cast<int>(static_cast<unsigned>(i) / Width);
    return rows[row] * Width + (i - row * Width);
  }

  const int* rows = order();
};

template <class Shape, class F>
struct gathered {
  __host__ __device__ auto operator()(std::int64_t i) const {
    return F{}(in[place(static_cast<int>(i))]);
  }
  const typename Shape::item* in = input<typename Shape::item>();
  Shape place{};
};

/// Copies `F` of the items of a shape.
template <class Shape, class F = unchanged>
row add_read(const std::string& name, const std::string& size) {
  using T = typename Shape::item;
  const auto gather = [](auto* out, int count, auto each) -> run {
    return [=] { peer::map(out, count, each, peer::counting()); };
  };
  const row task(
      "shaped/" + name, sizeof(T), Shape::bytes_read() + bytes_in<T>(Shape::count),
      [] { return holds(output<T>(), Shape::count, gathered<Shape, F>{}); }, [] {}, size);
  task.way("gait", [] {
    gpu::check(gait::copy(gait::make_transform_iterator(Shape::over(input<T>()), F{}), output<T>(),
                          Shape::count));
  });
  task.prepared_way("peer-gather",
                    [=] { return gather(output<T>(), Shape::count, gathered<Shape, F>{}); });
  if constexpr (Shape::has_words()) {
    using words = typename Shape::words;
    task.prepared_way("peer-words",
                      [=] { return gather(output<uint4>(), words::count, gathered<words, F>{}); });
  }
  return task;
}

template <class T, int Rows>
void add_transposes(const std::string& size) {
  constexpr int columns = items_in_array<T> / Rows - Rows % 2 * (1 - items_in_array<T> / Rows % 2);
  using shape = turned<T, Rows, columns>;
  add_read<shape>("transposed-input", size);

  const row task(
      "shaped/transposed-output", sizeof(T), 2 * bytes_in<T>(shape::count),
      [] { return holds(output<T>(), shape::count, gathered<shape, unchanged>{}); }, [] {}, size);
  task.way("gait", [] {
    gpu::check(gait::copy(input<T>(), gait::make_transposed_iterator(output<T>(), columns, Rows),
                          shape::count));
  });
  task.way("peer-gather", [] {
    peer::map(output<T>(), shape::count, gathered<shape, unchanged>{}, peer::counting());
  });
}

/// The few channels of one pixel, for a peer that moves them together.
template <class T, int Channels, int Pixels>
struct pixel_mover {
  __host__ __device__ void operator()(int i) const {
    const auto image = static_cast<int>(static_cast<unsigned>(i) / Pixels);
    for (int channel = 0; channel < Channels; ++channel) {
      const int planar = i + (image * (Channels - 1) + channel) * Pixels;
      const int interleaved = i * Channels + channel;
      out[to_planes ? planar : interleaved] = affine{}(in[to_planes ? interleaved : planar]);
    }
  }
  bool to_planes;
  const T* __restrict__ in = input<T>();
  T* __restrict__ out = output<T>();
};

template <class T, int Channels, int Pixels>
void add_images(const std::string& size) {
  const std::string channels = std::to_string(Channels);
  const row to_planes = add_read<turned<T, Pixels, Channels>, affine>("to-nchw-" + channels, size);
  const row to_pixels = add_read<turned<T, Channels, Pixels>, affine>("to-nhwc-" + channels, size);
  if constexpr (Channels <= 4) {
    static constexpr int pixels = turned<T, Pixels, Channels>::count / Channels;
    to_planes.way("peer-pixels",
                  [] { peer::for_each(pixels, pixel_mover<T, Channels, Pixels>{true}); });
    to_pixels.way("peer-pixels",
                  [] { peer::for_each(pixels, pixel_mover<T, Channels, Pixels>{false}); });
  }
}

template <class T, int Width>
struct less_bias {
  __host__ __device__ T operator()(T item, int i) const {
    return subtract{}(item, bias[static_cast<unsigned>(i) % Width]);
  }
  __device__ T operator()(std::int64_t i) const { return (*this)(in[i], static_cast<int>(i)); }
  const T* in = input<T>();
  const T* bias = static_cast<const T*>(shared_arrays().second);
};

template <class T, int Width>
void add_bias(const std::string& size) {
  static constexpr int count = items_in_array<T> / Width * Width;
  using biased = less_bias<T, Width>;
  const row task(
      "shaped/cycled-bias", sizeof(T), 2 * bytes_in<T>(count),
      [] { return holds(output<T>(), count, biased{}); }, [] {}, size);
  task.way("gait", [] {
    const auto bias = gait::make_cycle_iterator(biased{}.bias, Width);
    gpu::check(gait::copy(gait::make_zip_transform_iterator(subtract{}, input<T>(), bias),
                          output<T>(), count));
  });
  task.way("peer-fused",
           [] { peer::map(output<T>(), count, biased{}, input<T>(), peer::counting()); });
}

template <class T>
void add_all() {
  add_transposes<T, 8192>("full");
  add_transposes<T, 8191>("odd");
  if constexpr (sizeof(T) <= 2) {
    add_images<T, 3, 224 * 224>("full");
    add_images<T, 3, 223 * 223>("odd");
    add_images<T, 64, 56 * 56>("full");
    add_images<T, 64, 55 * 55>("odd");
  }
  add_read<planes<T, 1000, 3968, 1024 * 4096, 4096, 1, 8 * 4096 + 64>>("crop-3d", "full");
  add_read<planes<T, 999, 4001, 1024 * 4096, 4096, 1, 3 * 4096 + 5>>("crop-3d", "odd");
  add_read<planes<T, 1024, 4096, 1024 * 4096, 4096, -1, 4095>>("flip", "full");
  add_read<planes<T, 999, 4001, 999 * 4001, 4001, -1, 4000>>("flip", "odd");
  add_read<planes<T, 1024, 4096, 4096, 0, 1>>("broadcast", "full");
  add_read<planes<T, 999, 4001, 4001, 0, 1>>("broadcast", "odd");
  add_read<picked_rows<T, 128 / sizeof(T)>>("gather-128-bytes", "full");
  add_read<picked_rows<T, 1024 / sizeof(T)>>("gather-1-kib", "full");
  add_read<picked_rows<T, 1000 / sizeof(T)>>("gather-1-kib", "odd");
  add_bias<T, 4096>("full");
  add_bias<T, 1001>("odd");
}

const registration registered(add_all<BENCH_ITEM>);

} // namespace
} // namespace bench
