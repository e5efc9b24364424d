#pragma once

#include "copy.hpp"
#include "tensor.hpp"

#include <peer/tensor.hpp>

namespace bench {

/// Sets up a copy of a view to a dense array, and times the peers'.
template <class T, int Rank>
T* expect_tensor_copy(job& each, const viewed<T, Rank>& in) {
  each.name = text("copy ", name_of<T>(), ' ', in.view.name());
  each.for_pytorch = text("copy ", name_of<T>(), ' ', in.view.list(&axis::extent), ' ',
                          in.view.list(&axis::stride), ' ', in.view.origin);
  T* const out = expect_copy<T>(each, bare<viewed<T, Rank>>({}, in), in.view.size());
  peer::time_tensor_copies<Rank>(each, in.array, in.view, out);
  return out;
}

template <class T, int Rank>
void run_tensor_copy(job& each, const tensor& view) {
  const viewed<T, Rank> in(each, view);
  T* const out = expect_tensor_copy(each, in);
  if constexpr (is_first_run)
    each.time("gait", [&] { return gait::copy(in.ours(), out, view.size()); });
}

/// Items that cuBLAS takes too, where it takes any of their size.
template <class Draw>
using tensor_item = std::conditional_t<(sizeof(typename Draw::number) >= 4), typename Draw::real,
                                       typename Draw::number>;

} // namespace bench
