#pragma once

// Random tensors, and the views of them that NumPy has.

#include "columns.hpp"

#include <algorithm>
#include <numeric>

namespace bench {

inline constexpr int max_rank = 5;

struct axis {
  int extent;
  int stride;
};

/// A view of a dense array.
struct tensor {
  /// The whole of an array of these extents.
  explicit tensor(const std::vector<int>& sizes) : rank(static_cast<int>(sizes.size())) {
    for (int k = rank - 1; k >= 0; --k) {
      axes[k] = {sizes[static_cast<std::size_t>(k)], array_size};
      array_size *= axes[k].extent;
    }
  }

  __host__ __device__ int offset(int i) const {
    int sum = origin;
    for (int k = max_rank - 1; k > 0; --k) {
      if (k >= rank) continue;
      sum += i % axes[k].extent * axes[k].stride;
      i /= axes[k].extent;
    }
    return sum + i * axes[0].stride;
  }

  /// The product of the extents from `first` to before `last`.
  int size(int first = 0, int last = max_rank) const {
    return std::accumulate(axes + first, axes + std::min(last, rank), 1,
                           [](int product, axis each) { return product * each.extent; });
  }

  void flip(int k) {
    origin += (axes[k].extent - 1) * axes[k].stride;
    axes[k].stride = -axes[k].stride;
  }

  /// Keeps `extent` items, `step` apart, from item `first` on.
  void slice(int k, int first, int extent, int step = 1) {
    origin += first * axes[k].stride;
    axes[k] = {extent, step * axes[k].stride};
  }

  /// The same view in fewer axes, where one continues the next.
  std::vector<axis> coalesced() const {
    std::vector<axis> fewer{axes[0]};
    for (int k = 1; k < rank; ++k) {
      if (fewer.back().stride == axes[k].extent * axes[k].stride) {
        fewer.back() = {fewer.back().extent * axes[k].extent, axes[k].stride};
      } else {
        fewer.push_back(axes[k]);
      }
    }
    return fewer;
  }

  /// The memory that must be read: each item once, and the gaps that are shorter than a sector.
  int64_t traffic(int item_bytes) const {
    std::vector<axis> inner_first(axes, axes + rank);
    for (axis& each : inner_first) each.stride = std::abs(each.stride);
    std::sort(inner_first.begin(), inner_first.end(),
              [](axis a, axis b) { return a.stride < b.stride; });
    int64_t items = 1;
    for (const axis each : inner_first) {
      const bool is_gapless = (each.stride - items) * item_bytes < 32;
      if (each.stride > 0 && each.extent > 1)
        items = (is_gapless ? each.stride : items) * each.extent;
    }
    return items * item_bytes;
  }

  std::vector<int> extents() const {
    std::vector<int> all;
    std::transform(axes, axes + rank, std::back_inserter(all),
                   [](axis each) { return each.extent; });
    return all;
  }

  std::string list(int axis::* field) const {
    std::string all = text(axes[0].*field);
    for (int k = 1; k < rank; ++k) all += text(',', axes[k].*field);
    return all;
  }

  std::string name() const {
    return text('[', list(&axis::extent), "] at strides [", list(&axis::stride), ']');
  }

  template <int Rank, class It>
  auto over(It array) const {
    gait::array<int64_t, Rank> sizes{};
    gait::array<int64_t, Rank> strides{};
    for (int k = 0; k < Rank; ++k) {
      sizes[k] = axes[k].extent;
      strides[k] = axes[k].stride;
    }
    return gait::make_layout_iterator(array + origin, sizes, strides);
  }

  int rank;
  axis axes[max_rank]{};
  int origin = 0;
  int array_size = 1;
};

/// Extents of up to 4,096, and one long one that brings the whole to about `items`.
inline tensor draw_tensor(dice& roll, int rank, int items) {
  for (;;) {
    std::vector<int> extents;
    int rest = items;
    for (int k = 1; k < rank; ++k) rest /= extents.emplace_back(roll.extent(2, 4096));
    extents.insert(extents.begin() + roll.between(0, rank - 1), rest);
    if (rest >= 8) return tensor(extents);
  }
}

/// To any other order of the axes.
inline void permute(dice& roll, tensor& view) {
  std::vector<int> order(static_cast<std::size_t>(view.rank));
  std::iota(order.begin(), order.end(), 0);
  int* const from = order.data();
  while (std::is_sorted(order.begin(), order.end())) {
    for (int k = 1; k < view.rank; ++k) std::swap(from[k], from[roll.between(0, k)]);
  }
  const tensor before = view;
  for (int k = 0; k < view.rank; ++k) view.axes[k] = before.axes[from[k]];
}

/// A column of the items of a view.
template <class T, int Rank>
struct viewed : by_index<viewed<T, Rank>> {
  static constexpr double bytes = sizeof(T);

  viewed(const T* first, const tensor& of) : array(first), view(of) {}
  viewed(job& each, const tensor& of) : viewed(each.input<T>(of.array_size), of) {
    each.traffic += view.traffic(sizeof(T)) - view.array_size * int64_t{sizeof(T)};
  }
  __host__ __device__ T operator()(int i) const { return array[view.offset(i)]; }
  auto ours() const { return view.over<Rank>(array); }

  const T* array;
  tensor view;
};

} // namespace bench
