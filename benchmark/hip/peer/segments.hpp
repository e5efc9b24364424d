#pragma once

#include "operators.hpp"

namespace bench::peer {

template <class T>
__device__ T shuffle_down(T value, int distance) {
  return rocprim::warp_shuffle_down(value, static_cast<unsigned>(distance), 32);
}

template <class In, class T, class Offsets, class Op>
auto reduce_segments(In in, T* out, int segments, Offsets offsets, int /*longest*/, Op op, T init) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::segmented_reduce(scratch, bytes, as_items_of<T>(in), out,
                                     static_cast<unsigned>(segments), offsets, offsets + 1,
                                     known<T>(op), init);
  };
}

template <class In, class T, class Op>
auto reduce_rows(In in, T* out, int rows, int width, Op op, T init) {
  return reduce_segments(in, out, rows, transform(times{width}, counting()), width, op, init);
}

} // namespace bench::peer
