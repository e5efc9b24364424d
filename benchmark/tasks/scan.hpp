#pragma once

#include "../harness/reference.hpp"
#include "folds.hpp"
#include "source.hpp"

#include <peer/scan.hpp>

#include <gait/device/scan.hpp>

namespace bench {

template <class Fold, class Source, bool Inclusive, class T = folded_t<Fold>>
void run_scan(job& each) {
  const shape size = draw_shape<Source>(each, sizeof(T));
  const int count = size.count;
  each.name = text(Inclusive ? "inclusive " : "exclusive ", Fold::name(), " of ", Source::name(),
                   ", ", count, " items");
  const Source in(each, size);
  const typename Fold::op op;
  const T init = Fold::identity();
  const result<T> out = each.output<T>(count);
  reference::scan(each, count, in, op, init, reference::keep_fold<T, Inclusive>{out.wanted});

  if constexpr (is_first_run && Inclusive) {
    each.time("gait", [&] { return gait::inclusive_scan(in.ours(), out.found, count, op, init); });
  } else if constexpr (is_first_run) {
    each.time("gait", [&] { return gait::exclusive_scan(in.ours(), out.found, count, op, init); });
  }
  peer::time_scans<Inclusive>(each, in.theirs(), out.found, count, op, init);
}

} // namespace bench
