#pragma once

#include <gait/device/adjacent_difference.hpp>
#include <gait/device/copy.hpp>
#include <gait/device/reduce.hpp>
#include <gait/functional.hpp>
