#pragma once

// Where host-device code calls host code, nvcc calls a null pointer on the device, and deletes what
// follows. It only warns of that, as the code may be for the host alone. So a function jumps to
// a label after the trial. If that is deleted, the assembler reports its name.

#define GAIT_DETAIL_TRIAL_LABEL                                                                    \
  "gait_error__A_functor_or_iterator_given_to_an_algorithm_is_host_only__"                         \
  "Mark_its_functions___device___and_use_device_memory"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

// Inlined, its branches could each get a copy of the label. Only of a static function does nvcc
// always work out whether it returns.
template <class Trial>
static __device__ __noinline__ void run_trial(Trial& trial) {
  asm volatile(""); // Or a trial with no effect would not be called.
  trial();
}

template <class Trial>
static __device__ __attribute__((used)) void jump_over_trial(Trial& trial) {
  asm volatile("bra " GAIT_DETAIL_TRIAL_LABEL ";");
  backend::run_trial(trial);
  asm volatile(GAIT_DETAIL_TRIAL_LABEL ":");
}

template <class Trial>
__host__ __device__ void compile_trial() {
#if defined(__CUDA_ARCH__)
  static_cast<void>(&jump_over_trial<Trial>);
#endif
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend

#undef GAIT_DETAIL_TRIAL_LABEL
