#pragma once

// Everything that the compiler at hand can use, except the opt-in <gait/thrust.hpp> and
// <gait/compat.hpp>.

#include "array.hpp"
#include "config.hpp"
#include "functional.hpp"
#include "iterator.hpp"
#include "range.hpp"
#include "tile.hpp"
#include "tuple.hpp"
#include "version.hpp"

#if GAIT_HAS_GPU
#include "block.hpp"
#include "texture.hpp"
#endif

#if GAIT_HAS_GPU && GAIT_HAS_HOST
#include "device.hpp"
#endif

// A host compiler gets these only after the runtime, whose names a program may define for itself.
#if !GAIT_HAS_GPU && (defined(CUDART_VERSION) || defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H))
#include "status.hpp"
#endif
