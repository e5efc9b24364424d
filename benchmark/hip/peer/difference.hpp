#pragma once

#include "map.hpp"

namespace bench::peer {

template <class In, class T, class Op>
auto difference(In in, T* out, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::adjacent_difference(scratch, bytes, in, out, size(count), op);
  };
}

template <class T, class Op>
auto difference_in_place(T* data, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::adjacent_difference_inplace(scratch, bytes, data, size(count), op);
  };
}

} // namespace bench::peer
