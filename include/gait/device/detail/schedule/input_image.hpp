#pragma once

#include "../../../backend/memory.hpp"
#include "image.hpp"

// How a block copies a leaf's part of a box into its image.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether a leaf's memory can be copied as it is, with the bytes between its items.
template <class Leaf>
inline constexpr bool has_plain_words = false;
template <class T, class Spacing, class Accessor>
inline constexpr bool has_plain_words<memory_node<linear_layout<T, Spacing>, Accessor>> =
    std::is_base_of_v<plain_accessor, Accessor> && is_bitwise<T> && !std::is_volatile_v<T> &&
    alignof(T) <= max_word_bytes;

/// Only one tile is in flight, so it is long. A layout that the plan cannot follow is not worth the
/// code.
template <class Leaf>
GAIT_HOST_DEVICE constexpr int items_to_read() {
  const int most = items_within(4 * max_word_bytes, bytes_of<item_of<Leaf>>);
  return is_tensor<Leaf> ? 1 : lesser(Leaf::leaves().max_tile_items, most);
}

template <class Leaf>
operand_access access_to(const Leaf& leaf, bool is_followed) {
  using base = remove_cvref_t<decltype(detail::base_of(leaf))>;
  using item = item_of<Leaf>;
  operand_access access{operand_access::reads, bytes_of<item>, int{alignof(item)},
                        items_to_read<Leaf>()};
  if (!std::is_same_v<base, Leaf> && !is_followed) return access;
  if constexpr (has_plain_words<base>) {
    const auto& layout = detail::base_of(leaf).layout;
    access.how = operand_access::words;
    access.tile_items = 1;
    access.spacing = layout.spacing.value();
    access.address = reinterpret_cast<std::uintptr_t>(layout.start);
  } else {
    access.tile_items = items_to_read<base>();
  }
  return access;
}

/// Of a word that overhangs its operand's `reach`, it copies only the bytes within.
__device__ __forceinline__ void read_outer_word(backend::word_copies& copies,
                                                const image_view& image, int to,
                                                const unsigned char* memory, std::int64_t from) {
  const offset_range reach = image.plan.reach;
  if (from >= reach.lowest && from + max_word_bytes - 1 <= reach.highest)
    return copies.start(to, from);
  GAIT_DETAIL_NO_UNROLL
  for (int i = 0; i < max_word_bytes; ++i) {
    if (from + i >= reach.lowest && from + i <= reach.highest)
      image.shared[to + i] = memory[from + i];
  }
}

/// Starts to copy the aligned words under the rows.
template <int Threads>
__device__ __forceinline__ int read_words(const unsigned char* memory, const image_view& image) {
  const image_plan& plan = image.plan;
  const int first =
      plan.start + offset_in_word<max_word_bytes>(memory + image.offset - plan.lead) + plan.lead;
  const int length = plan.length.in(image.ends);
  const bool is_inner = image.offset >= plan.inner.lowest && image.offset <= plan.inner.highest;
  backend::word_copies copies{image.shared, memory};
  const auto for_each_word = [&](auto copy) {
    image.for_each_row<Threads>(first, 1, [&](int byte, std::int64_t offset, int lane) {
      const int lead = byte & (max_word_bytes - 1);
      GAIT_DETAIL_NO_UNROLL
      for (int word = lane * max_word_bytes; word < lead + length;
           word += plan.lanes.value * max_word_bytes)
        copy(byte - lead + word, offset + (word - lead));
    });
  };
  if (is_inner) {
    for_each_word([&](int to, std::int64_t from) { copies.start(to, from); });
  } else {
    for_each_word([&](int to, std::int64_t from) {
      detail::read_outer_word(copies, image, to, memory, from);
    });
  }
  copies.finish();
  return first;
}

/// Reads the rows of any leaf, in tiles of `N`.
template <int Threads, int N, class Leaf>
__device__ __forceinline__ int read_tiles(const Leaf& leaf, const image_view& image) {
  using item = item_of<Leaf>;
  const image_plan& plan = image.plan;
  const int length = plan.length.in(image.ends);
  image.for_each_row<Threads>(
      plan.start, bytes_of<item>, [&](int byte, std::int64_t offset, int lane) {
        GAIT_DETAIL_NO_UNROLL
        for (int in_row = lane * N; in_row < length; in_row += plan.lanes.value * N) {
          const shared_array<item> to(image.shared + (byte + in_row * bytes_of<item>));
          const auto from = detail::moved(leaf, offset + in_row);
          if (N > 1 && in_row + N <= length && byte % largest_unit(N * bytes_of<item>) == 0) {
            to.put_tile(0, from.template fetch<N>(in_row >= N && in_row + 2 * N <= length)());
            continue;
          }
          GAIT_DETAIL_NO_UNROLL
          for (int i = 0; i < lesser(N, length - in_row); ++i)
            to.put(i, detail::moved(from, i).template fetch<1>(false)()[0]);
        }
      });
  return plan.start;
}

/// Starts to fill a leaf's image, and gives the byte of the box's first item.
template <int Threads, class Leaf>
__device__ __forceinline__ int read_image(const Leaf& leaf, const image_view& image) {
  const auto& base = detail::base_of(leaf);
  using base_node = remove_cvref_t<decltype(base)>;
  if constexpr (!std::is_same_v<base_node, Leaf>) {
    if (!image.plan.follows_layout)
      return detail::read_tiles<Threads, items_to_read<Leaf>()>(leaf, image);
  }
  if constexpr (has_plain_words<base_node>) {
    return detail::read_words<Threads>(reinterpret_cast<const unsigned char*>(base.layout.start),
                                       image);
  } else {
    return detail::read_tiles<Threads, items_to_read<base_node>()>(base, image);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
