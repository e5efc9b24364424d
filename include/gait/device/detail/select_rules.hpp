#pragma once

#include "../../detail/fold.hpp"
#include "chunk.hpp"

// A rule says which items are kept. It has:
//
//   needs_predecessor        as for a job
//   marker(in, chunk)        a function from each round's tile to a bit for each item that is kept
//   item_of(read)            what is written for one
//   try_out(read)            as for a job

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Step by step, many marks take one addition each, which runs beside the integer unit.
template <int N, class Keeps>
__device__ __forceinline__ unsigned marks_of(Keeps keeps) {
  unsigned marks = 0;
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (keeps(i)) marks = N > few_marks ? opaque(marks + (1U << i)) : marks | 1U << i;
  }
  return marks;
}

struct keeps_whole_items {
  template <class Item>
  __device__ __forceinline__ static Item item_of(const Item& read) {
    return read;
  }
};

template <class Predicate>
struct where : keeps_whole_items {
  static constexpr bool needs_predecessor = false;

  template <class In, class Summary, int N>
  __device__ __forceinline__ auto marker(const In& /*in*/, const chunk<Summary, N>& /*chunk*/) {
    return [this](const auto& read) {
      return detail::marks_of<N>([&](int i) { return static_cast<bool>(predicate(read[i])); });
    };
  }

  template <class Item>
  __device__ __forceinline__ bool try_out(const Item& read) {
    return static_cast<bool>(predicate(read));
  }

  Predicate predicate;
};

struct has_flag {
  template <class Pair>
  __device__ __forceinline__ bool operator()(const Pair& read) const {
    return static_cast<bool>(gait::get<1>(read));
  }
};

/// For a zip of the items and their flags.
struct where_flagged : where<has_flag> {
  template <class Item, class Flag>
  __device__ __forceinline__ static Item item_of(const tuple<Item, Flag>& read) {
    return gait::get<0>(read);
  }
};

/// The first item of each run.
template <class Equal>
struct run_heads : keeps_whole_items {
  static constexpr bool needs_predecessor = true;

  template <class In, class Summary, int N>
  __device__ __forceinline__ auto marker(const In& in, const chunk<Summary, N>& chunk) {
    using item = value_t<In>;
    cells_for<item> last{}; // The last lane keeps it for the first, from one round to the next.
    if (chunk.saved != nullptr) {
      last = *static_cast<const cells_for<item>*>(chunk.saved);
    } else if (chunk.left > 0) {
      last =
          detail::to_cells<item>(*detail::advanced(in, greater<std::int64_t>(chunk.first - 1, 0)));
    }
    const int lane = lane_in_gang();
    return [this, last, lane, starts = chunk.first == 0 && lane == 0](const auto& read) mutable {
      const auto own = detail::to_cells(read[N - 1]);
      if (lane < gang_size - 1) last = own;
      const auto before =
          detail::from_cells<item>(detail::from_lane(last, (lane + gang_size - 1) % gang_size));
      unsigned marks = detail::marks_of<N>([&](int i) {
        return i == 0 ? this->differ(before, read[0]) : this->differ(read[i - 1], read[i]);
      });
      if (starts) marks |= 1;
      starts = false;
      last = own;
      return marks;
    };
  }

  template <class Item>
  __device__ __forceinline__ bool differ(const Item& a, const Item& b) {
    if constexpr (std::is_same_v<Equal, equal_to> && is_narrow_integer<Item>) {
      return detail::opaque_bits(a) != detail::opaque_bits(b); // In 32 bits, as they are held.
    } else {
      return !static_cast<bool>(equal(a, b));
    }
  }

  template <class Item>
  __device__ __forceinline__ bool try_out(const Item& read) {
    return static_cast<bool>(equal(read, read));
  }

  Equal equal;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
