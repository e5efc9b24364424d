#pragma once

#include <cub/device/device_adjacent_difference.cuh>

namespace bench::peer {

template <class In, class T, class Op>
auto difference(In in, T* out, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(scratch, bytes, in, out, count, op);
  };
}

template <class T, class Op>
auto difference_in_place(T* data, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceAdjacentDifference::SubtractLeft(scratch, bytes, data, count, op);
  };
}

} // namespace bench::peer
