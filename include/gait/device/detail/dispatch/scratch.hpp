#pragma once

#include "../../../array.hpp"
#include "../../../backend/scratch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

// Each algorithm has two forms, which differ only in which of these it is given.
// `lend<T>(count, run)` calls `run(T*)` with room for `count` items.

/// Memory that is allocated and freed in stream order.
struct own_scratch {

  template <class T, class Run>
  status_t lend(std::int64_t count, Run run) const {
    if (count == 0) return run(static_cast<T*>(nullptr));
    return backend::beside_any_capture([&] {
      return backend::with_scratch(static_cast<std::size_t>(count) * sizeof(T), stream,
                                   [&](void* memory) { return run(static_cast<T*>(memory)); });
    });
  }

  static bool only_asks() { return false; }

  stream_t stream;
};

/// The caller's `memory`, which may have any alignment. If that is null, it only sets `bytes` to
/// the size needed, which is never zero.
struct given_scratch {

  template <class T, class Run>
  status_t lend(std::int64_t count, Run run) const {
    const std::size_t needed =
        count == 0 ? 1 : static_cast<std::size_t>(count) * sizeof(T) + alignof(T) - 1;
    if (memory == nullptr) {
      bytes = needed;
      return success;
    }
    if (bytes < needed) return invalid_value;
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(memory) % alignof(T);
    return run(reinterpret_cast<T*>(static_cast<char*>(memory) + gap));
  }

  /// If so, the iterators need not point anywhere yet.
  bool only_asks() const { return memory == nullptr; }

  void* memory;
  std::size_t& bytes;
  stream_t stream;
};

/// Calls `run()`, which needs no scratch memory, unless the caller only asks for the size of that.
template <class Scratch, class Run>
status_t lend_nothing(const Scratch& scratch, Run run) {
  return scratch.template lend<char>(0, [&](char* /*none*/) { return run(); });
}

/// Calls `run(items, rest)` with room for `count` items, and with a scratch of the size that
/// `ask(scratch)` asks for.
template <class T, class Scratch, class Ask, class Run>
status_t lend_beside(const Scratch& scratch, std::int64_t count, Ask ask, Run run) {
  std::size_t bytes = 0;
  if (const status_t error = ask(given_scratch{nullptr, bytes, scratch.stream})) return error;
  const auto more = static_cast<std::int64_t>(ceil_div(bytes, sizeof(T)));
  return scratch.template lend<T>(count + more, [&](T* items) {
    return run(items, given_scratch{items + count, bytes, scratch.stream});
  });
}

/// Calls `first(scratch)` if it `takes_first`, and otherwise `second(scratch)`. The caller's memory
/// must suit both, so that its size does not depend on the choice.
template <class Scratch, class First, class Second>
status_t run_either(const Scratch& scratch, bool takes_first, First first, Second second) {
  if constexpr (std::is_same_v<Scratch, given_scratch>) {
    array<std::size_t, 2> bytes{};
    if (const status_t error = first(given_scratch{nullptr, bytes[0], scratch.stream}))
      return error;
    if (const status_t error = second(given_scratch{nullptr, bytes[1], scratch.stream}))
      return error;
    const std::size_t needed = greater(bytes[0], bytes[1]);
    if (scratch.only_asks()) {
      scratch.bytes = needed;
      return success;
    }
    if (scratch.bytes < needed) return invalid_value;
  }
  return takes_first ? first(scratch) : second(scratch);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
