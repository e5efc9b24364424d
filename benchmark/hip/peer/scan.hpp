#pragma once

#include "../../harness/job.hpp"
#include "operators.hpp"

namespace bench::peer {

template <bool Inclusive, class In, class T, class Op>
void time_scans(job& each, In in, T* out, int count, Op op, T init) {
  each.time("scan", [=](void* scratch, std::size_t& bytes) {
    if constexpr (Inclusive) {
      return rocprim::inclusive_scan(scratch, bytes, as_items_of<T>(in), out, size(count),
                                     known<T>(op));
    } else {
      return rocprim::exclusive_scan(scratch, bytes, as_items_of<T>(in), out, init, size(count),
                                     known<T>(op));
    }
  });
}

} // namespace bench::peer
