// Runs a grid: one block at a time, and in it one thread at a time, each until it has to wait.

#include "fiber.hpp"
#include "hip_on_cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace hip_on_cpu {
namespace {

enum class state { ready, at_barrier, at_exchange, done };

struct thread {
  explicit thread(void (*body)()) : stack(body) {}

  fiber stack;
  state now = state::done;
  int offered = 0;        ///< What it brings to the exchange that it waits at.
  int shown = 0;          ///< What it brought to its wave's last exchange,
  bool took_part = false; ///< if it was there.
};

std::deque<thread> threads;
const std::function<void()>* current_kernel = nullptr;
unsigned block_size = 0;
unsigned wave_size = 0;

void wait_in(state why) {
  threads[place.rank].now = why;
  fiber::suspend();
}

void thread_body() {
  for (;;) {
    (*current_kernel)();
    wait_in(state::done);
  }
}

/// The numbers below `count`, in the order in which they take turns.
std::vector<unsigned> turns(unsigned count) {
  static const char* const setting = std::getenv("HIP_ON_CPU_ORDER");
  static const std::string order = setting != nullptr ? setting : "forward";
  static std::mt19937 random(1);

  std::vector<unsigned> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  if (order == "reverse") {
    std::reverse(numbers.begin(), numbers.end());
  } else if (order == "shuffled") {
    std::shuffle(numbers.begin(), numbers.end(), random);
  } else if (order != "forward") {
    die("HIP_ON_CPU_ORDER must be forward, reverse or shuffled");
  }
  return numbers;
}

dim3 position(unsigned rank, dim3 size) {
  return {rank % size.x, rank / size.x % size.y, rank / size.x / size.y};
}

/// Runs a wave until each lane is done or at a barrier. No other wave moves meanwhile, which is
/// what makes a missing barrier show.
void run_wave(unsigned first, unsigned lanes) {
  for (bool exchanging = true; exchanging;) {
    for (const unsigned lane : turns(lanes)) {
      if (threads[first + lane].now != state::ready) continue;
      place.rank = first + lane;
      place.thread = position(place.rank, place.block_size);
      threads[place.rank].stack.resume();
    }
    exchanging = false;
    for (unsigned rank = first; rank < first + lanes; ++rank) {
      thread& lane = threads[rank];
      lane.took_part = lane.now == state::at_exchange;
      lane.shown = lane.offered;
      if (lane.took_part) lane.now = state::ready;
      exchanging |= lane.took_part;
    }
  }
}

void run_block() {
  const auto first = threads.begin();
  const auto last = first + block_size;
  for (;;) {
    std::for_each(first, last, [](thread& each) { each.now = state::ready; });
    for (const unsigned wave : turns((block_size + wave_size - 1) / wave_size)) {
      run_wave(wave * wave_size, std::min(wave_size, block_size - wave * wave_size));
    }
    const auto done =
        std::count_if(first, last, [](thread& each) { return each.now == state::done; });
    if (done == block_size) return;
    if (done > 0) die("some threads wait at a barrier that others never reach");
  }
}

/// What a lane of the running thread's wave brought to the last exchange; 0 if it was not there.
int shown_by(unsigned lane) {
  const unsigned rank = place.rank - place.rank % wave_size + lane;
  return rank < block_size && threads[rank].took_part ? threads[rank].shown : 0;
}

void exchange(int value) {
  threads[place.rank].offered = value;
  wait_in(state::at_exchange);
}

} // namespace

void run_grid(dim3 grid, dim3 block, int lanes, const std::function<void()>& kernel) {
  current_kernel = &kernel;
  block_size = block.x * block.y * block.z;
  wave_size = static_cast<unsigned>(lanes);
  while (threads.size() < block_size) threads.emplace_back(thread_body);

  place.grid_size = grid;
  place.block_size = block;
  for (const unsigned rank : turns(grid.x * grid.y * grid.z)) {
    place.block = position(rank, grid);
    run_block();
  }
}

void barrier() { wait_in(state::at_barrier); }

int shuffle(int value, int source_lane) {
  ++counts.shuffles;
  exchange(value);
  return shown_by(static_cast<unsigned>(source_lane));
}

unsigned long long ballot(bool vote) {
  exchange(vote ? 1 : 0);
  unsigned long long votes = 0;
  for (unsigned lane = 0; lane < wave_size; ++lane) {
    if (shown_by(lane) != 0) votes |= 1ULL << lane;
  }
  return votes;
}

} // namespace hip_on_cpu
