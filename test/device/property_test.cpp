// The device algorithms over random compositions, against plain indexing on the host.

#include "../support/shaped_parts.hpp"

#include <gait/device.hpp>

// Define it as another number to compile other compositions.
#ifndef TEST_SEED
#define TEST_SEED 0
#endif

// Only every so many are compiled, for a short run, or for a machine that cannot run them.
#ifndef TEST_STEP
#define TEST_STEP 1
#endif

namespace test {
namespace {

/// The later ones draw from the shaped and packed iterators too, and then from borders and joins.
constexpr u64 cases = 38;
constexpr u64 plain_cases = 24;
constexpr u64 shaped_cases = 8;

/// One case in so many also has the algorithms that stage their items, which are slow to compile.
constexpr u64 cases_per_staged = 6;

constexpr u64 rounds = on_hardware ? 48 : 12;

/// The most items for an output with a stride of 0, whose reference takes quadratic time.
constexpr int64_t max_repeating = 60;

/// Every other case uses one composition on both sides, and so can run in place.
template <u64 Seed>
struct drawn_case {
  static constexpr u64 other = Seed % 2 == 0 ? Seed / 2 : next_draw(Seed);
  static constexpr bool is_staged = (Seed + TEST_SEED) % cases_per_staged == 0;
  using item = one_of<std::tuple<u8, u16, u32, u64>, next_draw(next_draw(Seed))>;
  using parts = std::conditional_t<(Seed % cases < plain_cases), plain_parts,
                                   std::conditional_t<(Seed % cases < plain_cases + shaped_cases),
                                                      shaped_parts, bordered_parts>>;
  using input = composition<parts, 1 + next_draw(other) % 4, Seed / 2>;
  using output = composition<parts, 1 + next_draw(other) % 4, other>;
};

struct trial {
  u64 seed;
  int64_t count;
  bool in_place;
};

template <class Case, class World>
auto ends_of(World& world, const trial& run) {
  using T = typename Case::item;
  world.may_repeat = !run.in_place;
  world.is_in_place = run.in_place;
  const auto in = Case::input::template make<T, role::input>(world, run.count);
  if (run.in_place) world.rewind();
  world.may_repeat = !run.in_place && run.count <= max_repeating;
  return std::make_pair(in, Case::output::template make<T, role::output>(world, run.count));
}

/// Whether `algorithm(in, out)` writes just what `reference(items)` gives, and nothing else.
template <class Case, class Algorithm, class Reference>
testing::AssertionResult writes(const trial& run, Algorithm algorithm, Reference reference) {
  world<true> device(run.seed);
  const auto on_device = ends_of<Case>(device, run);
  gpu::check(algorithm(on_device.first, on_device.second));
  auto found = device.bytes();

  world<false> host(run.seed);
  const auto [in, out] = ends_of<Case>(host, run);
  const auto results = reference(to_list(in, run.count));
  list<u8> is_an_earlier_write(found.size(), 0);
  for (int64_t i = 0; i < results.count(); ++i) {
    if (run.in_place || run.count > max_repeating) {
      out[i] = results[i];
      continue;
    }
    // Of several items that go to one place, any may be the last. A decoy shows which bytes it has.
    const auto before = host.bytes();
    out[i] = static_cast<typename Case::item>(~results[i]);
    const auto with_decoy = host.bytes();
    out[i] = results[i];
    const auto after = host.bytes();
    for (int64_t k = 0; k < found.count(); ++k) {
      const bool is_written = after[k] != before[k] || after[k] != with_decoy[k];
      if (is_written && found[k] == after[k]) is_an_earlier_write[k] = 1;
    }
  }

  const auto wanted = host.bytes();
  for (int64_t k = 0; k < found.count(); ++k) {
    if (is_an_earlier_write[k] != 0) found[k] = wanted[k];
  }
  return same_bytes(found, wanted);
}

/// It holds for half of all neighbours, whether they are random or count upwards.
struct share_a_bit {
  template <class T>
  GAIT_HOST_DEVICE bool operator()(const T& before, const T& item) const {
    return ((before ^ item) & 2) == 0;
  }
};

/// What `unique` has done in all the cases, to show that they test it.
struct {
  int64_t kept = 0;
  int64_t dropped = 0;
} by_unique;

template <class Case, class In>
void check_staged(const trial& run, In first, u64 sum) {
  using T = typename Case::item;
  const auto found = poisoned<u64>(2);
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) {
        return gait::inclusive_scan(in, out, run.count, gait::plus{}, T{});
      },
      [](list<T> items) {
        std::partial_sum(items.begin(), items.end(), items.begin(),
                         [](T a, T b) { return static_cast<T>(a + b); });
        return items;
      }));
  int64_t kept = 0;
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) {
        return gait::unique(in, out, found.begin(), run.count, share_a_bit{});
      },
      [&](list<T> items) {
        items.erase(std::unique(items.begin(), items.end(), share_a_bit{}), items.end());
        kept = items.count();
        return items;
      }));
  by_unique.kept += kept - 1; // The first always is.
  by_unique.dropped += run.count - kept;
  gpu::check(gait::reduce_rows(first, found.begin() + 1, 1, run.count, gait::plus{}, u64{7}));
  EXPECT_TRUE(holds(found, {static_cast<u64>(kept), sum}));
}

/// The input is its own keys.
template <class Case>
void check_keyed(const trial& run) {
  using T = typename Case::item;
  const auto scanned = [](const list<T>& items) {
    T sum = 0;
    return tabulate<T>(items.count(), [&](int64_t i) {
      if (i == 0 || !share_a_bit{}(items[i - 1], items[i])) sum = 1;
      return sum = static_cast<T>(sum + items[i]);
    });
  };
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) {
        return gait::inclusive_scan_by_key(in, in, out, run.count, share_a_bit{}, gait::plus{},
                                           T{1});
      },
      scanned));
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) {
        const auto unused = gait::make_discard_iterator();
        return gait::reduce_by_key(in, in, unused, out, unused, run.count, share_a_bit{},
                                   gait::plus{}, T{1});
      },
      [&](const list<T>& items) {
        const list<T> sums = scanned(items);
        list<T> lasts;
        for (int64_t i = 0; i < items.count(); ++i) {
          if (i + 1 == items.count() || !share_a_bit{}(items[i], items[i + 1]))
            lasts.push_back(sums[i]);
        }
        return lasts;
      }));
  if (run.in_place) return;
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) {
        const auto offsets = gait::make_strided_iterator<3>(gait::make_counting_iterator(0));
        return gait::expand(in, out, run.count, offsets, run.count);
      },
      [](const list<T>& items) {
        return tabulate<T>(items.count(), [&](int64_t i) { return items[i / 3]; });
      }));
}

template <class It, class T>
void check_partial_tile(It first, const list<T>& items) {
  const int64_t valid = std::min(items.count(), 1 + items.count() % 3);
  list<T> wanted(items.end() - valid, items.end());
  wanted.resize(4, 7);
  const auto tile = gait::load<4>(first + (items.count() - valid), valid, 7);
  EXPECT_TRUE(same_bytes<T>({tile.begin(), tile.end()}, wanted));
}

template <class Case>
void check(const trial& run) {
  using T = typename Case::item;
  SCOPED_TRACE(testing::Message() << run.count << " items from seed " << run.seed
                                  << (run.in_place ? ", in place" : ", apart"));
  EXPECT_TRUE(writes<Case>(
      run, [&](auto in, auto out) { return gait::copy(in, out, run.count); },
      [](const list<T>& items) { return items; }));
  EXPECT_TRUE(writes<Case>(
      run,
      [&](auto in, auto out) { return gait::adjacent_difference(in, out, run.count, lopsided{}); },
      differences<T>));

  world<true> device(run.seed);
  world<false> host(run.seed);
  const auto on_host = ends_of<Case>(host, run).first;
  const auto items = to_list(on_host, run.count);
  check_partial_tile(on_host, items);

  const auto sum = poisoned<u64>(1);
  const auto in = ends_of<Case>(device, run).first;
  const u64 wanted = std::accumulate(items.begin(), items.end(), u64{7});
  gpu::check(gait::reduce(in, sum.begin(), run.count, gait::plus{}, u64{7}));
  EXPECT_EQ(sum.to_host()[0], wanted);
  if constexpr (Case::is_staged) check_staged<Case>(run, in, wanted);
  if constexpr (Case::is_staged && on_hardware) check_keyed<Case>(run);
}

template <u64 Seed>
void check_case() {
  using drawn = drawn_case<Seed>;
  constexpr bool repeats = drawn::output::repeats;
  constexpr int64_t tile = 16 / sizeof(typename drawn::item);
  SCOPED_TRACE(testing::Message() << "case " << Seed);
  for (u64 round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    // Up to a few tiles, a few warps, and a few blocks.
    const gait::array<int64_t, 4> limits{4 * tile, 100 * tile, 100 * tile, 1200 * tile};
    const u64 seed = next_draw(Seed * rounds + round);
    const int64_t limit = repeats ? max_repeating : limits[static_cast<int>(round % 4)];
    const int64_t count = 1 + static_cast<int64_t>(seed) % limit;
    check<drawn>(trial{seed, count, false});
    if (Seed % 2 == 0 && !repeats) check<drawn>(trial{seed, count, true});
  }
}

template <u64... I>
void check_cases(std::integer_sequence<u64, I...>) {
  (check_case<TEST_SEED * cases + TEST_STEP * I>(), ...);
}

/// Rows are cut into tiles in a way of their own, which most adaptors over them would rule out.
template <class T>
struct rows_case {
  static constexpr bool is_staged = false;
  using item = T;
  using input = composition<plain_parts, 0, 0, 1>;
  using output = input;
  static_assert(std::is_same_v<one_of<plain_parts::leaves, 1>, pitched_leaf>);
};

using RandomCompositions = needs_gpu;

TEST_F(RandomCompositions, MatchASequentialReference) {
  check_cases(std::make_integer_sequence<u64, (cases - 1) / TEST_STEP + 1>{});
  EXPECT_GT(by_unique.kept, 0);
  EXPECT_GT(by_unique.dropped, 0);
}

TEST_F(RandomCompositions, RowsOfAnyWidthFromAnyColumn) {
  for (u64 round = 0; round < 10 * rounds && !HasFailure(); ++round) {
    const u64 seed = next_draw(round);
    const int64_t count = max_repeating + 1 + static_cast<int64_t>(seed % 6000);
    check<rows_case<u8>>({seed, count, round % 2 == 0});
    check<rows_case<u64>>({seed, count, round % 2 == 0});
  }
}

} // namespace
} // namespace test
