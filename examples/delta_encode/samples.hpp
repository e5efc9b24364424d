#pragma once

// Where samples come from and go to, and how much information they hold.

#include "options.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <random>
#include <vector>

using open_file = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

inline std::runtime_error file_error(const std::string& action, const std::string& path) {
  return std::runtime_error("cannot " + action + " '" + path + "': " + std::strerror(errno));
}

/// The file at `path`, or the `standard` stream if that is "-".
inline open_file open_or(std::FILE* standard, const std::string& path, const char* mode) {
  if (path == "-") return {standard, [](std::FILE*) { return 0; }};
  return {std::fopen(path.c_str(), mode), std::fclose};
}

/// Under any name: writing the differences would destroy the samples and their header.
inline void refuse_to_overwrite_input(const options& chosen) {
  std::error_code no_such_file;
  if (std::filesystem::equivalent(chosen.input == "-" ? "/dev/stdin" : chosen.input,
                                  chosen.output == "-" ? "/dev/stdout" : chosen.output,
                                  no_such_file)) {
    throw bad_option("--output '" + chosen.output + "' is the input file");
  }
}

/// The whole frames of the input file. `leftover` is set to the number of bytes after them.
template <class Sample>
std::vector<Sample> read_samples(const options& chosen, std::size_t& leftover) {
  const open_file file = open_or(stdin, chosen.input, "rb");
  if (!file) throw file_error("open", chosen.input);

  // In pieces, so that a pipe will do as well.
  std::vector<Sample> piece(std::size_t{1} << 18);
  std::size_t bytes = 0;
  const auto read = [&](std::size_t most) {
    const std::size_t got =
        std::fread(piece.data(), 1, std::min(most, piece.size() * sizeof(Sample)), file.get());
    if (std::ferror(file.get()) != 0) throw file_error("read", chosen.input);
    bytes += got;
    return got;
  };
  const auto skip = static_cast<std::size_t>(chosen.skip);
  while (bytes < skip && read(skip - bytes) > 0) {
  }

  std::vector<Sample> samples;
  std::error_code has_no_size;
  const auto size = std::filesystem::file_size(chosen.input, has_no_size);
  if (!has_no_size) samples.reserve(size / sizeof(Sample));
  while (const std::size_t got = read(SIZE_MAX)) {
    const std::size_t whole_samples = got / sizeof(Sample);
    samples.insert(samples.end(), piece.data(), piece.data() + whole_samples);
  }

  const std::size_t frame = static_cast<std::size_t>(chosen.channels) * sizeof(Sample);
  if (bytes < skip + frame) {
    throw std::runtime_error("'" + chosen.input + "' has " + std::to_string(bytes) +
                             " bytes, too few to skip " + std::to_string(skip) +
                             " and read one frame of " + std::to_string(frame));
  }
  leftover = (bytes - skip) % frame;
  samples.resize((bytes - skip - leftover) / sizeof(Sample));
  return samples;
}

template <class Sample>
void write_samples(const std::string& path, const std::vector<Sample>& samples) {
  const open_file file = open_or(stdout, path, "wb");
  if (!file ||
      std::fwrite(samples.data(), sizeof(Sample), samples.size(), file.get()) != samples.size() ||
      std::fflush(file.get()) != 0) {
    throw file_error("write", path);
  }
}

/// A slow tone on each channel, with a little noise.
template <class Sample>
std::vector<Sample> make_signal(std::int64_t channels) {
  const double amplitude = sizeof(Sample) == 1 ? 120 : 30000;
  std::minstd_rand noise(1);
  std::vector<Sample> samples;
  for (std::int64_t frame = 0; frame < (std::int64_t{1} << 22) / channels; ++frame) {
    for (std::int64_t channel = 0; channel < channels; ++channel) {
      const double phase = static_cast<double>(frame * (1 + channel % 8)) / 5000;
      samples.push_back(static_cast<Sample>(amplitude * (1 + std::sin(phase)) +
                                            static_cast<double>(noise() % 4)));
    }
  }
  return samples;
}

/// In bits a sample, if each is coded without regard to the others.
template <class Sample>
double entropy(std::vector<Sample> samples) {
  std::sort(samples.begin(), samples.end());
  double bits = 0;
  for (auto run = samples.begin(); run != samples.end();) {
    const auto end = std::upper_bound(run, samples.end(), *run);
    const double share = static_cast<double>(end - run) / static_cast<double>(samples.size());
    bits -= share * std::log2(share);
    run = end;
  }
  return bits;
}
