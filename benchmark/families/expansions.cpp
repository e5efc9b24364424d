// Each segment's value for each of its items, by offsets and by lengths.

#include "../harness/family.hpp"
#include "../tasks/lengths.hpp"
#include "../tasks/source.hpp"

#include <peer/expand.hpp>

#include <gait/device.hpp>

namespace bench::expansions {

struct keep_value {
  template <class T>
  __host__ __device__ T operator()(T value, int64_t /*rank*/) const {
    return value;
  }
};

struct add_rank {
  template <class T>
  __host__ __device__ T operator()(T value, int64_t rank) const {
    return static_cast<T>(value + static_cast<T>(rank));
  }
};

/// An item of the output, by bisection.
template <class Source, class F>
struct item_at {
  __host__ __device__ auto operator()(int i) const {
    int low = 0;
    for (int high = segments; high - low > 1;) {
      const int middle = low + (high - low) / 2;
      (offsets[middle] <= i ? low : high) = middle;
    }
    return F{}(values(low), i - offsets[low]);
  }
  Source values;
  const int* offsets;
  int segments;
};

/// So many lanes write each segment.
template <int Lanes, class Source, class F, class T>
struct fill_by_lanes {
  __device__ void operator()(int64_t thread) const {
    const auto segment = static_cast<int>(thread / Lanes);
    const int begin = offsets[segment];
    const int length = offsets[segment + 1] - begin;
    const T value = values(segment);
    for (auto rank = static_cast<int>(thread % Lanes); rank < length; rank += Lanes)
      out[begin + rank] = F{}(value, rank);
  }
  Source values;
  const int* offsets;
  T* out;
};

template <class Source, class F, class T = typename Source::value>
struct task {
  task(job& each, const char* call) : task(each, call, draw_lengths(each)) {}

  task(job& each, const char* call, const random_length& length)
      : parts(each, each.count(sizeof(T) + (Source::bytes + sizeof(int)) / length.mean), length),
        values(each, {parts.count, length.mean}), out(each.output<T>(parts.total)) {
    each.item_bytes = sizeof(T);
    each.name = text(call, ' ', Source::name(), ", ", parts.count, ' ', length.name());
    reference::tabulate(out.wanted, parts.total,
                        item_at<Source, F>{values, parts.offsets, parts.count});
  }

  /// Gives each of the peer's variants to `time(variant, work)`.
  template <class Time>
  void time_peers(const int* offsets, Time time) const {
    time("bisection", [&](void* scratch, std::size_t& bytes) {
      bytes = 1;
      if (scratch == nullptr) return gait::success;
      return peer::map(out.found, parts.total, item_at<Source, F>{values, offsets, parts.count},
                       peer::counting());
    });
    if constexpr (is_first_run) {
      time_lanes<4>(offsets, time);
      time_lanes<32>(offsets, time);
    }
    if constexpr (std::is_same_v<F, keep_value>)
      peer::time_batched_fills(values.theirs(), out.found, parts.count, offsets, time);
  }

  template <int Lanes, class Time>
  void time_lanes(const int* offsets, Time time) const {
    time(text(Lanes, " lanes"), [&](void* scratch, std::size_t& bytes) {
      bytes = 1;
      if (scratch != nullptr) {
        gpu::for_each(int64_t{parts.count} * Lanes,
                      fill_by_lanes<Lanes, Source, F, T>{values, offsets, out.found});
      }
      return gait::success;
    });
  }

  segments parts;
  Source values;
  result<T> out;
};

struct by_offsets {
  static constexpr int cases = 8, sizes = 4;

  template <class Draw, bool HasRanks = (Draw::number_of_case >= 5),
            class T = std::conditional_t<HasRanks, typename Draw::integer, typename Draw::number>,
            class F = std::conditional_t<HasRanks, add_rank, keep_value>>
  static void run(job& each) {
    const task<any_source<Draw, T>, F> all(each, HasRanks ? "add ranks to" : "expand");
    const segments& parts = all.parts;
    if constexpr (is_first_run) {
      each.time("gait", [&] {
        if constexpr (HasRanks) {
          return gait::transform_expand(all.values.ours(), all.out.found, parts.count,
                                        parts.offsets, parts.total, F{});
        } else {
          return gait::expand(all.values.ours(), all.out.found, parts.count, parts.offsets,
                              parts.total);
        }
      });
    }
    all.time_peers(parts.offsets,
                   [&](const std::string& variant, auto work) { each.time(variant, work); });
  }
};

struct length_of {
  __device__ int operator()(int run) const { return offsets[run + 1] - offsets[run]; }
  const int* offsets;
};

struct by_lengths {
  static constexpr int cases = 4, sizes = 8;

  template <class Draw, class T = typename Draw::number>
  static void run(job& each) {
    const task<pointer<T>, keep_value> all(each, "decode");
    const int runs = all.parts.count;
    int* const lengths = each.workspace<int>(runs);
    reference::tabulate(lengths, runs, length_of{all.parts.offsets});
    int* const offsets = each.workspace<int>(runs + 1);
    gpu::copy_bytes(offsets, all.parts.offsets, sizeof(int));

    if constexpr (is_first_run) {
      each.time("gait", [&] {
        return gait::run_length_decode(all.values.ours(), static_cast<const int*>(lengths),
                                       all.out.found, offsets + runs, runs, all.parts.total);
      });
    }
    const auto sums = peer::running_sums(lengths, offsets + 1, runs);
    std::size_t sum_bytes = 0;
    gpu::check(sums(nullptr, sum_bytes));
    void* const for_sums = each.workspace<u8>(static_cast<int64_t>(sum_bytes));
    all.time_peers(offsets, [&](const std::string& variant, auto work) {
      each.time("scan, " + variant, [&](void* scratch, std::size_t& bytes) {
        if (scratch != nullptr) gpu::check(sums(for_sums, sum_bytes));
        return work(scratch, bytes);
      });
    });
  }
};

const family<16, by_offsets, by_lengths> all("expansions");

} // namespace bench::expansions
