// Usage: run_time_compiler SOURCE OUTPUT [OPTIONS...]
// NVRTC or hipRTC as a command. A warning is an error.

#include <support/run_time_compiler.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

int main(int count, char** words) try {
  if (count < 3) throw std::runtime_error("it needs a source and an output");
  std::ostringstream source;
  if (!(source << std::ifstream(words[1]).rdbuf())) throw std::runtime_error("there is no source");
  const gpu::compiled result = gpu::compile(source.str(), {words + 3, words + count});
  if (!result.log.empty()) throw std::runtime_error(result.log);
  if (!(std::ofstream(words[2], std::ios::binary) << result.code)) {
    throw std::runtime_error("the output cannot be written");
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
