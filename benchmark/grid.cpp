// One job over every input, for one item type. The build compiles this file once for each pair.

#include "jobs.hpp"

namespace bench {
namespace {

void add_all() {
  using job = BENCH_JOB;
  using item = BENCH_ITEM;
  add_job<job, pointer_input<item>>();
  add_job<job, transform_input<item>>();
  add_job<job, zip_input<item>>();
  add_job<job, strided_input<item, 3>>();
  add_job<job, transform_input<item, 1>>();
  add_job<job, texture_input<item>>();
}

const registration registered(add_all);

} // namespace
} // namespace bench
