#pragma once

// A benchmark is named job/input/item bytes/size/way, where the way is gait's or a peer's.

#include <support/gpu.hpp>

#include <functional>

namespace bench {

/// The size of each input array, unless a benchmark says otherwise.
inline constexpr std::int64_t array_bytes = std::int64_t{512} << 20;

/// The threads in a block of the kernels that stand for a user's, on both sides.
inline constexpr int block_threads = 128;

/// Two arrays of random bytes and room for output, shared by all benchmarks.
struct arrays {
  void* first;
  void* second;
  void* output; ///< Of `output_bytes`; the inputs have `array_bytes` and a little more.
};

inline constexpr std::int64_t output_bytes = 2 * array_bytes;

const arrays& shared_arrays();

/// More memory, of `spare_bytes` each: two arrays to prepare an input in, and a second output.
const arrays& spare_arrays();

inline constexpr std::int64_t spare_bytes = 5 * array_bytes / 2;

/// 64 bits that look random.
__host__ __device__ inline std::uint64_t scrambled(std::int64_t i, std::uint64_t seed) {
  std::uint64_t x = (static_cast<std::uint64_t>(i) + (seed << 40)) * 0x9e3779b97f4a7c15ULL;
  x = (x ^ x >> 31) * 0xd6e8feb86659fd93ULL;
  return x ^ x >> 29;
}

/// Scratch memory, allocated before any timing.
void* scratch(std::size_t bytes);

/// A device counter, set to zero, and the way to read it.
unsigned long long* zeroed_counter();
unsigned long long read_counter();

/// One way of doing a job, set up. `is_right` looks at the result of a single `run`.
struct trial {
  std::function<void()> run;
  std::function<bool()> is_right;
  std::int64_t traffic = 0; ///< If the data decides it, and `add` had only an estimate.
};

/// Registers a benchmark that moves `traffic` bytes, read and written. The output is poisoned and
/// the result checked before anything is timed.
void add(const std::string& name, std::int64_t traffic, std::function<trial()> set_up);

/// Calls `add_all` before `main` does anything, which needs no device.
struct registration {
  explicit registration(void (*add_all)()) { add_all(); }
};

template <class IsRight>
struct count_wrong {
  __device__ void operator()(std::int64_t i) const {
    if (!is_right(i)) atomicAdd(wrong, 1ULL);
  }
  IsRight is_right;
  unsigned long long* wrong;
};

/// Whether `is_right(i)` holds on the device for each `i` below `count`.
template <class IsRight>
bool all_of(std::int64_t count, IsRight is_right) {
  gpu::for_each(count, count_wrong<IsRight>{is_right, zeroed_counter()});
  return read_counter() == 0;
}

/// Whether `out[i]` is `expected(i)`.
template <class T, class Expected>
struct matches {
  __device__ bool operator()(std::int64_t i) const { return out[i] == expected(i); }
  const T* out;
  Expected expected;
};

template <class T, class Expected>
bool holds(const T* out, std::int64_t count, Expected expected) {
  return all_of(count, matches<T, Expected>{out, expected});
}

/// Binds a call of the form `(scratch, bytes)` to scratch memory of the size that it asks for.
template <class Call>
std::function<void()> with_scratch(Call call) {
  std::size_t needed = 0;
  gpu::check(call(nullptr, needed));
  return [call, needed, memory = scratch(needed)] {
    std::size_t bytes = needed;
    gpu::check(call(memory, bytes));
  };
}

void fill_with_random_bytes(void* memory, std::int64_t bytes, std::uint64_t seed);

} // namespace bench
