#pragma once

#include "../harness/reference.hpp"
#include "source.hpp"

#include <gait/device/copy.hpp>

namespace bench {

/// Sets up a copy to `T`s, and times the peer's. The caller times gait's.
template <class T, class Source>
T* expect_copy(job& each, const Source& in, int count) {
  const result<T> out = each.output<T>(count);
  reference::tabulate(out.wanted, count, in);
  each.time("transform", [&] {
    return in.fused([&](auto f, auto... raw) { return peer::map(out.found, count, f, raw...); });
  });
  return out.found;
}

template <class T, class Source>
T* time_copy(job& each, const Source& in, int count) {
  T* const out = expect_copy<T>(each, in, count);
  if constexpr (is_first_run) each.time("gait", [&] { return gait::copy(in.ours(), out, count); });
  return out;
}

/// Draws the size, and names the job.
template <class Source, class T = typename Source::value>
void run_copy(job& each) {
  const shape size = draw_shape<Source>(each, sizeof(T));
  each.name = text("copy ", Source::name(), " to ", name_of<T>(), ", ", size.count, " items");
  time_copy<T>(each, Source(each, size), size.count);
}

} // namespace bench
