// The iterator laws, on host and device, for each adaptor and for random compositions.

#include "../support/laws.hpp"

#if GAIT_HAS_GPU
#include <gait/texture.hpp>
#endif

namespace test {
namespace {

template <class Place>
void check_each_adaptor() {
  typename Place::template memory<int> numbers(iota<int>(12));
  int* p = Place::begin(numbers);
  const auto counter = gait::make_counting_iterator(5);

  EXPECT_TRUE(obeys_the_laws<Place>(counter, {5, 6, 7, 8, 9}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_counting_iterator(u8{254}), {254, 255, 0, 1}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_counting_iterator(0.5), {0.5, 1.5, 2.5}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_constant_iterator(3), {3, 3, 3, 3}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_transform_iterator(p, affine{}), {1, 4, 7, 10}));
  EXPECT_TRUE(
      obeys_the_laws<Place>(gait::make_zip_iterator(p, counter), {{0, 5}, {1, 6}, {2, 7}, {3, 8}}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_zip_transform_iterator(lopsided{}, counter, p),
                                    {5, 3, 1, -1}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_strided_iterator<3>(p + 2), {2, 5, 8, 11}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_strided_iterator(p + 9, -3), {9, 6, 3, 0}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_strided_iterator(p + 4, 0), {4, 4, 4, 4}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_pitched_iterator(p, 2, 20), {0, 1, 5, 6, 10, 11}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_permutation_iterator(p, counter), {5, 6, 7, 8}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_reverse_iterator(p + 4), {3, 2, 1, 0}));
  EXPECT_TRUE(moves_by_the_laws<Place>(gait::make_discard_iterator()));
  EXPECT_TRUE(moves_by_the_laws<Place>(gait::make_transform_output_iterator(p, affine{})));
}

struct ignore_write {
  GAIT_HOST_DEVICE void operator()(int64_t /*index*/, int /*item*/) const {}
};

template <class Place>
void check_each_shaped_adaptor() {
  typename Place::template memory<unsigned> numbers(iota<unsigned>(12));
  unsigned* p = Place::begin(numbers);
  const auto rows = gait::make_reverse_iterator(p + 3);
  const auto order = gait::make_shuffle_iterator(6, 1);

  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_layout_iterator(p + 6, {2, 3}, {-6, 1}),
                                    {6, 7, 8, 0, 1, 2}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_repeat_iterator(p + 1, 2), {1, 1, 2, 2, 3, 3}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_cycle_iterator<3>(p + 1), {1, 2, 3, 1, 2, 3}));
  EXPECT_TRUE(
      obeys_the_laws<Place>(gait::make_row_gather_iterator(p, rows, 2), {4, 5, 2, 3, 0, 1}));
  EXPECT_TRUE(
      obeys_the_laws<Place>(gait::make_packed_iterator<2, int>(p + 9, 15), {0, -2, -2, 0, 0}));
  EXPECT_TRUE(obeys_the_laws<Place>(gait::make_dynamic_packed_iterator<int>(p + 9, 2, 15),
                                    {0, -2, -2, 0, 0}));
  EXPECT_TRUE(obeys_the_laws<Place>(
      gait::make_padded_iterator(p + 1, {3}, {2}, {1}, gait::mirror{}), {3, 2, 1, 2, 3, 2}));
  EXPECT_TRUE(
      obeys_the_laws<Place>(gait::make_concat_iterator(p, 2, p + 8, 1), {0, 1, 8, 2, 3, 9}));
  EXPECT_TRUE(obeys_the_laws<Place>(
      gait::make_concat_iterator(p, 1, gait::make_constant_iterator(7U), 2), {0, 7, 7, 1, 7}));
  EXPECT_TRUE(obeys_the_laws<Place>(order, to_list(order, 6)));
  EXPECT_TRUE(obeys_the_laws<Place>(
      gait::make_transform_input_output_iterator(p, affine{}, affine{}), {1, 4, 7, 10}));
  EXPECT_TRUE(moves_by_the_laws<Place>(gait::make_tabulate_output_iterator(ignore_write{})));
}

// Each layer wraps an iterator, and does the same to the list of its items.

struct scramble {
  GAIT_HOST_DEVICE int operator()(int64_t i) const {
    return static_cast<int>((7 * i + seed) % count);
  }
  int seed;
  int count;
};

struct add_columns {
  GAIT_HOST_DEVICE int operator()(gait::tuple<int, int> row) const {
    return gait::get<0>(row) + gait::get<1>(row);
  }
};

constexpr int layer_kinds = 7;

template <int Kind, class It>
auto wrap(It it, list<int>& items, std::mt19937& random) {
  const list<int> before = items;
  const auto count = static_cast<int>(before.count());
  const auto pick = static_cast<int>(random() % 4);
  const auto become = [&](int64_t size, auto item) { items = tabulate<int>(size, item); };

  if constexpr (Kind == 0) {
    become(count, [&](int64_t i) { return 3 * before[i] + 1; });
    return gait::make_transform_iterator(it, affine{});
  } else if constexpr (Kind == 1) {
    become(count, [&](int64_t i) { return before[i] + pick + i; });
    return gait::make_transform_iterator(
        gait::make_zip_iterator(it, gait::make_counting_iterator(pick)), add_columns{});
  } else if constexpr (Kind == 2) {
    become(count, [&](int64_t i) { return pick - 3 * before[i]; });
    return gait::make_zip_transform_iterator(lopsided{}, gait::make_constant_iterator(pick), it);
  } else if constexpr (Kind == 3) {
    become(gait::strided_size(count, 2), [&](int64_t i) { return before[2 * i]; });
    return gait::make_strided_iterator<2>(it);
  } else if constexpr (Kind == 4) {
    const int stride = pick < 2 ? pick - 2 : pick - 1;
    const int first = stride < 0 ? count - 1 : 0;
    become(gait::strided_size(count, stride),
           [&](int64_t i) { return before[first + i * stride]; });
    return gait::make_strided_iterator(it + first, stride);
  } else if constexpr (Kind == 5) {
    become(count, [&](int64_t i) { return before[count - 1 - i]; });
    return gait::make_reverse_iterator(it + count);
  } else {
    const scramble order{pick, count};
    become(count, [&](int64_t i) { return before[order(i)]; });
    return gait::make_permutation_iterator(
        it, gait::make_transform_iterator(gait::make_counting_iterator(0), order));
  }
}

/// The layers are types, so they are drawn at compile time.
constexpr int draw(unsigned seed, int depth) {
  unsigned state = seed * 2654435761U + 12345U;
  for (int i = 0; i <= depth; ++i) state = (state ^ state >> 15) * 1103515245U + 12345U;
  return static_cast<int>((state >> 16) % layer_kinds);
}

template <class Place, unsigned Seed>
void check_composition() {
  std::mt19937 random(Seed);
  for (int repeat = 0; repeat < 4; ++repeat) {
    const auto numbers = random_below(100, 60, random());
    typename Place::template memory<int> memory(numbers);
    list<int> items = numbers;
    const auto base = [&] {
      if constexpr (Seed % 2 == 0) {
        return Place::begin(memory);
      } else {
        items = tabulate<int>(42, [&](int64_t i) { return numbers[i / 7 * 10 + i % 7]; });
        return gait::make_pitched_iterator(Place::begin(memory), 7, 40);
      }
    }();
    const auto one = wrap<draw(Seed, 0)>(base, items, random);
    const auto two = wrap<draw(Seed, 1)>(one, items, random);
    const auto three = wrap<draw(Seed, 2)>(two, items, random);
    EXPECT_TRUE(obeys_the_laws<Place>(three, items)) << "seed " << Seed;
  }
}

template <class Place, unsigned... Seeds>
void check_compositions(std::integer_sequence<unsigned, Seeds...>) {
  static_assert(((1 << draw(Seeds, 0) | 1 << draw(Seeds, 1) | 1 << draw(Seeds, 2)) | ...) ==
                    (1 << layer_kinds) - 1,
                "The seeds must draw every kind of layer.");
  (check_composition<Place, Seeds>(), ...);
}

using seeds = std::make_integer_sequence<unsigned, 10>;
using DeviceLaws = needs_gpu;

TEST(HostLaws, EachAdaptor) { check_each_adaptor<on_host>(); }
TEST(HostLaws, EachShapedAdaptor) { check_each_shaped_adaptor<on_host>(); }
TEST(HostLaws, RandomCompositions) { check_compositions<on_host>(seeds{}); }
TEST_F(DeviceLaws, EachAdaptor) { check_each_adaptor<on_device>(); }
TEST_F(DeviceLaws, EachShapedAdaptor) { check_each_shaped_adaptor<on_device>(); }
TEST_F(DeviceLaws, RandomCompositions) { check_compositions<on_device>(seeds{}); }

#if GAIT_HAS_GPU
TEST_F(DeviceLaws, Texture) {
  const gpu::buffer<int> numbers(iota<int>(12));
  gait::texture<int> texture;
  ASSERT_EQ(texture.bind(numbers.begin() + 1, 11), gait::success);
  EXPECT_TRUE(obeys_the_laws<on_device>(texture.begin(), iota<int>(11, 1)));
}
#endif

} // namespace
} // namespace test
