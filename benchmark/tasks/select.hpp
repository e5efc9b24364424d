#pragma once

// Select, unique and run lengths. Only the items that are kept count as written.

#include "../harness/reference.hpp"
#include "source.hpp"

#include <peer/select.hpp>

#include <gait/device/run_length_encode.hpp>
#include <gait/device/select.hpp>
#include <gait/functional.hpp>

namespace bench {

template <class Source, class T>
struct place_kept {
  __device__ void operator()(int i, int before, int after) const {
    if (after > before) out[before] = in(i);
  }
  Source in;
  T* out;
};

/// The items for which `keeps(i)` holds.
template <class Keeps>
class selection {
public:
  selection(job& each, int count, Keeps keeps)
      : job_(each), count_(count), keeps_(keeps),
        kept_(reference::fold(each, count, keeps, gait::plus{}, 0)), total_(each.output<int>(1)) {
    gpu::copy_bytes(total_.wanted, &kept_, sizeof kept_);
    each.name += text(", keeping ", kept_, " of ", count);
  }

  /// Sets up an output for the kept items of `in`.
  template <class T, class Source>
  T* expect(const Source& in) const {
    const result<T> out = job_.output<T>(kept_);
    place(in, out.wanted);
    return out.found;
  }

  template <class Source, class T>
  void place(const Source& in, T* out) const {
    reference::scan(job_, count_, keeps_, gait::plus{}, 0, place_kept<Source, T>{in, out});
  }

  int kept() const { return kept_; }
  int* total() const { return total_.found; }

private:
  job& job_;
  int count_;
  Keeps keeps_;
  int kept_;
  result<int> total_;
};

/// Sets about so many `percent` of the flags in a word.
struct set_flags {
  __device__ void operator()(int64_t i) const {
    u32 word = 0;
    for (int k = 0; k < 32 / bits; ++k) {
      if (scrambled(32 * i + k, seed) % 100 < percent) word |= 1U << k * bits;
    }
    words[i] = word;
  }
  u32* words;
  int bits; ///< Of a flag.
  u32 percent;
  u64 seed;
};

template <class Source, class Predicate>
struct passes {
  __device__ bool operator()(int i) const { return predicate(in(i)); }
  Source in;
  Predicate predicate;
};

template <class Source, class Predicate, class T = typename Source::value>
void run_select(job& each, int percent) {
  const shape size = draw_shape<Source>(each, percent / 100.0 * sizeof(T));
  const int count = size.count;
  each.name = text("select ", Predicate::name, " of ", Source::name());
  const Source in(each, size);
  const auto predicate = Predicate::keeping(percent);
  const selection picked(each, count, passes<Source, Predicate>{in, predicate});
  T* const out = picked.template expect<T>(in);
  if constexpr (is_first_run) {
    each.time("gait",
              [&] { return gait::select_if(in.ours(), out, picked.total(), count, predicate); });
  }
  each.time("select", peer::select_if(in.theirs(), out, picked.total(), count, predicate));
}

struct is_equal {
  template <class T>
  __host__ __device__ bool operator()(const T& a, const T& b) const {
    return static_cast<promoted_t<T>>(a) == static_cast<promoted_t<T>>(b);
  }
};

template <class Source>
struct starts_run {
  __device__ bool operator()(int i) const { return i == 0 || !is_equal{}(in(i - 1), in(i)); }
  Source in;
};

template <class Source, class T = typename Source::value>
void run_unique(job& each, double mean_run) {
  each.run_rate = 1 / mean_run;
  const shape size = draw_shape<Source>(each, sizeof(T) / mean_run);
  const int count = size.count;
  each.name = "unique of " + Source::name();
  const Source in(each, size);
  const selection heads(each, count, starts_run<Source>{in});
  T* const out = heads.template expect<T>(in);
  if constexpr (is_first_run) {
    each.time("gait",
              [&] { return gait::unique(in.ours(), out, heads.total(), count, is_equal{}); });
  }
  each.time("unique", peer::unique(in.theirs(), out, heads.total(), count));
}

struct length_of_run {
  __device__ int operator()(int run) const {
    return (run + 1 < runs ? starts[run + 1] : count) - starts[run];
  }
  const int* starts;
  int runs;
  int count;
};

template <class Source, class T = typename Source::value>
void run_lengths(job& each, double mean_run) {
  each.run_rate = 1 / mean_run;
  const shape size = draw_shape<Source>(each, (sizeof(T) + sizeof(int)) / mean_run);
  const int count = size.count;
  each.name = "run lengths of " + Source::name();
  const Source in(each, size);
  const selection heads(each, count, starts_run<Source>{in});
  T* const values = heads.template expect<T>(in);
  const result<int> lengths = each.output<int>(heads.kept());
  int* const starts = each.workspace<int>(heads.kept());
  heads.place(counter(each, size), starts);
  reference::tabulate(lengths.wanted, heads.kept(), length_of_run{starts, heads.kept(), count});

  if constexpr (is_first_run) {
    each.time("gait", [&] {
      return gait::run_length_encode(in.ours(), values, lengths.found, heads.total(), count,
                                     is_equal{});
    });
  }
  each.time("encode", peer::run_lengths(in.theirs(), values, lengths.found, heads.total(), count));
}

} // namespace bench
