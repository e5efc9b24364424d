#pragma once

#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Several rows for each block. Bytes are those of shared memory, for the input and the output.
struct short_rows_policy {
  static constexpr int threads = 128;
  static constexpr int blocks = blocks_that_fit(8, threads);

  static constexpr int max_row_bytes = 6 << 10;
  static constexpr int max_block_bytes = threads * 256;

  /// A row has as few lanes as keep each one's bytes within this, since every lane pays for a fold.
  static constexpr int lane_bytes = 256;

  /// But it has more, where their words would have a higher degree of bank conflict than this.
  static constexpr int bank_conflicts = 2;

  /// A group takes further rows, up to so many, while each thread has no more than so many bytes.
  static constexpr int max_rounds = 8;
  static constexpr int thread_bytes = 160;
};

/// A block for each row, or several. Bytes are those of shared memory, for the input.
struct long_rows_policy {
  static constexpr int max_threads = backend::max_block_threads;
  static constexpr int thread_bytes = 128;

  /// Of the blocks that share a row: how many a multiprocessor has, and the least that is worth
  /// one.
  static constexpr int part_threads = 256;
  static constexpr int parts_together = 4;
  static constexpr int least_part_bytes = 8 << 10;

  /// What the runtime may keep of each block's shared memory.
  static constexpr int reserved_bytes = 1 << 10;

  /// For one block that holds so many `bytes`: whole warps, on any device. Where shared memory has
  /// room for two such blocks, the registers must too.
  static int threads_for(int bytes, backend::device_size device) {
    const bool two_fit = 2 * (bytes + 6 * reserved_bytes) <= device.shared_bytes;
    return lesser(ceil_div(bytes, 64 * thread_bytes) * 64,
                  lesser(two_fit ? 512 : 1024, max_threads));
  }

  /// With little shared memory, a multiprocessor has only two parts.
  static int part_bytes(backend::device_size device) {
    return lesser(greater(device.shared_bytes / parts_together, 32 << 10) - reserved_bytes,
                  device.block_shared_bytes);
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
