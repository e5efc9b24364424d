#pragma once

// `stream_t`, `status_t`, `success` and `invalid_value`. A host compiler can use them too, given
// the runtime's headers: HIP's if HIP's platform macro is defined, and otherwise CUDA's.

#include "backend/status.hpp"
