#pragma once

// Folds of rows and of segments.

#include "by_hand.hpp"
#include "folds.hpp"
#include "lengths.hpp"
#include "source.hpp"

#include <peer/segments.hpp>

#include <gait/device/reduce_segments.hpp>

namespace bench {

struct row_bounds {
  __host__ __device__ reference::bounds operator()(int row) const {
    return {row * width, (row + 1) * width};
  }
  int width;
};

template <class Fold, class Source, class T>
void time_rows_by_lanes(job& each, const Source& in, T* out, int rows, int width) {
  time_by_lanes(each, parts_to_fold<Fold, Source, row_bounds>{in, out, rows, {width}}, width);
}

template <class Fold, class Source, class T>
void time_peer_rows(job& each, const Source& in, T* out, int rows, int width) {
  each.time("segmented", peer::reduce_rows(in.theirs(), out, rows, width, typename Fold::op{},
                                           Fold::identity()));
  if constexpr (is_first_run) time_rows_by_lanes<Fold>(each, in, out, rows, width);
}

/// Sets up a fold of rows, and gives its output.
template <class Fold, class Source, class T = folded_t<Fold>>
T* expect_rows(job& each, const Source& in, int rows, int width) {
  const result<T> out = each.output<T>(rows);
  reference::fold_rows(each, out.wanted, rows, width, in, typename Fold::op{}, Fold::identity());
  return out.found;
}

/// The same, and times gait's.
template <class Fold, class Source, class T = folded_t<Fold>>
T* time_our_rows(job& each, const Source& in, int rows, int width) {
  T* const out = expect_rows<Fold>(each, in, rows, width);
  if constexpr (is_first_run) {
    each.time("gait", [&] {
      return gait::reduce_rows(in.ours(), out, rows, width, typename Fold::op{}, Fold::identity());
    });
  }
  return out;
}

template <class Fold, class Source>
void run_rows(job& each, int width) {
  const int rows = each.count(Source::bytes * width + sizeof(folded_t<Fold>));
  each.name = text(Fold::name(), " of ", Source::name(), ", ", rows, " rows of ", width);
  const Source in(each, {rows * width, width});
  time_peer_rows<Fold>(each, in, time_our_rows<Fold>(each, in, rows, width), rows, width);
}

template <class Fold, class Source, class T = folded_t<Fold>>
void run_segments(job& each, spread kind, int mean) {
  const random_length length{kind, mean, each.roll.bits()};
  const double more_bytes = static_cast<double>(sizeof(int) + sizeof(T)) / mean;
  const segments parts(each, each.count(Source::bytes + more_bytes), length);
  each.name = text(Fold::name(), " of ", Source::name(), ", ", parts.count, ' ', length.name());
  const Source in(each, {parts.total, mean});
  const typename Fold::op op;
  const T init = Fold::identity();
  const result<T> out = each.output<T>(parts.count);
  reference::fold_parts(out.wanted, parts.count, in, parts, op, init);

  if constexpr (is_first_run) {
    each.time("gait", [&] {
      return gait::reduce_segments(in.ours(), out.found, parts.count, parts.offsets, op, init);
    });
    using by_hand = parts_to_fold<Fold, Source, segments>;
    const by_hand all{in, out.found, parts.count, parts};
    time_by_lanes(each, all, parts.longest);
    time_kernel(each, "lanes by length", fold_by_length<by_hand>, all, 1);
  }
  each.time("segmented", peer::reduce_segments(in.theirs(), out.found, parts.count, parts.offsets,
                                               parts.longest, op, init));
}

} // namespace bench
