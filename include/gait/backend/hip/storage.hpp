#pragma once

namespace gait::detail::backend {

// rocPRIM 6 deprecates the type behind its primitives' own `storage_type`. Wrapping it keeps the
// warning from everyone who names gait's.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

template <class Primitive>
struct storage_for {
  typename Primitive::storage_type raw;
};

#pragma GCC diagnostic pop

} // namespace gait::detail::backend
