// Running sums along one axis of a tensor. Those along the last are reported as `row_scans`.

#include "../harness/family.hpp"
#include "../harness/reference.hpp"
#include "../tasks/tensor.hpp"

#include <peer/row_scan.hpp>

#include <gait/device/scan_axis.hpp>

namespace bench::tensor_scans {

/// A running sum, and whether it has started afresh.
template <class N>
struct running {
  N sum;
  int has_restarted;
};

/// The reference: one scan of all the lines, which are the rows of `lines`.
template <class T, class N = number_t<T>>
struct restarting {
  __device__ running<N> operator()(int i) const {
    return {static_cast<N>(in[lines.offset(i)]), i % width == 0 ? 1 : 0};
  }
  __device__ running<N> operator()(const running<N>& a, const running<N>& b) const {
    return b.has_restarted != 0 ? b : running<N>{a.sum + b.sum, a.has_restarted};
  }
  __device__ void operator()(int i, running<N> /*before*/, running<N> after) const {
    out[lines.offset(i)] = static_cast<T>(after.sum);
  }

  const T* in;
  T* out;
  tensor lines;
  int width;
};

template <bool IsLast>
struct along_an_axis {
  static constexpr int cases = 4, sizes = 16;

  template <class Draw, class T = typename Draw::number, class N = number_t<T>>
  static void run(job& each) {
    const int rank = 2 + each.draw % 4;
    const tensor whole = draw_tensor(each.roll, rank, each.count(2 * sizeof(T)));
    const int along = IsLast ? rank - 1 : each.roll.between(0, rank - 2);
    const int width = whole.axes[along].extent;
    if (IsLast) each.family = "row_scans";
    each.item_bytes = sizeof(T);
    each.name = text("running sum of ", name_of<T>(), " [", whole.list(&axis::extent),
                     "] along axis ", along);
    each.for_pytorch = text("cumsum ", name_of<T>(), ' ', whole.list(&axis::extent), ' ', along);

    const T* const in = each.input<T>(whole.size());
    const result<T> out = each.output<T>(whole.size());
    tensor lines = whole;
    std::rotate(lines.axes + along, lines.axes + along + 1, lines.axes + rank);
    const restarting<T> plain{in, out.wanted, lines, width};
    reference::scan(each, whole.size(), plain, plain, running<N>{}, plain);

    if constexpr (is_first_run) {
      const std::vector<int> extents = whole.extents();
      each.time("gait", [&] {
        return gait::inclusive_scan_axis(in, out.found, extents, along, gait::plus{}, N{});
      });
    }
    if constexpr (IsLast)
      peer::time_row_sums(each, in, out.found, whole.size() / width, width, N{});
  }
};

const family<14, along_an_axis<true>, along_an_axis<false>> all("tensor_scans");

} // namespace bench::tensor_scans
