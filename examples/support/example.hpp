#pragma once

#include "../../support/gpu.hpp"

#include <iostream>

/// Runs an example, which returns whether its result is right, and gives the exit status.
template <class Example>
int run_example(Example example) try {
  if (!gpu::is_present()) {
    std::cout << "skipped: there is no GPU\n";
    return 77;
  }
  const bool right = example();
  std::cout << (right ? "right" : "WRONG") << " on " << gpu::name() << '\n';
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
