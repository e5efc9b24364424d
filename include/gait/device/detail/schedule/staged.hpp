#pragma once

#include "../../../backend/memory.hpp"

#include "../policy/flat.hpp"
#include "launch.hpp"

#include <algorithm>

// The schedule behind a copy of records that are too large for a thread to hold a tile of. A warp
// copies a stretch of each array to shared memory as words. There each lane takes one record at a
// time through the functors, and the results leave as words too.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Items in shared memory, each aligned as its size is. It takes them one at a time.
template <class T>
struct staged_leaf {
  __device__ __forceinline__ staged_leaf slice(std::int64_t n, step<1> /*by*/) const {
    return {shared_array<T>(held.items + static_cast<int>(n))};
  }

  template <int N>
  __device__ __forceinline__ ready<T, 1> fetch(bool /*inner*/) const {
    return {{{held[0]}}};
  }

  template <class Item, class Store>
  __device__ __forceinline__ void distribute(const array<Item, 1>& tile, Store& /*store*/) const {
    held.put(0, tile[0]);
  }

  shared_array<T> held;
};

/// What a warp holds of a node, in room for `Count` indices. Any leaf but a plain array stays where
/// it is. `Written` is what is written to the node, or void.
///
///     bytes, widest               its shared memory, and the largest item in that
///     is_aligned(node)            whether each array's items are aligned as their size is
///     view(node, room)            the node over the room
///     visit(node, room, each)     calls `each(array, place)`, with where it lies in the room
template <class Node, int Count, class Written, class = void>
struct staged {
  static constexpr int bytes = 0;
  static constexpr int widest = 0;

  static bool is_aligned(const Node& /*node*/) { return true; }
  __device__ __forceinline__ static Node view(const Node& node, unsigned char* /*room*/) {
    return node;
  }

  template <class Visit>
  __device__ static void visit(const Node& /*node*/, unsigned char* /*room*/, Visit /*each*/) {}
};

/// Whether an array of `T`s can be read, or take `Written`s, as bytes.
template <class T, class Written>
inline constexpr bool can_stage =
    is_bitwise<T> && !std::is_volatile_v<T> && alignof(T) <= max_word_bytes &&
    (std::is_void_v<Written> ||
     std::is_convertible_v<std::add_lvalue_reference_t<const Written>, T>);

/// It starts as far into a word as its memory does.
template <class T, int Count, class Written>
struct staged<array_leaf<T>, Count, Written, std::enable_if_t<can_stage<T, Written>>> {
  using item = std::remove_cv_t<T>;
  static constexpr int bytes = Count * bytes_of<T> + max_word_bytes;
  static constexpr int widest = bytes_of<T>;

  static bool is_aligned(const array_leaf<T>& node) {
    return offset_in_word<largest_unit(bytes_of<T>)>(node.layout.start) == 0;
  }

  __device__ __forceinline__ static staged_leaf<item> view(const array_leaf<T>& node,
                                                           unsigned char* room) {
    return {shared_array<item>(room + offset_in_word<max_word_bytes>(node.layout.start))};
  }

  template <class Visit>
  __device__ __forceinline__ static void visit(const array_leaf<T>& node, unsigned char* room,
                                               Visit each) {
    each(node.layout.start, room + offset_in_word<max_word_bytes>(node.layout.start));
  }
};

template <class F, class Written>
struct image_of {
  using type =
      remove_cvref_t<decltype(detail::declval<const F&>()(detail::declval<const Written&>()))>;
};
template <class F>
struct image_of<F, void> {
  using type = void;
};

template <class Base, class F, bool Hides, int Count, class Written>
struct staged<mapped_node<Base, F, Hides>, Count, Written>
    : staged<Base, Count, typename image_of<F, Written>::type> {
  using node_type = mapped_node<Base, F, Hides>;
  using base = staged<Base, Count, typename image_of<F, Written>::type>;

  static bool is_aligned(const node_type& node) { return base::is_aligned(node.base); }

  __device__ __forceinline__ static auto view(const node_type& node, unsigned char* room) {
    using over = decltype(base::view(node.base, room));
    return mapped_node<over, F, Hides>{base::view(node.base, room), node.function};
  }

  template <class Visit>
  __device__ __forceinline__ static void visit(const node_type& node, unsigned char* room,
                                               Visit each) {
    base::visit(node.base, room, each);
  }
};

/// Only the columns of an input are held.
template <class Row, std::size_t... Nth, class... Columns, int Count>
struct staged<zipped_node<Row, std::index_sequence<Nth...>, Columns...>, Count, void> {
  using node_type = zipped_node<Row, std::index_sequence<Nth...>, Columns...>;
  template <class Column>
  using part = staged<Column, Count, void>;

  template <std::size_t Column>
  static constexpr int start = ((Nth < Column ? part<Columns>::bytes : 0) + ...);
  static constexpr int bytes = (part<Columns>::bytes + ...);
  static constexpr int widest = (std::max)({part<Columns>::widest...});

  static bool is_aligned(const node_type& node) {
    return (part<Columns>::is_aligned(detail::leaf_at<Nth>(node.columns).item) && ...);
  }

  __device__ __forceinline__ static auto view(const node_type& node, unsigned char* room) {
    return detail::zipped<Row>(
        part<Columns>::view(detail::leaf_at<Nth>(node.columns).item, room + start<Nth>)...);
  }

  template <class Visit>
  __device__ __forceinline__ static void visit(const node_type& node, unsigned char* room,
                                               Visit each) {
    (part<Columns>::visit(detail::leaf_at<Nth>(node.columns).item, room + start<Nth>, each), ...);
  }
};

/// Starts a warp's copy of some bytes to a `place` that is aligned alike. It reads no others.
__device__ __forceinline__ void stage_bytes(const unsigned char* from, unsigned char* place,
                                            int count) {
  const int lane = lane_in_warp();
  const int head = lesser(-offset_in_word<max_word_bytes>(from) & (max_word_bytes - 1), count);
  const int in_words = (count - head) & -max_word_bytes;
  backend::word_copies copies{place + head, from + head};
  GAIT_DETAIL_NO_UNROLL
  for (int byte = lane * max_word_bytes; byte < in_words; byte += warp_lanes * max_word_bytes)
    copies.start(byte, byte);
  copies.finish();
  const int edge = lane < head ? lane : lane + in_words;
  if (edge < count) place[edge] = from[edge];
}

template <class Policy, class Source, class Sink, class Count>
__global__ void __launch_bounds__(Policy::threads)
    staged_kernel(grid_number grid, Source source, Sink sink, Count given) {
  constexpr int warp_items = warp_lanes * Policy::lane_items;
  using input = staged<Source, warp_items, void>;
  using output = staged<Sink, warp_items, item_of<Source>>;
  __shared__ shared_storage<unsigned char, greater(input::bytes + output::bytes, 1)>
      rooms[Policy::threads / warp_lanes];
  const std::int64_t all = detail::read_count(given);
  const int warp = warp_in_block();
  unsigned char* const room = backend::uniform(rooms[warp].bytes);

  const auto copy_part = [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
    const std::int64_t first = block * Policy::block_items + warp * warp_items;
    const int count = valid_items(all - first, warp_items);
    if (count == 0) return;
    const Source from = detail::moved(source, first);
    const Sink to = detail::moved(sink, first);
    input::visit(from, room, [&](const auto* items, unsigned char* place) {
      detail::stage_bytes(reinterpret_cast<const unsigned char*>(items), place,
                          count * int{sizeof *items});
    });
    backend::await_word_copies();
    backend::sync_warp();

    const auto held_source = input::view(from, room);
    const auto held_sink = output::view(to, room + input::bytes);
    GAIT_DETAIL_NO_UNROLL
    for (int i = lane_in_warp(); i < count; i += warp_lanes) {
      store_columns<alone> store{};
      detail::moved(held_sink, i)
          .distribute(detail::moved(held_source, i).template fetch<1>(false)(), store);
    }
    backend::sync_warp();
    output::visit(to, room + input::bytes, [&](auto* items, unsigned char* place) {
      shared_array<unsigned char>(place).write(reinterpret_cast<unsigned char*>(items),
                                               count * int{sizeof *items});
    });
    backend::sync_warp();
  };
  detail::for_each_part<Count>(grid, ceil_div<std::int64_t>(all, Policy::block_items), copy_part);
}

/// Whether a copy between these nodes had better be staged, and can be.
template <class Source, class Sink>
struct staging {
  using input = staged<Source, 1, void>;
  using output = staged<Sink, 1, void>; ///< The host may not see what a functor writes.

  /// The shared memory for one more index.
  static constexpr int item_bytes =
      staged<Source, 2, void>::bytes - input::bytes + staged<Sink, 2, void>::bytes - output::bytes;
  using policy = staged_policy<item_bytes>;

  static constexpr bool has_records = greater(input::widest, output::widest) > max_word_bytes;
  static constexpr bool fits = policy::max_item_bytes >= item_bytes;

  /// A functor that makes little of a large item may want only one of its fields.
  static constexpr bool may_pick_a_field = input::widest >
                                           greater(2 * sector_bytes, 8 * Sink::leaves().traffic);

  static constexpr bool is_worth_it = has_records && fits && !may_pick_a_field &&
                                      Sink::leaves().packed_columns == 0 &&
                                      !Source::leaves().may_read_late;

  static bool can_run(const Source& source, const Sink& sink) {
    return input::is_aligned(source) && output::is_aligned(sink);
  }

  template <class Count>
  static status_t run(const Source& source, const Sink& sink, const Count& count, stream_t stream) {
    const auto blocks = ceil_div<std::int64_t>(detail::most_of(count), policy::block_items);
    return detail::launch_blocks(staged_kernel<policy, Source, Sink, Count>,
                                 {blocks_for<Count>(blocks), policy::threads}, stream, source, sink,
                                 count);
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
