#pragma once

#include <rocprim/rocprim.hpp>

namespace bench::peer {

/// A user's kernel of block load, adjacent difference and block store.
template <int Threads, int N, bool Transposed, class In, class T, class Op>
__global__ void __launch_bounds__(Threads) block_kernel(In in, T* out, int count, Op op) {
  using rocprim::block_load_method;
  using rocprim::block_store_method;
  using load = rocprim::block_load<T, Threads, N,
                                   Transposed ? block_load_method::block_load_warp_transpose
                                              : block_load_method::block_load_vectorize>;
  using store = rocprim::block_store<T, Threads, N,
                                     Transposed ? block_store_method::block_store_warp_transpose
                                                : block_store_method::block_store_vectorize>;
  using difference = rocprim::block_adjacent_difference<T, Threads>;
  // rocPRIM 6 deprecates the type behind its own `storage_type`.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  __shared__ typename load::storage_type load_storage;
  __shared__ typename store::storage_type store_storage;
  __shared__ typename difference::storage_type storage;
#pragma GCC diagnostic pop

  const int begin = static_cast<int>(blockIdx.x) * Threads * N;
  const auto valid = static_cast<unsigned>(count - begin);
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0];
    return begin > 0 ? last : T{};
  };
  T items[N];
  if (valid >= Threads * N) {
    load().load(in + begin, items, load_storage);
    difference().subtract_left(items, items, op, before(), storage);
    store().store(out + begin, items, store_storage);
  } else {
    load().load(in + begin, items, valid, T{}, load_storage);
    difference().subtract_left(items, items, op, before(), storage);
    store().store(out + begin, items, valid, store_storage);
  }
}

} // namespace bench::peer
