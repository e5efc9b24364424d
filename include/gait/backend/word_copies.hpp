#pragma once

#include "kernel.hpp"
#include "word.hpp"

namespace gait::detail::backend {

/// Copies words through registers, where a device has no instruction for it. It gathers a few
/// places first, so that their loads are in flight together. Those are numbers: of a gathered
/// pointer, Clang would forget which memory it points to.
class words_through_registers {
public:
  __device__ __forceinline__ words_through_registers(unsigned char* shared,
                                                     const unsigned char* memory)
      : shared_(shared), memory_(memory) {}

  __device__ __forceinline__ void start(int to, std::int64_t from) {
    if (gathered_ == depth) flush();
    GAIT_DETAIL_UNROLL
    for (int k = depth - 1; k > 0; --k) {
      to_[k] = to_[k - 1];
      from_[k] = from_[k - 1];
    }
    to_[0] = to;
    from_[0] = from;
    ++gathered_;
  }

  __device__ __forceinline__ void finish() {
    if (gathered_ > 0) flush();
  }

private:
  static constexpr int depth = 4;

  /// A place that is empty repeats the first, so that no load stands under a condition.
  __device__ __forceinline__ void flush() {
    array<word<max_word_bytes>, depth> words;
    const std::int64_t first = from_[0];
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < depth; ++k) {
      const std::int64_t own = from_[k];
      words[k] = detail::read_word<max_word_bytes>(memory_ + (k < gathered_ ? own : first));
    }
    keep_loads_above();
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < depth; ++k) {
      if (k < gathered_) detail::write_word(shared_ + to_[k], words[k]);
    }
    gathered_ = 0;
  }

  unsigned char* shared_;
  const unsigned char* memory_;
  array<int, depth> to_{};
  array<std::int64_t, depth> from_{};
  int gathered_ = 0;
};

} // namespace gait::detail::backend
