#pragma once

#include "packed_node.hpp"
#include "records.hpp"

// An output's skew is how many items its first is past one that starts a line of memory. Tiles that
// start there are stored as whole words, and warps of them as whole sectors.

namespace gait::detail {

/// The bytes in a line, and so a number of items after which every skew repeats.
inline constexpr int skew_period = 128;

template <class Layout>
GAIT_HOST_DEVICE int layout_skew(const Layout& layout) {
  constexpr std::int64_t spacing = decltype(layout.spacing)::fixed;
  constexpr unsigned size = sizeof(typename Layout::item);
  constexpr unsigned unit = largest_unit(size, skew_period);

  // A descending tile ends where its first item does.
  const unsigned address = phase_of(layout.first());
  const unsigned past = (spacing < 0 ? 0 - (address + size) : address) / unit;

  // Each item is an odd number of units. Modulo 128, the 31st power of that is its inverse.
  unsigned inverse = 1;
  for (int power = 0; power < 31; ++power) inverse *= size / unit;
  return static_cast<int>(past * inverse % (skew_period / unit));
}

template <int Bits, class Byte, class Step>
GAIT_HOST_DEVICE int layout_skew(const packed_layout<Bits, Byte, Step>& layout) {
  return static_cast<int>(layout.index & (skew_period - 1));
}

/// The skew of the column that gains most from being aligned. It is a hint, and touches no memory.
template <class Node>
GAIT_HOST_DEVICE int skew_of(const Node& sink) {
  int skew = 0;
  if constexpr (records_of<Node>::are_possible()) {
    skew = detail::layout_skew(detail::consecutive(records_of<Node>::first_of(sink)).layout);
  } else {
    constexpr int widest_item = Node::leaves().widest_item;
    bool found = false;
    auto first_widest = [&](const auto& layout) {
      if (found || sizeof(*layout.first()) != widest_item) return;
      skew = detail::layout_skew(layout);
      found = true;
    };
    sink.visit_memory(first_widest);
  }
  return skew;
}

} // namespace gait::detail
