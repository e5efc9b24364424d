#pragma once

// The laws of a random-access iterator, as one check for host and device. It uses every operator.

#include "testing.hpp"

namespace test {

// The laws are about what these operators return.
// NOLINTBEGIN(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)
#define LAW(condition)                                                                             \
  if (!(condition)) return __LINE__

/// The line of the first law that `first` breaks over `count` items, or 0.
template <class It>
GAIT_HOST_DEVICE int broken_law_of_motion(const It& first, int count) {
  const It last = first + count;
  It walker{};
  walker = first;
  for (int i = 0; i <= count; ++i) {
    const It here = first + i;
    LAW(walker == here && !(walker != here));
    LAW(i + first == here && last - (count - i) == here);
    for (int j = 0; j <= count; ++j) {
      const It there = first + j;
      LAW(there - here == j - i);
      LAW((here == there) == (i == j) && (here != there) == (i != j));
      LAW((here < there) == (i < j) && (here > there) == (i > j));
      LAW((here <= there) == (i <= j) && (here >= there) == (i >= j));
      It moved = here;
      LAW(&(moved += j - i) == &moved && moved == there);
      LAW(&(moved -= j - i) == &moved && moved == here);
    }
    if (i == count) break;
    LAW(walker++ == here && walker-- == here + 1 && walker == here);
    LAW(&++walker == &walker && &--walker == &walker && walker == here);
    ++walker;
  }
  return 0;
}

/// Likewise, for an iterator that must also read as `items`.
template <class It, class T>
GAIT_HOST_DEVICE int broken_law(const It& first, const T* items, int count) {
  for (int i = 0; i < count; ++i) {
    const It here = first + i;
    const T item = *here;
    LAW(item == items[i] && first[i] == items[i] && (first + count)[i - count] == items[i]);
    const auto arrow = here.operator->(); // NOLINT(readability-qualified-auto): or a proxy.
    if constexpr (std::is_pointer_v<typename It::pointer>) {
      LAW(arrow == &*here);
    } else {
      LAW(*arrow.operator->() == items[i]);
    }
  }
  for (int i = 0; i + 4 <= count; ++i) {
    const auto tile = gait::load<4>(first + i);
    for (int k = 0; k < 4; ++k) LAW(tile[k] == items[i + k]);
  }
  return broken_law_of_motion(first, count);
}

#undef LAW
// NOLINTEND(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)

template <class It>
constexpr void check_traits() {
  using traits = std::iterator_traits<It>;
  static_assert(
      std::is_base_of_v<std::random_access_iterator_tag, typename traits::iterator_category>);
  static_assert(std::is_same_v<typename traits::difference_type, int64_t>);
  static_assert(std::is_same_v<typename traits::reference, decltype(*std::declval<const It&>())>);
  static_assert(std::is_trivially_copyable_v<It>);
#if defined(__cpp_lib_ranges)
  static_assert(std::random_access_iterator<It>);
#endif
}

template <class It, class T>
struct law_check {
  GAIT_HOST_DEVICE int operator()() const { return broken_law(first, items, count); }
  It first;
  const T* items;
  int count;
};

template <class It>
struct motion_check {
  GAIT_HOST_DEVICE int operator()() const { return broken_law_of_motion(first, 6); }
  It first;
};

/// The two places where the laws must hold: `memory` puts items there, and `run` runs a check.
struct on_host {
  template <class T>
  using memory = list<T>;
  template <class T>
  static T* begin(list<T>& items) {
    return items.data();
  }
  template <class Check>
  static int run(Check check) {
    return check();
  }
};

struct on_device {
  template <class T>
  using memory = gpu::buffer<T>;
  template <class T>
  static T* begin(gpu::buffer<T>& items) {
    return items.begin();
  }
  template <class Check>
  static int run(Check check) {
    return run_on_device<int>(check);
  }
};

template <class Place, class It>
testing::AssertionResult obeys_the_laws(It first, const list<typename It::value_type>& items) {
  check_traits<It>();
  using T = typename It::value_type;
  typename Place::template memory<T> wanted(items);
  const int line =
      Place::run(law_check<It, T>{first, Place::begin(wanted), static_cast<int>(items.count())});
  return line == 0 ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << "laws.hpp:" << line;
}

template <class Place, class It>
testing::AssertionResult moves_by_the_laws(It first) {
  check_traits<It>();
  const int line = Place::run(motion_check<It>{first});
  return line == 0 ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << "laws.hpp:" << line;
}

} // namespace test
