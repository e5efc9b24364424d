#pragma once

#include "../../detail/parts.hpp"
#include "../../tuple.hpp"
#include "traits.hpp"

// A constructor cannot return an error. So an iterator keeps a width or an extent that makes no
// sense as it is, and whoever uses the iterator asks.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// From the worst to the best.
enum class sizes { invalid, empty, valid };

GAIT_HOST_DEVICE constexpr sizes of_extent(std::int64_t extent) {
  return extent < 0 ? sizes::invalid : extent == 0 ? sizes::empty : sizes::valid;
}

/// Whether `a * b` fits, for numbers that are not negative.
GAIT_HOST_DEVICE constexpr bool can_multiply(std::int64_t a, std::int64_t b) {
  return b == 0 || a <= INT64_MAX / b;
}

/// Holds for an iterator that has `check_sizes()`, and befriends `size_check`.
template <class It>
struct has_sizes : std::false_type {};

template <class It>
using base_probe = decltype(detail::declval<const It&>().base());

template <class It>
using values_probe = decltype(detail::declval<const It&>().values());

struct size_check {
  /// The worst sizes of any part of a composition.
  template <class It>
  GAIT_HOST_DEVICE static constexpr sizes of(const It& it) {
    if constexpr (has_sizes<It>::value) {
      return it.check_sizes();
    } else if constexpr (!has_part<has_sizes, It>) { // NOLINT(bugprone-branch-clone)
      return sizes::valid; // Before the probe, at which nvcc 12.1 stops if `base()` is private.
    } else if constexpr (!is_detected<base_probe, It>) {
      return sizes::valid;
    } else if constexpr (is_detected<values_probe, It>) {
      return lesser(of(it.base()), of(it.values()));
    } else {
      return of(it.base());
    }
  }

  template <class... Its>
  GAIT_HOST_DEVICE static constexpr sizes of(const tuple<Its...>& columns) {
    return of_each(columns, std::index_sequence_for<Its...>{});
  }

private:
  template <class Columns, std::size_t... Nth>
  GAIT_HOST_DEVICE static constexpr sizes of_each(const Columns& columns,
                                                  std::index_sequence<Nth...>) {
    sizes worst = sizes::valid;
    ((worst = lesser(worst, of(gait::get<Nth>(columns)))), ...);
    return worst;
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
