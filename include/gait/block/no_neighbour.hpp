#pragma once

#include "../backend/kernel.hpp"
#include "../detail/utility.hpp"

namespace gait {

/// Stands for a predecessor or a successor that the block does not have.
struct no_neighbour {};

namespace detail {

/// For a parameter that may be `no_neighbour{}` or be left out. A plain one would also take `{}`,
/// which means an item.
template <class T>
using require_none = require<std::is_same_v<T, no_neighbour>>;

} // namespace detail
} // namespace gait
