#pragma once

#include "range/range.hpp"
#include "range/shaped_views.hpp"
#include "range/views.hpp"
