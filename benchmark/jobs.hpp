#pragma once

// The four jobs, each by gait and in every good way that the peer offers. The report takes the
// peer's fastest.

#include "inputs.hpp"

namespace bench {

using run = std::function<void()>;

template <class T>
T* output() {
  return static_cast<T*>(shared_arrays().output);
}

/// Registers the ways of doing one job on `count` items of an `Input`.
template <class Job, class Input>
struct ways {
  using item = typename Input::item;

  /// `make(input, out, count)` sets up the work, and returns it.
  template <class Make>
  void operator()(const std::string& way, Make make) const {
    constexpr int bytes = static_cast<int>(sizeof(item));
    add(Job::name() + '/' + Input::name() + '/' + std::to_string(bytes) + '/' + size + '/' + way,
        std::int64_t{count} * bytes * (Input::reads + Job::writes), [make, items = count] {
          const auto input = std::make_shared<Input>();
          return trial{make(*input, output<item>(), items), [input, items] {
                         return Job::is_right(input->plain(), output<item>(), items);
                       }};
        });
  }

  std::string size;
  int count;
};

struct copy_job {
  static std::string name() { return "copy"; }
  static constexpr int writes = 1;

  template <class Plain, class T>
  static bool is_right(Plain plain, const T* out, int count) {
    return holds(out, count, plain);
  }

  template <class Ways>
  static void offer(const Ways& way) {
    way("gait", [](auto& input, auto* out, int count) -> run {
      return [=, in = input.ours()] { gpu::check(gait::copy(in, out, count)); };
    });
    way("peer-copy", [](auto& input, auto* out, int count) -> run {
      return [=, in = input.theirs()] { peer::copy(in, out, count); };
    });
    way("peer-transform", [](auto& input, auto* out, int count) -> run {
      return [=, in = input.theirs()] { peer::map(out, count, unchanged{}, in); };
    });
    way("peer-fused", [](auto& input, auto* out, int count) {
      return input.fused(
          [=](auto f, auto... in) -> run { return [=] { peer::map(out, count, f, in...); }; });
    });
  }
};

template <class Plain>
struct plain_difference {
  __device__ auto operator()(std::int64_t i) const {
    return i == 0 ? plain(i) : subtract{}(plain(i), plain(i - 1));
  }
  Plain plain;
};

/// The difference of `f` at two places, each of which gives it one item or two.
template <class F>
struct fused_difference {
  template <class T>
  __host__ __device__ auto operator()(const T& item, const T& before) const {
    return subtract{}(f(item), f(before));
  }
  template <class T>
  __host__ __device__ auto operator()(T a, T b, T a_before, T b_before) const {
    return subtract{}(f(a, b), f(a_before, b_before));
  }
  F f;
};

struct difference_job {
  static std::string name() { return "difference"; }
  static constexpr int writes = 1;

  template <class Plain, class T>
  static bool is_right(Plain plain, const T* out, int count) {
    return holds(out, count, plain_difference<Plain>{plain});
  }

  template <class Ways>
  static void offer(const Ways& way) {
    way("gait", [](auto& input, auto* out, int count) -> run {
      return [=, in = input.ours()] {
        gpu::check(gait::adjacent_difference(in, out, count, subtract{}));
      };
    });
    way("peer-difference", [](auto& input, auto* out, int count) -> run {
      return peer::adjacent_difference(input.theirs(), out, count, subtract{});
    });
    way("peer-transform", [](auto& input, auto* out, int count) -> run {
      return [=, in = input.theirs()] {
        peer::map(out, 1, unchanged{}, in);
        peer::map(out + 1, count - 1, subtract{}, in + 1, in);
      };
    });
    way("peer-fused", [](auto& input, auto* out, int count) {
      return input.fused([=](auto f, auto... in) -> run {
        return [=] {
          peer::map(out, 1, f, in...);
          peer::map(out + 1, count - 1, fused_difference<decltype(f)>{f}, in + 1 ..., in...);
        };
      });
    });
  }
};

template <class Plain>
struct add_chunk {
  __device__ void operator()(std::int64_t chunk) const {
    unsigned long long sum = 0;
    for (std::int64_t i = chunk; i < count; i += chunks) sum += plain(i);
    atomicAdd(total, sum);
  }
  static constexpr std::int64_t chunks = 1 << 18;
  Plain plain;
  std::int64_t count;
  unsigned long long* total;
};

/// Whether `*sum` is the sum of `plain(i)`, as far as `Sum` holds it.
template <class Plain, class Sum>
bool is_sum(Plain plain, const Sum* sum, std::int64_t count) {
  gpu::for_each(add_chunk<Plain>::chunks, add_chunk<Plain>{plain, count, zeroed_counter()});
  Sum found = 0;
  gpu::copy_bytes(&found, sum, sizeof found);
  return found == static_cast<Sum>(read_counter());
}

struct sum_job {
  static std::string name() { return "sum"; }
  static constexpr int writes = 0;

  template <class T>
  using total = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

  template <class Plain, class T>
  static bool is_right(Plain plain, const T*, int count) {
    return is_sum(plain, output<total<T>>(), count);
  }

  template <class Ways>
  static void offer(const Ways& way) {
    using sum = total<typename Ways::item>;
    way("gait", [](auto& input, auto*, int count) -> run {
      return [=, in = input.ours()] {
        gpu::check(gait::reduce(in, output<sum>(), count, gait::plus{}, sum{}));
      };
    });
    way("gait-with-scratch", [](auto& input, auto*, int count) -> run {
      return with_scratch([=, in = input.ours()](void* memory, std::size_t& bytes) {
        return gait::reduce(memory, bytes, in, output<sum>(), count, gait::plus{}, sum{});
      });
    });
    way("peer-reduce", [](auto& input, auto*, int count) -> run {
      return peer::sum(input.theirs(), output<sum>(), count);
    });
    way("peer-fused", [](auto& input, auto*, int count) {
      return input.fused([=](auto f, auto... in) -> run {
        return peer::transform_sum(output<sum>(), count, f, in...);
      });
    });
  }
};

/// A user's kernel of block load, adjacent difference and block store.
template <int N, class In, class T>
__global__ void __launch_bounds__(block_threads) block_kernel(In in, T* out, int count) {
  using difference = gait::block_adjacent_difference<T, block_threads>;
  __shared__ typename difference::storage_type storage;

  const int begin = static_cast<int>(blockIdx.x) * block_threads * N;
  const int valid = count - begin;
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0]; // Without a branch, it overlaps the tile's loads.
    return begin > 0 ? last : T{};
  };
  if (valid >= block_threads * N) {
    auto tile = gait::block_load<block_threads, N>(in + begin);
    difference(storage).subtract_left(tile, tile, subtract{}, before());
    gait::block_store<block_threads>(out + begin, tile);
  } else {
    auto tile = gait::block_load<block_threads, N>(in + begin, valid, T{});
    difference(storage).subtract_left(tile, tile, subtract{}, before());
    gait::block_store<block_threads>(out + begin, tile, valid);
  }
}

struct block_job : difference_job {
  static std::string name() { return "block"; }

  static unsigned blocks(int count, int tile) {
    return static_cast<unsigned>((count + tile - 1) / tile);
  }

  template <int N, class Ways>
  static void offer_ours(const Ways& way, const std::string& way_name) {
    way(way_name, [](auto& input, auto* out, int count) -> run {
      return [=, in = input.ours()] {
        gpu::launch(block_kernel<N, decltype(input.ours()), typename Ways::item>,
                    blocks(count, block_threads * N), block_threads, in, out, count);
      };
    });
  }

  template <int N, bool Transposed, class Ways>
  static void offer_peer(const Ways& way, const std::string& way_name) {
    way(way_name, [](auto& input, auto* out, int count) -> run {
      return [=, in = input.theirs()] {
        gpu::launch(peer::block_kernel<N, Transposed, decltype(input.theirs()), typename Ways::item,
                                       subtract>,
                    blocks(count, block_threads * N), block_threads, in, out, count, subtract{});
      };
    });
  }

  template <class Ways>
  static void offer(const Ways& way) {
    using item = typename Ways::item;
    constexpr int items = static_cast<int>(16 / sizeof(item));
    offer_ours<items>(way, "gait-16");
    offer_ours<2 * items>(way, "gait-32");
    offer_ours<4 * items>(way, "gait-64");
    offer_peer<items, false>(way, "peer-vector16");
    offer_peer<items, true>(way, "peer-transpose16");
    offer_peer<2 * items, true>(way, "peer-transpose32");
    offer_peer<4 * items, true>(way, "peer-transpose64");
  }
};

/// Registers a job on a whole array and, if `also_odd`, on a count that is no multiple of any tile.
template <class Job, class Input>
void add_job(bool also_odd = true) {
  constexpr auto full =
      static_cast<int>(array_bytes / sizeof(typename Input::item) / Input::spacing);
  Job::offer(ways<Job, Input>{"full", full});
  if (also_odd) Job::offer(ways<Job, Input>{"odd", (full - 12345) | 1});
}

} // namespace bench
