#pragma once

#include "facade.hpp"
#include "zip_reference.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class... Its>
using zip_value_t =
    std::conditional_t<(std::is_void_v<value_t<Its>> || ...), void, tuple<value_t<Its>...>>;

template <class... Its>
using zip_reference_t = zip_reference<zip_value_t<Its...>, reference_t<Its>...>;

template <class From, class To, class = void>
inline constexpr bool are_twins = false;
template <class... From, class... To>
inline constexpr bool
    are_twins<tuple<From...>, tuple<To...>, std::enable_if_t<sizeof...(From) == sizeof...(To)>> =
        (is_twin<From, To> && ...);

template <class T>
inline constexpr std::size_t column_count = arity<T> + foreign_arity<T>;

template <class T>
inline constexpr bool is_tuple_of_columns = column_count<T> != 0;

} // namespace detail

/// Walks several ranges, its columns, side by side. The value is a `gait::tuple`; `*it` is a
/// `zip_reference`, which reads, writes and swaps the columns' items in place. The weakest column
/// sets the traversal, and the first one decides comparisons and distances.
///
///     auto rows = gait::make_zip_iterator(keys, weights);
///     std::sort(rows, rows + count);
///     auto [key, weight] = rows[0];
template <class... Its>
class zip_iterator
    : public iterator_facade<zip_iterator<Its...>, detail::zip_value_t<Its...>,
                             detail::zip_reference_t<Its...>, detail::common_category_t<Its...>> {
  using indices = std::index_sequence_for<Its...>;

public:
  zip_iterator() = default;
  /// From an iterator for each column.
  GAIT_HOST_DEVICE constexpr explicit zip_iterator(Its... columns) : columns_(columns...) {
    check_arguments();
  }

  /// From any library's tuple of the columns, as Thrust's zip is made.
  template <class Columns, detail::require<detail::is_tuple_of_columns<Columns>> = 0,
            detail::require<detail::imports<const Columns&, Its...>> = 0>
  GAIT_HOST_DEVICE constexpr zip_iterator(const Columns& columns) : columns_(columns) {
    check_arguments();
  }

  /// Converts as its columns do: from `T*` to `const T*`, say.
  template <class... Others,
            detail::require<detail::are_twins<tuple<Others...>, tuple<Its...>>> = 0>
  GAIT_HOST_DEVICE constexpr zip_iterator(const zip_iterator<Others...>& other)
      : columns_(other.base()) {}

  /// The columns' iterators, at the current position.
  GAIT_HOST_DEVICE constexpr const tuple<Its...>& base() const { return columns_; }

  /// Thrust's name for `base()`.
  GAIT_HOST_DEVICE constexpr const tuple<Its...>& get_iterator_tuple() const { return columns_; }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert((detail::is_multipass<Its> && ...),
                  "Each column of a gait::zip_iterator must be a forward iterator or a pointer. "
                  "For a container, pass its begin().");
  }

  template <class Self, class Visit, std::size_t... Nth>
  GAIT_HOST_DEVICE static constexpr auto with_columns(Self& self, Visit visit,
                                                      std::index_sequence<Nth...>) {
    return visit(gait::get<Nth>(self.columns_)...);
  }

  GAIT_HOST_DEVICE constexpr detail::zip_reference_t<Its...> dereference() const {
    return with_columns(
        *this, [](const Its&... its) { return detail::zip_reference_t<Its...>(*its...); },
        indices{});
  }

  GAIT_HOST_DEVICE constexpr void increment() {
    with_columns(*this, [](Its&... its) { (void(++its), ...); }, indices{});
  }

  GAIT_HOST_DEVICE constexpr void decrement() {
    with_columns(*this, [](Its&... its) { (detail::step_back(its), ...); }, indices{});
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) {
    with_columns(*this, [n](Its&... its) { (detail::move_by(its, n), ...); }, indices{});
  }

  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const zip_iterator& other) const {
    return detail::items_between(gait::get<0>(columns_), gait::get<0>(other.columns_));
  }

  GAIT_HOST_DEVICE constexpr bool equals(const zip_iterator& other) const {
    return detail::same_place(gait::get<0>(columns_), gait::get<0>(other.columns_));
  }

  tuple<Its...> columns_{};
};

template <class... Its>
GAIT_DETAIL_GUIDE zip_iterator(Its...) -> zip_iterator<Its...>;

template <template <class...> class Tuple, class... Its,
          detail::require<detail::is_tuple_of_columns<Tuple<Its...>>> = 0>
GAIT_DETAIL_GUIDE zip_iterator(Tuple<Its...>) -> zip_iterator<Its...>;

namespace no_adl {

/// Makes a `zip_iterator` of the `columns`.
template <class... Its>
GAIT_HOST_DEVICE constexpr zip_iterator<Its...> make_zip_iterator(Its... columns) {
  return zip_iterator<Its...>(columns...);
}

} // namespace no_adl

namespace detail {

template <class Columns, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr auto zip_items_of(const Columns& columns, std::index_sequence<Nth...>) {
  return zip_iterator<remove_cvref_t<get_t<Nth, const Columns&>>...>(get<Nth>(columns)...);
}

} // namespace detail

namespace no_adl {

/// Makes a `zip_iterator` from any library's tuple of the columns.
template <class Columns, detail::require<detail::is_tuple_of_columns<Columns>> = 0>
GAIT_HOST_DEVICE constexpr auto make_zip_iterator(Columns columns) {
  return detail::zip_items_of(columns, std::make_index_sequence<detail::column_count<Columns>>{});
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
