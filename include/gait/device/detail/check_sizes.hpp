#pragma once

#include "../../tile/load.hpp"

// What every algorithm asks of its iterators before it does anything.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether no width or extent within `it` is invalid, or is 0 although there are to be items.
template <class It>
bool has_valid_sizes(const It& it, std::int64_t count) {
  return count >= 0 && size_check::of(it) >= (count > 0 ? sizes::valid : sizes::empty);
}

/// Finds whether each tensor under a node has the items that it is asked for, from the lowest of
/// `asked` to the highest. A node with no rule here does not compile.
struct tensor_check {
  template <class Layout, class Accessor>
  static bool has(const memory_node<Layout, Accessor>& /*leaf*/, offset_range /*asked*/) {
    return true;
  }

  template <int Bits, class Value, class Byte, class Step>
  static bool has(const packed_node<Bits, Value, Byte, Step>& /*leaf*/, offset_range /*asked*/) {
    return true;
  }

  template <class It, class Step>
  static bool has(const computed_node<It, Step>& /*leaf*/, offset_range /*asked*/) {
    return true;
  }

  template <class T, class Step>
  static bool has(const long_counter_node<T, Step>& /*leaf*/, offset_range /*asked*/) {
    return true;
  }

  template <class Base, class F, bool Hides>
  static bool has(const mapped_node<Base, F, Hides>& node, offset_range asked) {
    return has(node.base, asked);
  }

  template <class Row, std::size_t... Nth, class... Columns>
  static bool has(const zipped_node<Row, std::index_sequence<Nth...>, Columns...>& node,
                  offset_range asked) {
    return (has(detail::leaf_at<Nth>(node.columns).item, asked) && ...);
  }

  /// Only the device knows which of the values are picked.
  template <class Values, class Beneath, class Indices>
  static bool has(const indexed_node<Values, Beneath, Indices>& node, offset_range asked) {
    return has(node.indices, asked);
  }

  template <class It, class Beneath, bool Hides, class Step>
  static bool has(const opaque_node<It, Beneath, Hides, Step>& node, offset_range asked) {
    return has(node.beneath, asked);
  }

  /// A permutation or a repeat that is written to, or an iterator that gait cannot see into.
  template <class It, int Bytes, bool Hides, class Step>
  static bool has(const opaque_node<It, unknown_node<Bytes>, Hides, Step>& node,
                  offset_range asked) {
    return has_unlowered(node.first, walked_to(asked, 0, node.stride.value()));
  }

  template <use Use, class Base, class Shape, class Step>
  static bool has(const shaped_node<Use, Base, Shape, Step>& node, offset_range asked) {
    return has_shaped(node.base, node.walk, asked);
  }

  template <class Base, class Shape, class Step>
  static bool has(const repeated_node<Base, Shape, Step>& node, offset_range asked) {
    return has_shaped(node.base, node.walk, asked);
  }

private:
  template <class It>
  static bool has_unlowered(const It& /*it*/, offset_range /*asked*/) {
    return true;
  }

  template <class Values, class Indices>
  static bool has_unlowered(const permutation_iterator<Values, Indices>& it, offset_range asked) {
    return has(detail::lower<use::reading>(it.base()), asked);
  }

  template <class It, std::int64_t Length>
  static bool has_unlowered(const repeat_iterator<It, Length>& it, offset_range asked) {
    return has_shaped(lower_shaped::lower_base<use::writing>(it), lower_shaped::walk_of(it), asked);
  }

  /// The range of `first + i * by`. One that overflows is beyond any tensor.
  static offset_range walked_to(offset_range asked, std::int64_t first, std::int64_t by) {
    constexpr std::int64_t limit = INT64_MAX / 2;
    const auto at = [=](std::int64_t i) {
      const bool fits = by != INT64_MIN && can_multiply(magnitude(i), magnitude(by));
      const std::int64_t distance = fits ? i * by : (i < 0) == (by < 0) ? limit : -limit;
      return clamp(first, -limit, limit) + clamp(distance, -limit, limit);
    };
    return {lesser(at(asked.lowest), at(asked.highest)),
            greater(at(asked.lowest), at(asked.highest))};
  }

  /// A load may read anywhere in a layout or a cycle, so their bases must have all of it.
  template <class Base, class Shape, class Step>
  static bool has_shaped(const Base& base, const shape_walk<Shape, Step>& walk,
                         offset_range asked) {
    const Shape& shape = walk.shape;
    const offset_range items = walked_to(asked, walk.index, walk.by.value());
    if constexpr (is_layout_shape<Shape>) {
      return items.lowest >= 0 && items.highest < shape.size() && has(base, shape.reach());
    } else if constexpr (is_repeat_shape<Shape>) {
      return has(base, {shape.offset(items.lowest), shape.offset(items.highest)});
    } else if constexpr (Shape::is_known) {
      return has(base, shape.reach());
    } else {
      return has(detail::lower<use::reading>(shape.rows()),
                 {shape.length.quotient(items.lowest), shape.length.quotient(items.highest)});
    }
  }
};

template <use Use, class It>
bool can_use(const It& it, std::int64_t count) {
  if (!detail::has_valid_sizes(it, count)) return false;
  if constexpr (has_part<has_sizes, It>) {
    if (count > 0) return tensor_check::has(detail::lower<Use>(it), {0, count - 1});
  }
  return true;
}

template <class In>
bool can_read(const In& in, std::int64_t count) {
  return detail::can_use<use::reading>(in, count);
}

template <class Out>
bool can_write(const Out& out, std::int64_t count) {
  return detail::can_use<use::writing>(out, count);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
