#pragma once

// Thrust and the standard library call names such as `make_zip_iterator` and `inclusive_scan`
// unqualified, on any iterator. Argument-dependent look-up follows no using-directive, so it does
// not find what is declared here. That is every public function but `get`, `swap` and operators.

namespace gait {
namespace no_adl {}
using namespace no_adl;
} // namespace gait
