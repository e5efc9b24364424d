#pragma once

#include "gpu.hpp"

namespace gpu {

/// Times work on the default stream by the device's own clock.
class stopwatch {
public:
  stopwatch() {
    check(GPU(EventCreate)(&start_));
    check(GPU(EventCreate)(&stop_));
  }
  stopwatch(const stopwatch&) = delete;
  stopwatch& operator=(const stopwatch&) = delete;
  ~stopwatch() {
    static_cast<void>(GPU(EventDestroy)(start_));
    static_cast<void>(GPU(EventDestroy)(stop_));
  }

  template <class Work>
  double seconds(const Work& work) {
    check(GPU(EventRecord)(start_, nullptr));
    work();
    check(GPU(EventRecord)(stop_, nullptr));
    check(GPU(EventSynchronize)(stop_));
    float milliseconds = 0;
    check(GPU(EventElapsedTime)(&milliseconds, start_, stop_));
    return static_cast<double>(milliseconds) / 1e3;
  }

private:
  GPU(Event_t) start_ {};
  GPU(Event_t) stop_ {};
};

} // namespace gpu
