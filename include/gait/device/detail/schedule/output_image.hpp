#pragma once

#include "../../../functional.hpp"
#include "image.hpp"

// How a block writes the results of a box from their image.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Some `lanes` write `count` items, in tiles that start where the output is aligned: to a word, or
/// if that takes several rounds, to a sector, which no two rounds then share.
template <int N, class Node, class T>
__device__ __forceinline__ void write_row(const Node& sink, shared_array<T> held, int count,
                                          int lane, int lanes) {
  constexpr bool is_aligned = Node::leaves().skew_aligns;
  const int period = N > 1 && count > 2 * lanes * N ? 2 * N : N;
  const int head = lesser(count, (skew_period - detail::skew_of(sink)) & (period - 1));
  const int tiles = quotient<N>(count - head);
  GAIT_DETAIL_NO_UNROLL
  for (int tile = lane; tile < tiles; tile += lanes) {
    const auto first = static_cast<unsigned>(head + tile * N);
    const shared_array<T> from(held.items + first);
    detail::write_tile(detail::moved(sink, first), from.template tile_at<N, is_aligned>(0),
                       team_of_one<is_aligned>{});
  }
  GAIT_DETAIL_NO_UNROLL
  for (int edge = lane; N > 1 && edge < count - tiles * N; edge += lanes) {
    const int i = edge < head ? edge : edge + tiles * N;
    detail::write_tile(detail::moved(sink, static_cast<unsigned>(i)), array<T, 1>{{held[i]}},
                       alone{});
  }
}

/// The image of an output, which is given `T`s.
template <class Out, class T>
class output_image {
  using sink = sink_t<Out>;
  using out_item = value_t<Out>;
  static constexpr bool is_all_tensors = tensor_count<sink> == leaf_count<sink>;

  struct to_base {
    template <class Leaf>
    GAIT_HOST_DEVICE auto operator()(const Leaf& leaf, int /*number*/) const {
      return detail::base_of(leaf);
    }
  };

  using bases =
      std::conditional_t<is_all_tensors,
                         decltype(detail::map_leaves(detail::declval<const sink&>(), to_base{})),
                         sink>;

public:
  /// A number that is only assigned to an item may as well be converted first.
  using held = std::conditional_t<
      is_number<T> && is_number<out_item> &&
          std::is_same_v<reference_t<Out>, std::add_lvalue_reference_t<out_item>> &&
          std::is_convertible_v<const T&, out_item>,
      out_item, T>;

  /// An array of structs that fill no whole words is quicker as one of numbers.
  static constexpr bool is_of_units = std::is_same_v<bases, sink_t<held*>> && is_bitwise<held> &&
                                      max_word_bytes % sizeof(held) != 0 &&
                                      bases::leaves().skew_aligns;

  static constexpr int tile_items =
      is_of_units ? ceil_div(max_word_bytes, bytes_of<held>)
                  : items_to_store<bases>(source_t<const held*>::leaves().max_tile_items);

  static operand_access access(bool follows_layout) {
    return {operand_access::writes, bytes_of<held>, int{alignof(held)},
            is_all_tensors && !follows_layout ? 1 : tile_items};
  }

  __device__ __forceinline__ output_image(const Out& out, const image_view& image)
      : out_(out), image_(image) {}

  /// The byte of the box's first item.
  __device__ __forceinline__ int first() const {
    const int skew = has_target() ? detail::skew_of(detail::moved(target(), image_.offset)) : 0;
    return image_.plan.start + skew * bytes_of<held> % max_word_bytes;
  }

  /// The block's threads write all of it.
  template <int Threads>
  __device__ __forceinline__ void write() const {
    if constexpr (is_all_tensors) {
      if (!has_target()) return write<Threads, 1>(detail::lower<use::writing>(out_));
    }
    write<Threads, tile_items>(target());
  }

private:
  /// Whether the offsets are in `target()`, and not those of a layout that the plan does not
  /// follow.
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
    const int length = image_.plan.length.in(image_.ends);
    const int lanes = image_.plan.lanes.value;
    image_.template for_each_row<Threads>(
        first(), bytes_of<held>, [&](int byte, std::int64_t offset, int lane) {
          if constexpr (is_of_units && std::is_same_v<Node, bases>) {
            using unit = unsigned_t<largest_unit(bytes_of<held>, 4)>;
            detail::write_row<max_word_bytes / bytes_of<unit>>(
                detail::consecutive(reinterpret_cast<unit*>(node.layout.start + offset)),
                shared_array<unit>(image_.shared + byte),
                length * (bytes_of<held> / bytes_of<unit>), lane, lanes);
          } else {
            detail::write_row<N>(detail::moved(node, offset),
                                 shared_array<held>(image_.shared + byte), length, lane, lanes);
          }
        });
  }

  const Out& out_;
  image_view image_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
