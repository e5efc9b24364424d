// Sums of rows and of segments over every input, for one item type.

#include "segment_tasks.hpp"

namespace bench {
namespace {

template <class Input>
void add_parts(int count) {
  for (const int width : {3, 16, 100, 128, 4096, 131072}) add_rows<Input>("full", count, width);
  add_task<segments_task<Input>>("segments-16", "full", count, equal_16);
  add_task<segments_task<Input>>("segments-1000", "full", count, equal_1000);
  add_task<segments_task<Input>>("segments-heavy-tailed", "full", count, heavy_tailed);
  add_task<segments_task<Input>>("segments-mostly-empty", "full", count, mostly_empty);
}

/// gait has a way of its own for sums of integers. Those of floats show the way for all else.
template <class Item>
void add_all() {
  for_each_input<Item>([](auto* kind, int count) {
    using input = std::remove_pointer_t<decltype(kind)>;
    add_parts<input>(count);
    add_rows<input>("full", count, 0);
  });
  if constexpr (sizeof(Item) >= sizeof(float)) {
    add_parts<float_input<real_like<Item>>>(items_in_array<Item>);
  }
}

const registration registered(add_all<BENCH_ITEM>);

} // namespace
} // namespace bench
