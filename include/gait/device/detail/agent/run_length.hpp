#pragma once

#include "reduce_by_key.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The `Runs` of a sum of ones. Such a fold is the distance between two heads, so it takes no work
/// for each item, and only a bit of shared memory.
template <class In, class Length, class Plus>
class counted_runs {
  static constexpr int items = run_items<In, 2>();

  /// A tile's heads, a bit for each item.
  using flags = unsigned_t<ceil_div(items, 8)>;

public:
  using keeps = keeps_whole_items;
  using policy = ordered_policy<items, In, value_t<In>>;

  /// Oversubscription would gain about 6 points, and lose 20 where nearly every item is a run.
  static constexpr int oversubscription = 1;

  /// For the places of a cell of flags.
  static constexpr int reused_bytes = 32 * bytes_of<std::uint16_t>;

  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) { return rounds * bytes_of<flags>; }

  __device__ __forceinline__ counted_runs(void* room, folder<Length, Plus>& /*add*/,
                                          Length /*zero*/)
      : heads_(room) {}

  template <class Items>
  __device__ __forceinline__ void add(const Items& /*read*/, kept_items heads) {
    heads_.put(heads.tile, static_cast<flags>(heads.flags));
    if (heads.flags != 0) last_tile_ = heads.tile;
  }

  template <class Tile>
  __device__ __forceinline__ Length open(const Tile& own, int heads) const {
    const int last = backend::warp_max(last_tile_);
    backend::sync_warp();
    return own.count() - (heads > 0 ? last * items + highest_bit(heads_[last]) : 0);
  }

  /// Goes through the flags a cell a lane, lists the places of those heads, and subtracts them.
  template <class Tile, class Lengths>
  __device__ __forceinline__ void write(const Tile& own, const Lengths& lengths,
                                        open_fold<Length> before, int /*heads*/) const {
    constexpr int cell_tiles = 4 / bytes_of<flags>;
    constexpr int tile_bits = 8 * bytes_of<flags>;
    const shared_array<std::uint16_t> places(own.room);
    const int lane = lane_in_warp();
    const int cell_count = quotient<items * cell_tiles>(own.count() + items * cell_tiles - 1);

    GAIT_DETAIL_NO_UNROLL
    for (int cell = lane; cell - lane < cell_count; cell += warp_lanes) {
      const auto* const address = reinterpret_cast<const unsigned char*>(heads_.items) + 4 * cell;
      unsigned bits = cell < cell_count ? read_word<4>(address).cell[0] : 0;
      const warp_count counted = detail::count_flags<32>(bits);
      const int found = counted.all;
      if (found == 0) continue;

      backend::sync_warp();
      for (int next = counted.before + bit_count(bits); bits != 0;) {
        const int bit = highest_bit(bits);
        const int place =
            cell * cell_tiles * items + bit - quotient<tile_bits>(bit) * (tile_bits - items);
        places.put(--next, static_cast<std::uint16_t>(place));
        bits ^= 1U << bit;
      }
      backend::sync_warp();

      // `before.value` is how far the last head lies before the warp tile.
      if (lane == 0 && before.heads > 0)
        detail::assign(*detail::advanced(lengths, before.heads - 1), before.value + places[0]);
      const Lengths out = detail::advanced(lengths, before.heads);
      GAIT_DETAIL_NO_UNROLL
      for (int run = lane; run + 1 < found; run += warp_lanes) {
        detail::assign(*detail::advanced(out, run), Length{places[run + 1] - places[run]});
      }
      before = {before.heads + found, -Length{places[found - 1]}};
    }
  }

private:
  shared_array<flags> heads_;
  int last_tile_ = 0; ///< This lane's last with a head in it.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
