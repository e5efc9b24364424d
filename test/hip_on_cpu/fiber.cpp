#include "fiber.hpp"
#include "hip_on_cpu.hpp"

#include <sys/mman.h>
#include <ucontext.h>

// ASan must be told of each change of stack. These are null in a build without it.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom,
                                                  std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                   std::size_t* old_size);
}

namespace hip_on_cpu {
namespace {

constexpr std::size_t stack_bytes = std::size_t{256} << 10;
constexpr std::size_t guard_bytes = 4096;

fiber* running = nullptr;
void* scheduler_point[5];
const void* scheduler_stack = nullptr;
std::size_t scheduler_stack_bytes = 0;

void announce_switch(void** fake_stack, const void* bottom, std::size_t size) {
  if (__sanitizer_start_switch_fiber != nullptr) {
    __sanitizer_start_switch_fiber(fake_stack, bottom, size);
  }
}

void confirm_switch(void* fake_stack, const void** old_bottom, std::size_t* old_size) {
  if (__sanitizer_finish_switch_fiber != nullptr) {
    __sanitizer_finish_switch_fiber(fake_stack, old_bottom, old_size);
  }
}

// The built-in jumps make no system call, as swapcontext does, and ASan does not intercept them to
// wipe the stack's red zones, as it does longjmp.

[[gnu::noinline, gnu::no_sanitize_address]] void jump(void** to) { __builtin_longjmp(to, 1); }

[[gnu::noinline, gnu::no_sanitize_address]] void switch_to(void** from, void** to) {
  if (__builtin_setjmp(from) == 0) jump(to);
}

[[gnu::noinline, gnu::no_sanitize_address]] void enter(void** from, const ucontext_t& context) {
  if (__builtin_setjmp(from) != 0) return;
  setcontext(&context); // Not a tail call, which would give up the frame that the jump returns to.
  die("cannot start a thread");
}

} // namespace

fiber::fiber(void (*body)()) : body_(body) {
  void* memory = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, guard_bytes, PROT_NONE) != 0) {
    die("cannot allocate a thread's stack");
  }
  stack_ = static_cast<char*>(memory) + guard_bytes;
}

void fiber::start() {
  confirm_switch(nullptr, &scheduler_stack, &scheduler_stack_bytes);
  running->body_();
}

void fiber::resume() {
  running = this;
  void* fake_stack = nullptr;
  if (started_) {
    announce_switch(&fake_stack, stack_, stack_bytes);
    switch_to(scheduler_point, resume_point_);
  } else {
    started_ = true;
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = stack_;
    context.uc_stack.ss_size = stack_bytes;
    makecontext(&context, start, 0);
    announce_switch(&fake_stack, stack_, stack_bytes);
    enter(scheduler_point, context);
  }
  confirm_switch(fake_stack, nullptr, nullptr);
}

void fiber::suspend() {
  void* fake_stack = nullptr;
  announce_switch(&fake_stack, scheduler_stack, scheduler_stack_bytes);
  switch_to(running->resume_point_, scheduler_point);
  confirm_switch(fake_stack, &scheduler_stack, &scheduler_stack_bytes);
}

} // namespace hip_on_cpu
