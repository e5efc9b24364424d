#pragma once

// Everything that the compiler at hand can use, except the opt-in <gait/thrust.hpp> and
// <gait/compat.hpp>.

#include <gait/array.hpp>
#include <gait/config.hpp>
#include <gait/functional.hpp>
#include <gait/iterator.hpp>
#include <gait/tile.hpp>
#include <gait/tuple.hpp>
#include <gait/version.hpp>

#if GAIT_HAS_GPU
#include <gait/block.hpp>
#include <gait/device.hpp>
#include <gait/texture.hpp>
#endif
