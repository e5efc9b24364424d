#pragma once

// The parts of the standard library that iterators, tiles and blocks use. NVRTC has none, so there
// `std` means libcu++ within gait.

#include "../config.hpp"
#include "linkage.hpp"
#include "no_adl.hpp"

#if !GAIT_DETAIL_HAS_STD
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

namespace gait {
namespace std = ::cuda::std;
} // namespace gait
#else
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>
#endif
