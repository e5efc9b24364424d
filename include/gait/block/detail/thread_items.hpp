#pragma once

#include "../../array.hpp"
#include "../../backend/kernel.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// The calling thread's place in its block, with x running fastest.
__device__ __forceinline__ int thread_rank() {
  return static_cast<int>(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}

/// The length of a C array or a `gait::array`; 0 for any other type.
template <class Items>
inline constexpr int length_of = static_cast<int>(std::extent_v<Items>);
template <class T, int N>
inline constexpr int length_of<array<T, N>> = N;

/// The C array that the vendors' primitives write to.
template <class Items>
__device__ __forceinline__ auto& c_array(Items& items) {
  if constexpr (std::is_array_v<Items>) {
    return items;
  } else {
    return items.items;
  }
}

/// A copy of a thread's input, which the vendors' primitives need to be writable and apart from
/// their outputs. It costs nothing: both stay in registers.
template <class T, class In, class... Outs>
__device__ __forceinline__ array<T, length_of<In>> private_copy(const In& in, const Outs&...) {
  static_assert(length_of<In> > 0 && ((length_of<Outs> == length_of<In>) && ...),
                "The input and the outputs of a block operation must be C arrays or gait::arrays "
                "of one length.");
  return detail::make_array<T, length_of<In>>([&](int i) -> decltype(auto) { return in[i]; });
}

} // namespace gait::detail
#endif
