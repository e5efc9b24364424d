#pragma once

// Scan, select, unique and run lengths.

#include "task.hpp"

#include <utility>

namespace bench {

/// Whether each sum is the one before, and its item.
template <class Plain, class T>
struct is_running_sum {
  __device__ bool operator()(std::int64_t i) const {
    return out[i] == static_cast<T>((i == 0 ? T{} : out[i - 1]) + plain(i));
  }
  Plain plain;
  const T* out;
};

template <class Plain, class T>
bool is_scan(Plain plain, const T* out, std::int64_t count) {
  return all_of(count, is_running_sum<Plain, T>{plain, out});
}

template <class Input>
struct scan_task {
  using input = Input;
  using item = typename Input::item;

  scan_task(int items, int /*setting*/) : count(items) {}

  std::int64_t traffic() const { return bytes_in<item>(count) * (Input::reads + 1); }
  bool is_right() const { return is_scan(in.plain(), output<item>(), count); }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::inclusive_scan(scratch..., in.ours(), output<item>(), count, gait::plus{}, item{});
  }
  run theirs() const { return peer::inclusive_sum(in.theirs(), output<item>(), count); }

  Input in;
  int count;
};

/// The items that a `Keeps` holds for, found by one plain thread for each stretch of the range.
template <class Keeps>
class selection {
public:
  static constexpr std::int64_t stretch = 2048;

  struct count_stretch {
    __device__ void operator()(std::int64_t s) const {
      int kept = 0;
      for (auto i = s * stretch; i < count && i < (s + 1) * stretch; ++i) kept += keeps(i) ? 1 : 0;
      counts[s] = kept;
    }
    Keeps keeps;
    int count;
    int* counts;
  };

  template <class IsRight>
  struct check_stretch {
    __device__ bool operator()(std::int64_t s) const {
      int place = starts[s];
      bool right = true;
      for (auto i = s * stretch; i < count && i < (s + 1) * stretch; ++i) {
        if (keeps(i)) right = is_right(place++, i) && right;
      }
      return right;
    }
    Keeps keeps;
    IsRight is_right;
    int count;
    const int* starts;
  };

  selection(Keeps keeps, int count)
      : keeps_(keeps), count_(count), starts_((count + stretch - 1) / stretch) {
    gpu::for_each(starts_.size(), count_stretch{keeps, count, starts_.begin()});
    auto counts = starts_.to_host();
    for (int& each : counts) kept_ += std::exchange(each, kept_);
    gpu::copy_bytes(starts_.begin(), counts.data(), starts_.bytes());
    gpu::check(GPU(Memset)(found_.begin(), 0xa5, found_.bytes()));
  }

  int kept() const { return kept_; }

  /// Where an algorithm says how many it kept.
  int* found() const { return found_.begin(); }

  /// Whether it said so, and `is_right(place, i)` holds for each.
  template <class IsRight>
  bool is_right(IsRight each) const {
    return from_device(found()) == kept_ &&
           all_of(starts_.size(), check_stretch<IsRight>{keeps_, each, count_, starts_.begin()});
  }

private:
  Keeps keeps_;
  int count_;
  int kept_ = 0;
  gpu::buffer<int> starts_;
  gpu::buffer<int> found_{1};
};

template <class Plain, class T>
struct is_copied {
  __device__ bool operator()(int place, std::int64_t i) const { return out[place] == plain(i); }
  Plain plain;
  const T* out;
};

template <class Input>
using plain_t = decltype(std::declval<Input>().plain());

struct low_bits_below {
  template <class T>
  __host__ __device__ bool operator()(T item) const {
    return static_cast<int>(item & 127U) < limit;
  }
  int limit;
};

/// The setting is the percentage of random items to keep.
template <class Input>
struct select_task {
  using input = Input;
  using item = typename Input::item;

  struct passes {
    __device__ bool operator()(std::int64_t i) const { return predicate(plain(i)); }
    plain_t<Input> plain;
    low_bits_below predicate;
  };

  select_task(int items, int percent)
      : count(items), predicate{(128 * percent + 50) / 100},
        wanted({in.plain(), predicate}, count) {}

  std::int64_t traffic() const {
    return bytes_in<item>(count) * Input::reads + bytes_in<item>(wanted.kept());
  }
  bool is_right() const {
    return wanted.is_right(is_copied<plain_t<Input>, item>{in.plain(), output<item>()});
  }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::select_if(scratch..., in.ours(), output<item>(), wanted.found(), count, predicate);
  }
  run theirs() const {
    return peer::select_if(in.theirs(), output<item>(), wanted.found(), count, predicate);
  }

  Input in;
  int count;
  low_bits_below predicate;
  selection<passes> wanted;
};

/// Runs that may start at each multiple of `step`, and do so with a chance of `per_mille`.
template <class T>
struct random_runs {
  __device__ void operator()(std::int64_t i) const {
    std::int64_t head = i / step;
    while (head > 0 && static_cast<int>(scrambled(head, 5) % 1000) >= per_mille) --head;
    first[i] = static_cast<T>(scrambled(head, 6));
    second[i] = 1;
  }
  T* first;
  T* second;
  int step;
  int per_mille;
};

/// An `Input` of runs, with so many heads for each million items.
template <class Input>
Input input_of_runs(int count, int heads) {
  using item = typename Input::item;
  const int step = heads < 10'000 ? 128 : 1;
  const random_runs<item> runs{static_cast<item*>(spare_arrays().first),
                               static_cast<item*>(spare_arrays().second), step * Input::spacing,
                               heads * step / 1000};
  gpu::for_each(std::int64_t{count} * Input::spacing + 1, runs);
  Input in;
  in.first = runs.first;
  if constexpr (std::is_same_v<Input, zip_input<item>>) in.second = runs.second;
  return in;
}

template <class Plain>
struct starts_run {
  __device__ bool operator()(std::int64_t i) const { return i == 0 || plain(i) != plain(i - 1); }
  Plain plain;
};

/// The setting is as for `input_of_runs`.
template <class Input>
struct unique_task {
  using input = Input;
  using item = typename Input::item;

  unique_task(int items, int heads)
      : in(input_of_runs<Input>(items, heads)), count(items), wanted({in.plain()}, count) {}

  std::int64_t traffic() const {
    return bytes_in<item>(count) * Input::reads + bytes_in<item>(wanted.kept());
  }
  bool is_right() const {
    return wanted.is_right(is_copied<plain_t<Input>, item>{in.plain(), output<item>()});
  }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::unique(scratch..., in.ours(), output<item>(), wanted.found(), count,
                        gait::equal_to{});
  }
  run theirs() const { return peer::unique(in.theirs(), output<item>(), wanted.found(), count); }

  Input in;
  int count;
  selection<starts_run<plain_t<Input>>> wanted;
};

template <class Input>
struct run_length_task : unique_task<Input> {
  using base = unique_task<Input>;
  using item = typename Input::item;

  struct is_length {
    __device__ bool operator()(int place, std::int64_t i) const {
      std::int64_t end = i + 1;
      while (end < count && plain(end) == plain(i)) ++end;
      return lengths[place] == end - i;
    }
    plain_t<Input> plain;
    const int* lengths;
    int count;
  };

  run_length_task(int items, int heads) : base(items, heads) {
    gpu::check(
        GPU(Memset)(lengths, 0xa5, static_cast<std::size_t>(bytes_in<int>(this->wanted.kept()))));
  }

  std::int64_t traffic() const { return base::traffic() + bytes_in<int>(this->wanted.kept()); }
  bool is_right() const {
    return base::is_right() &&
           this->wanted.is_right(is_length{this->in.plain(), lengths, this->count});
  }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::run_length_encode(scratch..., this->in.ours(), output<item>(), lengths,
                                   this->wanted.found(), this->count, gait::equal_to{});
  }
  run theirs() const {
    return peer::run_length_encode(this->in.theirs(), output<item>(), lengths, this->wanted.found(),
                                   this->count);
  }

  int* lengths = static_cast<int*>(spare_arrays().output);
};

} // namespace bench
