#pragma once

#include <gait/iterator/constant_iterator.hpp>
#include <gait/iterator/counting_iterator.hpp>
#include <gait/iterator/discard_iterator.hpp>
#include <gait/iterator/facade.hpp>
#include <gait/iterator/permutation_iterator.hpp>
#include <gait/iterator/pitched_iterator.hpp>
#include <gait/iterator/reverse_iterator.hpp>
#include <gait/iterator/strided_iterator.hpp>
#include <gait/iterator/transform_iterator.hpp>
#include <gait/iterator/transform_output_iterator.hpp>
#include <gait/iterator/zip_iterator.hpp>
#include <gait/iterator/zip_reference.hpp>
#include <gait/iterator/zip_transform_iterator.hpp>
