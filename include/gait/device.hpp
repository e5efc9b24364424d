#pragma once

#include "device/adjacent_difference.hpp"
#include "device/copy.hpp"
#include "device/reduce.hpp"
#include "functional.hpp"
