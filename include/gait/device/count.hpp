#pragma once

#include "../backend/kernel.hpp"
#include "../detail/linkage.hpp"

#include "../tile/detail/requirements.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// A number of items, rows, runs or segments that only the device knows. Any algorithm takes one in
/// place of an integer, reads `*where` in stream order, and clamps it to between 0 and `most`. The
/// call is checked, and its grid and scratch memory are sized, as if it were for `most`.
///
///     gait::status_t error = gait::copy(in, out, gait::device_count(selected, count));
template <class It>
struct device_count {
  /// `number` points to an integer on the device, and `limit` is the most that is wanted.
  constexpr device_count(It number, std::int64_t limit) : where(number), most(limit) {
    static_assert(detail::has_integers<It>,
                  "A gait::device_count needs a pointer or an iterator to an integer.");
  }

  It where;          ///< Where the device finds it.
  std::int64_t most; ///< Its upper bound.
};

namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

// Below the public functions a `Count` is a `std::int64_t`, or else it is on the device. It then
// has a bound `most`, and a device function `read()`.

template <class Count>
inline constexpr bool is_on_device = !std::is_same_v<Count, std::int64_t>;

/// The number from 0 to `limit` that is nearest to an integer of any type.
template <class Integer>
__device__ __forceinline__ std::int64_t clamped(Integer number, std::int64_t limit) {
  if (number <= Integer{0}) return 0;
  return static_cast<std::int64_t>(
      lesser(static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(limit)));
}

/// The `Count` of a user's `device_count`.
template <class It>
struct stored_count {
  __device__ __forceinline__ std::int64_t read() const {
    const value_t<It> number = *where;
    return detail::clamped(number, most);
  }

  It where;
  std::int64_t most;
};

template <class Count>
constexpr std::int64_t most_of(const Count& count) {
  if constexpr (is_on_device<Count>) {
    return count.most;
  } else {
    return count;
  }
}

template <class Count>
__device__ __forceinline__ std::int64_t read_count(const Count& count) {
  if constexpr (is_on_device<Count>) {
    return count.read();
  } else {
    return count;
  }
}

/// The `Count` that is `(count * times + plus) / Over`, or 0 with it.
template <class Count, int Over>
struct scaled_count {
  GAIT_HOST_DEVICE constexpr std::int64_t of(std::int64_t number) const {
    return number == 0 ? 0 : (number * times + plus) / Over;
  }
  __device__ __forceinline__ std::int64_t read() const { return of(detail::read_count(count)); }

  Count count;
  int times;
  int plus;
  std::int64_t most = of(detail::most_of(count));
};

template <int Over = 1, class Count>
auto scaled(const Count& count, int times, int plus = 0) {
  const scaled_count<Count, Over> result{count, times, plus};
  if constexpr (is_on_device<Count>) {
    return result;
  } else {
    return result.most;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail
} // namespace gait
#endif
