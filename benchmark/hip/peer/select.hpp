#pragma once

#include "map.hpp"

namespace bench::peer {

template <class In, class Out, class Predicate>
auto select_if(In in, Out out, int* kept, int count, Predicate predicate) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::select(scratch, bytes, in, out, kept, size(count), predicate);
  };
}

template <class In, class Flags, class Out>
auto select_flagged(In in, Flags flags, Out out, int* kept, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::select(scratch, bytes, in, flags, out, kept, size(count));
  };
}

template <class In, class T>
auto unique(In in, T* out, int* kept, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::unique(scratch, bytes, in, out, kept, size(count));
  };
}

template <class In, class T>
auto run_lengths(In in, T* values, int* lengths, int* runs, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::run_length_encode(scratch, bytes, in, static_cast<unsigned>(count), values,
                                      lengths, runs);
  };
}

} // namespace bench::peer
