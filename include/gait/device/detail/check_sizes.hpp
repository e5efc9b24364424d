#pragma once

#include "../../tile/load.hpp"

// What every algorithm asks of its iterators before it does anything.

namespace gait::detail {

/// Whether no width or extent within `it` is invalid, or is 0 although there are to be items.
template <class It>
bool has_valid_sizes(const It& it, std::int64_t count) {
  return count >= 0 && size_check::of(it) >= (count > 0 ? sizes::valid : sizes::empty);
}

/// Visits leaves, and finds whether each tensor has the `count` items that are asked of it.
struct within_tensors {
  template <class Layout>
  void operator()(const Layout& /*layout*/) const {}

  template <class Base, int Rank, class Step, bool HasRows>
  void operator()(const shaped_layout<Base, layout_shape<Rank>, Step, HasRows>& layout) {
    const auto& walk = layout.walk;
    const std::int64_t size = walk.shape.size();
    const std::int64_t by = walk.by.value();
    holds = holds && walk.index >= 0 && walk.index < size &&
            (by == 0 || count - 1 <= (by > 0 ? size - 1 - walk.index : -walk.index) / by);
  }

  std::int64_t count;
  bool holds = true;
};

template <use Use, class It>
bool can_use(const It& it, std::int64_t count) {
  if (!detail::has_valid_sizes(it, count)) return false;
  within_tensors check{count};
  if constexpr (has_part<has_sizes, It>) {
    if (count > 0) detail::lower<Use>(it).visit_memory(check);
  }
  return check.holds;
}

template <class In>
bool can_read(const In& in, std::int64_t count) {
  return detail::can_use<use::reading>(in, count);
}

template <class Out>
bool can_write(const Out& out, std::int64_t count) {
  return detail::can_use<use::writing>(out, count);
}

} // namespace gait::detail
