#pragma once

#include "block/load.hpp"
#include "block/store.hpp"
#include "functional.hpp"

#if GAIT_DETAIL_HAS_PRIMITIVES
#include "block/adjacent_difference.hpp"
#include "block/discontinuity.hpp"
#include "block/reduce.hpp"
#include "block/scan.hpp"
#endif
