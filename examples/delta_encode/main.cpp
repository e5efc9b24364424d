// Delta-encodes a file of interleaved samples, and decodes it again. codec.hpp has gait's part.

#include "codec.hpp"
#include "samples.hpp"

#include <iomanip>
#include <iostream>

template <class Sample>
static int run(const options& chosen) {
  std::size_t leftover = 0;
  const bool has_file = !chosen.input.empty();
  auto samples =
      has_file ? read_samples<Sample>(chosen, leftover) : make_signal<Sample>(chosen.channels);
  auto result = code(samples, chosen.channels);
  if (result.is_exact && !chosen.output.empty()) write_samples(chosen.output, result.deltas);

  const auto count = static_cast<std::int64_t>(samples.size());
  const double gigabytes = static_cast<double>(samples.size() * sizeof(Sample)) / 1e9;
  std::ostream& report = chosen.output == "-" ? std::cerr : std::cout;
  report << std::fixed << std::setprecision(3)
         << "input:       " << (has_file ? chosen.input : "a generated signal") << '\n'
         << "samples:     " << count / chosen.channels << " frames x " << chosen.channels
         << " channels x " << 8 * sizeof(Sample) << " bits\n";
  if (leftover > 0) {
    report << "left out:    " << leftover << " bytes at the end, less than a frame\n";
  }
  report << "ran on:      " << result.where << '\n'
         << "entropy:     " << entropy(std::move(samples)) << " bits a sample before, "
         << entropy(std::move(result.deltas)) << " after\n"
         << "throughput:  " << gigabytes / result.encode_seconds << " GB/s of samples encoded, "
         << gigabytes / result.decode_seconds << " decoded\n"
         << "round trip:  " << (result.is_exact ? "exact" : "FAILED") << '\n';
  return result.is_exact ? 0 : 1;
}

int main(int argc, char** argv) try {
  const options chosen = parse_options(argc, argv);
  if (chosen.help) {
    std::cout << usage;
    return 0;
  }
  refuse_to_overwrite_input(chosen);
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
