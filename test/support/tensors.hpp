#pragma once

// Random tensors, and where their items lie by plain division.

#include "testing.hpp"

namespace test {

inline constexpr int tensor_rank = 4;
using per_axis = gait::array<int64_t, tensor_rank>;

template <int Rank>
struct tensor_of_rank {
  int64_t size() const {
    return std::accumulate(extents.begin(), extents.end(), int64_t{1}, std::multiplies<>());
  }

  int64_t place(int64_t i) const {
    int64_t offset = first;
    for (int axis = Rank - 1; axis >= 0; i /= extents[axis--])
      offset += i % extents[axis] * strides[axis];
    return offset;
  }

  template <class It>
  auto over(It memory) const {
    return gait::make_layout_iterator(memory + first, extents, strides);
  }

  gait::array<int64_t, Rank> extents;
  gait::array<int64_t, Rank> strides{};
  int64_t first = 0;
  int64_t reach = 1; ///< From its lowest item to its highest.
};

using tensor = tensor_of_rank<tensor_rank>;

/// Its axes lie in memory in any order. Some are cropped or flipped, and some broadcast if they
/// may.
template <int Rank>
tensor_of_rank<Rank> random_tensor(const gait::array<int64_t, Rank>& extents,
                                   std::mt19937_64& random, bool may_repeat) {
  gait::array<int, Rank> order{};
  std::iota(order.begin(), order.end(), 0);
  std::reverse(order.begin(), order.end());
  if (random() % 4 != 0) std::shuffle(order.begin(), order.end(), random);
  tensor_of_rank<Rank> made{extents};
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

inline constexpr int most_axes = 6;

/// Extents of a random rank, some of which are folded.
struct random_axes {
  /// At most so many `items`. If it `may_be_empty`, an extent is sometimes 0.
  random_axes(std::mt19937_64& random, int64_t items, bool may_be_empty) {
    const list<int64_t> usual{1, 2, 2, 3, 3, 4, 5, 7, 8, 16, 28, 33, 64, 100, 128, 257, 700};
    const auto rank = static_cast<int>(1 + random() % most_axes);
    for (int axis = 1; axis < rank; ++axis) {
      const int64_t extent = usual[static_cast<int64_t>(random() % usual.size())];
      extents.push_back(extent <= items ? extent : 1);
      items /= extents.back();
    }
    extents.push_back(1 + static_cast<int64_t>(random() % static_cast<u64>(items)));
    std::shuffle(extents.begin(), extents.end(), random);
    if (may_be_empty && random() % 16 == 0) extents.back() = 0;
    std::shuffle(extents.begin(), extents.end(), random);
    for (int axis = 0; axis < rank; ++axis) {
      if (random() % 2 == 0) folded.push_back(axis);
    }
    std::shuffle(folded.begin(), folded.end(), random);
  }

  bool folds(int64_t axis) const { return std::count(folded.begin(), folded.end(), axis) > 0; }

  int64_t size() const { return product(true) * lines(); }
  int64_t lines() const { return product(false); }

  int64_t product(bool of_folded) const {
    int64_t all = 1;
    for (int64_t axis = 0; axis < extents.count(); ++axis)
      all *= folds(axis) == of_folded ? extents[axis] : 1;
    return all;
  }

  /// The line of each item, in their order.
  list<int64_t> line_numbers() const {
    list<int64_t> numbers{0};
    for (int64_t axis = 0; axis < extents.count(); ++axis) {
      const int64_t extent = extents[axis];
      const bool is_folded = folds(axis);
      const int64_t* const outer = numbers.data();
      numbers = tabulate<int64_t>(numbers.count() * extent, [=](int64_t i) {
        return is_folded ? outer[i / extent] : outer[i / extent] * extent + i % extent;
      });
    }
    return numbers;
  }

  /// A view of as many items, which are not none. At times its extents are in another order, and
  /// so need not fit these.
  tensor_of_rank<most_axes> view(std::mt19937_64& random, bool may_repeat) const {
    gait::array<int64_t, most_axes> all{1, 1, 1, 1, 1, 1};
    std::copy(extents.begin(), extents.end(), all.end() - extents.count());
    if (random() % 6 == 0) std::shuffle(all.begin(), all.end(), random);
    return random_tensor(all, random, may_repeat);
  }

  list<int64_t> extents;
  list<int> folded;
};

} // namespace test
