#pragma once

#include "../iterator/detail/bits.hpp"
#include "../tile/detail/dynamic_bits.hpp"
#include "memory_node.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Where packed items lie: item i starts `bits() * (index + i * spacing)` bits after `bytes`.
template <int Bits, class Byte, class Step>
struct packed_layout : bit_width<Bits> {
  using item = Byte;
  static constexpr bool has_rows = false;

  GAIT_HOST_DEVICE bit_address<Byte> address(std::int64_t i) const {
    return bit_address<Byte>{bytes, 0} + (index + i * spacing.value()) * this->bits();
  }

  GAIT_HOST_DEVICE Byte* first() const { return address(0).byte; }
  GAIT_HOST_DEVICE static bool is_sparse() { return false; }
  GAIT_HOST_DEVICE static bool has_wide_tiles() { return true; }
  GAIT_HOST_DEVICE static bool is_array() { return false; }

  GAIT_HOST_DEVICE address_bounds<Byte> bounds(std::int64_t count) const {
    const bool descends = spacing.value() < 0;
    return {address(descends ? count - 1 : 0).byte,
            (address(descends ? 0 : count - 1) + (this->bits() - 1)).byte};
  }

  Byte* bytes;
  std::int64_t index;
  Step spacing;
};

/// `Count` consecutive bits, on their way from memory. They come in aligned units no longer than
/// they are, so that one which overhangs them stays within the next tile.
template <int Count>
class pending_bits {
  static constexpr int unit = Count >= 32 ? 4 : Count >= 16 ? 2 : 1;
  static constexpr int units = ceil_div(Count - 1, 8 * unit) + 1;

public:
  static constexpr int cell_count = ceil_div(Count, 32);

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_bits(bit_address<const unsigned char> first,
                                                   bool inner) {
    const int lead = offset_in_word<unit>(first.byte);
    const unsigned char* const aligned = first.byte - lead;
    shift_ = 8 * lead + first.shift;
    const int end = (shift_ + Count + 7) >> 3;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < units; ++i) {
      const int low = i * unit;
      const bool touched = 8 * low < Count || 8 * low < shift_ + Count;
      if (inner || unit == 1 ? touched : low >= lead && low + unit <= end) {
        unit_[i] = detail::read_word<unit>(aligned + low).cell[0];
      } else if (touched) {
        GAIT_DETAIL_UNROLL
        for (int k = 0; k < unit; ++k) {
          if (low + k >= lead && low + k < end)
            unit_[i] |= std::uint32_t{aligned[low + k]} << 8 * k;
        }
      }
    }
  }

  /// Waits for the bits, and gives them from the first on.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE cells<cell_count> operator()() const {
    cells<cell_count + 1> cell{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < units; ++i) cell[i * unit / 4] |= unit_[i] << 8 * (i * unit % 4);
    return detail::make_array<std::uint32_t, cell_count>(
        [&](int i) { return funnel_shift(cell[i], cell[i + 1], shift_); });
  }

private:
  cells<units> unit_{};
  int shift_;
};

/// At least the `wanted` bits from bit `first` of `cell` on, with zeros past its end.
template <int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE std::uint32_t bits_at(const cells<Count>& cell, int first,
                                                          int wanted) {
  const int i = first / 32;
  if (first % 32 + wanted <= 32 || i + 1 == Count) return cell[i] >> first % 32;
  return funnel_shift(cell[i], cell[lesser(i + 1, Count - 1)], first);
}

/// Writes the first `Count` bits of `cell`. Only a byte that they share takes an atomic operation.
template <int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_bits(bit_address<unsigned char> first,
                                                    const cells<ceil_div(Count, 32)>& cell) {
  constexpr int unit = Count % 8 == 0 ? largest_unit(Count / 8) : 0;
  if constexpr (unit > 1) {
    if (first.shift == 0 && offset_in_word<unit>(first.byte) == 0) {
      using part = unsigned_t<word<unit>::cell_bytes>;
      GAIT_DETAIL_UNROLL
      for (int low = 0; low < Count / 8; low += unit) {
        const auto part_at = [&](int k) {
          return detail::unpack<part, bytes_of<part>>(cell, low + 4 * k);
        };
        detail::write_word(first.byte + low,
                           word<unit>{detail::make_array<part, unit / bytes_of<part>>(part_at)});
      }
      return;
    }
  }
  if constexpr (Count <= 32) {
    first.write(Count, cell[0]);
  } else {
    const int head = -first.shift & 7;
    const int whole_bytes = (Count - head) >> 3;
    if (head != 0) first.write(head, cell[0]);
    unsigned char* const bytes = (first + head).byte;
    std::uint32_t tail = 0;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < ceil_div(Count, 8); ++i) {
      const std::uint32_t bits = detail::bits_at(cell, 8 * i, 16) >> head;
      if (i < (Count - 7) / 8 || i < whole_bytes) {
        bytes[i] = static_cast<unsigned char>(bits);
      } else if (i == whole_bytes) {
        tail = bits;
      }
    }
    const int left_over = (Count - head) & 7;
    if (left_over != 0) bit_address<unsigned char>{bytes + whole_bytes, 0}.write(left_over, tail);
  }
}

/// Items of `Bits` bits. `Byte` is const for reading.
template <int Bits, class Value, class Byte, class Step = step<1>>
struct packed_node {
  static constexpr bool is_consecutive = std::is_same_v<Step, step<1>>;
  static constexpr bool is_dynamic = Bits == dynamic_bits;
  static constexpr int most_bits = is_dynamic ? max_bits_of<Value> : Bits;

  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile leaf;
    leaf.widest_item = leaf.traffic = ceil_div(most_bits, 8);
    leaf.tile_items = items_within(max_word_bytes, leaf.widest_item);
    leaf.max_tile_items = 2 * leaf.tile_items;
    leaf.wide_loads = leaf.wide_stores = is_consecutive;
    leaf.held_bytes = is_consecutive ? leaf.traffic : 4;
    leaf.has_bitwise = true;
    leaf.packed_columns = is_consecutive ? 1 : 0;
    leaf.packed_bits = is_consecutive ? most_bits : 0;
    leaf.bits_vary = is_dynamic;
    leaf.record.possible = false;
    return leaf;
  }

  template <class By>
  GAIT_HOST_DEVICE packed_node<Bits, Value, Byte, product_t<Step, By>> slice(std::int64_t n,
                                                                             By by) const {
    return {{layout, layout.bytes, layout.index + n * layout.spacing.value(), layout.spacing * by}};
  }

  GAIT_DETAIL_MAY_CALL_THE_HOST
  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    visit(layout);
  }

  GAIT_HOST_DEVICE static bool has_items(offset_range /*asked*/) { return true; }
  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool inner) const {
    [[maybe_unused]] const int bits = layout.bits();
    if constexpr (is_consecutive && is_dynamic && N > 1) {
      return pending_dynamic_bits<Value, N>(layout.address(0), bits, inner);
    } else if constexpr (is_consecutive && !is_dynamic &&
                         (N > 1 || !GAIT_DETAIL_BRANCHES_AROUND_LOADS)) {
      return [pending = pending_bits<N * Bits>(layout.address(0), inner)] {
        const auto cell = pending();
        return detail::make_array<Value, N>(
            [&](int i) { return from_bits<Value>(detail::bits_at(cell, i * Bits, Bits), Bits); });
      };
    } else {
      return ready<Value, N>{detail::make_array<Value, N>(
          [&](int i) { return from_bits<Value>(layout.address(i).read(bits), bits); })};
    }
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return tile.fetch_each(*this);
  }

  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& store) const {
    store(*this, items);
  }

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(const array<T, N>& items, Team /*team*/) const {
    const auto bits_of = [&](int i) {
      return static_cast<std::uint32_t>(static_cast<Value>(items[i])) & low_bits(layout.bits());
    };
    if constexpr (!is_consecutive) {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) layout.address(i).write(layout.bits(), bits_of(i));
    } else if constexpr (is_dynamic) {
      detail::write_dynamic_bits<Value, N>(layout.address(0), layout.bits(), bits_of);
    } else {
      cells<ceil_div(N * Bits, 32)> cell{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) {
        const std::uint32_t bits = bits_of(i);
        const int shift = i * Bits % 32;
        cell[i * Bits / 32] |= bits << shift;
        if (shift + Bits > 32) cell[(i * Bits + Bits - 1) / 32] |= bits >> (32 - shift) % 32;
      }
      detail::write_bits<N * Bits>(layout.address(0), cell);
    }
  }

  packed_layout<Bits, Byte, Step> layout;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
