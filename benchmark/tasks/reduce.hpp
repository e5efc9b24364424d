#pragma once

#include "../harness/reference.hpp"
#include "folds.hpp"
#include "source.hpp"

#include <peer/reduce.hpp>

#include <gait/device/reduce.hpp>

namespace bench {

template <class Fold, class Source, class T = folded_t<Fold>>
T* time_reduce(job& each, const Source& in, int count) {
  const typename Fold::op op;
  const T init = Fold::identity();
  const result<T> out = each.output<T>(1);
  reference::fold_rows(each, out.wanted, 1, count, in, op, init);
  if constexpr (is_first_run) {
    each.time("gait", [&] { return gait::reduce(in.ours(), out.found, count, op, init); });
  }
  each.time("reduce", in.fused([&](auto f, auto... raw) {
    if constexpr (sizeof...(raw) == 1) {
      return peer::reduce(raw..., f, out.found, count, op, init);
    } else {
      return peer::reduce(in.theirs(), unchanged{}, out.found, count, op, init);
    }
  }));
  return out.found;
}

template <class Fold, class Source>
void run_reduce(job& each) {
  const shape size = draw_shape<Source>(each, 0);
  each.name = text(Fold::name(), " of ", Source::name(), ", ", size.count, " items");
  time_reduce<Fold>(each, Source(each, size), size.count);
}

} // namespace bench
