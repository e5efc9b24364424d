#pragma once

#include "../../../detail/linkage.hpp"
#include "../../../tile/load.hpp"

// What every algorithm asks of its iterators before it does anything.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether no width or extent within `it` is invalid, or is 0 although there are to be items.
template <class It>
bool has_valid_sizes(const It& it, std::int64_t count) {
  return count >= 0 && size_check::of(it) >= (count > 0 ? sizes::valid : sizes::empty);
}

template <use Use, class It>
bool can_use(const It& it, std::int64_t count) {
  if (!detail::has_valid_sizes(it, count)) return false;
  if constexpr (has_part<has_sizes, It>) {
    if (count > 0) return detail::lower<Use>(it).has_items({0, count - 1});
  }
  return true;
}

template <class In>
bool can_read(const In& in, std::int64_t count) {
  return detail::can_use<use::reading>(in, count);
}

/// There is one more than there are `segments`, unless those are none.
template <class Offsets>
bool can_read_offsets(const Offsets& offsets, std::int64_t segments) {
  return segments < INT64_MAX && detail::can_read(offsets, segments > 0 ? segments + 1 : segments);
}

template <class Out>
bool can_write(const Out& out, std::int64_t count) {
  return detail::can_use<use::writing>(out, count);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
