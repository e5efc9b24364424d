#pragma once

#include "../../iterator/detail/bits.hpp"
#include "cells.hpp"

// Tiles of packed items whose width is known only at run time. No register can be picked by a
// number, so the items are taken in *groups* that are sure to fit one cell, and the cells are
// shifted along.

namespace gait::detail {

template <class Value>
inline constexpr int group_items = 32 / max_bits_of<Value>;

/// `N` such items on their way from memory. Calling it gives them.
template <class Value, int N>
class pending_dynamic_bits {
  static constexpr int groups = ceil_div(N, group_items<Value>);

public:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_dynamic_bits(bit_address<const unsigned char> first,
                                                           int bits, bool inner)
      : bits_(bits) {
    const int lead = offset_in_word<4>(first.byte);
    const unsigned char* const aligned = first.byte - lead;
    shift_ = 8 * lead + first.shift;
    const int end = (shift_ + N * bits + 7) >> 3;
    if (inner && N * bits >= 32) { // A cell then overhangs by less than a tile.
      GAIT_DETAIL_UNROLL
      for (int i = 0; i <= groups; ++i) {
        if (4 * i < end) cell_[i] = detail::read_word<4>(aligned + 4 * i).cell[0];
      }
      return;
    }
    detail::for_each_unrolled<groups + 1>((end + 3) >> 2, [&](int i) GAIT_DETAIL_INLINE_LAMBDA {
      if (4 * i >= lead && 4 * i + 4 <= end) {
        cell_[i] = detail::read_word<4>(aligned + 4 * i).cell[0];
        return;
      }
      GAIT_DETAIL_UNROLL
      for (int k = 4 * i; k < 4 * i + 4; ++k) {
        if (k >= lead && k < end) cell_[i] |= std::uint32_t{aligned[k]} << 8 * (k % 4);
      }
    });
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<Value, N> operator()() const {
    auto cell = cell_;
    return detail::make_array<Value, N>([&](int i) {
      const int group = i / group_items<Value>;
      const int in_group = i % group_items<Value>;
      if (in_group == 0) {
        const int by = group == 0 ? shift_ : group_items<Value> * bits_;
        GAIT_DETAIL_UNROLL
        for (int k = 0; k < groups; ++k) {
          if (k < groups - group)
            cell[k] =
                static_cast<std::uint32_t>((std::uint64_t{cell[k + 1]} << 32 | cell[k]) >> by);
        }
      }
      return from_bits<Value>(cell[0] >> in_group * bits_, bits_);
    });
  }

private:
  cells<groups + 1> cell_{};
  int shift_;
  int bits_;
};

/// Writes `item(0)` to `item(N - 1)`, which have no other bits set.
template <class Value, int N, class Item>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_dynamic_bits(bit_address<unsigned char> to, int bits,
                                                            Item item) {
  const bool is_aligned = to.shift == 0 && offset_in_word<4>(to.byte) == 0;
  std::uint64_t held = 0;
  int count = 0;
  GAIT_DETAIL_UNROLL
  for (int first = 0; first < N; first += group_items<Value>) {
    const int items = lesser(group_items<Value>, N - first);
    std::uint32_t group = 0;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < group_items<Value>; ++i) {
      if (i < items) group |= item(first + i) << i * bits;
    }
    held |= std::uint64_t{group} << count;
    count += items * bits;
    if (count < 32) continue;
    if (is_aligned) {
      detail::write_word(to.byte, word<4>{{{static_cast<std::uint32_t>(held)}}});
    } else {
      to.write(32, static_cast<std::uint32_t>(held));
    }
    to.byte += 4;
    held >>= 32;
    count -= 32;
  }
  if (count > 0) to.write(count, static_cast<std::uint32_t>(held));
}

} // namespace gait::detail
