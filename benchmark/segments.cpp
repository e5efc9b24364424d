// Sums of rows and of segments over every input, for one item type.

#include "segment_tasks.hpp"

namespace bench {
namespace {

void add_all() {
  for_each_input<BENCH_ITEM>([](auto* kind, int count) {
    using input = std::remove_pointer_t<decltype(kind)>;
    for (const int width : {3, 16, 100, 128, 4096, 131072, 0})
      add_rows<input>("full", count, width);
    add_task<segments_task<input>>("segments-16", "full", count, equal_16);
    add_task<segments_task<input>>("segments-1000", "full", count, equal_1000);
    add_task<segments_task<input>>("segments-heavy-tailed", "full", count, heavy_tailed);
    add_task<segments_task<input>>("segments-mostly-empty", "full", count, mostly_empty);
  });
}

const registration registered(add_all);

} // namespace
} // namespace bench
