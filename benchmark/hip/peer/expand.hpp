#pragma once

#include "map.hpp"

namespace bench::peer {

template <class In>
auto running_sums(In in, int* out, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::inclusive_scan(scratch, bytes, in, out, size(count), rocprim::plus<int>{});
  };
}

/// rocPRIM 5 has no batch of copies.
template <class Values, class T, class Time>
void time_batched_fills(Values /*values*/, T* /*out*/, int /*segments*/, const int* /*offsets*/,
                        Time /*time*/) {}

} // namespace bench::peer
