#pragma once

#include "../../../backend/memory.hpp"
#include "../plan/image_layout.hpp"
#include "../plan/operands.hpp"
#include "../policy/box.hpp"

// How a block moves an operand's part of a box between memory and its image.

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

template <class Leaf>
GAIT_HOST_DEVICE constexpr int items_to_read() {
  return lesser(Leaf::leaves().tile_items, items_within(max_word_bytes, bytes_of<item_of<Leaf>>));
}

template <class Leaf>
operand_access access_to(const Leaf& leaf, bool follows_layout) {
  using base = remove_cvref_t<decltype(detail::base_of(leaf))>;
  using item = item_of<Leaf>;
  operand_access access{operand_access::reads, bytes_of<item>, int{alignof(item)}};
  if (is_tensor<Leaf> && !follows_layout) return access;
  if constexpr (has_plain_words<base>) {
    access.how = operand_access::words;
    access.spacing = detail::base_of(leaf).layout.spacing.value();
  } else {
    access.tile_items = items_to_read<base>();
  }
  return access;
}

/// One operand's part of one box.
struct image_view {
  /// Where a row starts, and whether the box has it. The first item is at byte `first`.
  __device__ __forceinline__ bool find_row(int row, int first, int unit_bytes,
                                           box_place<1>& place) const {
    const int begin = plan.begin.in(ends);
    place = {{{first + begin * unit_bytes}}, offset + begin};
    return plan.rows.locate(row, ends, place);
  }

  const image_plan& plan;
  unsigned char* shared;
  std::int64_t offset;
  axis_set ends;
};

/// Starts to copy the aligned words under the rows. Of one that overhangs the whole operand, it
/// copies only the bytes within.
template <int Threads>
__device__ __forceinline__ int read_words(const unsigned char* memory, const image_view& image) {
  const image_plan& plan = image.plan;
  const int first = plan.start + offset_in_word<max_word_bytes>(memory + image.offset);
  const int length = plan.length.in(image.ends);
  const int slots = plan.rows.count * plan.row_tiles.value;
  backend::word_copies copies;
  GAIT_DETAIL_NO_UNROLL
  for (auto slot = static_cast<int>(threadIdx.x); slot < slots; slot += Threads) {
    const int row = plan.row_tiles.quotient(slot);
    box_place<1> place;
    const bool has_row = image.find_row(row, first, 1, place);
    const int in_row = (slot - row * plan.row_tiles.value) * max_word_bytes -
                       (place.image[0] & (max_word_bytes - 1));
    if (!has_row || in_row >= length) continue;
    unsigned char* const to = image.shared + (place.image[0] + in_row);
    const std::int64_t from = place.offset + in_row;
    if (from >= plan.reach.lowest && from <= plan.reach.highest - (max_word_bytes - 1)) {
      copies.start(to, memory + from);
      continue;
    }
    GAIT_DETAIL_NO_UNROLL
    for (int i = 0; i < max_word_bytes; ++i) {
      if (from + i >= plan.reach.lowest && from + i <= plan.reach.highest) to[i] = memory[from + i];
    }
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
  const int slots = plan.rows.count * plan.row_tiles.value;
  GAIT_DETAIL_NO_UNROLL
  for (auto slot = static_cast<int>(threadIdx.x); slot < slots; slot += Threads) {
    const int row = plan.row_tiles.quotient(slot);
    box_place<1> place;
    if (!image.find_row(row, plan.start, bytes_of<item>, place)) continue;
    const int in_row = (slot - row * plan.row_tiles.value) * N;
    const int byte = place.image[0] + in_row * bytes_of<item>;
    const shared_array<item> to(image.shared + byte);
    const auto from = detail::moved(leaf, place.offset + in_row);
    if (N > 1 && in_row + N <= length && byte % largest_unit(N * bytes_of<item>) == 0) {
      to.put_tile(0, from.template fetch<N>(in_row >= N && in_row + 2 * N <= length)());
      continue;
    }
    GAIT_DETAIL_NO_UNROLL
    for (int i = 0; i < lesser(N, length - in_row); ++i)
      to.put(i, detail::moved(from, i).template fetch<1>(false)()[0]);
  }
  return plan.start;
}

/// Starts to fill a leaf's image, and gives the byte of the box's first item.
template <int Threads, class Leaf>
__device__ __forceinline__ int read_image(const Leaf& leaf, const image_view& image) {
  if constexpr (is_tensor<Leaf>) {
    if (!image.plan.follows_layout) return detail::read_tiles<Threads, 1>(leaf, image);
  }
  const auto& base = detail::base_of(leaf);
  using base_node = remove_cvref_t<decltype(base)>;
  if constexpr (has_plain_words<base_node>) {
    return detail::read_words<Threads>(reinterpret_cast<const unsigned char*>(base.layout.start),
                                       image);
  } else {
    return detail::read_tiles<Threads, items_to_read<base_node>()>(base, image);
  }
}

/// Some `lanes` write `count` items, in tiles that start where the output is aligned: to a word, or
/// if that takes several rounds, to a sector, which no two rounds then share.
template <int N, class Node, class T>
__device__ __forceinline__ void write_row(const Node& sink, shared_array<T> held, int count,
                                          int lane, int lanes) {
  const int period = N > 1 && count > 2 * lanes * N ? 2 * N : N;
  const int head = lesser(count, (skew_period - detail::skew_of(sink)) & (period - 1));
  const int tiles = (count - head) / N;
  GAIT_DETAIL_NO_UNROLL
  for (int tile = lane; tile < tiles; tile += lanes) {
    const int first = head + tile * N;
    detail::write_tile(detail::moved(sink, first), held.template tile_at<N>(first), alone{});
  }
  GAIT_DETAIL_NO_UNROLL
  for (int edge = lane; N > 1 && edge < count - tiles * N; edge += lanes) {
    const int i = edge < head ? edge : edge + tiles * N;
    detail::write_tile(detail::moved(sink, i), array<T, 1>{{held[i]}}, alone{});
  }
}

/// The image of an output, which is given `T`s.
template <class Out, class T>
class output_image {
  using sink = sink_t<Out>;
  using out_item = value_t<Out>;
  static constexpr bool is_all_tensors = tensor_count<sink> == leaf_count<sink>;

  template <class Number>
  static constexpr bool is_a_number = std::is_arithmetic_v<Number> || is_half<Number>;

  struct to_base {
    template <class Leaf>
    GAIT_HOST_DEVICE auto operator()(const Leaf& leaf, int /*number*/) const {
      return detail::base_of(leaf);
    }
  };

  using bases = std::conditional_t<
      is_all_tensors, decltype(detail::map_leaves(detail::declval<const sink&>(), to_base{})), sink>;

public:
  /// A number that is only assigned to an item may as well be converted first.
  using held = std::conditional_t<
      is_a_number<T> && is_a_number<out_item> &&
          std::is_same_v<reference_t<Out>, std::add_lvalue_reference_t<out_item>> &&
          std::is_convertible_v<const T&, out_item>,
      out_item, T>;

  static constexpr int tile_items =
      items_to_store<bases>(source_t<const held*>::leaves().max_tile_items);

  static operand_access access(bool follows_layout) {
    return {operand_access::writes, bytes_of<held>, int{alignof(held)},
            is_all_tensors && !follows_layout ? 1 : tile_items};
  }

  __device__ __forceinline__ output_image(const Out& out, const image_view& image)
      : out_(out), image_(image),
        first(image.plan.start + detail::skew_of(detail::moved(target(), has_target() ? image.offset : 0)) *
                                     bytes_of<held> % max_word_bytes) {}

  /// The block's threads write all of it.
  template <int Threads>
  __device__ __forceinline__ void write() const {
    if constexpr (is_all_tensors) {
      if (!has_target()) return write<Threads, 1>(detail::lower<use::writing>(out_));
    }
    write<Threads, tile_items>(target());
  }

private:
  __device__ __forceinline__ bool has_target() const {
    return !is_all_tensors || image_.plan.follows_layout;
  }

  __device__ __forceinline__ bases target() const {
    if constexpr (is_all_tensors) {
      return detail::map_leaves(detail::lower<use::writing>(out_), to_base{});
    } else {
      return detail::lower<use::writing>(out_);
    }
  }

  template <int Threads, int N, class Node>
  __device__ __forceinline__ void write(const Node& node) const {
    const image_plan& plan = image_.plan;
    const auto rank = static_cast<int>(threadIdx.x);
    const int lanes = 1 << plan.row_lanes_log;
    const int length = plan.length.in(image_.ends);
    GAIT_DETAIL_NO_UNROLL
    for (int row = rank >> plan.row_lanes_log; row < plan.rows.count;
         row += Threads >> plan.row_lanes_log) {
      box_place<1> place;
      if (!image_.find_row(row, first, bytes_of<held>, place)) continue;
      detail::write_row<N>(detail::moved(node, place.offset),
                           shared_array<held>(image_.shared + place.image[0]), length,
                           rank & (lanes - 1), lanes);
    }
  }

  const Out& out_;
  image_view image_;

public:
  int first; ///< The byte of the box's first item.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
