#pragma once

#include "../../../collective/shared_array.hpp"
#include "../../../range/range.hpp"
#include "../../count.hpp"
#include "../plan/tensors.hpp"
#include "overlap.hpp"
#include "scratch.hpp"
#include "sizes.hpp"
#include "trial.hpp"

// What an algorithm does before it runs a schedule. It states its needs in `static_assert`s, lists
// its uses for `check_device_code`, and asks whether it `can_run`. Its forms with and without the
// caller's memory differ only in the scratch that they pass.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class = void>
inline constexpr bool is_copyable = false;
template <class In, class Out>
inline constexpr bool is_copyable<In, Out, std::enable_if_t<is_loadable<In>>> =
    is_storable<Out, value_t<In>>;

/// What a user may give as a number of items.
template <class Count>
inline constexpr bool is_count =
    std::is_convertible_v<Count, std::int64_t> || is_instance<device_count, Count>;

/// The form on ranges ends with a stream, which may be a 0 where this one has its count. So a call
/// that ends with its count names its `Iterators` too.
template <class Count, class... Iterators>
using require_count = require<is_count<Count> && !(sizeof...(Iterators) > 0 &&
                                                   (is_instance<range, Iterators> && ...))>;

/// The `Count` of what a user gave. It is negative if it cannot be read.
template <class Number>
std::int64_t count_of(const Number& given) {
  return static_cast<std::int64_t>(given);
}

template <class It>
auto count_of(const device_count<It>& given) {
  if constexpr (has_integers<It>) {
    detail::check_device_code<reads<It>>();
    return stored_count<It>{given.where, detail::can_read(given.where, 1) ? given.most : -1};
  } else {
    return given.most; // Its static_assert says what is wrong.
  }
}

/// Whether so many items can be read, and so many written.
template <class In, class Out, class Scratch>
bool can_run(const In& in, std::int64_t in_count, const Out& out, std::int64_t out_count,
             const Scratch& scratch) {
  return detail::can_read(in, in_count) && detail::can_write(out, out_count) &&
         (scratch.only_asks() || !detail::overwrites_others(in, in_count, out, out_count));
}

/// For an algorithm that takes the items in their order: calls `run(scratch, in, outs...)`, without
/// the layouts if all the tensors are dense.
template <class Scratch, class Run, class In, class... Outs>
status_t run_in_order(const Scratch& scratch, Run run, const In& in, const Outs&... outs) {
  if constexpr ((has_tensors<source_t<In>> || ... || has_tensors<sink_t<Outs>>)) {
    if ((!detail::has_valid_sizes(in, 1) || ... || !detail::has_valid_sizes(outs, 1)))
      return run(scratch, in, outs...); // An empty tensor has no first item.
    return detail::run_either(
        scratch,
        (detail::is_dense<use::reading>(in) && ... && detail::is_dense<use::writing>(outs)),
        [&](const Scratch& its) {
          return run(its, detail::flattened<use::reading>(in),
                     detail::flattened<use::writing>(outs)...);
        },
        [&](const Scratch& its) { return run(its, in, outs...); });
  } else {
    return run(scratch, in, outs...);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif

#define GAIT_DETAIL_CHECK_HELD(function, T)                                                        \
  static_assert(::gait::detail::fits_shared_memory<T>,                                             \
                function " holds its values in shared memory, and takes none of over 128 bytes. "  \
                         "Give it their indices, or one field at a time.")

#define GAIT_DETAIL_CHECK_OFFSETS(function, Offsets)                                               \
  static_assert(::gait::detail::has_integers<Offsets>,                                             \
                "The offsets of " function " must be a random-access iterator or a pointer whose " \
                "items are integers.")
