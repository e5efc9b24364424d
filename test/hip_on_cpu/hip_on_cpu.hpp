#pragma once

// The stand-in's own interface: what tests can set and count, and what its HIP headers call.

#include "hip/hip_runtime_api.h"

#include <cstdint>
#include <functional>

namespace hip_on_cpu {

/// The major release of ROCm whose runtime is modelled: 5, or as HIP_ON_CPU_ROCM says.
int rocm();

/// The device that is modelled. A test may change it, and puts it back afterwards.
struct device_model {
  bool has_texture_unit = true;
  bool can_cooperate = true;
  bool reads_pageable_memory = false;
  bool another_stream_captures = false; ///< Allocations then need the relaxed capture mode.
  bool this_stream_captures = false;    ///< It only says so: the work still runs at once.
  bool reuses_addresses = false; ///< After a reset, others have new memory where the old was.
  bool is_gfx12 = false;
  bool reaches_its_peer = false;
  int current = 0;
  int texture_alignment = 256;
  int max_texels = 1 << 16;
  int multiprocessors = 104;
  int shared_bytes = 64 << 10;
  unsigned resident_blocks = 3; ///< Of a kernel whose shared memory is dynamic.
};

inline device_model device;

/// What has happened so far.
struct tally {
  std::int64_t calls = 0; ///< Runtime calls and launches that can be made to fail.
  std::int64_t allocations = 0;
  std::int64_t live_allocations = 0;
  std::int64_t pool_allocations = 0;
  std::int64_t event_waits = 0;
  std::int64_t live_textures = 0;
  std::int64_t blocks = 0;
  std::int64_t shared_bytes = 0; ///< The dynamic shared memory of all those.
  std::int64_t fetches = 0;
  std::int64_t shuffles = 0;
  std::int64_t pauses = 0;
  std::int64_t synchronizations = 0;
};

inline tally counts;

/// The devices that the last allocation was on, and that the last attribute was asked of.
inline int last_allocated_on = -1;
inline int last_asked = -1;

/// Makes one call return `hipErrorUnknown`: the next if `calls_before` is 0, none if negative.
/// A failed call does nothing, except that what it was to free is gone.
void fail_call(std::int64_t calls_before);

/// The running thread.
struct thread_place {
  dim3 thread, block, block_size, grid_size;
  unsigned rank = 0;
  void* shared_memory = nullptr;
};

inline thread_place place;

/// Checks a launch, and runs it. Blocks and threads take turns in the order that the environment
/// variable HIP_ON_CPU_ORDER names: forward, which is the default, reverse or shuffled.
hipError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                  int wave_size, const std::function<void()>& kernel);

/// A cooperative launch, of which each multiprocessor can have `blocks_together`.
hipError_t launch_together(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                           int wave_size, const std::function<void()>& kernel);
int blocks_together(std::size_t shared_bytes);

hipError_t describe_device(hipDeviceProp_t& properties, int wave_size);
void run_grid(dim3 grid, dim3 block, std::size_t shared_bytes, int lanes,
              const std::function<void()>& kernel);

/// Gives whether every thread of the block said `yes`.
bool barrier(bool yes = true);
void pause();
int shuffle(int value, int source_lane);
unsigned long long ballot(bool vote);
void fetch(hipTextureObject_t texture, int index, void* texel, std::size_t bytes);

[[noreturn]] void die(const char* reason);

} // namespace hip_on_cpu
