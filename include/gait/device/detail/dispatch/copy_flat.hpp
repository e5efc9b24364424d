#pragma once

#include "../../../lowering/on_copies.hpp"
#include "../agent/bitmaps.hpp"
#include "../schedule/concatenate.hpp"
#include "../schedule/map.hpp"
#include "../schedule/split.hpp"
#include "../schedule/staged.hpp"
#include "dispatch.hpp"

// Chooses the schedule of a copy that takes its items in their order.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Node>
inline constexpr bool is_concatenation = false;
template <use Use, class A, class B>
inline constexpr bool is_concatenation<concat_node<Use, A, B>> = true;

/// Whether it is a plain array of `T`s, which are only bytes, and of which no number fills one
/// word.
template <class Node, class T>
inline constexpr bool has_odd_items = false;
template <class Item, class T>
inline constexpr bool has_odd_items<array_leaf<Item>, T> =
    std::is_same_v<std::remove_const_t<Item>, T> && is_bitwise<T> &&
    max_word_bytes % sizeof(T) != 0;

/// Copies the items in their order.
template <class In, class Out, class Count>
status_t copy_flat(const In& in, const Out& out, const Count& count, stream_t stream) {
  if (detail::most_of(count) == 0) return success;
  using item = value_t<In>;
  using source = on_copies_t<source_t<In>>;
  using sink = sink_t<Out>;
  constexpr bool can_be_held = is_bitwise<item> && fits_shared_memory<item>;
  if constexpr (is_bit_logic<In> && is_bitmap<Out>) {
    const auto first = detail::lower<use::writing>(out).layout.address(0);
    const int lead = offset_in_word<4>(first.byte);
    const cell_grid<Count> grid{count, 8 * lead + first.shift};
    return detail::map(detail::cells_of(in, grid),
                       reinterpret_cast<std::uint32_t*>(first.byte - lead), grid.cells(),
                       copy_bits_agent<Count>{{}, grid}, stream);
  } else if constexpr (has_odd_items<source_t<In>, item> && has_odd_items<sink, item>) {
    using unit = unsigned_t<lesser(int{alignof(item)}, 4)>;
    return detail::map(reinterpret_cast<const unit*>(detail::lower<use::reading>(in).layout.start),
                       reinterpret_cast<unit*>(detail::lower<use::writing>(out).layout.start),
                       detail::scaled(count, bytes_of<item> / bytes_of<unit>), copy_agent{},
                       stream);
  } else if constexpr (is_concatenation<sink> && can_be_held) {
    return detail::run_split(in, detail::lower<use::writing>(out), count, stream);
  } else if constexpr (is_concatenation<source_t<In>> && can_be_held &&
                       sink::leaves().packed_columns == 0) {
    return detail::run_concatenate(in, out, count, stream);
  } else {
    if constexpr (staging<source, sink>::is_worth_it) {
      const source from = on_copies<source_t<In>>::of(detail::lower<use::reading>(in));
      const sink to = detail::lower<use::writing>(out);
      if (staging<source, sink>::can_run(from, to))
        return staging<source, sink>::run(from, to, count, stream);
    }
    return detail::map(in, out, count, copy_agent{}, stream);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
