#pragma once

// Whatever moves tiles includes every specialisation, so that no two files can disagree on one.

#include <gait/tile/detail/permutation_access.hpp>
#include <gait/tile/detail/pitched_access.hpp>
#include <gait/tile/detail/pointer_access.hpp>
#include <gait/tile/detail/strided_access.hpp>
#include <gait/tile/detail/thrust_access.hpp>
#include <gait/tile/detail/transform_access.hpp>
#include <gait/tile/detail/zip_access.hpp>
