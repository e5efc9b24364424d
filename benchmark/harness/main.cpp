// Usage: FAMILY SEED [Google Benchmark's options]
//
// Runs the jobs of one family, with sizes from SEED. A benchmark is one job, and is named
// family/case/draw. Its counters are GB/s by variant, and its label has the rest, in the form
// `key: value; key: value`.

#include "main.hpp"

#include <peer/version.hpp>

#include <benchmark/benchmark.h>

#include <iostream>

namespace bench {
namespace {

u64 size_seed = 0;

void report(const job& done, benchmark::State& state) {
  std::string label = text("family: ", done.family, "; name: ", done.name,
                           done.is_misaligned ? ", misaligned" : "");
  if (!done.for_pytorch.empty()) label += "; pytorch: " + done.for_pytorch;
  for (const auto& [variant, error] : done.failures)
    label += text("; failed ", variant, ": ", error);
  state.SetLabel(label);

  state.counters["item bytes"] = static_cast<double>(done.item_bytes);
  state.counters["traffic"] = static_cast<double>(done.traffic);
  state.counters["plain copy"] = plain_copy_rate(done.traffic);
  for (const auto& [variant, rate] : done.rates) state.counters["variant " + variant] = rate;

  const auto ours = done.rates.find("gait");
  const double seconds =
      ours == done.rates.end() ? 0 : static_cast<double>(done.traffic) / ours->second / 1e9;
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(seconds);
}

} // namespace

void add_case(const char* family, int number, int sizes, std::size_t item_bytes,
              void (*run)(job&)) {
  for (int draw = 0; draw < sizes; ++draw) {
    const std::string name = text(family, '/', number, '/', draw);
    const auto body = [=](benchmark::State& state) {
      u64 seed = scrambled(0, size_seed);
      for (const char letter : name) seed = scrambled(letter, seed);
      try {
        job each(family, draw, seed);
        each.item_bytes = item_bytes;
        run(each);
        report(each, state);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark(name.c_str(), body)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
  }
}

} // namespace bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) throw std::runtime_error("Give a seed, and any of Google Benchmark's options.");
  bench::size_seed = std::stoull(argv[1]);
  if (!gpu::is_present()) throw std::runtime_error("The benchmark needs a GPU, and found none.");

  benchmark::AddCustomContext("device", gpu::name());
  benchmark::AddCustomContext("peer", bench::peer::version());
  benchmark::AddCustomContext("type seed", std::to_string(BENCH_SEED));
  benchmark::AddCustomContext("size seed", std::to_string(bench::size_seed));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
