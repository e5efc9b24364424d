// Jobs that gait can say only in several calls. Their traffic is that of one pass, and their peer
// is PyTorch.

#include "../harness/family.hpp"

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

const family<12, borders_and_joins> all("passes");

} // namespace bench::passes
