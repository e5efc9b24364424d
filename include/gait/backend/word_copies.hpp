#pragma once

#include "kernel.hpp"
#include "word.hpp"

namespace gait::detail::backend {

/// Copies words through registers, where a device has no instruction for it. It gathers a few
/// addresses first, so that their loads are in flight together.
class words_through_registers {
public:
  __device__ __forceinline__ void start(unsigned char* to, const unsigned char* from) {
    if (to_[depth - 1] != nullptr) flush();
    GAIT_DETAIL_UNROLL
    for (int k = depth - 1; k > 0; --k) {
      to_[k] = to_[k - 1];
      from_[k] = from_[k - 1];
    }
    to_[0] = to;
    from_[0] = from;
  }

  __device__ __forceinline__ void finish() {
    if (to_[0] != nullptr) flush();
  }

private:
  static constexpr int depth = 4;

  /// A place that is empty repeats the first, so that no load stands under a condition.
  __device__ __forceinline__ void flush() {
    array<word<max_word_bytes>, depth> words;
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < depth; ++k)
      words[k] = detail::read_word<max_word_bytes>(to_[k] != nullptr ? from_[k] : from_[0]);
    keep_loads_above();
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < depth; ++k) {
      if (to_[k] != nullptr) detail::write_word(to_[k], words[k]);
      to_[k] = nullptr;
    }
  }

  array<unsigned char*, depth> to_{};
  array<const unsigned char*, depth> from_{};
};

} // namespace gait::detail::backend
