// Delta-encodes a file of interleaved samples, and decodes it again. codec.hpp has gait's part.

#include "codec.hpp"
#include "samples.hpp"

#include <iomanip>
#include <iostream>

template <class Sample>
static int run(const options& chosen) {
  std::size_t leftover = 0;
  const bool has_file = !chosen.input.empty();
  const auto samples =
      has_file ? read_samples<Sample>(chosen, leftover) : make_signal<Sample>(chosen.channels);
  const auto result = code(samples, chosen.channels);
  const bool exact = result.decoded == samples;
  if (exact && !chosen.output.empty()) write_samples(chosen.output, result.deltas);

  const auto bytes = static_cast<double>(samples.size() * sizeof(Sample));
  std::cout << std::fixed << std::setprecision(3)
            << "input:       " << (has_file ? chosen.input : "a generated signal") << '\n'
            << "samples:     " << static_cast<std::int64_t>(samples.size()) / chosen.channels
            << " frames x " << chosen.channels << " channels x " << 8 * sizeof(Sample) << " bits\n";
  if (leftover > 0) {
    std::cout << "left out:    " << leftover << " bytes at the end, less than a frame\n";
  }
  std::cout << "ran on:      " << result.where << '\n'
            << "entropy:     " << entropy(samples) << " bits a sample before, "
            << entropy(result.deltas) << " after\n"
            << "throughput:  " << bytes / result.encode_seconds / 1e9
            << " GB/s of samples encoded\n"
            << "round trip:  " << (exact ? "exact" : "FAILED") << '\n';
  return exact ? 0 : 1;
}

int main(int argc, char** argv) try {
  const options chosen = parse_options(argc, argv);
  if (chosen.help) {
    std::cout << usage;
    return 0;
  }
  if (chosen.width == 1) return run<std::uint8_t>(chosen);
  if (chosen.width == 2) return run<std::uint16_t>(chosen);
  return run<std::uint32_t>(chosen);
} catch (const bad_option& error) {
  std::cerr << "delta_encode: " << error.what() << " (see --help)\n";
  return 2;
} catch (const std::exception& error) {
  std::cerr << "delta_encode: " << error.what() << '\n';
  return 1;
}
