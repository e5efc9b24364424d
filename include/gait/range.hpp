#pragma once

#include "range/range.hpp"
#include "range/views.hpp"
