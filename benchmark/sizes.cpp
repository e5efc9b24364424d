// Short ranges, where the launch is most of the time, and ranges of several gigabytes.

#include "ordered_tasks.hpp"
#include "segment_tasks.hpp"

namespace bench {
namespace {

template <class Job, class Input>
void add_short() {
  for (int power = 10; power <= 22; power += 2) {
    Job::offer(ways<Job, Input>{"2^" + std::to_string(power), 1 << power});
  }
}

template <class Input>
void add_short_tasks() {
  for (int power = 10; power <= 22; power += 2) {
    const std::string size = "2^" + std::to_string(power);
    add_task<scan_task<Input>>("scan", size, 1 << power);
    add_task<select_task<Input>>("select-50", size, 1 << power, 50);
    add_task<run_length_task<Input>>("runs-32", size, 1 << power, 1'000'000 / 32);
    add_rows<Input>(size, 1 << power, 128);
    add_task<segments_task<Input>>("segments-heavy-tailed", size, 1 << power, heavy_tailed);
  }
}

template <class... Inputs>
void add_short_jobs() {
  (add_short<copy_job, Inputs>(), ...);
  (add_short<difference_job, Inputs>(), ...);
  (add_short<sum_job, Inputs>(), ...);
  (add_short_tasks<Inputs>(), ...);
}

/// `work(in, out, count)` and `is_right(plain, out, count)` on a transform of `mebibytes` of bytes.
template <class Work, class IsRight>
void add_long(const std::string& job, int writes, int mebibytes, Work work, IsRight is_right) {
  const std::int64_t count = std::int64_t{mebibytes} << 20;
  add(job + "/transform/1/" + std::to_string(mebibytes) + "MiB/gait", count * (1 + writes), [=] {
    const auto memory = std::make_shared<gpu::buffer<std::uint8_t>>(2 * count);
    fill_with_random_bytes(memory->begin(), memory->size(), 3);
    const std::uint8_t* in = memory->begin();
    std::uint8_t* out = memory->begin() + count;
    return trial{[=] { gpu::check(work(gait::make_transform_iterator(in, affine{}), out, count)); },
                 [memory, is_right, in, out, count] {
                   return is_right(indexed<std::uint8_t, affine>{in}, out, count);
                 }};
  });
}

void add_all() {
  add_short_jobs<transform_input<std::uint8_t>, pointer_input<std::uint32_t>>();

  for (const int size : {512, 2048, 5120}) {
    add_long(
        "copy", 1, size, [](auto in, auto* out, auto count) { return gait::copy(in, out, count); },
        [](auto plain, auto* out, auto count) { return holds(out, count, plain); });
    add_long(
        "difference", 1, size,
        [](auto in, auto* out, auto count) {
          return gait::adjacent_difference(in, out, count, subtract{});
        },
        [](auto plain, auto* out, auto count) {
          return holds(out, count, plain_difference<decltype(plain)>{plain});
        });
    add_long(
        "scan", 1, size,
        [](auto in, auto* out, auto count) {
          return gait::inclusive_scan(in, out, count, gait::plus{}, std::uint8_t{});
        },
        [](auto plain, auto* out, auto count) { return is_scan(plain, out, count); });
    add_long(
        "select-all", 1, size,
        [](auto in, auto* out, auto count) {
          return gait::select_if(in, out, output<std::int64_t>(), count, low_bits_below{128});
        },
        [](auto plain, auto* out, auto count) {
          return from_device(output<std::int64_t>()) == count && holds(out, count, plain);
        });
    add_long(
        "sum", 0, size,
        [](auto in, auto*, auto count) {
          return gait::reduce(in, output<unsigned>(), count, gait::plus{}, 0U);
        },
        [](auto plain, auto*, auto count) { return is_sum(plain, output<unsigned>(), count); });
  }
}

const registration registered(add_all);

} // namespace
} // namespace bench
