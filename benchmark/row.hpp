#pragma once

// A task that is not a cell of the grid: one check, and several ways to do it.

#include "jobs.hpp"

namespace bench {

template <class T>
const T* input() {
  return static_cast<const T*>(shared_arrays().first);
}

class row {
public:
  /// The task moves `traffic` bytes. `set_up` runs before each way, once the output is poisoned.
  row(
      const std::string& task, std::size_t item_bytes, std::int64_t traffic,
      std::function<bool()> is_right, std::function<void()> set_up = [] {},
      const std::string& size = "full")
      : prefix_(task + '/' + std::to_string(item_bytes) + '/' + size + '/'), traffic_(traffic),
        is_right_(std::move(is_right)), set_up_(std::move(set_up)) {}

  /// A way that `make()` prepares, such as by allocating scratch memory.
  void prepared_way(const std::string& name, const std::function<run()>& make) const {
    add(prefix_ + name, traffic_, [make, is_right = is_right_, set_up = set_up_] {
      set_up();
      return trial{make(), is_right};
    });
  }

  void way(const std::string& name, const run& work) const {
    prepared_way(name, [work] { return work; });
  }

private:
  std::string prefix_;
  std::int64_t traffic_;
  std::function<bool()> is_right_;
  std::function<void()> set_up_;
};

template <class T>
inline constexpr auto items_in_array = static_cast<int>(array_bytes / sizeof(T));

template <class T>
constexpr std::int64_t bytes_in(std::int64_t items) {
  return items * static_cast<int>(sizeof(T));
}

} // namespace bench
