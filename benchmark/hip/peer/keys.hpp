#pragma once

#include "../../harness/job.hpp"
#include "operators.hpp"

namespace bench::peer {

template <bool Inclusive, class Keys, class In, class T, class Equal, class Op>
auto scan_by_key(Keys keys, In in, T* out, int count, Equal equal, Op op, T identity) {
  return [=](void* scratch, std::size_t& bytes) {
    if constexpr (Inclusive) {
      static_cast<void>(identity);
      return rocprim::inclusive_scan_by_key(scratch, bytes, keys, as_items_of<T>(in), out,
                                            size(count), known<T>(op), equal);
    } else {
      return rocprim::exclusive_scan_by_key(scratch, bytes, keys, as_items_of<T>(in), out, identity,
                                            size(count), known<T>(op), equal);
    }
  };
}

template <class Key, class In, class T, class Op>
auto reduce_by_key(const Key* keys, In in, Key* run_keys, T* out, int* runs, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return rocprim::reduce_by_key(scratch, bytes, keys, as_items_of<T>(in),
                                  static_cast<unsigned>(count), run_keys, out, runs, known<T>(op));
  };
}

template <bool Inclusive, class In, class T, class Op>
void time_segmented_scan(job& each, In in, T* out, int segments, const int* offsets, Op op,
                         T identity) {
  const auto count = static_cast<unsigned>(segments);
  each.time("segmented", [=](void* scratch, std::size_t& bytes) {
    if constexpr (Inclusive) {
      static_cast<void>(identity);
      return rocprim::segmented_inclusive_scan(scratch, bytes, as_items_of<T>(in), out, count,
                                               offsets, offsets + 1, known<T>(op));
    } else {
      return rocprim::segmented_exclusive_scan(scratch, bytes, as_items_of<T>(in), out, count,
                                               offsets, offsets + 1, identity, known<T>(op));
    }
  });
}

} // namespace bench::peer
