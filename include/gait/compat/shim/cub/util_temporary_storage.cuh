#pragma once
#pragma GCC system_header

#include_next <cub/util_temporary_storage.cuh>

#if CUB_VERSION >= 300000 && !defined(GAIT_SHIM_NO_FUNCTIONS)
namespace gait::detail::old_cub {

// CUB still has it, in private.
template <int Count>
__host__ __device__ cudaError_t AliasTemporaries(void* storage, size_t& bytes,
                                                 void* (&parts)[Count],
                                                 const size_t (&sizes)[Count]) {
#if CUB_VERSION < 300200
  return CUB_NS_QUALIFIER::detail::AliasTemporaries(storage, bytes, parts, sizes);
#else
  return CUB_NS_QUALIFIER::detail::alias_temporaries(storage, bytes, parts, sizes);
#endif
}

} // namespace gait::detail::old_cub
#endif
