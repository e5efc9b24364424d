#pragma once

// One job: it draws its sizes, takes its arrays, works out the right result, and then has each
// variant checked and timed. A variant is gait's call, or one of a peer's.

#include "dice.hpp"
#include "items.hpp"

#include <support/gpu.hpp>

#include <functional>
#include <map>

namespace bench {

/// A run beside a further release of the peer leaves out what does not depend on the release.
inline constexpr bool is_first_run = BENCH_FIRST_RUN;

/// The traffic of the longest jobs, and of the plain copy.
inline constexpr int64_t longest_job_bytes = int64_t{1} << 30;

/// An output. A variant writes to `found`, which must then equal the reference's `wanted`.
template <class T>
struct result {
  T* found;
  T* wanted;
};

/// By how many `last_places` a float of 16 or 32 `bits` may differ from the right one.
struct rounding {
  int bits = 16;
  int last_places = 0;
};

/// Random items, in runs of equal ones: an element of `spacing` items starts about `run_rate` runs.
template <class T>
void fill_randomly(T* items, int64_t count, int spacing, double run_rate, u64 seed);

class job {
public:
  job(std::string family_name, int draw_number, u64 seed);

  /// How many items make a job of the size that was drawn, if each moves so many bytes.
  int count(double bytes_an_item) const;

  /// Room that does not count as traffic, and is aligned.
  template <class T>
  T* workspace(int64_t count) {
    return static_cast<T*>(take_input(count * int64_t{sizeof(T)}, 0));
  }

  /// Random items, which count as read once. Runs are of elements of `spacing` items.
  template <class T>
  T* input(int64_t count, int spacing = 1) {
    constexpr int fields = fields_of<T>::count;
    void* const memory = take_input(count * int64_t{sizeof(T)}, draw_offset<T>());
    fill_randomly(static_cast<scalar_t<T>*>(memory), count * fields, spacing * fields, run_rate,
                  roll.bits());
    traffic += count * int64_t{sizeof(T)};
    return static_cast<T*>(memory);
  }

  /// Items that count as written once.
  template <class T>
  result<T> output(int64_t count) {
    const result<void> memory = take_output(count * int64_t{sizeof(T)}, draw_offset<T>());
    traffic += count * int64_t{sizeof(T)};
    return {static_cast<T*>(memory.found), static_cast<T*>(memory.wanted)};
  }

  /// Checks and times one variant. `work` returns a status, and may take scratch memory as in CUB.
  template <class Work>
  void time(const std::string& variant, Work work) {
    if constexpr (std::is_invocable_v<Work>) {
      measure(variant, [&](void*, std::size_t&) { return work(); }, false);
    } else {
      measure(variant, work, true);
    }
  }

  dice roll;
  const int draw; ///< Which of the sizes of its types this is, from 0.

  // For the report.
  std::string family;
  std::string name;
  std::string for_pytorch; ///< A call that pytorch.py knows, or nothing.
  std::size_t item_bytes = 0;
  int64_t traffic = 0;                         ///< The bytes that must be read and written.
  std::map<std::string, double> rates;         ///< In GB/s, by variant.
  std::map<std::string, std::string> failures; ///< By variant.

  // These are drawn, and may be changed before the first array is taken.
  int64_t bytes;      ///< About how much traffic the job should have.
  bool is_round;      ///< Whether the count is a multiple of every tile.
  bool is_misaligned; ///< Whether the arrays start anywhere.

  double run_rate = 0;           ///< For `fill_randomly`; 0 draws each item afresh.
  rounding allowed;              ///< For results whose sums are not exact.
  std::function<void()> prepare; ///< Runs before each variant, once the output is poisoned.
  std::shared_ptr<void> owned;   ///< Lives as long as the job.

private:
  using call = std::function<gait::status_t(void*, std::size_t&)>;

  template <class T>
  int draw_offset() {
    return is_misaligned ? roll.between(1, 15) * int{sizeof(T)} : 0;
  }

  void* take_input(int64_t size, int offset);
  result<void> take_output(int64_t size, int offset);
  bool is_right() const;
  void measure(const std::string& variant, const call& work, bool has_scratch);

  int64_t input_used_ = 0;
  int64_t output_used_ = 0;
};

/// The bandwidth of a plain copy in GB/s, for a job with so much traffic.
double plain_copy_rate(int64_t traffic);

template <class T>
T from_device(const T* item) {
  T found{};
  gpu::copy_bytes(&found, item, sizeof found);
  return found;
}

} // namespace bench
