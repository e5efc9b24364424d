#pragma once

#include "../../harness/peer_functors.hpp"

#include <cub/device/device_transform.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

namespace bench::peer {

inline auto counting() { return thrust::make_counting_iterator(0); }

template <class... Its>
auto zip(Its... columns) {
  return thrust::make_zip_iterator(columns...);
}

template <class F, class... Its>
auto transform(F f, Its... columns) {
  if constexpr (sizeof...(Its) == 1) {
    return thrust::make_transform_iterator(columns..., f);
  } else {
    return transform(on_tuple<F, sizeof...(Its)>{f}, peer::zip(columns...));
  }
}

/// `out[i] = f(in[i]...)`. Over pointers this is CUB's fastest path, which uses bulk copies.
template <class Out, class F, class... Ins>
auto map(Out out, int count, F f, Ins... in) {
  return cub::DeviceTransform::Transform(cuda::std::make_tuple(in...), out, count, f);
}

} // namespace bench::peer
