#pragma once

// The barriers, votes, lane numbers and single instructions that CUB removed.

#include <cuda/ptx>

namespace gait::detail::old_cub {

__device__ __forceinline__ void CTA_SYNC() { __syncthreads(); }
__device__ __forceinline__ int CTA_SYNC_AND(int vote) { return __syncthreads_and(vote); }
__device__ __forceinline__ int CTA_SYNC_OR(int vote) { return __syncthreads_or(vote); }

/// Barrier 1, for so many `threads`.
__device__ __forceinline__ void BAR(int threads) {
  asm volatile("bar.sync 1, %0;" ::"r"(threads) : "memory");
}

__device__ __forceinline__ void ThreadTrap() { __trap(); }

__device__ __forceinline__ void WARP_SYNC(unsigned lanes) { __syncwarp(lanes); }
__device__ __forceinline__ int WARP_ANY(int vote, unsigned lanes) {
  return __any_sync(lanes, vote);
}
__device__ __forceinline__ int WARP_ALL(int vote, unsigned lanes) {
  return __all_sync(lanes, vote);
}
__device__ __forceinline__ int WARP_BALLOT(int vote, unsigned lanes) {
  return static_cast<int>(__ballot_sync(lanes, vote));
}

__device__ __forceinline__ unsigned SHFL_IDX_SYNC(unsigned value, int source, unsigned lanes) {
  return __shfl_sync(lanes, value, source);
}

/// `segment` is the instruction's own operand, with the last lane and the mask of a sub-warp.
__device__ __forceinline__ unsigned SHFL_IDX_SYNC(unsigned value, int source, int segment,
                                                  unsigned lanes) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;"
               : "+r"(value)
               : "r"(source), "r"(segment), "r"(lanes));
  return value;
}

__device__ __forceinline__ unsigned LaneId() { return ::cuda::ptx::get_sreg_laneid(); }
__device__ __forceinline__ unsigned WarpId() { return ::cuda::ptx::get_sreg_warpid(); }
__device__ __forceinline__ unsigned LaneMaskLt() { return ::cuda::ptx::get_sreg_lanemask_lt(); }
__device__ __forceinline__ unsigned LaneMaskLe() { return ::cuda::ptx::get_sreg_lanemask_le(); }
__device__ __forceinline__ unsigned LaneMaskGt() { return ::cuda::ptx::get_sreg_lanemask_gt(); }
__device__ __forceinline__ unsigned LaneMaskGe() { return ::cuda::ptx::get_sreg_lanemask_ge(); }

// A shift of 32 or more gives 0.
__device__ __forceinline__ unsigned SHL_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_lc(0, value, shift) + addend;
}
__device__ __forceinline__ unsigned SHR_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_rc(value, 0, shift) + addend;
}

__device__ __forceinline__ unsigned IADD3(unsigned a, unsigned b, unsigned c) { return a + b + c; }
__device__ __forceinline__ float FMUL_RZ(float a, float b) { return __fmul_rz(a, b); }
__device__ __forceinline__ float FFMA_RZ(float a, float b, float c) { return __fmaf_rz(a, b, c); }

/// `result` is `value` with so many `bits` of `field` put in from bit `first` on.
__device__ __forceinline__ void BFI(unsigned& result, unsigned value, unsigned field,
                                    unsigned first, unsigned bits) {
  asm("bfi.b32 %0, %2, %1, %3, %4;" : "=r"(result) : "r"(value), "r"(field), "r"(first), "r"(bits));
}

/// Unlike `__byte_perm`, it spreads a byte's sign where the top bit of its selector is set.
__device__ __forceinline__ int PRMT(unsigned low, unsigned high, unsigned selectors) {
  asm("prmt.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(selectors));
  return static_cast<int>(low);
}

} // namespace gait::detail::old_cub
