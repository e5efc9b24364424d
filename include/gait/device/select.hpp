#pragma once

#include "detail/agent/select.hpp"
#include "detail/agent/select_by_bits.hpp"
#include "detail/dispatch/select.hpp"
#include "detail/schedule/ordered.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Test, class In, class Out, class Total, class Count, class Rule, class Scratch>
status_t select_with(const In& in, const Out& out, const Total& selected, const Count& count,
                     const Rule& rule, const Scratch& scratch) {
  detail::check_device_code<reads<In>, Test, writes<Out, kept_t<In, Rule>>,
                            writes<Total, std::int64_t>>();
  if (!detail::can_select(in, out, selected, detail::most_of(count))) return invalid_value;
  const auto run = [&](const Scratch& its, auto from, auto to) {
    using agent = select_agent<decltype(from), decltype(to), Total, Rule>;
    return detail::run_ordered(agent{{}, from, to, selected, rule}, count, its);
  };
  return detail::run_in_order(scratch, run, in, out);
}

template <class In, class Out, class Total, class Count, class Predicate, class Scratch>
status_t select_if_with(const In& in, const Out& out, const Total& selected, const Count& count,
                        const Predicate& predicate, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::select_if", In, Out, Total)
  if constexpr (is_selectable<In, Out, Total>()) {
    constexpr bool callable = is_callable<Predicate, const value_t<In>&>;
    static_assert(callable,
                  "The predicate of gait::select_if must be callable with an item of the input.");
    if constexpr (callable) {
      return detail::select_with<tests<Predicate, value_t<In>>>(
          in, out, selected, count, where<Predicate>{{}, predicate}, scratch);
    }
  }
  return invalid_value;
}

/// These have less to read than their flags have to unpack: bits, and items with no memory.
template <class In, class Out>
inline constexpr bool is_selected_by_cells =
    (is_bit_logic<In> && is_bitmap<Out>) ||
    (!touches_memory(source_t<In>::leaves()) && sink_t<Out>::leaves().packed_columns == 0);

template <class In, class Flags, class Out, class Total, class Count, class Scratch>
status_t select_by_cells(const In& in, const Flags& flags, const Out& out, const Total& selected,
                         const Count& count, const Scratch& scratch) {
  detail::check_device_code<reads<In>, writes<Out, value_t<In>>, writes<Total, std::int64_t>>();
  if (!detail::can_select(in, out, selected, detail::most_of(count))) return invalid_value;
  const cell_grid<Count> grid{count, 0};
  auto masks = detail::cells_of(flags, grid);
  if constexpr (is_bit_logic<In> && is_bitmap<Out>) {
    auto both = gait::make_zip_iterator(detail::cells_of(in, grid), masks);
    const auto first = detail::lower<use::writing>(out).layout.address(0);
    return detail::run_ordered(select_bits_agent<decltype(both), Total>{{}, both, first, selected},
                               grid.cells(), scratch);
  } else {
    using agent = select_computed_agent<In, decltype(masks), Out, Total>;
    return detail::run_ordered(agent{{}, in, masks, out, selected}, grid.cells(), scratch);
  }
}

template <class In, class Flags, class Out, class Total, class Count, class Scratch>
status_t select_flagged_with(const In& in, const Flags& flags, const Out& out,
                             const Total& selected, const Count& count, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::select_flagged", In, Out, Total)
  constexpr bool has_flags = is_loadable<Flags> && std::is_constructible_v<bool, value_t<Flags>>;
  static_assert(has_flags, "The flags of gait::select_flagged must be a random-access iterator or "
                           "a pointer whose items convert to bool.");
  if constexpr (!is_selectable<In, Out, Total>() || !has_flags) {
    return invalid_value;
  } else if constexpr (is_bit_logic<Flags> && is_selected_by_cells<In, Out>) {
    return detail::select_by_cells(in, flags, out, selected, count, scratch);
  } else {
    return detail::select_with<tests<has_flag, zip_value_t<In, Flags>>>(
        gait::make_zip_iterator(in, flags), out, selected, count, where_flagged{}, scratch);
  }
}

template <class In, class Out, class Total, class Count, class Equal, class Scratch>
status_t unique_with(const In& in, const Out& out, const Total& selected, const Count& count,
                     const Equal& equal, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::unique", In, Out, Total)
  GAIT_DETAIL_CHECK_EQUAL("gait::unique", Equal, In);
  if constexpr (is_selectable<In, Out, Total>() && can_compare<Equal, In>()) {
    return detail::select_with<tests<Equal, value_t<In>, value_t<In>>>(
        in, out, selected, count, run_heads<Equal>{{}, equal}, scratch);
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Writes those of `count` items for which `predicate` holds to `out`, in their order, and how many
/// they are to `*selected`, asynchronously on `stream`. Nothing after the last is written. `out[i]`
/// may overwrite memory that `in[i]` comes from. A count that is negative, or that `*selected`
/// could not hold, is `invalid_value`.
///
///     gait::status_t error = gait::select_if(prices, offers, found, count, below{100});
template <class In, class Out, class Total, class Predicate, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t select_if(In in, Out out, Total selected, Count count, Predicate predicate,
                                 stream_t stream = {}) {
  return detail::select_if_with(in, out, selected, detail::count_of(count), predicate,
                                detail::own_scratch{stream});
}

/// `select_if` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Total, class Predicate, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t select_if(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                 Total selected, Count count, Predicate predicate,
                                 stream_t stream = {}) {
  return detail::select_if_with(in, out, selected, detail::count_of(count), predicate,
                                detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `select_if`, keeping `in[i]` where `flags[i]` converts to true.
template <class In, class Flags, class Out, class Total, class Count,
          detail::require_count<Count, In, Flags, Out> = 0>
[[nodiscard]] status_t select_flagged(In in, Flags flags, Out out, Total selected, Count count,
                                      stream_t stream = {}) {
  return detail::select_flagged_with(in, flags, out, selected, detail::count_of(count),
                                     detail::own_scratch{stream});
}

/// `select_flagged` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Flags, class Out, class Total, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t select_flagged(void* scratch, std::size_t& scratch_bytes, In in, Flags flags,
                                      Out out, Total selected, Count count, stream_t stream = {}) {
  return detail::select_flagged_with(in, flags, out, selected, detail::count_of(count),
                                     detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `select_if`, keeping the first item, and each other unless `equal(in[i - 1], in[i])`.
template <class In, class Out, class Total, class Equal, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t unique(In in, Out out, Total selected, Count count, Equal equal,
                              stream_t stream = {}) {
  return detail::unique_with(in, out, selected, detail::count_of(count), equal,
                             detail::own_scratch{stream});
}

/// `unique` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Total, class Equal, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t unique(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                              Total selected, Count count, Equal equal, stream_t stream = {}) {
  return detail::unique_with(in, out, selected, detail::count_of(count), equal,
                             detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
