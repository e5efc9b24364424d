#pragma once

#include "../../backend/scratch.hpp"
#include "../../tile/load.hpp"
#include "../../tile/store.hpp"

#include <cstddef>

#if GAIT_HAS_GPU
namespace gait::detail {

inline constexpr int block_threads = 256;

/// The largest power of two of items, of `item_bytes` each, that fits in `bytes`; at least one.
constexpr int items_within(int bytes, int item_bytes) {
  int items = 1;
  while (2 * items * item_bytes <= bytes) items *= 2;
  return items;
}

/// Calls `run` with the number of items in a thread's tile, as a constant: `Items`, or 1 if sparse.
template <int Items, class In, class Run>
auto with_tile_items(const In& in, Run run) {
  if constexpr (Items > 1 && tile_access<In>::may_be_sparse) {
    if (tile_access<In>::is_sparse(in)) return run(std::integral_constant<int, 1>{});
  }
  return run(std::integral_constant<int, Items>{});
}

/// Launches any number of blocks, in as many grids as that takes: AMD allows one fewer than 2^32
/// threads. The kernel's first parameter is the number of blocks before its grid.
template <int Threads = block_threads, class... Params>
status_t launch_blocks(void (*kernel)(std::int64_t, Params...), std::int64_t blocks,
                       stream_t stream, Params... args) {
  constexpr std::int64_t max_grid = (std::int64_t{1} << 31) / block_threads;
  for (std::int64_t first = 0; first < blocks; first += max_grid) {
    const auto grid = static_cast<unsigned>(lesser(blocks - first, max_grid));
    if (const status_t error =
            backend::launch(kernel, dim3(grid), dim3(Threads), stream, first, args...)) {
      return error;
    }
  }
  return success;
}

/// Calls `run(T*)` with room for `count` items, which is allocated and freed in stream order.
template <class T, class Run>
status_t with_own_scratch(std::int64_t count, stream_t stream, Run run) {
  if (count == 0) return run(static_cast<T*>(nullptr));
  void* memory = nullptr;
  const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
  if (const status_t error = backend::allocate_scratch(memory, bytes, stream)) return error;
  const status_t ran = run(static_cast<T*>(memory));
  const status_t freed = backend::free_scratch(memory, stream);
  return ran != success ? ran : freed;
}

/// Calls `run(T*)` with room for `count` items in the caller's `scratch`, which may have any
/// alignment. If that is null, it only sets `bytes` to the size needed, which is never zero.
template <class T, class Run>
status_t with_given_scratch(void* scratch, std::size_t& bytes, std::int64_t count, Run run) {
  const std::size_t needed =
      count == 0 ? 1 : static_cast<std::size_t>(count) * sizeof(T) + alignof(T) - 1;
  if (scratch == nullptr) {
    bytes = needed;
    return success;
  }
  if (bytes < needed) return invalid_value;
  const std::size_t gap = -reinterpret_cast<std::uintptr_t>(scratch) % alignof(T);
  return run(static_cast<T*>(static_cast<void*>(static_cast<char*>(scratch) + gap)));
}

} // namespace gait::detail
#endif
