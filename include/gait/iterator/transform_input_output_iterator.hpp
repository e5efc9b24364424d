#pragma once

#include "detail/value_proxy.hpp"
#include "transform_iterator.hpp"
#include "transform_output_iterator.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

/// One place, with an iterator that reads it and one that writes it.
template <class It, class Read, class Write, class Value>
struct two_way_place {
  using item = value_t<transform_iterator<It, Read, Value>>;
  using reference = value_proxy<item, two_way_place>;

  GAIT_HOST_DEVICE constexpr item read() const { return *reader; }
  GAIT_HOST_DEVICE constexpr void write(const item& value) const { *writer = value; }

  transform_iterator<It, Read, Value> reader;
  transform_output_iterator<It, Write> writer;
};

} // namespace detail

/// Reads as `read(*base)`, and `*it = x` writes `write(x)` to `*base`. `Value` states the item
/// type, which is otherwise what `read` returns; a `__device__` lambda needs it under nvcc.
///
///     auto volts = gait::make_transform_input_output_iterator(samples, to_volts{}, to_sample{});
///     volts[3] = 2 * volts[2];
template <class It, class Read, class Write, class Value = void>
class transform_input_output_iterator
    : public iterator_facade<transform_input_output_iterator<It, Read, Write, Value>,
                             typename detail::two_way_place<It, Read, Write, Value>::item,
                             typename detail::two_way_place<It, Read, Write, Value>::reference,
                             detail::category_t<It>> {
  using place = detail::two_way_place<It, Read, Write, Value>;

public:
  transform_input_output_iterator() = default;
  /// It keeps copies of both functors.
  GAIT_HOST_DEVICE constexpr transform_input_output_iterator(It base, Read read, Write write)
      : place_{{base, read}, {base, write}} {
    static_assert(detail::is_random_access<It>,
                  "The base of a gait::transform_input_output_iterator must be a random-access "
                  "iterator or a pointer. For a container, pass its begin().");
  }

  /// The iterator beneath, at the current position.
  GAIT_HOST_DEVICE constexpr const It& base() const { return place_.reader.base(); }

private:
  friend iterator_access;
  template <class, class>
  friend struct detail::lowering;

  GAIT_HOST_DEVICE constexpr typename place::reference dereference() const {
    return typename place::reference(place_);
  }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) {
    place_.reader += n;
    place_.writer += n;
  }
  GAIT_HOST_DEVICE constexpr std::int64_t
  distance_to(const transform_input_output_iterator& other) const {
    return detail::items_between(base(), other.base());
  }

  place place_{};
};

template <class It, class Read, class Write>
GAIT_DETAIL_GUIDE transform_input_output_iterator(It, Read, Write)
    -> transform_input_output_iterator<It, detail::functor_t<Read>, detail::functor_t<Write>>;

namespace no_adl {

/// Makes a `transform_input_output_iterator`.
GAIT_DETAIL_HOST_CLEANUP
template <class Value = void, class It, class Read, class Write>
GAIT_HOST_DEVICE constexpr transform_input_output_iterator<It, detail::functor_t<Read>,
                                                           detail::functor_t<Write>, Value>
make_transform_input_output_iterator(It base, Read read, Write write) {
  return {base, read, write};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
