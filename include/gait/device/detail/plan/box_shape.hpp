#pragma once

#include "../policy/box.hpp"
#include "box.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A plan's axes, and how long a box is on each.
struct box_shape {
  template <int Operands>
  explicit box_shape(const tensor_plan<Operands>& plan) : rank(plan.rank) {
    for (int a = 0; a < rank; ++a) axes[a] = {plan.axes[a].extent, 1, plan.axes[a].is_folded};
  }

  struct axis {
    bool is_whole() const { return size == extent; }
    std::int64_t boxes() const { return ceil_div<std::int64_t>(extent, size); }

    std::int64_t extent;
    int size;
    bool is_folded;
  };

  const axis& operator[](int a) const { return axes[a]; }

  box_number size_on(int a) const {
    const axis& each = axes[a];
    return {each.size, static_cast<int>((each.extent - 1) % each.size + 1), 1U << a};
  }

  /// How many boxes there are along the folded axes, or across them.
  std::int64_t boxes(bool along_folded) const {
    std::int64_t count = 1;
    for (int a = 0; a < rank; ++a) count *= axes[a].is_folded == along_folded ? axes[a].boxes() : 1;
    return count;
  }

  array<axis, max_axes> axes;
  int rank;
};

/// Some axes, sorted by their keys, and otherwise in the order in which they came.
struct axis_list {
  void insert(int a, std::uint64_t key = 0) {
    int place = count++;
    for (; place > 0 && keys[place - 1] > key; --place) {
      keys[place] = keys[place - 1];
      axes[place] = axes[place - 1];
    }
    keys[place] = key;
    axes[place] = a;
  }

  const int* begin() const { return axes.data(); }
  const int* end() const { return axes.data() + count; }

  /// -1 if there is none.
  int operator[](int k) const { return k < count ? axes[k] : -1; }

  int longest(const box_shape& shape) const {
    int found = -1;
    for (const int a : *this) found = found < 0 || shape[a].size > shape[found].size ? a : found;
    return found;
  }

  array<int, max_axes> axes;
  array<std::uint64_t, max_axes> keys;
  int count = 0;
};

/// The degree of bank conflict among 32 lanes whose addresses are so many bytes apart.
inline int bank_conflicts(int stride) {
  static constexpr auto table = [] {
    array<unsigned char, 128> worst{};
    for (int apart = 0; apart < 128; ++apart) {
      array<unsigned char, 32> lanes{};
      for (int lane = 0; lane < 32; ++lane)
        worst[apart] = greater(worst[apart], ++lanes[lane * apart / 4 % 32]);
    }
    return worst;
  }();
  return magnitude(stride) <= 4 ? 1 : table[magnitude(stride) % 128];
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
