#pragma once

// rocPRIM's scan, select and segmented algorithms.

#include "rocprim.hpp"

namespace bench::peer {

template <class In, class T>
auto inclusive_sum(In in, T* out, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::inclusive_scan(memory, bytes, in, out, size(count), rocprim::plus<T>{});
  });
}

template <class In, class T, class Predicate>
auto select_if(In in, T* out, int* kept, int count, Predicate predicate) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::select(memory, bytes, in, out, kept, size(count), predicate);
  });
}

template <class In, class Flags, class T>
auto select_flagged(In in, Flags flags, T* out, int* kept, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::select(memory, bytes, in, flags, out, kept, size(count));
  });
}

template <class In, class T>
auto unique(In in, T* out, int* kept, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::unique(memory, bytes, in, out, kept, size(count));
  });
}

template <class In, class T>
auto run_length_encode(In in, T* values, int* lengths, int* runs, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::run_length_encode(memory, bytes, in, static_cast<unsigned>(count), values,
                                      lengths, runs);
  });
}

template <class In, class T, class Offsets>
auto sum_segments(In in, T* out, int segments, Offsets offsets) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::segmented_reduce(memory, bytes, in, out, static_cast<unsigned>(segments),
                                     offsets, offsets + 1, rocprim::plus<T>{}, T{});
  });
}

template <class In, class T, class Start>
auto sum_rows(In in, T* out, int rows, int /*width*/, Start start) {
  return sum_segments(in, out, rows, transform(counting(), start));
}

} // namespace bench::peer
