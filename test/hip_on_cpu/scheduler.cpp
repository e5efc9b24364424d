// Runs a grid: a few blocks at a time, and in them one thread at a time, each until it has to wait.

#include "fiber.hpp"
#include "hip_on_cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace hip_on_cpu {
namespace {

enum class state { ready, at_barrier, at_exchange, asleep, done };

struct thread {
  explicit thread(void (*body)()) : stack(body) {}

  fiber stack;
  state now = state::done;
  int offered = 0;        ///< What it brings to the exchange that it waits at.
  int shown = 0;          ///< What it brought to its wave's last exchange,
  bool took_part = false; ///< if it was there.
};

struct free_lines {
  void operator()(void* memory) const { ::operator delete(memory, std::align_val_t{128}); }
};

/// A place on the device for one block.
struct seat {
  std::deque<thread> threads;
  std::unique_ptr<void, free_lines> shared_memory;
  dim3 block;
  bool is_taken = false;
  bool all_say_yes = true;  ///< At the barrier that is being reached,
  bool all_said_yes = true; ///< and at the last.
};

std::deque<seat> seats;
seat* current = nullptr;
const std::function<void()>* current_kernel = nullptr;
unsigned block_size = 0;
unsigned wave_size = 0;

/// The lanes that brought something other than 0 to the last exchange.
unsigned long long votes = 0;

void wait_in(state why) {
  current->threads[place.rank].now = why;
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

/// Runs a wave until each lane is done, asleep or at a barrier. No other wave moves meanwhile,
/// which is what makes a missing barrier show.
void run_wave(unsigned first, unsigned lanes) {
  auto& threads = current->threads;
  for (bool exchanging = true; exchanging;) {
    for (const unsigned lane : turns(lanes)) {
      if (threads[first + lane].now != state::ready) continue;
      place.rank = first + lane;
      place.thread = position(place.rank, place.block_size);
      threads[place.rank].stack.resume();
    }
    exchanging = false;
    votes = 0;
    for (unsigned rank = first; rank < first + lanes; ++rank) {
      thread& lane = threads[rank];
      lane.took_part = lane.now == state::at_exchange;
      lane.shown = lane.offered;
      if (lane.took_part) lane.now = state::ready;
      if (lane.took_part && lane.shown != 0) votes |= 1ULL << (rank - first);
      exchanging |= lane.took_part;
    }
  }
}

/// Runs a block as far as its next barrier, and says whether it got there.
bool advance(seat& taken) {
  current = &taken;
  place.block = taken.block;
  place.shared_memory = taken.shared_memory.get();
  for (const unsigned wave : turns((block_size + wave_size - 1) / wave_size)) {
    run_wave(wave * wave_size, std::min(wave_size, block_size - wave * wave_size));
  }

  const auto first = taken.threads.begin();
  const auto last = first + block_size;
  const auto count = [&](state wanted) {
    return std::count_if(first, last, [=](const thread& each) { return each.now == wanted; });
  };
  const auto wake = [&](state from) {
    std::for_each(first, last, [=](thread& each) {
      if (each.now == from) each.now = state::ready;
    });
  };
  if (count(state::asleep) > 0) {
    wake(state::asleep);
    return false;
  }
  const auto done = count(state::done);
  if (done > 0 && done < block_size) die("some threads wait at a barrier that others never reach");
  taken.is_taken = done == 0;
  taken.all_said_yes = std::exchange(taken.all_say_yes, true);
  wake(state::at_barrier);
  return true;
}

void start_block(seat& free, dim3 block, std::size_t shared_bytes) {
  while (free.threads.size() < block_size) free.threads.emplace_back(thread_body);
  for (unsigned rank = 0; rank < block_size; ++rank) free.threads[rank].now = state::ready;
  free.shared_memory.reset(::operator new(shared_bytes, std::align_val_t{128}));
  std::memset(free.shared_memory.get(), 0xa5, shared_bytes);
  free.block = block;
  free.is_taken = true;
}

/// What a lane of the running thread's wave brought to the last exchange; 0 if it was not there.
int shown_by(unsigned lane) {
  const unsigned rank = place.rank - place.rank % wave_size + lane;
  const auto& threads = current->threads;
  return rank < block_size && threads[rank].took_part ? threads[rank].shown : 0;
}

void exchange(int value) {
  current->threads[place.rank].offered = value;
  wait_in(state::at_exchange);
}

} // namespace

void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, int lanes,
              const std::function<void()>& kernel) {
  current_kernel = &kernel;
  block_size = block.x * block.y * block.z;
  wave_size = static_cast<unsigned>(lanes);
  place.grid_size = grid;
  place.block_size = block;
  const unsigned resident = shared_bytes > 0 ? device.resident_blocks : 1;
  while (seats.size() < resident) seats.emplace_back();

  // The seats take their turns at random, so that a block can fall behind later ones.
  std::minstd_rand random(1);
  const auto waiting = turns(grid.x * grid.y * grid.z);
  std::size_t started = 0;
  for (int idle_turns = 0; started < waiting.size() ||
                           std::any_of(seats.begin(), seats.end(), std::mem_fn(&seat::is_taken));) {
    seat& next = seats[random() % resident];
    if (!next.is_taken && started < waiting.size()) {
      start_block(next, position(waiting[started++], grid), shared_bytes);
    }
    idle_turns = next.is_taken && advance(next) ? 0 : idle_turns + 1;
    if (idle_turns > 1000 * static_cast<int>(resident))
      die("every running block waits for one that has not started");
  }
}

bool barrier(bool yes) {
  current->all_say_yes = current->all_say_yes && yes;
  wait_in(state::at_barrier);
  return current->all_said_yes;
}

void pause() {
  ++counts.pauses;
  wait_in(state::asleep);
}

int shuffle(int value, int source_lane) {
  ++counts.shuffles;
  exchange(value);
  return shown_by(static_cast<unsigned>(source_lane));
}

unsigned long long ballot(bool vote) {
  exchange(vote ? 1 : 0);
  return votes;
}

} // namespace hip_on_cpu
