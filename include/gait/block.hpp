#pragma once

#include "block/adjacent_difference.hpp"
#include "block/discontinuity.hpp"
#include "block/load.hpp"
#include "block/store.hpp"
#include "functional.hpp"
