#pragma once

#include "../../../backend/kernel.hpp"
#include "../../../lowering/lowering.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct copy_agent {
  static constexpr bool reads_neighbours = false;

  __device__ __forceinline__ static void start_block(std::int64_t /*number*/) {}
  __device__ __forceinline__ static void finish_reading() {}

  template <int N, class Node>
  __device__ __forceinline__ static auto fetch(const Node& source, std::int64_t index,
                                               bool /*first*/) {
    return detail::moved(source, index).template fetch<N>(true);
  }

  template <class In>
  __device__ __forceinline__ static value_t<In> read(const In& in, std::int64_t i, bool /*first*/) {
    return *detail::advanced(in, i);
  }

  template <class Out, class T>
  __device__ __forceinline__ static void write(const Out& out, std::int64_t i, const T& item) {
    detail::assign(*detail::advanced(out, i), item);
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
