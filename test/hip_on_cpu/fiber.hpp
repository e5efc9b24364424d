#pragma once

#include <cstddef>

namespace hip_on_cpu {

/// A stack of its own on which one GPU thread after another runs.
class fiber {
public:
  /// `body` never returns. It first runs at the first `resume`.
  explicit fiber(void (*body)());
  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;

  /// Runs the fiber until it calls `suspend`.
  void resume();
  static void suspend();

private:
  static void start();

  void (*body_)();
  char* stack_;
  void* resume_point_[5] = {};
  bool started_ = false;
};

} // namespace hip_on_cpu
