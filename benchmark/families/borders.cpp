// Tensors with a border, and rows that are joined and split.

#include "../harness/family.hpp"
#include "../tasks/copy.hpp"

#include <algorithm>

namespace bench::borders {

template <class Border>
inline constexpr const char* border_name = Border::fills                         ? "fill"
                                           : std::is_same_v<Border, gait::clamp> ? "clamp"
                                                                                 : "mirror";

/// An item of a padded tensor, by plain division.
template <class T, int Rank, class Border>
struct padded : by_index<padded<T, Rank, Border>> {
  static constexpr double bytes = sizeof(T);

  __host__ __device__ T operator()(int i) const {
    int offset = 0;
    int stride = 1;
    for (int axis = Rank - 1; axis >= 0; --axis) {
      const int extent = extents[axis];
      const int width = before[axis] + extent + after[axis];
      int place = (axis == 0 ? i : i % width) - before[axis];
      i /= width;
      if (place < 0 || place >= extent) {
        if (Border::fills) return T{};
        const int edge = place < 0 ? 0 : extent - 1;
        place = std::is_same_v<Border, gait::clamp> ? edge : 2 * edge - place;
      }
      offset += place * stride;
      stride *= extent;
    }
    return items[offset];
  }

  auto ours() const {
    const auto wide = [](const numbers& each) {
      gait::array<int64_t, Rank> all{};
      std::copy(each.begin(), each.end(), all.begin());
      return all;
    };
    return gait::make_padded_iterator(items, wide(extents), wide(before), wide(after), Border{});
  }

  using numbers = gait::array<int, Rank>;
  const T* items;
  numbers extents, before, after;
};

/// Signals, images, and batches of those with the channels first or last.
struct paddings {
  static constexpr int cases = 12, sizes = 4;

  template <class Draw, class T = typename Draw::number,
            int Rank = 1 + (Draw::number_of_case / 3 + Draw::number_of_case) % 4,
            class Border =
                typename Draw::template in_turn<0, gait::fill_border<T>, gait::clamp, gait::mirror>>
  static void run(job& each) {
    padded<T, Rank, Border> in{};
    const bool has_channels_last = Rank > 2 && each.roll.chance(40);
    const int last_padded = Rank - (has_channels_last ? 2 : 1);
    const int items = each.count(2 * sizeof(T));
    int inner = 1;
    for (int axis = Rank - 1; axis > 0; --axis) {
      const bool is_padded = axis == last_padded || axis == last_padded - 1;
      const int widest = std::min(Rank == 2 ? 8192 : 1024, items / inner / 8);
      inner *= in.extents[axis] =
          is_padded ? each.roll.extent(28, widest) : each.roll.extent(3, std::min(widest, 64));
    }
    in.extents[0] = items / inner;

    int count = 1;
    std::string shape;
    for (int axis = 0; axis < Rank; ++axis) {
      if (axis == last_padded || axis == last_padded - 1) {
        in.before[axis] = each.roll.between(1, 4);
        in.after[axis] = each.roll.chance(75) ? in.before[axis] : each.roll.between(0, 7);
      }
      count *= in.before[axis] + in.extents[axis] + in.after[axis];
      shape += text(' ', in.before[axis], '+', in.extents[axis], '+', in.after[axis]);
    }
    each.item_bytes = sizeof(T);
    each.name = text("pad ", name_of<T>(), shape, ", ", border_name<Border>);
    in.items = each.input<T>(int64_t{in.extents[0]} * inner);
    time_copy<T>(each, bare<decltype(in)>({}, in), count);
  }
};

template <class T>
struct joined : by_index<joined<T>> {
  static constexpr double bytes = sizeof(T);

  __host__ __device__ T operator()(int i) const {
    const int row = i / (a_width + b_width);
    const int column = i % (a_width + b_width);
    return column < a_width ? a[row * a_width + column] : b[row * b_width + column - a_width];
  }
  auto ours() const { return gait::make_concat_iterator(a, a_width, b, b_width); }

  const T* a;
  const T* b;
  int a_width, b_width;
};

/// Some columns of a matrix.
template <class T>
struct columns_of {
  __host__ __device__ T operator()(int i) const { return first[i / width * pitch + i % width]; }
  const T* first;
  int width, pitch;
};

/// Two widths, which are often alike, and as many rows as suit them.
template <class T>
struct two_widths {
  two_widths(job& each, const char* call)
      : a(each.roll.extent(1, 4096)), b(each.roll.chance(50) ? a : each.roll.extent(1, 4096)),
        rows(each.count(2.0 * sizeof(T) * (a + b))) {
    each.item_bytes = sizeof(T);
    each.name = text(call, ' ', rows, " rows of ", a, " and ", b, ' ', name_of<T>());
  }

  /// For the runtime's copy of a rectangle.
  gait::status_t copy(T* to, int to_pitch, const T* from, int from_pitch, int width) const {
    const auto bytes = [](int items) { return sizeof(T) * static_cast<std::size_t>(items); };
    return GPU(Memcpy2DAsync)(to, bytes(to_pitch), from, bytes(from_pitch), bytes(width),
                              static_cast<std::size_t>(rows), GPU(MemcpyDeviceToDevice), nullptr);
  }

  /// On narrower rows it takes seconds.
  bool suit_the_runtime() const {
    return sizeof(T) * static_cast<std::size_t>(std::min(a, b)) >= 64;
  }

  int a, b, rows;
};

struct joins {
  static constexpr int cases = 4, sizes = 6;

  template <class Draw, class T = typename Draw::number>
  static void run(job& each) {
    const two_widths<T> of(each, "join");
    if (sizeof(T) == 1 || is_real<T>)
      each.for_pytorch = text("join ", name_of<T>(), ' ', of.rows, ',', of.a, ' ', of.b);
    const joined<T> in{
        {}, each.input<T>(of.rows * of.a), each.input<T>(of.rows * of.b), of.a, of.b};
    const int width = of.a + of.b;
    T* const out = time_copy<T>(each, bare<joined<T>>({}, in), of.rows * width);
    if (!of.suit_the_runtime()) return;
    each.time("two copies of rectangles", [&] {
      gpu::check(of.copy(out, width, in.a, of.a, of.a));
      return of.copy(out + of.a, width, in.b, of.b, of.b);
    });
  }
};

struct splits {
  static constexpr int cases = 4, sizes = 6;

  template <class Draw, class T = typename Draw::number>
  static void run(job& each) {
    const two_widths<T> of(each, "split");
    const int width = of.a + of.b;
    const T* const in = each.input<T>(of.rows * width);
    const columns_of<T> left{in, of.a, width};
    const columns_of<T> right{in + of.a, of.b, width};
    const result<T> a = each.output<T>(of.rows * of.a);
    const result<T> b = each.output<T>(of.rows * of.b);
    reference::tabulate(a.wanted, of.rows * of.a, left);
    reference::tabulate(b.wanted, of.rows * of.b, right);

    if constexpr (is_first_run) {
      each.time("gait", [&] {
        return gait::copy(in, gait::make_concat_iterator(a.found, of.a, b.found, of.b),
                          of.rows * width);
      });
    }
    each.time("two transforms", [&] {
      gpu::check(peer::map(a.found, of.rows * of.a, left, peer::counting()));
      return peer::map(b.found, of.rows * of.b, right, peer::counting());
    });
    if (!of.suit_the_runtime()) return;
    each.time("two copies of rectangles", [&] {
      gpu::check(of.copy(a.found, of.a, in, width, of.a));
      return of.copy(b.found, of.b, in + of.a, width, of.b);
    });
  }
};

const family<12, paddings, joins, splits> all("borders");

} // namespace bench::borders
