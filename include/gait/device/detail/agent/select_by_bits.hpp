#pragma once

#include "../../../collective/look_back.hpp"
#include "../plan/bit_cells.hpp"
#include "../schedule/ordered_agent.hpp"
#include "../schedule/warp_tile.hpp"

// Selects whose flags are a bitmap, which take those a cell at a time.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The `bits` that `mask` picks, side by side from bit 0 on. In fields of 2, 4 and then 8 bits, the
/// upper half moves down over the gaps of the lower, all at once.
__device__ __forceinline__ std::uint32_t picked_bits(std::uint32_t bits, std::uint32_t mask) {
  bits &= mask;
  std::uint32_t gaps = ~mask;
  GAIT_DETAIL_UNROLL
  for (int half = 1; half < 8; half *= 2) {
    const std::uint32_t field = low_bits(2 * half);
    const std::uint32_t ones = ~0U / field;
    const std::uint32_t lower = ones * low_bits(half);
    std::uint32_t upper = bits & ~lower;
    GAIT_DETAIL_UNROLL
    for (int by = 1; by <= half; by *= 2) {
      const std::uint32_t moves = (gaps / static_cast<unsigned>(by) & ones) * field;
      upper = (upper & ~moves) | (upper & moves) >> by;
    }
    bits = (bits & lower) | upper;
    gaps = (gaps & lower) + (gaps >> half & lower);
  }
  const std::uint32_t starts = (0x08080808U - gaps) * 0x01010100U;
  return byte_of(bits, 0) | byte_of(bits, 1) << byte_of(starts, 1) |
         byte_of(bits, 2) << byte_of(starts, 2) | byte_of(bits, 3) << byte_of(starts, 3);
}

/// What the selects by a bitmap share. Their items are cells, of which they hold at most as many.
template <class Cells>
struct cell_select : ordered_agent<cell_policy<4, Cells>, std::uint32_t> {
  using aggregate = std::int64_t;
  static constexpr int traffic = 8;
};

/// Selects items that take no memory to read, such as indices, by the cells of `Flags`. Only those
/// are held, so the time goes to the items that are kept.
template <class In, class Flags, class Out, class Total>
struct select_computed_agent : cell_select<Flags> {
  /// Its cells, and then room for the places of 32 set flags.
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) { return 16 * rounds + 64; }

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    const shared_array<std::uint32_t> held(own.room);
    int kept = 0;
    own.read(flags, [&](int tile, const cells<4>& read, int valid) {
      const auto bits =
          detail::make_array<std::uint32_t, 4>([&](int i) { return i < valid ? read[i] : 0; });
      held.put_tile(tile, bits);
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < 4; ++i) kept += bit_count(bits[i]);
    });
    backend::sync_warp();
    kept = detail::from_last_lane(backend::warp_sum(kept));
    folder<std::int64_t, plus> add{};
    std::int64_t before = own.earlier.prefix(kept, add, 0);
    if (own.ends_range()) detail::assign(*selected, before + kept);

    GAIT_DETAIL_NO_UNROLL
    for (int first = 0; first < own.count(); first += 4 * warp_lanes) {
      if (write_cells<4>(own, first, before)) continue;
      GAIT_DETAIL_NO_UNROLL
      for (int k = 0; k < 4; ++k) write_cells<1>(own, first + k * warp_lanes, before);
    }
  }

  In in;
  Flags flags;
  Out out;
  Total selected;

private:
  /// Writes what `K` cells for each lane keep, and says whether it had the room for their places.
  template <int K, class Tile>
  __device__ __forceinline__ bool write_cells(const Tile& own, int first,
                                              std::int64_t& before) const {
    const shared_array<std::uint32_t> held(own.room);
    const shared_array<std::uint16_t> places(held.items + 4 * own.rounds * warp_lanes);
    const int lane = lane_in_warp();
    auto bits = held.template tile<K>(first / K + lane);
    int count = 0;
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < K; ++k) count += bit_count(bits[k]);
    int next = backend::warp_sum(count);
    const int all = detail::from_last_lane(next);
    if (K > 1 && all > 32 * warp_lanes) return false;

    backend::sync_warp();
    GAIT_DETAIL_UNROLL
    for (int k = K - 1; k >= 0; --k) {
      while (bits[k] != 0) {
        const int bit = highest_bit(bits[k]);
        places.put(--next, static_cast<std::uint16_t>(32 * (K * lane + k) + bit));
        bits[k] ^= 1U << bit;
      }
    }
    backend::sync_warp();
    const In from = detail::advanced(in, 32 * (own.first + first));
    const Out to = detail::advanced(out, before);
    for (int i = lane; i < all; i += warp_lanes) {
      const value_t<In> item = *detail::advanced(from, places[i]);
      detail::assign(*detail::advanced(to, i), item);
    }
    before += all;
    return true;
  }
};

/// Selects bits by bits. `Cells` is a zip of theirs and their flags'.
template <class Cells, class Total>
struct select_bits_agent : cell_select<Cells> {

  /// The bits that are kept, after a cell of zeros and before another.
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) { return 16 * rounds + 4; }

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    const int lane = lane_in_warp();
    auto* const held = reinterpret_cast<unsigned*>(own.room);
    for (int k = 0; k <= 4 * own.rounds; ++k) held[k * warp_lanes + lane] = 0;
    backend::sync_warp();

    int kept = 0;
    own.read(in, [&](int /*tile*/, const auto& read, int valid) {
      const auto masks = detail::make_array<std::uint32_t, 4>(
          [&](int i) { return i < valid ? gait::get<1>(read[i]) : 0; });
      const int count =
          bit_count(masks[0]) + bit_count(masks[1]) + bit_count(masks[2]) + bit_count(masks[3]);
      const int through = backend::warp_sum(count);
      int place = 32 + kept + through - count;
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < 4; ++i) {
        const auto bits = std::uint64_t{picked_bits(gait::get<0>(read[i]), masks[i])}
                          << (place & 31);
        unsigned* const cell = held + quotient<32>(place);
        atomicOr(cell, static_cast<unsigned>(bits));
        if (bits >> 32 != 0) atomicOr(cell + 1, static_cast<unsigned>(bits >> 32));
        place += bit_count(masks[i]);
      }
      kept += detail::from_last_lane(through);
    });

    folder<std::int64_t, plus> add{};
    const std::int64_t before = own.earlier.prefix(kept, add, 0);
    if (own.ends_range()) detail::assign(*selected, before + kept);
    if (kept > 0) write(held, out + before, kept);
  }

  Cells in;
  bit_address<unsigned char> out;
  Total selected;

private:
  /// Only the first and the last cell are shared with other warps.
  __device__ __forceinline__ static void write(const unsigned* held, bit_address<unsigned char> to,
                                               int count) {
    const int lead = 8 * offset_in_word<4>(to.byte) + to.shift;
    auto* const cell = reinterpret_cast<unsigned*>(to.byte - lead / 8);
    for (int i = lane_in_warp(); 32 * i < lead + count; i += warp_lanes) {
      const auto bits =
          static_cast<unsigned>((std::uint64_t{held[i + 1]} << 32 | held[i]) >> (32 - lead));
      const unsigned mask =
          low_bits(lesser(lead + count - 32 * i, 32)) & ~(i == 0 ? low_bits(lead) : 0);
      if (mask == ~0U) {
        cell[i] = bits;
      } else {
        replace_bits_atomically(cell + i, mask, bits);
      }
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
