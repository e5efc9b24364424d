#pragma once

#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

inline constexpr std::string_view usage = R"(Usage: delta_encode [options] [--] [file]

Delta-encodes each channel of a file of interleaved little-endian samples, decodes it again and
checks the round trip. Without a file it makes a signal of its own. A file named - is the
standard input, or the standard output.

  --channels N   channels that are interleaved (default 2)
  --width N      bytes in a sample: 1, 2 or 4 (default 2)
  --skip N       bytes of header to skip (default 0)
  --output FILE  write the differences there, one channel after another
  --help         show this text
)";

struct options {
  std::int64_t channels = 2;
  std::int64_t width = 2;
  std::int64_t skip = 0;
  std::string input;
  std::string output;
  bool help = false;
};

struct bad_option : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::int64_t parse_number(const std::string& name, const std::string& text,
                                 std::int64_t least, std::int64_t most) {
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) {
    throw bad_option(name + " needs a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not '" + text + "'");
  }
  return value;
}

inline options parse_options(int count, const char* const* words) {
  options chosen;
  bool takes_options = true;
  for (int i = 1; i < count; ++i) {
    const std::string word = words[i];
    const bool is_option = takes_options && word.size() > 1 && word[0] == '-';
    const std::size_t equals = is_option ? word.find('=') : std::string::npos;
    const std::string name = word.substr(0, equals);
    const auto value = [&]() -> std::string {
      if (equals != std::string::npos) return word.substr(equals + 1);
      if (++i == count) throw bad_option(name + " needs a value");
      return words[i];
    };

    if (!is_option) {
      if (word.empty() || !chosen.input.empty()) throw bad_option("give one file name, or none");
      chosen.input = word;
    } else if (word == "--") {
      takes_options = false;
    } else if (name == "--help" || name == "-h") {
      chosen.help = true;
    } else if (name == "--channels") {
      chosen.channels = parse_number(name, value(), 1, 65536);
    } else if (name == "--width") {
      const std::string text = value();
      if (text != "1" && text != "2" && text != "4") {
        throw bad_option("--width must be 1, 2 or 4, not '" + text + "'");
      }
      chosen.width = text[0] - '0';
    } else if (name == "--skip") {
      chosen.skip = parse_number(name, value(), 0, INT64_MAX);
    } else if (name == "--output") {
      chosen.output = value();
      if (chosen.output.empty()) throw bad_option("--output needs a file name");
    } else {
      throw bad_option("there is no option " + name);
    }
  }
  return chosen;
}
