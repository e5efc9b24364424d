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

  struct __attribute__((may_alias)) record {
    array<unsigned_t<unit>, greater(units, 1)> part;
  };

  /// The lowest address among the columns' first items.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static record* first_of(const Node& node) {
    unsigned char* lowest = nullptr;
    bool is_first_column = true;
    auto lower_to = [&](const auto& layout) {
      auto* const first = reinterpret_cast<unsigned char*>(layout.first());
      lowest =
          is_first_column ? first : lowest + lesser<std::ptrdiff_t>(offset_of(layout, lowest), 0);
      is_first_column = false;
    };
    node.visit_memory(lower_to);
    return reinterpret_cast<record*>(lowest);
  }

  /// Whether the columns leave no gap, and do not overlap.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static bool are_found_in(const Node& node) {
    // The columns have just enough units between them, so if each is covered, it is covered once.
    const record* const first = first_of(node);
    unsigned covered = 0;
    auto cover = [&](const auto& layout) {
      const std::ptrdiff_t offset = offset_of(layout, first);
      if (layout.spacing.value() != bytes || offset >= bytes) return;
      covered |= ((1U << sizeof(*layout.first()) / unit) - 1) << (offset / unit);
    };
    node.visit_memory(cover);
    return covered == (1U << units) - 1;
  }

  /// Writes a tile to the records found in `node`. It refuses items that must be assigned in place.
  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static bool write(const Node& node, const array<T, N>& items,
                                                        Team team) {
    record* const first = first_of(node);

    // Plane k has unit k of every record. Its column is chosen by selects, as an index that is
    // known only at run time would push the planes out of registers.
    using plane = cells<ceil_div(N * unit, 4)>;
    array<plane, units> planes{};
    bool complete = true;
    auto collect = [&](const auto& leaf, const auto& share) {
      using leaf_type = remove_cvref_t<decltype(leaf)>;
      using item = typename leaf_type::item;
      if constexpr (leaf_type::template converts<remove_cvref_t<decltype(share[0])>>) {
        const auto offset = static_cast<int>(offset_of(leaf.layout, first));
        records_of::place<item>(planes, offset / unit, share);
      } else {
        complete = false;
      }
    };
    node.distribute(items, collect);
    if (!complete) return false;

    const auto records = detail::make_array<record, N>([&](int i) {
      return record{detail::make_array<unsigned_t<unit>, units>(
          [&](int k) { return detail::unpack<unsigned_t<unit>, unit>(planes[k], i * unit); })};
    });
    detail::consecutive(first).store(records, team);
    return true;
  }

private:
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
