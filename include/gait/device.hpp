#pragma once

#include "device/adjacent_difference.hpp"
#include "device/copy.hpp"
#include "device/on_ranges.hpp"
#include "device/reduce.hpp"
#include "device/reduce_axes.hpp"
#include "device/reduce_segments.hpp"
#include "device/run_length_encode.hpp"
#include "device/scan.hpp"
#include "device/scan_axis.hpp"
#include "device/select.hpp"
#include "device/transform_rows.hpp"
#include "functional.hpp"
