#pragma once

#include "nodes.hpp"

// Strided columns that together cover their memory, such as the channels of an RGB image or the
// fields of a struct, are written as one array of records. They may be in any order.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The records that the leaves of `Node` would make.
template <class Node>
struct records_of {
  static constexpr int bytes = Node::leaves().record.bytes;
  static constexpr int unit = Node::leaves().record.unit;
  static constexpr int units = bytes / unit;

  /// Enough for the columns to be read as words, while the tile stays in registers.
  static constexpr int tile_items =
      greater(max_word_bytes / largest_unit(greater(bytes, 1)),
              lesser(max_word_bytes / unit, items_within(4 * max_word_bytes, greater(bytes, 1))));

  GAIT_HOST_DEVICE static constexpr bool are_possible() {
    constexpr record_shape shape = Node::leaves().record;
    return shape.possible && shape.columns > 1 && (shape.spacing == 0 || shape.spacing == bytes) &&
           units <= 16 && tile_items * bytes <= max_span_bytes;
  }

  struct GAIT_DETAIL_MAY_ALIAS record {
    array<unsigned_t<unit>, greater(units, 1)> part;
  };

  /// The lowest address among the columns' first items.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static record* first_of(const Node& node) {
    lowest_address found;
    node.visit_memory(found);
    return reinterpret_cast<record*>(found.lowest);
  }

  /// Whether the columns leave no gap, and do not overlap.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static bool are_found_in(const Node& node) {
    // The columns have just enough units between them, so if each is covered, it is covered once.
    covered_units found{first_of(node)};
    node.visit_memory(found);
    return found.mask == (1U << units) - 1;
  }

  /// Writes a tile to the records found in `node`. It refuses items that must be assigned in place.
  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static bool write(const Node& node, const array<T, N>& items,
                                                        Team team) {
    record* const first = first_of(node);
    collected_planes<N> found{first};
    node.distribute(items, found);
    if (!found.complete) return false;

    const auto records = detail::make_array<record, N>([&](int i) {
      return record{detail::make_array<unsigned_t<unit>, units>([&](int k) {
        return detail::unpack<unsigned_t<unit>, unit>(found.planes[k], i * unit);
      })};
    });
    detail::consecutive(first).store(records, team);
    return true;
  }

private:
  struct lowest_address {
    template <class Layout>
    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Layout& layout) {
      auto* const first = reinterpret_cast<unsigned char*>(layout.first());
      lowest =
          is_first_column ? first : lowest + lesser<std::ptrdiff_t>(offset_of(layout, lowest), 0);
      is_first_column = false;
    }

    unsigned char* lowest = nullptr;
    bool is_first_column = true;
  };

  struct covered_units {
    template <class Layout>
    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Layout& layout) {
      const std::ptrdiff_t offset = offset_of(layout, first);
      if (layout.spacing.value() != bytes || offset >= bytes) return;
      mask |= ((1U << sizeof(*layout.first()) / unit) - 1) << (offset / unit);
    }

    const record* first;
    unsigned mask = 0;
  };

  /// Plane k has unit k of every record. Its column is chosen by selects, as an index that is known
  /// only at run time would push the planes out of registers.
  template <int N>
  struct collected_planes {
    template <class Leaf, class T>
    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Leaf& leaf,
                                                        const array<T, N>& column) {
      if constexpr (Leaf::template converts<T>) {
        const auto offset = static_cast<int>(offset_of(leaf.layout, first));
        records_of::place<typename Leaf::item>(planes, offset / unit, column);
      } else {
        complete = false;
      }
    }

    const record* first;
    array<cells<ceil_div(N* unit, 4)>, units> planes{};
    bool complete = true;
  };

  template <class Layout>
  GAIT_HOST_DEVICE static std::ptrdiff_t offset_of(const Layout& layout, const void* origin) {
    return static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(layout.first()) -
                                       reinterpret_cast<std::uintptr_t>(origin));
  }

  /// Puts the units of a column of `Item`s into the planes from `first_plane` on.
  template <class Item, class Plane, class T, int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void
  place(array<Plane, units>& planes, int first_plane, const array<T, N>& column) {
    using parts = array<unsigned_t<unit>, bytes_of<Item> / unit>;
    const auto split = detail::make_array<parts, N>(
        [&](int i) { return detail::copy_bits<parts>(static_cast<Item>(column[i])); });
    GAIT_DETAIL_UNROLL
    for (int part = 0; part < parts::size(); ++part) {
      Plane packed{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) detail::pack<unit>(packed, i * unit, split[i][part]);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < units; ++k) {
        GAIT_DETAIL_UNROLL
        for (int c = 0; c < Plane::size(); ++c) {
          const std::uint32_t fresh = packed[c];
          const std::uint32_t kept = planes[k][c];
          planes[k][c] = k == first_plane + part ? fresh : kept;
        }
      }
    }
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
