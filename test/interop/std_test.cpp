// The standard algorithms over each writable adaptor, against the same over a plain vector.

// Clang reports the deprecated buffer that libstdc++ 12 uses inside std::stable_sort.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#include "../support/testing.hpp"

namespace test {
namespace {

/// Fills the range with `items`, and runs each algorithm over both.
template <class It, class T>
void check_algorithms(It first, list<T> items) {
  const It last = first + items.count();
  const auto on_both = [&](const char* name, auto algorithm) {
    algorithm(first, last);
    algorithm(items.begin(), items.end());
    list<T> found(items.size());
    std::copy(first, last, found.begin());
    EXPECT_TRUE(found == items) << name;
  };
  const auto shuffle = [](auto a, auto b) { std::shuffle(a, b, std::mt19937(3)); };
  const T middle = items[items.count() / 2];

  std::copy(items.begin(), items.end(), first);
  on_both("reverse", [](auto a, auto b) { std::reverse(a, b); });
  on_both("rotate", [](auto a, auto b) { std::rotate(a, a + (b - a) / 3, b); });
  on_both("stable_sort", [&](auto a, auto b) {
    std::stable_sort(a, b, [&](const T& x, const T& y) { return (x < middle) < (y < middle); });
  });
  on_both("shuffle", shuffle);
  on_both("sort", [](auto a, auto b) { std::sort(a, b); });
  EXPECT_EQ(std::lower_bound(first, last, middle) - first,
            std::lower_bound(items.begin(), items.end(), middle) - items.begin());
  const auto count_lower = [&](int sum, const T& x) { return sum + (x < middle ? 1 : 0); };
  EXPECT_EQ(std::accumulate(first, last, 0, count_lower),
            std::accumulate(items.begin(), items.end(), 0, count_lower));
#if defined(__cpp_lib_ranges)
  on_both("shuffle", shuffle);
  on_both("ranges::sort", [](auto a, auto b) { std::ranges::sort(a, b); });
#endif
}

TEST(StandardLibrary, ZipKeepsItsColumnsPaired) {
  int keys[] = {3, 1, 2};
  int values[] = {30, 10, 20};
  const auto rows = gait::make_zip_iterator(keys, values);
  std::sort(rows, rows + 3);
  EXPECT_EQ(to_list(values + 0, 3), (list<int>{10, 20, 30}));

  const auto numbers = random_below(50, 1000, 1);
  std::vector<int> many_keys(1000);
  std::vector<std::string> names(1000);
  using row = gait::tuple<int, std::string>;
  check_algorithms(
      gait::make_zip_iterator(many_keys.begin(), names.begin()),
      tabulate<row>(1000, [&](int64_t i) { return row(numbers[i], std::to_string(i)); }));
}

TEST(StandardLibrary, EveryWritableAdaptor) {
  struct particle {
    float mass;
    int charge;
  };
  const auto numbers = random_below(50, 100, 2);
  std::vector<int> memory(300);
  std::vector<particle> particles(100);
  const auto odd_places = gait::make_strided_iterator<2>(gait::make_counting_iterator(1));

  check_algorithms(gait::make_strided_iterator(memory.end() - 1, -3), numbers);
  check_algorithms(gait::make_pitched_iterator(memory.data(), 7, 40), numbers);
  check_algorithms(gait::make_reverse_iterator(memory.data() + 100), numbers);
  check_algorithms(gait::make_permutation_iterator(memory.data(), odd_places), numbers);
  check_algorithms(gait::make_transform_iterator(particles.begin(), &particle::charge), numbers);
}

TEST(StandardLibrary, ReadOnlyAndWriteOnlyAdaptors) {
  const auto counter = gait::make_counting_iterator(0);
  const auto computed = gait::make_transform_iterator(counter, affine{});
  const auto summed =
      gait::make_zip_transform_iterator(gait::plus{}, counter, gait::make_constant_iterator(2));
  const auto nowhere = gait::make_discard_iterator();
  EXPECT_EQ(std::lower_bound(computed, computed + 100, 30) - computed, 10);
  EXPECT_EQ(std::accumulate(summed, summed + 4, 0), 14);
  EXPECT_EQ(
      std::copy_if(computed, computed + 9, nowhere, [](int x) { return x % 2 == 0; }) - nowhere, 4);
}

} // namespace
} // namespace test
