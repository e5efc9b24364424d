#pragma once
#pragma GCC system_header

// Code that uses only the iterators then builds without hipCUB.
#if __has_include_next(<hipcub/hipcub.hpp>)
#include_next <hipcub/hipcub.hpp>
#endif

#include <hipcub/util_macro.hpp>
#include <hipcub/util_type.hpp>

#ifndef GAIT_SHIM_NO_ITERATORS
#include <hipcub/iterator/constant_input_iterator.hpp>
#include <hipcub/iterator/counting_input_iterator.hpp>
#include <hipcub/iterator/discard_output_iterator.hpp>
#include <hipcub/iterator/tex_obj_input_iterator.hpp>
#include <hipcub/iterator/tex_ref_input_iterator.hpp>
#include <hipcub/iterator/transform_input_iterator.hpp>
#endif
