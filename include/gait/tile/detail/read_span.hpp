#pragma once

#include "span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The words of a span, on their way from memory. Calling it waits for them, and gives the items.
template <class T, int N, std::int64_t Step>
class pending_span {
  using shape = span<T, N, Step>;
  static constexpr int word_bytes = shape::word_bytes;

  /// Whether three of the last word's four lanes can hold items. A compiler narrows a load to one
  /// or two lanes, but NVIDIA has no load of three.
  static constexpr bool has_idle_lane =
      word_bytes == 16 && ((shape::unit == 4 && shape::extent % 16 == 0) ||
                           (shape::unit == 2 && ceil_div<std::int64_t>(shape::extent, 4) % 4 == 3));

public:
  /// Starts the loads. Words come from `read`; if `inner`, the outer ones may overhang the span.
  template <class Read>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_span(const T* first, bool inner, Read read) {
    const T* lowest = Step < 0 ? first + (N - 1) * Step : first;
    shift_ = offset_in_word<word_bytes>(lowest);
    const unsigned char* aligned = reinterpret_cast<const unsigned char*>(lowest) - shift_;
    const std::int64_t end = shift_ + shape::extent;

    // Words first, without a branch: where a warp has threads of both kinds, all their loads are
    // then in flight together.
    GAIT_DETAIL_UNROLL
    for (int i = 0; i <= shape::words; ++i) {
      const bool touched = i < shape::words || i * word_bytes < end;
      const bool covered =
          (i > 0 || shift_ == 0) && (i < shape::whole_words || (i + 1) * word_bytes <= end);
      if (inner ? touched : covered) put(i, read(aligned + i * word_bytes));
    }
    if (!inner) read_ends(lowest);
  }

  /// From items that were read some other way.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE explicit pending_span(const array<T, N>& items) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::pack(lane_, shape::start_of(shape::rank_of(i)), items[i]);
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> operator()() const {
    auto in_place =
        detail::make_array<std::uint32_t, shape::lanes>([&](int i) { return lane_[i]; });
    if (shift_ != 0) in_place = shape::shift_down(lane_, shift_);
    if constexpr (has_idle_lane) {
      // Never true. If the lane had no reader, its register would go to other work, and that work,
      // with every load behind it, would wait for the word to arrive.
      if (shift_ % 2 != 0) in_place[0] = lane_[lane_.size() - 1];
    }
    return detail::make_array<T, N>(
        [&](int i) { return detail::unpack<T>(in_place, shape::start_of(shape::rank_of(i))); });
  }

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void put(int index, const word<word_bytes>& from) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < shape::word_lanes; ++i) lane_[index * shape::word_lanes + i] = from.lane[i];
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void read_item(typename shape::lane_list& into,
                                                            const T* lowest, int rank) {
    detail::pack(into, shape::start_of(rank), lowest[shape::start_of(rank) / bytes_of<T>]);
  }

  /// Reads, one by one, the items of the words that overhang.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_ends(const T* lowest) {
    if (shift_ == 0) {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) {
        if (shape::end_of(i) > shape::whole_words * word_bytes) read_item(lane_, lowest, i);
      }
      return;
    }

    typename shape::lane_list exact{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (shape::near_an_end(i)) read_item(exact, lowest, i);
    }
    if constexpr (shape::extent > 2 * word_bytes) {
      const auto middle = shape::shift_down(lane_, shift_);
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < shape::lanes; ++i) exact[i] |= middle[i];
    }
    lane_ = exact;
    shift_ = 0;
  }

  typename shape::lane_list lane_{};
  int shift_ = 0; ///< How far into `lane_` the span starts.
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
