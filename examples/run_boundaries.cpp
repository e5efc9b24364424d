// A kernel of one's own that flags where each run of equal items starts.

#include <gait/gait.hpp>

#include "support/example.hpp"

constexpr int threads = 128;
constexpr int items = 4;

template <class In>
__global__ void flag_runs(In in, int* flags, int count) {
  using runs = gait::block_discontinuity<int, threads>;
  __shared__ runs::storage_type storage;

  const int begin = static_cast<int>(blockIdx.x) * threads * items;
  auto tile = gait::block_load<threads, items>(in + begin, count - begin, 0);
  if (begin == 0) {
    runs(storage).flag_heads(tile, tile, gait::not_equal_to{});
  } else {
    runs(storage).flag_heads(tile, tile, gait::not_equal_to{}, in[begin - 1]);
  }
  gait::block_store<threads>(flags + begin, tile, count - begin);
}

struct week_of {
  GAIT_HOST_DEVICE int operator()(int day) const { return day / 7; }
};

static bool example() {
  constexpr int days = 2000;
  const auto weeks = gait::make_transform_iterator(gait::make_counting_iterator(0), week_of{});
  const gpu::buffer<int> flags(days);
  constexpr int blocks = (days + threads * items - 1) / (threads * items);
  gpu::launch(flag_runs<std::decay_t<decltype(weeks)>>, blocks, threads, weeks, flags.begin(),
              days);

  int day = 0;
  for (const int flag : flags.to_host()) {
    if (flag != (day++ % 7 == 0 ? 1 : 0)) return false;
  }
  return true;
}

int main() { return run_example(example); }
