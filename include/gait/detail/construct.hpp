#pragma once

#include "utility.hpp"

// Scratch and shared memory hold no objects, so nothing there may be the target of an assignment.

namespace gait::detail {

template <class T>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void construct_at(T* room, const T& value) {
  ::new (static_cast<void*>(room)) T(value);
}

/// A `T` whose assignment constructs its target.
template <class T>
struct constructing : T {
  constructing() = default;
  constructing(const constructing&) = default;
  GAIT_HOST_DEVICE constructing(const T& wrapped_item) : T(wrapped_item) {}
  ~constructing() = default;

  GAIT_HOST_DEVICE constructing& operator=(const constructing& other) {
    if (this != &other) detail::construct_at(this, other);
    return *this;
  }
};

/// What to give a vendor's block primitive for a `T`, as those assign to their shared memory.
template <class T>
using shareable_t =
    std::conditional_t<std::is_trivially_copy_assignable_v<T> || is_pair_of_halves<T> ||
                           !std::is_class_v<T> || std::is_final_v<T>,
                       T, constructing<T>>;

} // namespace gait::detail
