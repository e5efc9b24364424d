#pragma once

// Whatever moves tiles includes every specialisation, so that no two files can disagree on one.

#include "discard_access.hpp"
#include "permutation_access.hpp"
#include "pitched_access.hpp"
#include "pointer_access.hpp"
#include "reverse_access.hpp"
#include "strided_access.hpp"
#include "thrust_access.hpp"
#include "transform_access.hpp"
#include "transform_output_access.hpp"
#include "zip_access.hpp"
