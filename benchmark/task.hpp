#pragma once

// A job whose data must be prepared, or decides its traffic. A task is made from a count and a
// setting, and has `traffic()`, `is_right()`, `ours(scratch...)` and `theirs()`.

#include "peer/ordered.hpp"
#include "row.hpp"

namespace bench {

template <class Task>
void add_way(const std::string& name, int count, int setting, run (*work)(const Task&)) {
  const std::int64_t most_traffic = 2 * bytes_in<typename Task::input::item>(count);
  add(name, most_traffic, [=] {
    const auto task = std::make_shared<const Task>(count, setting);
    return trial{work(*task), [task] { return task->is_right(); }, task->traffic()};
  });
}

/// Registers gait's ways and the peer's, and returns the start of the names for any more.
template <class Task>
std::string add_task(const std::string& job, const std::string& size, int count, int setting = 0) {
  using input = typename Task::input;
  const std::string prefix = job + '/' + input::name() + '/' +
                             std::to_string(sizeof(typename input::item)) + '/' + size + '/';
  add_way<Task>(prefix + "gait", count, setting,
                [](const Task& task) -> run { return [&task] { gpu::check(task.ours()); }; });
  if (size != "full") {
    add_way<Task>(prefix + "gait-with-scratch", count, setting, [](const Task& task) {
      return with_scratch(
          [&task](void* memory, std::size_t& bytes) { return task.ours(memory, bytes); });
    });
  }
  add_way<Task>(prefix + "peer", count, setting, [](const Task& task) { return task.theirs(); });
  return prefix;
}

/// Calls `add(input, count)` for each of the inputs that these jobs are measured through.
template <class T, class Add>
void for_each_input(Add add) {
  const auto with = [&](auto* input) {
    add(input, items_in_array<T> / std::remove_pointer_t<decltype(input)>::spacing);
  };
  with(static_cast<pointer_input<T>*>(nullptr));
  with(static_cast<transform_input<T>*>(nullptr));
  with(static_cast<zip_input<T>*>(nullptr));
  with(static_cast<strided_input<T, 3>*>(nullptr));
  with(static_cast<transform_input<T, 1>*>(nullptr));
}

/// -1, 0 or 1, so that no sum of floats is rounded.
template <class T>
struct random_steps {
  __device__ void operator()(std::int64_t i) const {
    items[i] = static_cast<T>(static_cast<int>(scrambled(i, 4) % 3) - 1);
  }
  T* items;
};

template <class T>
struct float_input : pointer_input<T> {
  static std::string name() { return "floats"; }

  float_input() {
    auto* const items = static_cast<T*>(spare_arrays().second);
    gpu::for_each(items_in_array<T>, random_steps<T>{items});
    this->first = items;
  }
};

/// The floating-point type that is as wide as an `Item` of 4 or 8 bytes.
template <class Item>
using real_like = std::conditional_t<sizeof(Item) == sizeof(float), float, double>;

template <class T>
T from_device(const T* item) {
  T found{};
  gpu::copy_bytes(&found, item, sizeof found);
  return found;
}

} // namespace bench
