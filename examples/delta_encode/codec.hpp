#pragma once

// A channel of interleaved samples is a strided iterator. Encoding is its adjacent difference, and
// decoding a running sum back into it. Samples are unsigned and wrap, so that nothing is lost.

#include <gait/gait.hpp>

#if GAIT_HAS_GPU
#include "../../support/stopwatch.hpp"
#include "../support/algorithms.hpp"
#endif

#include <chrono>
#include <numeric>
#include <string>
#include <vector>

template <class Sample>
struct round_trip {
  std::vector<Sample> deltas; ///< One channel after another.
  std::vector<Sample> decoded;
  double encode_seconds;
  std::string where;
};

template <class Sample, class Op>
struct wrapping {
  GAIT_HOST_DEVICE Sample operator()(Sample a, Sample b) const {
    return static_cast<Sample>(Op{}(a, b));
  }
};

template <class Sample>
round_trip<Sample> code_on_cpu(const std::vector<Sample>& samples, std::int64_t channels) {
  const auto frames = static_cast<std::int64_t>(samples.size()) / channels;
  std::vector<Sample> deltas(samples.size());
  std::vector<Sample> decoded(samples.size());

  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t k = 0; k < channels; ++k) {
    const auto channel = gait::make_strided_iterator(samples.data() + k, channels);
    std::adjacent_difference(channel, channel + frames, deltas.data() + k * frames,
                             wrapping<Sample, gait::minus>{});
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  for (std::int64_t k = 0; k < channels; ++k) {
    const Sample* first = deltas.data() + k * frames;
    std::partial_sum(first, first + frames,
                     gait::make_strided_iterator(decoded.data() + k, channels),
                     wrapping<Sample, gait::plus>{});
  }
  return {deltas, decoded, time.count(), "the CPU, as no GPU is in use"};
}

#if GAIT_HAS_GPU
template <class Sample>
round_trip<Sample> code_on_gpu(const std::vector<Sample>& host_samples, std::int64_t channels) {
  const gpu::buffer<Sample> samples(host_samples);
  const gpu::buffer<Sample> deltas(samples.size());
  const gpu::buffer<Sample> decoded(samples.size());
  const std::int64_t frames = samples.size() / channels;

  const auto encode = [&] {
    for (std::int64_t k = 0; k < channels; ++k) {
      const auto channel = gait::make_strided_iterator(samples.begin() + k, channels);
      gpu::check(
          gait::adjacent_difference(channel, deltas.begin() + k * frames, frames, gait::minus{}));
    }
  };
  encode(); // The first launch also loads the kernel, so the second is timed.
  const double seconds = gpu::stopwatch().seconds(encode);

  for (std::int64_t k = 0; k < channels; ++k) {
    gpu::inclusive_scan(deltas.begin() + k * frames,
                        gait::make_strided_iterator(decoded.begin() + k, channels), frames,
                        wrapping<Sample, gait::plus>{});
  }
  return {deltas.to_host(), decoded.to_host(), seconds, "the GPU, " + gpu::name()};
}
#endif

template <class Sample>
round_trip<Sample> code(const std::vector<Sample>& samples, std::int64_t channels) {
#if GAIT_HAS_GPU
  if (gpu::is_present()) return code_on_gpu(samples, channels);
#endif
  return code_on_cpu(samples, channels);
}
