#pragma once

#include <gait/block/adjacent_difference.hpp>
#include <gait/block/discontinuity.hpp>
#include <gait/block/load.hpp>
#include <gait/block/store.hpp>
#include <gait/functional.hpp>
