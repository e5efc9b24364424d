// Copies of tensors: permuted, cropped, flipped, strided and broadcast.

#include "../harness/family.hpp"
#include "../tasks/tensor_copy.hpp"

namespace bench::tensor_copies {

/// Mostly a permutation, and at times a change to one axis too.
inline tensor draw_view(dice& roll, int rank, int items) {
  tensor view = draw_tensor(roll, rank, items);
  const bool is_permuted = roll.chance(75);
  const int k = roll.between(0, rank - 1);
  const int extent = view.axes[k].extent;
  if (!is_permuted || roll.chance(25)) {
    const int change = roll.between(0, 3);
    const int cut = roll.between(1, (extent + 3) / 4);
    if (change == 0) view.slice(k, roll.between(0, cut), extent - cut);
    if (change == 1) view.flip(k);
    if (change == 2) view.slice(k, 0, (extent + 1) / 2, 2);
    if (change == 3) view.slice(k, 0, extent, 0);
  }
  if (is_permuted) permute(roll, view);
  return view;
}

template <int Rank>
struct views {
  static constexpr int cases = 4, sizes = 6;

  template <class Draw, class T = tensor_item<Draw>>
  static void run(job& each) {
    run_tensor_copy<T, Rank>(each, draw_view(each.roll, Rank, each.count(2 * sizeof(T))));
  }
};

/// A permutation, spelled as a layout of the output.
struct permuted_outputs {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw, class T = tensor_item<Draw>>
  static void run(job& each) {
    constexpr int rank = Draw::template value<0, 2, 3, 4>;
    const tensor whole = draw_tensor(each.roll, rank, each.count(2 * sizeof(T)));
    tensor view = whole;
    permute(each.roll, view);
    tensor places = whole;
    for (int from = 0; from < rank; ++from) {
      for (int to = 0; to < rank; ++to) {
        if (view.axes[to].stride == whole.axes[from].stride)
          places.axes[from].stride = view.size(to + 1);
      }
    }
    const viewed<T, rank> in(each, view);
    T* const out = expect_tensor_copy(each, in);
    each.name += " by the output's layout";
    if constexpr (is_first_run) {
      each.time("gait", [&] { return gait::copy(in.array, places.over<rank>(out), view.size()); });
    }
  }
};

/// Pixels of three channels, given as single items.
struct images {
  static constexpr int cases = 3, sizes = 6;

  template <class Draw, class T = typename Draw::template in_turn<0, u8, half, float>>
  static void run(job& each) {
    enum { swap_channels, drop_alpha, turn, from_grey, to_planes, from_planes };
    const int width = each.roll.between(2000, 16000);
    const int height = each.count(6 * sizeof(T)) / width + 1;
    tensor view({height, width, each.draw == drop_alpha ? 4 : each.draw == from_grey ? 1 : 3});
    if (each.draw == swap_channels) view.flip(2);
    if (each.draw == drop_alpha) view.slice(2, 0, 3);
    if (each.draw == turn) std::swap(view.axes[0], view.axes[1]);
    if (each.draw == from_grey) view.slice(2, 0, 3, 0);
    if (each.draw == to_planes) std::rotate(view.axes, view.axes + 2, view.axes + 3);
    if (each.draw == from_planes) {
      view = tensor({3, height, width});
      std::rotate(view.axes, view.axes + 1, view.axes + 3);
    }
    each.item_bytes = sizeof(T);
    run_tensor_copy<T, 3>(each, view);
  }
};

template <class T, class N = number_t<T>>
struct mean_of_four : on_numbers<mean_of_four<T>, T> {
  __host__ __device__ N of(N a, N b, N c, N d) const { return (a + b + c + d) / 4; }
};

/// A mean of 2 x 2 items, as a zip of four layouts.
struct pooling {
  static constexpr int cases = 1, sizes = 2;

  template <class Draw, class T = typename Draw::template one_of<0, half, float>>
  static void run(job& each) {
    const int width = each.roll.extent(16, 4096);
    const int height = each.count(5 * sizeof(T)) / width + 1;
    const tensor image({2 * height, 2 * width});
    const T* const array = each.input<T>(image.size());
    const auto corner = [&](int row, int column) {
      tensor view = image;
      view.slice(0, row, height, 2);
      view.slice(1, column, width, 2);
      return viewed<T, 2>(array, view);
    };
    using quarter = viewed<T, 2>;
    const source<mean_of_four<T>, quarter, quarter, quarter, quarter> in(
        {}, corner(0, 0), corner(0, 1), corner(1, 0), corner(1, 1));
    each.item_bytes = sizeof(T);
    each.name = text("2 x 2 means of ", name_of<T>(), ' ', image.name());
    each.for_pytorch = text("pool ", name_of<T>(), ' ', image.list(&axis::extent));
    time_copy<T>(each, in, height * width);
  }
};

const family<5, views<2>, views<3>, views<4>, views<5>, permuted_outputs, images, pooling>
    all("tensor_copies");

} // namespace bench::tensor_copies
