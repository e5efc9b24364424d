#pragma once

#include "map.hpp"

#include <gait/functional.hpp>

namespace bench::peer {

/// rocPRIM's own spelling of an operator on `T`s.
template <class T, class Op>
auto known([[maybe_unused]] Op op) {
  if constexpr (std::is_same_v<Op, gait::plus>) {
    return rocprim::plus<T>{};
  } else if constexpr (std::is_same_v<Op, gait::maximum>) {
    return rocprim::maximum<T>{};
  } else {
    return op;
  }
}

/// Some of rocPRIM's folds work in the type of their input.
template <class T, class In>
auto as_items_of(In in) {
  if constexpr (std::is_same_v<typename std::iterator_traits<In>::value_type, T>) {
    return in;
  } else {
    return transform(converted<T>{}, in);
  }
}

} // namespace bench::peer
