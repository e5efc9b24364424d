#pragma once

#include "detail/dispatch/axes.hpp"
#include "detail/dispatch/dispatch.hpp"
#include "detail/schedule/long_rows.hpp"
#include "detail/schedule/short_rows.hpp"
#include "row.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class F, class Row>
__device__ auto try_on_device(F& f, const Row& row) -> decltype(f(row));

template <class F, class Row>
using row_probe =
    decltype(detail::try_on_device(detail::declval<F&>(), detail::declval<const Row&>()));

template <class Item, class Out, class F>
struct row_agent {
  template <class Held>
  __device__ __forceinline__ void operator()(Held& held) const {
    using row = row_view<Item, Out, Held>;
    constexpr bool takes_row = is_detected<row_probe, F, row>;
    check<takes_row>();
    if constexpr (takes_row) detail::call_as<void>(f, static_cast<const row&>(row(held)));
  }

  /// It is instantiated once for all the kernels.
  template <bool TakesRow>
  __device__ static void check() {
    static_assert(
        TakesRow,
        "The functor of gait::transform_rows must be callable on the device with a row. Give it "
        "`template <class Row> __device__ void operator()(const Row& row) const`.");
  }

  F f;
};

/// A use for `check_device_code`: the agent, on a row that does each thing once.
template <class Item, class Out, class Agent>
struct transforms_row {
  __device__ __forceinline__ void operator()() { agent(*this); }
  __device__ static bool is_first() { return true; }

  template <class F, class Op, class T>
  __device__ __forceinline__ T fold(const F& f, folder<T, Op> op, const T& init) {
    return op(init, static_cast<T>(f(item)));
  }

  template <class F>
  __device__ __forceinline__ void write(const F& f) {
    writes<Out, decltype(f(item))>{out, f(item)}();
  }

  Agent agent;
  Item item;
  Out out;
  std::int64_t index;
  std::int64_t width;
};

/// A constant `Width` compiles only the schedule that it takes.
template <std::int64_t Width, class In, class Out, class Count, class Agent, class Scratch>
status_t run_rows(const In& in, const Out& out, const Count& rows, std::int64_t width,
                  const Agent& agent, const Scratch& scratch) {
  const bool has_rows = detail::most_of(rows) > 0;
  constexpr int max_short_width = short_rows_plan<In, Out>::max_width;
  if constexpr (Width == dynamic_length || Width > max_short_width) {
    if (has_rows && width > max_short_width)
      return detail::run_long_rows(in, out, rows, width, agent, scratch);
  }
  return detail::lend_nothing(scratch, [&] {
    if constexpr (Width <= max_short_width) {
      if (has_rows && width > 0)
        return detail::run_short_rows(in, out, rows, static_cast<int>(width), agent,
                                      scratch.stream);
    }
    return success;
  });
}

template <std::int64_t Width, class In, class Out, class Count, class F, class Scratch>
status_t transform_rows_with(const In& in, const Out& out, const Count& rows, std::int64_t width,
                             const F& f, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_INPUT("gait::transform_rows", In);
  static_assert(is_random_access<Out>, "gait::transform_rows needs a random-access iterator or a "
                                       "pointer as its output. For a container, pass its begin().");
  static_assert(Width >= 0 || Width == dynamic_length,
                "The width of gait::transform_rows must not be negative.");
  if constexpr (is_loadable<In> && is_random_access<Out>) {
    using agent = row_agent<value_t<In>, Out, F>;
    detail::check_device_code<reads<In>, transforms_row<value_t<In>, Out, agent>>();
    const std::optional<job_axes> job = detail::axes_of_rows(detail::most_of(rows), width);
    if (!job || !detail::can_run(in, job->items(), out, job->items(), scratch))
      return invalid_value;

    const auto run = [&](const Scratch& its, const auto& from, const auto& to) {
      return detail::run_rows<Width>(from, to, rows, width, agent{f}, its);
    };
    if constexpr (Width == dynamic_length) {
      return detail::run_in_order(scratch, run, in, out);
    } else {
      return run(scratch, in, out);
    }
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Calls `f` with a `row_view` of each of so many `rows` of `width` items, asynchronously on
/// `stream`. It may fold the row any number of times, and then write that of `out`, which may be
/// `in`. Each item is read from memory once. A width of 0 calls nothing, and a negative width or
/// number of rows is `invalid_value`.
///
///     struct centre {
///       template <class Row>
///       __device__ void operator()(const Row& row) const {
///         const float mean = row.reduce(gait::plus{}, 0.0F) / row.size();
///         row.write([=](float x) { return x - mean; });
///       }
///     };
///     gait::status_t error = gait::transform_rows(in, out, rows, width, centre{});
template <class In, class Out, class F, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t transform_rows(In in, Out out, Count rows, std::int64_t width, F f,
                                      stream_t stream = {}) {
  return detail::transform_rows_with<dynamic_length>(in, out, detail::count_of(rows), width, f,
                                                     detail::own_scratch{stream});
}

/// `transform_rows` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class F, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t transform_rows(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                      Count rows, std::int64_t width, F f, stream_t stream = {}) {
  return detail::transform_rows_with<dynamic_length>(
      in, out, detail::count_of(rows), width, f,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// The same for a constant `Width`, which compiles one kernel in place of two.
template <std::int64_t Width, class In, class Out, class F, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t transform_rows(In in, Out out, Count rows, F f, stream_t stream = {}) {
  return detail::transform_rows_with<Width>(in, out, detail::count_of(rows), Width, f,
                                            detail::own_scratch{stream});
}

/// `transform_rows` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <std::int64_t Width, class In, class Out, class F, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t transform_rows(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                      Count rows, F f, stream_t stream = {}) {
  return detail::transform_rows_with<Width>(in, out, detail::count_of(rows), Width, f,
                                            detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
