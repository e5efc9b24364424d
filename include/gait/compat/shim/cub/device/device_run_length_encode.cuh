#pragma once
#pragma GCC system_header

#include_next <cub/device/device_run_length_encode.cuh>

#include "../../../detail/cub_constant.hpp"
