#include "harness.hpp"
#include "peer/version.hpp"

#include <support/stopwatch.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>

namespace bench {
namespace {

struct random_words {
  __device__ void operator()(std::int64_t i) const { words[i] = scrambled(i, seed); }
  std::uint64_t* words;
  std::uint64_t seed;
};

void* random_array(std::uint64_t seed) {
  constexpr std::int64_t bytes = array_bytes + 4096;
  void* memory = gpu::allocate(bytes);
  fill_with_random_bytes(memory, bytes, seed);
  return memory;
}

unsigned long long* counter() {
  static void* const memory = gpu::allocate(sizeof(unsigned long long));
  return static_cast<unsigned long long*>(memory);
}

bool is_long(std::int64_t traffic) { return traffic >= array_bytes / 4; }

struct entry {
  std::string name;
  std::int64_t traffic;
  std::function<trial()> set_up;
};

std::vector<entry>& entries() {
  static std::vector<entry> all;
  return all;
}

void measure(benchmark::State& state, std::int64_t traffic, const std::function<trial()>& set_up) {
  const auto poisoned = static_cast<std::size_t>(std::min(traffic + 4096, output_bytes));
  gpu::check(GPU(Memset)(shared_arrays().output, 0xa5, poisoned));
  const trial job = set_up();
  job.run();
  if (!job.is_right()) return state.SkipWithError("wrong result");

  gpu::stopwatch watch;
  // Long enough, too, for the driver to finish wiping memory that the last benchmark freed.
  for (double warm = 0; warm < (is_long(traffic) ? 0.015 : 0.002);) warm += watch.seconds(job.run);

  // Short runs are mostly launch time, which varies more. A very slow way needs few to show it.
  const std::size_t runs = is_long(traffic) ? 31 : 1001;
  std::vector<double> seconds;
  for (double spent = 0; seconds.size() < runs && (spent < 0.15 || seconds.size() < 3);) {
    spent += seconds.emplace_back(watch.seconds(job.run));
  }
  std::sort(seconds.begin(), seconds.end());
  const double median = seconds[seconds.size() / 2];
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(median);
  state.counters["median_us"] = median * 1e6;
  state.counters["spread"] =
      (seconds[seconds.size() * 3 / 4] - seconds[seconds.size() / 4]) / median;
  state.counters["GB/s"] =
      static_cast<double>(job.traffic > 0 ? job.traffic : traffic) / median / 1e9;
}

struct byte_of {
  __device__ unsigned char operator()(std::int64_t i) const { return bytes[i]; }
  const unsigned char* bytes;
};

__global__ void copy_words(const uint4* in, uint4* out) {
  const unsigned i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i];
}

/// The yardstick is the faster of the runtime's copy and the plainest kernel that moves words.
void add_plain_copies() {
  const auto way = [](const std::string& name, auto copy) {
    add("plain-copy/pointer/16/full/" + name, 2 * array_bytes, [copy] {
      const auto* in = static_cast<const uint4*>(shared_arrays().first);
      auto* out = static_cast<uint4*>(shared_arrays().output);
      return trial{[=] { copy(in, out); },
                   [=] {
                     return holds(reinterpret_cast<const unsigned char*>(out), array_bytes,
                                  byte_of{reinterpret_cast<const unsigned char*>(in)});
                   }};
    });
  };
  way("runtime", [](const uint4* in, uint4* out) {
    gpu::check(GPU(MemcpyAsync)(out, in, array_bytes, GPU(MemcpyDeviceToDevice), nullptr));
  });
  way("kernel", [](const uint4* in, uint4* out) {
    gpu::launch(copy_words, array_bytes / sizeof(uint4) / 256, 256, in, out);
  });
}

} // namespace

void fill_with_random_bytes(void* memory, std::int64_t bytes, std::uint64_t seed) {
  gpu::for_each(bytes / 8, random_words{static_cast<std::uint64_t*>(memory), seed});
}

const arrays& shared_arrays() {
  static const arrays memory{random_array(1), random_array(2), gpu::allocate(output_bytes)};
  return memory;
}

const arrays& spare_arrays() {
  static const arrays memory{gpu::allocate(spare_bytes), gpu::allocate(spare_bytes),
                             gpu::allocate(spare_bytes)};
  return memory;
}

void* scratch(std::size_t bytes) {
  constexpr std::size_t capacity = std::size_t{64} << 20;
  static void* const memory = gpu::allocate(capacity);
  if (bytes > capacity) throw std::runtime_error("needs more scratch memory than is set aside");
  return memory;
}

unsigned long long* zeroed_counter() {
  gpu::check(GPU(Memset)(counter(), 0, sizeof(unsigned long long)));
  return counter();
}

unsigned long long read_counter() {
  unsigned long long value = 0;
  gpu::copy_bytes(&value, counter(), sizeof value);
  return value;
}

void add(const std::string& name, std::int64_t traffic, std::function<trial()> set_up) {
  entries().push_back({name, traffic, std::move(set_up)});
}

/// The yardstick runs first, and the benchmarks that free gigabytes last.
static void register_all() {
  auto& all = entries();
  const auto others = all.size();
  add_plain_copies();
  std::rotate(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(others), all.end());
  std::stable_partition(all.begin(), all.end(), [](const entry& each) {
    return each.name.find("MiB") == std::string::npos;
  });

  for (const entry& each : all) {
    const auto body = [&each](benchmark::State& state) {
      try {
        measure(state, each.traffic, each.set_up);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
        static_cast<void>(GPU(GetLastError)()); // Or the next benchmark would fail with it too.
      }
    };
    benchmark::RegisterBenchmark(each.name.c_str(), body)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
  }
}

} // namespace bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  if (!gpu::is_present()) throw std::runtime_error("The benchmark needs a GPU, and found none.");

  bench::register_all();
  benchmark::AddCustomContext("device", gpu::name());
  benchmark::AddCustomContext("peer", bench::peer::version());
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
