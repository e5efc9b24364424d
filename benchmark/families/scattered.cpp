// Reads and writes that do not run from front to back.

#include "../harness/family.hpp"
#include "../tasks/packing.hpp"

namespace bench::scattered {

struct shuffled {
  __device__ int64_t operator()(int i) const { return order[i]; }
  gait::shuffle_iterator order;
};

/// Each number below `count` once, in no order. They count as read.
inline const int* draw_order(job& each, int count) {
  int* const order = each.workspace<int>(count);
  reference::tabulate(order, count, shuffled{gait::make_shuffle_iterator(count, each.roll.bits())});
  each.traffic += int64_t{count} * int{sizeof(int)};
  return order;
}

template <class T>
struct picked_rows : by_index<picked_rows<T>> {
  static constexpr double bytes = sizeof(T);
  __host__ __device__ T operator()(int i) const {
    return items[order[i / width] * width + i % width];
  }
  auto ours() const { return gait::make_row_gather_iterator(items, order, width); }
  const T* items;
  const int* order;
  int width;
};

struct row_gathers {
  static constexpr int cases = 4, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const int width = each.roll.extent(32, 4096) / static_cast<int>(sizeof(T));
    const int rows = each.count(2.0 * sizeof(T) * width + sizeof(int));
    each.name = text("gather ", rows, " rows of ", width, ' ', name_of<T>());
    const picked_rows<T> in{{}, each.input<T>(rows * width), draw_order(each, rows), width};
    T* const out = time_copy<T>(each, bare<picked_rows<T>>({}, in), rows * width);

    constexpr int per_word = 16 / sizeof(T);
    if (each.is_misaligned || width % per_word != 0) return;
    using word = group<T, per_word>;
    const picked_rows<word> words{
        {}, reinterpret_cast<const word*>(in.items), in.order, width / per_word};
    each.time("words", [&] {
      return peer::map(reinterpret_cast<word*>(out), rows * words.width, words, peer::counting());
    });
  }
};

/// Items of which no two share a sector. Each counts as one.
template <class T>
struct far_apart : by_index<far_apart<T>> {
  static constexpr double bytes = 32;
  __host__ __device__ T operator()(int i) const { return items[int64_t{i} * stride]; }
  auto ours() const { return gait::make_strided_iterator(items, stride); }
  const T* items;
  int stride;
};

struct far_strides {
  static constexpr int cases = 2, sizes = 3;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const int stride = each.roll.extent(32, 512) / static_cast<int>(sizeof(T));
    const int count = each.count(std::max(32.0, stride * 0.5 * sizeof(T)) + sizeof(T));
    each.name = text("copy stride(", stride, ") of ", name_of<T>(), ", ", count, " items");
    const far_apart<T> in{{}, each.input<T>(int64_t{count} * stride), stride};
    each.traffic = int64_t{count} * 32;
    time_copy<T>(each, bare<far_apart<T>>({}, in), count);
  }
};

template <class T>
struct permuted {
  static constexpr double bytes = sizeof(T) + sizeof(int);
  __host__ __device__ T operator()(int i) const { return items[order[i]]; }
  auto ours() const { return gait::make_permutation_iterator(items, order); }
  const int* raw() const { return order; }
  dense<T> pick() const { return dense<T>(items); }
  const T* items;
  const int* order;
};

struct gathers {
  static constexpr int cases = 2, sizes = 2;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const int count = each.count(permuted<T>::bytes + sizeof(T));
    each.name = text("gather ", count, ' ', name_of<T>());
    time_copy<T>(each, bare<permuted<T>>({}, {each.input<T>(count), draw_order(each, count)}),
                 count);
  }
};

/// `out[place(i)] = in[i]`.
template <class T, class Place>
struct put {
  __host__ __device__ void operator()(int64_t i) const { out[place(static_cast<int>(i))] = in[i]; }
  const T* in;
  T* out;
  Place place;
};

/// To a permutation, and to every few items, whose gaps do not count.
struct scatters {
  static constexpr int cases = 2, sizes = 2;

  template <class T, class Place, class MakeOut>
  static void time(job& each, int count, int spacing, Place place, MakeOut make_out) {
    const T* const in = each.input<T>(count);
    const result<T> out = each.output<T>(int64_t{count} * spacing);
    each.traffic -= int64_t{count} * (spacing - 1) * int{sizeof(T)};
    gpu::for_each(count, put<T, Place>{in, out.wanted, place});
    if constexpr (is_first_run)
      each.time("gait", [&] { return gait::copy(in, make_out(out.found), count); });
    each.time("transform", [&] { return peer::map(make_out(out.found), count, unchanged{}, in); });
  }

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const int spacing = each.draw == 0 ? 1 : each.roll.between(2, 4);
    const int count = each.count((1.0 + spacing) * sizeof(T) + (spacing == 1 ? 4 : 0));
    each.name = text("scatter ", count, ' ', name_of<T>(),
                     spacing == 1 ? "" : text(" to stride(", spacing, ')'));
    if (spacing == 1) {
      const int* const order = draw_order(each, count);
      time<T>(each, count, 1, dense<int>(order),
              [=](T* out) { return gait::make_permutation_iterator(out, order); });
    } else {
      time<T>(each, count, spacing, peer::times{spacing},
              [=](T* out) { return gait::make_strided_iterator(out, spacing); });
    }
  }
};

const family<10, row_gathers, far_strides, gathers, scatters> all("scattered");

} // namespace bench::scattered
