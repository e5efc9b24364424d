// One of several libraries that use gait, each under its own NAME. They make the same scan, and
// each a sum over an iterator type of its own.

#include <gait/gait.hpp>

namespace {

struct twice {
  GAIT_HOST_DEVICE float operator()(int x) const { return static_cast<float>(2 * x); }
};

} // namespace

extern "C" gait::status_t NAME(int* ones, float* sum, int count) {
  const auto doubled = gait::make_transform_iterator(ones, twice{});
  if (const gait::status_t error = gait::reduce(doubled, sum, count, gait::plus{}, 0.0F))
    return error;
  return gait::inclusive_scan(ones, ones, count, gait::plus{}, 0);
}
