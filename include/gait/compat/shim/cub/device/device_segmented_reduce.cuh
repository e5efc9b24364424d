#pragma once
#pragma GCC system_header

#include_next <cub/device/device_segmented_reduce.cuh>

#include "../../../detail/cub_constant.hpp"
