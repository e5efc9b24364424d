#pragma once

// Thrust and the standard library call names such as `inclusive_scan` unqualified, on any iterator.
// Argument-dependent look-up follows no using-directive, so it does not find what is declared here.

namespace gait {
namespace no_adl {}
using namespace no_adl;
} // namespace gait
