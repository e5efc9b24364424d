#include "job.hpp"

#include <support/stopwatch.hpp>

#include <algorithm>

namespace bench {
namespace {

constexpr int64_t arena_bytes = 3 * longest_job_bytes;
constexpr int poison = 0xa5;

/// After each array. A variant that writes there is wrong, and one may read a word there.
constexpr int64_t guard_bytes = 256;

struct arenas {
  gpu::buffer<u8> input{arena_bytes};
  gpu::buffer<u8> found{arena_bytes};
  gpu::buffer<u8> wanted{arena_bytes};
  gpu::buffer<int> differs{1};
};

const arenas& memory() {
  static const arenas all;
  return all;
}

/// Where the next array starts in an arena of which `used` bytes are taken.
int64_t take(int64_t& used, int64_t size, int offset) {
  const int64_t start = used + offset;
  used = (start + size + 2 * guard_bytes - 1) / guard_bytes * guard_bytes;
  if (used > arena_bytes) throw std::runtime_error("the job needs more memory than is set aside");
  return start;
}

void set_bytes(void* first, int value, int64_t size) {
  gpu::check(GPU(Memset)(first, value, static_cast<std::size_t>(size)));
}

template <class T>
struct set_random {
  __device__ void operator()(int64_t i) const {
    int64_t key = i;
    if (rate > 0) { // A run starts at a random place in each unit of `position`.
      const int64_t position = i / spacing * rate;
      const bool is_past =
          static_cast<u16>(position) >= static_cast<u16>(scrambled(position >> 16, 0));
      key = ((position >> 16) + is_past) * spacing + i % spacing;
    }
    const u64 bits = scrambled(key, seed);
    if constexpr (is_real<T>) {
      const auto magnitude = static_cast<float>(1 + bits % greatest_real);
      items[i] = static_cast<T>(bits >> 63 != 0 ? -magnitude : magnitude);
    } else {
      items[i] = static_cast<T>(bits);
    }
  }

  T* items;
  int spacing;
  int64_t rate; ///< In units of 2^-16.
  u64 seed;
};

struct compare_numbers {
  __device__ void operator()(int64_t i) const {
    const u64 a = found[i];
    const u64 b = wanted[i];
    const u64 mask = (u64{1} << allowed.bits) - 1;
    for (int shift = 0; a != b && shift < 64; shift += allowed.bits) {
      const auto error = static_cast<int64_t>((a >> shift & mask) - (b >> shift & mask));
      if (error > allowed.last_places || -error > allowed.last_places) *differs = 1;
    }
  }

  const u64* found;
  const u64* wanted;
  rounding allowed;
  int* differs;
};

__global__ void copy_words(const uint4* in, uint4* out) {
  const unsigned i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i];
}

bool is_short(int64_t traffic) { return traffic < longest_job_bytes / 16; }

/// In GB/s, by the median time. A short job is mostly launch time, which varies more. A very slow
/// variant needs few runs to show it.
double rate_of(const std::function<void()>& work, int64_t traffic) {
  gpu::stopwatch watch;
  double warm = 0;
  while (warm < 0.001) warm += watch.seconds(work);

  const std::size_t runs = warm > 0.01 ? 1 : is_short(traffic) ? 201 : 15;
  std::vector<double> seconds;
  for (double spent = 0; seconds.size() < runs && (spent < 0.01 || seconds.size() < 3);) {
    spent += seconds.emplace_back(watch.seconds(work));
  }
  std::sort(seconds.begin(), seconds.end());
  return static_cast<double>(traffic) / seconds[seconds.size() / 2] / 1e9;
}

/// The faster of the runtime's copy and the plainest kernel that moves words.
double measure_plain_copy(int64_t traffic) {
  constexpr int64_t block_bytes = 256 * sizeof(uint4);
  const int64_t blocks = (traffic / 2 + block_bytes - 1) / block_bytes;
  const auto size = static_cast<std::size_t>(blocks * block_bytes);
  auto* const in = reinterpret_cast<uint4*>(memory().input.begin());
  auto* const out = reinterpret_cast<uint4*>(memory().found.begin());
  fill_randomly(reinterpret_cast<u64*>(in), blocks * block_bytes / 8, 1, 0, 0);
  const auto by_runtime = [&] {
    gpu::check(GPU(MemcpyAsync)(out, in, size, GPU(MemcpyDeviceToDevice), nullptr));
  };
  const auto by_kernel = [&] {
    gpu::launch(copy_words, static_cast<unsigned>(blocks), 256, in, out);
  };
  return std::max(rate_of(by_runtime, traffic), rate_of(by_kernel, traffic));
}

} // namespace

template <class T>
void fill_randomly(T* items, int64_t count, int spacing, double run_rate, u64 seed) {
  gpu::for_each(count, set_random<T>{items, spacing, std::lround(run_rate * 0x1p16), seed});
}

template void fill_randomly(u8*, int64_t, int, double, u64);
template void fill_randomly(u16*, int64_t, int, double, u64);
template void fill_randomly(u32*, int64_t, int, double, u64);
template void fill_randomly(u64*, int64_t, int, double, u64);
template void fill_randomly(half*, int64_t, int, double, u64);
template void fill_randomly(bfloat16*, int64_t, int, double, u64);
template void fill_randomly(float*, int64_t, int, double, u64);
template void fill_randomly(double*, int64_t, int, double, u64);

double plain_copy_rate(int64_t traffic) {
  if (is_short(traffic)) return measure_plain_copy(traffic);
  static const double of_long_jobs = measure_plain_copy(longest_job_bytes);
  return of_long_jobs;
}

job::job(std::string family_name, int draw_number, u64 seed)
    : roll(seed), draw(draw_number), family(std::move(family_name)),
      bytes(longest_job_bytes * roll.between(512, 1024) / 1024), is_round(roll.chance(50)),
      is_misaligned(roll.chance(25)) {}

int job::count(double bytes_an_item) const {
  constexpr double most_items = INT32_MAX - (1 << 20); // The peer is quickest with an int.
  const auto items =
      static_cast<int>(std::clamp(static_cast<double>(bytes) / bytes_an_item, 1.0, most_items));
  int tile = 1 << 16;
  while (tile > 1 && tile > items / 16) tile /= 2;
  return is_round ? items / tile * tile : items | 1;
}

void* job::take_input(int64_t size, int offset) {
  return memory().input.begin() + take(input_used_, size, offset);
}

result<void> job::take_output(int64_t size, int offset) {
  const int64_t before = output_used_;
  const int64_t start = take(output_used_, size, offset);
  set_bytes(memory().wanted.begin() + before, poison, output_used_ - before);
  return {memory().found.begin() + start, memory().wanted.begin() + start};
}

bool job::is_right() const {
  const auto words = [](const gpu::buffer<u8>& arena) {
    return reinterpret_cast<const u64*>(arena.begin());
  };
  int* const differs = memory().differs.begin();
  set_bytes(differs, 0, sizeof(int));
  gpu::for_each(output_used_ / 8,
                compare_numbers{words(memory().found), words(memory().wanted), allowed, differs});
  return from_device(differs) == 0;
}

void job::measure(const std::string& variant, const call& work, bool has_scratch) try {
  std::size_t needed = 0;
  if (has_scratch) gpu::check(work(nullptr, needed));
  void* const scratch = workspace<u8>(static_cast<int64_t>(needed));
  const auto run = [&] {
    std::size_t size = needed;
    gpu::check(work(scratch, size));
  };

  set_bytes(memory().found.begin(), poison, output_used_);
  if (prepare) prepare();
  if (is_right()) throw std::runtime_error("the check passes before the variant has run");
  run();
  if (!is_right()) throw std::runtime_error("wrong result");
  rates[variant] = rate_of(run, traffic);
} catch (const std::exception& error) {
  failures[variant] = error.what();
  static_cast<void>(GPU(GetLastError)()); // Or the next variant would fail with it too.
}

} // namespace bench
