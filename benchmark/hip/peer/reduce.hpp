#pragma once

#include "../../harness/job.hpp"
#include "operators.hpp"

namespace bench::peer {

/// The fold of `f(in[i])`.
template <class In, class F, class T, class Op>
auto reduce(In in, F f, T* out, int count, Op op, T init) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::reduce(scratch, bytes, as_items_of<T>(transform(f, in)), out, init, size(count),
                           known<T>(op));
  };
}

/// rocPRIM has no arg-max but the fold of pairs, which `reduce` is given.
template <class T, class Value, class Index>
void time_arg_max(job& /*each*/, const T* /*in*/, Value* /*value*/, Index* /*index*/,
                  int /*count*/) {}

} // namespace bench::peer
