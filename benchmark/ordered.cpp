// Scan, select, unique and run lengths over every input, for one item type.

#include "ordered_tasks.hpp"

namespace bench {
namespace {

template <class Item>
void add_all() {
  for_each_input<Item>([](auto* kind, int count) {
    using input = std::remove_pointer_t<decltype(kind)>;
    add_task<scan_task<input>>("scan", "full", count);
    for (const int percent : {5, 50, 95}) {
      const std::string kept = std::to_string(percent);
      add_task<select_task<input>>("select-" + kept, "full", count, percent);
      add_task<unique_task<input>>("unique-" + kept, "full", count, 10'000 * percent);
    }
    for (const int mean : {2, 32, 4096}) {
      add_task<run_length_task<input>>("runs-" + std::to_string(mean), "full", count,
                                       1'000'000 / mean);
    }
  });
  if constexpr (sizeof(Item) >= sizeof(float)) {
    using real = real_like<Item>;
    add_task<scan_task<float_input<real>>>("scan", "full", items_in_array<real>);
  }
}

const registration registered(add_all<BENCH_ITEM>);

} // namespace
} // namespace bench
