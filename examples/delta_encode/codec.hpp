#pragma once

// A channel of interleaved samples is a strided iterator. Encoding is its adjacent difference, and
// decoding a running sum. Samples are unsigned and wrap, so that nothing is lost.

#include <gait/gait.hpp>

#if GAIT_HAS_GPU
#include "../../support/stopwatch.hpp"
#endif

#include <algorithm>
#include <chrono>
#include <numeric>
#include <string>
#include <vector>

template <class Sample>
struct round_trip {
  std::vector<Sample> deltas; ///< One channel after another.
  std::string where;
  bool is_exact = true;
  double encode_seconds = 0;
  double decode_seconds = 0;
};

template <class Sample, class Op>
struct wrapping {
  Sample operator()(Sample a, Sample b) const { return static_cast<Sample>(Op{}(a, b)); }
};

template <class Work>
double cpu_seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Sample>
round_trip<Sample> code_on_cpu(const std::vector<Sample>& samples, std::int64_t channels) {
  const auto frames = static_cast<std::int64_t>(samples.size()) / channels;
  round_trip<Sample> result{std::vector<Sample>(samples.size()), "the CPU, as no GPU is in use"};

  // A channel is decoded where it lies and then encoded again, which needs no third array.
  for (std::int64_t k = 0; k < channels; ++k) {
    const auto channel = gait::make_strided_iterator(samples.data() + k, channels);
    Sample* const coded = result.deltas.data() + k * frames;
    const auto encode = [&] {
      std::adjacent_difference(channel, channel + frames, coded, wrapping<Sample, gait::minus>{});
    };
    encode();
    result.decode_seconds += cpu_seconds(
        [&] { std::partial_sum(coded, coded + frames, coded, wrapping<Sample, gait::plus>{}); });
    result.is_exact = result.is_exact && std::equal(coded, coded + frames, channel);
    result.encode_seconds += cpu_seconds(encode);
  }
  return result;
}

#if GAIT_HAS_GPU
template <class Sample>
round_trip<Sample> code_on_gpu(const std::vector<Sample>& host_samples, std::int64_t channels) {
  const gpu::buffer<Sample> samples(host_samples);
  const gpu::buffer<Sample> deltas(samples.size());
  const std::int64_t frames = samples.size() / channels;

  // The first launch also loads the kernel, so the second is timed.
  const auto time_each_channel = [&](auto work) {
    const auto all = [&] {
      for (std::int64_t k = 0; k < channels; ++k) {
        gpu::check(work(gait::make_strided_iterator(samples.begin() + k, channels),
                        deltas.begin() + k * frames));
      }
    };
    all();
    return gpu::stopwatch().seconds(all);
  };

  round_trip<Sample> result{{}, "the GPU, " + gpu::name()};
  result.encode_seconds = time_each_channel([&](auto channel, Sample* coded) {
    return gait::adjacent_difference(channel, coded, frames, gait::minus{});
  });
  gpu::check(gait::copy(gait::make_constant_iterator(Sample{0}), samples.begin(), samples.size()));
  result.decode_seconds = time_each_channel([&](auto channel, const Sample* coded) {
    return gait::inclusive_scan(coded, channel, frames, gait::plus{}, Sample{0});
  });
  result.is_exact = samples.to_host() == host_samples;
  result.deltas = deltas.to_host();
  return result;
}
#endif

template <class Sample>
round_trip<Sample> code(const std::vector<Sample>& samples, std::int64_t channels) {
#if GAIT_HAS_GPU
  if (gpu::is_present()) return code_on_gpu(samples, channels);
#endif
  return code_on_cpu(samples, channels);
}
