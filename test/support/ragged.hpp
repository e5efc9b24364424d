#pragma once

// What the tests of keys, segmented scans and expansions share.

#include "ordered.hpp"

#include <cmath>

namespace test {

/// On the stand-in the device is small, so that few items make several laps and parts.
class small_device : public needs_gpu {
#if defined(HIP_ON_CPU)
public:
  small_device() { hip_on_cpu::device.multiprocessors = 1; }
  small_device(const small_device&) = delete;
  small_device& operator=(const small_device&) = delete;
  ~small_device() override { hip_on_cpu::device = usual_; }

private:
  decltype(hip_on_cpu::device) usual_ = hip_on_cpu::device;
#endif
};

/// Segments of given lengths, one after another.
struct ragged {
  explicit ragged(list<int> each) : lengths(std::move(each)), offsets{0} {
    for (int s = 0; s < count(); ++s) {
      offsets.push_back(offsets.back() + lengths[s]);
      segment_of.insert(segment_of.end(), static_cast<std::size_t>(lengths[s]), s);
    }
  }

  int count() const { return static_cast<int>(lengths.count()); }
  int items() const { return offsets.back(); }
  int rank_of(int64_t i) const { return static_cast<int>(i) - offsets[segment_of[i]]; }

  /// The fold of `init` and each segment's items up to each, or up to before it.
  template <class Result, class Item, class Op, class T>
  list<Result> scanned(const list<Item>& in, Op op, T init, bool inclusive = true) const {
    T running = init;
    return tabulate<Result>(items(), [&](int64_t i) {
      const T before = rank_of(i) == 0 ? init : running;
      running = static_cast<T>(op(before, static_cast<T>(in[i])));
      return inclusive ? running : before;
    });
  }

  list<int> lengths;
  list<int> offsets;
  list<int> segment_of;
};

enum class spread { one, single_items, few_items, uneven, heavy_tailed, mostly_empty, far_apart };

inline ragged random_segments(spread kind, int items, u64 seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](u64 limit) { return static_cast<int>(random() % limit); };
  const auto draw = [&] {
    switch (kind) {
    case spread::one:
      return items;
    case spread::single_items:
      return 1;
    case spread::few_items:
      return below(8);
    case spread::uneven:
      return below(200);
    case spread::heavy_tailed:
      return static_cast<int>(std::pow(1e4 / (1 + below(10'000)), 1.5));
    case spread::mostly_empty:
      return below(10) == 0 ? below(20) : 0;
    default: // With whole batches of empty segments between them.
      return below(1500) == 0 ? 1 + below(static_cast<u64>(items) / 2 + 1) : 0;
    }
  };
  list<int> lengths;
  for (int left = items; left > 0; left -= lengths.back())
    lengths.push_back(std::min(draw(), left));
  lengths.insert(lengths.end(), static_cast<std::size_t>(below(2) == 0 ? 0 : below(700)), 0);
  return ragged(lengths);
}

/// Calls `check(segments, in_offset, out_offset)` for each spread, with few items and with enough
/// for several blocks of such tiles.
template <class T, class Check>
void for_each_spread(int64_t tile, Check check) {
  const int64_t many = (on_hardware ? 60'000 : 4'000) * tile;
  list<int64_t> counts{0, 1, tile + 1, 32 * tile, 256 * tile, 256 * tile + 1, 700 * tile - 1};
  for (int kind = 0; kind < 7; ++kind) counts.push_back(kind % 2 == 0 ? many + kind : many / 4);
  if (on_hardware) {
    const list<int64_t> edges = ordered_lengths(tile);
    counts.insert(counts.end(), edges.begin(), edges.end());
  }
  u64 turn = 0;
  for_each_length<T>(counts, [&](int64_t count, int from, int to) {
    const auto kind = static_cast<spread>(turn % 7);
    SCOPED_TRACE(testing::Message() << "spread " << static_cast<int>(kind));
    check(random_segments(kind, static_cast<int>(count), ++turn), from, to);
  });
}

template <class T>
list<T> first_of(const list<T>& items, int64_t count) {
  return list<T>(items.begin(), items.begin() + count);
}

} // namespace test
