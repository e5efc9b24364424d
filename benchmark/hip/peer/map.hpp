#pragma once

#include "../../harness/peer_functors.hpp"

#include <rocprim/rocprim.hpp>

namespace bench::peer {

inline std::size_t size(int count) { return static_cast<std::size_t>(count); }

inline auto counting() { return rocprim::make_counting_iterator(0); }

template <class... Its>
auto zip(Its... columns) {
  return rocprim::make_zip_iterator(rocprim::make_tuple(columns...));
}

template <class F, class... Its>
auto transform(F f, Its... columns) {
  if constexpr (sizeof...(Its) == 1) {
    return rocprim::make_transform_iterator(columns..., f);
  } else {
    return transform(on_tuple<F, sizeof...(Its)>{f}, peer::zip(columns...));
  }
}

/// `out[i] = f(in[i]...)`.
template <class Out, class F, class... Ins>
auto map(Out out, int count, F f, Ins... in) {
  if constexpr (sizeof...(Ins) <= 2) {
    return rocprim::transform(in..., out, size(count), f);
  } else {
    return map(out, count, on_tuple<F, sizeof...(Ins)>{f}, peer::zip(in...));
  }
}

} // namespace bench::peer
