#pragma once

// Random tensors, and where their items lie by plain division.

#include "testing.hpp"

namespace test {

inline constexpr int tensor_rank = 4;
using per_axis = gait::array<int64_t, tensor_rank>;

struct tensor {
  int64_t size() const {
    return std::accumulate(extents.begin(), extents.end(), int64_t{1}, std::multiplies<>());
  }

  int64_t place(int64_t i) const {
    int64_t offset = first;
    for (int axis = tensor_rank - 1; axis >= 0; i /= extents[axis--])
      offset += i % extents[axis] * strides[axis];
    return offset;
  }

  template <class It>
  auto over(It memory) const {
    return gait::make_layout_iterator(memory + first, extents, strides);
  }

  per_axis extents;
  per_axis strides{};
  int64_t first = 0;
  int64_t reach = 1; ///< From its lowest item to its highest.
};

/// Its axes lie in memory in any order. Some are cropped or flipped, and some broadcast if they
/// may.
inline tensor random_tensor(const per_axis& extents, std::mt19937_64& random, bool may_repeat) {
  gait::array order{3, 2, 1, 0};
  if (random() % 4 != 0) std::shuffle(order.begin(), order.end(), random);
  tensor made{extents};
  int64_t stride = random() % 16 == 0 ? 2 : 1;
  for (const int axis : order) {
    if (may_repeat && random() % 10 == 0) continue;
    const bool is_flipped = random() % 6 == 0;
    made.strides[axis] = is_flipped ? -stride : stride;
    made.first += is_flipped ? (extents[axis] - 1) * stride : 0;
    made.reach += (extents[axis] - 1) * stride;
    stride *= extents[axis];
    if (extents[axis] > 1 && random() % 4 == 0) stride += static_cast<int64_t>(random() % 20);
  }
  return made;
}

} // namespace test
