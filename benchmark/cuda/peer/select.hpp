#pragma once

#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>

namespace bench::peer {

template <class In, class Out, class Predicate>
auto select_if(In in, Out out, int* kept, int count, Predicate predicate) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, in, out, kept, count, predicate);
  };
}

template <class In, class Flags, class Out>
auto select_flagged(In in, Flags flags, Out out, int* kept, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, in, flags, out, kept, count);
  };
}

template <class In, class T>
auto unique(In in, T* out, int* kept, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::Unique(scratch, bytes, in, out, kept, count);
  };
}

template <class In, class T>
auto run_lengths(In in, T* values, int* lengths, int* runs, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceRunLengthEncode::Encode(scratch, bytes, in, values, lengths, runs, count);
  };
}

} // namespace bench::peer
