#pragma once

#include "../harness/reference.hpp"
#include "source.hpp"

#include <peer/difference.hpp>

#include <gait/device/adjacent_difference.hpp>

namespace bench {

template <class Source, class T = typename Source::value>
struct plain_difference {
  __device__ T operator()(int i) const { return i == 0 ? in(0) : subtract<T>{}(in(i), in(i - 1)); }
  Source in;
};

/// The difference of `f` at two places, each of which gives it one item or two.
template <class F, class T>
struct fused_difference {
  template <class A>
  __host__ __device__ T operator()(const A& a, const A& before) const {
    return subtract<T>{}(f(a), f(before));
  }
  template <class A, class B>
  __host__ __device__ T operator()(const A& a, const B& b, const A& a_before,
                                   const B& b_before) const {
    return subtract<T>{}(f(a, b), f(a_before, b_before));
  }
  F f;
};

template <class Source, class T = typename Source::value>
T* expect_difference(job& each, const Source& in, int count) {
  const result<T> out = each.output<T>(count);
  reference::tabulate(out.wanted, count, plain_difference<Source>{in});
  return out.found;
}

template <class Source, class T = typename Source::value>
void run_difference(job& each) {
  const shape size = draw_shape<Source>(each, sizeof(T));
  const int count = size.count;
  each.name = text("difference of ", Source::name(), ", ", count, " items");
  const Source in(each, size);
  T* const out = expect_difference(each, in, count);
  if constexpr (is_first_run) {
    each.time("gait",
              [&] { return gait::adjacent_difference(in.ours(), out, count, subtract<T>{}); });
  }
  each.time("difference", peer::difference(in.theirs(), out, count, subtract<T>{}));
  each.time("transform", [&] {
    return in.fused([&](auto f, auto... raw) {
      gpu::check(peer::map(out, 1, f, raw...));
      return peer::map(out + 1, count - 1, fused_difference<decltype(f), T>{f}, raw + 1 ...,
                       raw...);
    });
  });
}

} // namespace bench
