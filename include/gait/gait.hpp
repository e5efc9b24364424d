#pragma once

// Everything that the compiler at hand can use, except the opt-in <gait/thrust.hpp> and
// <gait/compat.hpp>.

#include "array.hpp"
#include "config.hpp"
#include "functional.hpp"
#include "iterator.hpp"
#include "tile.hpp"
#include "tuple.hpp"
#include "version.hpp"

#if GAIT_HAS_GPU
#include "block.hpp"
#include "device.hpp"
#include "texture.hpp"
#endif
