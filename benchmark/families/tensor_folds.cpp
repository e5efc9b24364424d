// Sums of tensors over some of their axes.

#include "../harness/family.hpp"
#include "../tasks/reduce.hpp"
#include "../tasks/segments.hpp"
#include "../tasks/tensor.hpp"

#include <gait/device/reduce_axes.hpp>

namespace bench::tensor_folds {

/// gait is given the axes; or, in every other case, the rows of a layout that has them last.
template <int Rank>
struct along_axes {
  static constexpr int cases = 4, sizes = 5;

  template <class Draw, class T = typename Draw::item, class Fold = sum<sum_t<T>>>
  static void run(job& each) {
    const tensor whole = draw_tensor(each.roll, Rank, each.count(2 * sizeof(T)));
    // A bit for each axis. The first draws fold the last axis alone, and the first alone.
    const int folded = each.draw == 0   ? 1 << (Rank - 1)
                       : each.draw == 1 ? 1
                                        : each.roll.between(1, (1 << Rank) - 2);
    tensor view = whole;
    int kept = 0;
    std::vector<int> axes;
    std::string names;
    for (int k = 0; k < Rank; ++k) {
      if ((folded >> k & 1) == 0) view.axes[kept++] = whole.axes[k];
    }
    for (int k = 0, next = kept; k < Rank; ++k) {
      if ((folded >> k & 1) == 0) continue;
      view.axes[next++] = whole.axes[k];
      axes.push_back(k);
      names += text(names.empty() ? "" : ",", k);
    }
    each.name =
        text("sum of ", name_of<T>(), " [", whole.list(&axis::extent), "] over axes ", names);
    each.for_pytorch = text("sum ", name_of<T>(), ' ', whole.list(&axis::extent), ' ', names);

    const viewed<T, Rank> in(each, view);
    const int rows = view.size(0, kept);
    const int width = view.size(kept);
    folded_t<Fold>* out = nullptr;
    if constexpr ((Draw::number_of_case + Rank) % 2 == 0) {
      each.name += ", as rows";
      out = time_our_rows<Fold>(each, in, rows, width);
    } else {
      out = expect_rows<Fold>(each, in, rows, width);
      if constexpr (is_first_run) {
        const std::vector<int> extents = whole.extents();
        each.time("gait", [&] {
          return gait::reduce_axes(in.array, out, extents, axes, gait::plus{}, Fold::identity());
        });
      }
    }
    if (view.coalesced().size() == 1) {
      time_peer_rows<Fold>(each, pointer<T>({}, dense<T>(in.array)), out, rows, width);
    } else if constexpr (is_first_run) {
      time_rows_by_lanes<Fold>(each, in, out, rows, width);
    }
  }
};

/// A fold that may take any order, of a permuted tensor. The peer is given its memory.
struct whole_tensors {
  static constexpr int cases = 2, sizes = 3;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    constexpr int rank = Draw::template value<0, 2, 3>;
    tensor view = draw_tensor(each.roll, rank, each.count(2 * sizeof(T)));
    permute(each.roll, view);
    each.name = text("sum of all of ", name_of<T>(), ' ', view.name());
    const viewed<T, rank> in(each, view);
    auto* const out = time_reduce<sum<sum_t<T>>>(each, bare<viewed<T, rank>>({}, in), view.size());
    each.time("reduce the array",
              peer::reduce(in.array, unchanged{}, out, view.size(), gait::plus{}, sum_t<T>{}));
  }
};

const family<6, along_axes<2>, along_axes<3>, along_axes<4>, along_axes<5>, whole_tensors>
    all("tensor_folds");

} // namespace bench::tensor_folds
