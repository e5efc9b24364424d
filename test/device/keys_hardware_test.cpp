// Keys, segments and expansions, as only a real GPU can show them.

#include "../support/hardware.hpp"
#include "../support/ragged.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

template <class It>
int64_t total_of(It in, int64_t count) {
  const auto sum = poisoned<int64_t>(1);
  gpu::check(gait::reduce(in, sum.begin(), count, gait::plus{}, int64_t{0}));
  return item_at(sum.begin());
}

struct differs_from_the_rank {
  __device__ int operator()(u8 item, int64_t i) const {
    return item != static_cast<u8>(i < start ? i : i - start) ? 1 : 0;
  }
  int64_t start;
};

TEST_F(Huge, MoreThan32BitsOfItemsInASegment) {
  constexpr int64_t start = (int64_t{1} << 32) + 77;
  constexpr int64_t count = start + 1001;
  const gpu::buffer<u8> bytes(count);
  const gpu::buffer<u8> letters(list<u8>{3, 0, 4});
  const gpu::buffer<int64_t> lengths(list<int64_t>{start, 0, count - start});
  const gpu::buffer<int64_t> offsets(list<int64_t>{0, start, start, count});
  const auto numbers = poisoned<int64_t>(3);
  const auto ones = gait::make_constant_iterator(u8{1});
  const auto wrong_ranks = [&] {
    return total_of(gait::make_zip_transform_iterator(differs_from_the_rank{start}, bytes.begin(),
                                                      gait::make_counting_iterator(int64_t{0})),
                    count);
  };
  const auto decode = [&] {
    gpu::check(gait::run_length_decode(letters.begin(), lengths.begin(), bytes.begin(),
                                       numbers.begin(), 3, count));
    EXPECT_EQ(item_at(numbers.begin()), count);
  };

  decode();
  const gait::device_count all(numbers.begin(), count + 5);
  gpu::check(gait::reduce_by_key(bytes.begin(), bytes.begin(), gait::make_discard_iterator(),
                                 numbers.begin() + 1, numbers.begin(), all, gait::equal_to{},
                                 gait::plus{}, int64_t{0}));
  EXPECT_TRUE(holds(numbers, {2, 3 * start, 4 * (count - start)}));
  gpu::check(gait::exclusive_scan_by_key(bytes.begin(), ones, bytes.begin(), count,
                                         gait::equal_to{}, gait::plus{}, u8{0}));
  EXPECT_EQ(wrong_ranks(), 0);

  decode();
  gpu::check(
      gait::exclusive_scan_segments(ones, bytes.begin(), 3, offsets.begin(), gait::plus{}, u8{0}));
  EXPECT_EQ(wrong_ranks(), 0);

  decode();
  gpu::check(gait::transform_expand(gait::make_constant_iterator(0), bytes.begin(), 3,
                                    offsets.begin(), all, gait::plus{}));
  EXPECT_EQ(wrong_ranks(), 0);
}

TEST_F(Huge, MoreThan32BitsOfRuns) {
  constexpr int64_t count = (int64_t{1} << 32) + 78;
  const gpu::buffer<u8> bytes(count);
  const auto runs = poisoned<int64_t>(1);
  const auto index = gait::make_counting_iterator(int64_t{0});
  const auto ones = gait::make_constant_iterator(u8{1});

  gpu::check(gait::run_length_decode(index, ones, bytes.begin(), runs.begin(), count, count));
  EXPECT_EQ(item_at(bytes.end() - 1), 77);
  gpu::check(gait::reduce_by_key(index, ones, gait::make_discard_iterator(), bytes.begin(),
                                 runs.begin(), count, gait::equal_to{}, gait::plus{}, u8{1}));
  EXPECT_EQ(item_at(runs.begin()), count);
  EXPECT_EQ(total_of(bytes.begin(), count), 2 * count);
  gpu::check(gait::inclusive_scan_segments(
      ones, bytes.begin(), gait::device_count(runs.begin(), count), index, gait::plus{}, u8{2}));
  EXPECT_EQ(total_of(bytes.begin(), count), 3 * count);
  gpu::check(gait::copy(ones, bytes.begin(), gait::device_count(runs.begin(), count + 5)));
  EXPECT_EQ(total_of(bytes.begin(), count), count);
}

struct differ_in_bits {
  __device__ int operator()(float a, float b) const {
    return __float_as_uint(a) != __float_as_uint(b) ? 1 : 0;
  }
};

TEST_F(Huge, FloatsHaveTheSameBitsOnEveryRunBesideOtherWork) {
  constexpr int count = 20'000'003;
  const ragged parts = random_segments(spread::heavy_tailed, count, 5);
  const auto numbers = random_below(1 << 20, count, 3);
  const gpu::buffer<float> in(tabulate<float>(count, [&](int64_t i) { return numbers[i] / 7.0; }));
  const gpu::buffer<int> keys(parts.segment_of);
  const gpu::buffer<int> offsets(parts.offsets);
  const auto first = poisoned<float>(3 * count + 1);
  const auto later = poisoned<float>(3 * count + 1);
  const gpu::buffer<int> other(count);
  const stream beside;

  const auto fold = [&](float* out) {
    const auto unused = gait::make_discard_iterator();
    gpu::check(gait::inclusive_scan_by_key(keys.begin(), in.begin(), out, count, gait::equal_to{},
                                           gait::plus{}, 0.0F));
    gpu::check(gait::inclusive_scan_segments(in.begin(), out + count, parts.count(),
                                             offsets.begin(), gait::plus{}, 0.0F));
    gpu::check(gait::reduce_by_key(keys.begin(), in.begin(), unused, out + 2 * count, unused, count,
                                   gait::equal_to{}, gait::plus{}, 0.0F));
    gpu::check(gait::reduce(in.begin(), out + 3 * count,
                            gait::device_count(offsets.end() - 1, count), gait::plus{}, 0.0F));
  };
  fold(first.begin());
  EXPECT_GT(item_at(first.end() - 1), 0);
  for (int run = 0; run < 100; ++run) {
    gpu::check(gait::exclusive_scan_segments(keys.begin(), other.begin(),
                                             parts.count() / (1 + run % 4), offsets.begin(),
                                             gait::maximum{}, 0, beside.handle));
    fold(later.begin());
    ASSERT_EQ(
        total_of(gait::make_zip_transform_iterator(differ_in_bits{}, first.begin(), later.begin()),
                 first.size()),
        0)
        << "run " << run;
  }
}

struct first_bytes_agree {
  template <class Key>
  __device__ bool operator()(const Key& a, const Key& b) const {
    return a.bytes[0] == b.bytes[0];
  }
};

/// A large sum of a small item.
struct tally : blob<128, 4> {
  tally() = default;
  GAIT_HOST_DEVICE tally(const blob<128, 4>& sums) : blob<128, 4>(sums) {}
  GAIT_HOST_DEVICE explicit tally(u8 item) : blob<128, 4>{{item, 1}} {}
};

template <class Key>
void check_largest_folds() {
  constexpr int count = 1'000'003;
  constexpr int runs = count / 100 + 1;
  const gpu::buffer<Key> keys(
      tabulate<Key>(count, [](int64_t i) { return Key{{static_cast<u8>(i / 100)}}; }));
  const auto run_keys = poisoned<Key>(runs);
  const auto sums = poisoned<tally>(runs);
  const auto out = poisoned<tally>(count);
  const auto twos = gait::make_constant_iterator(u8{2});
  gpu::check(gait::reduce_by_key(keys.begin(), twos, run_keys.begin(), sums.begin(),
                                 gait::make_discard_iterator(), count, first_bytes_agree{},
                                 add_bytes{}, tally(u8{0})));
  const auto offsets = gait::make_strided_iterator<100>(gait::make_counting_iterator(0));
  gpu::check(gait::expand(sums.begin(), out.begin(), runs, offsets, count));
  EXPECT_EQ(item_at(run_keys.end() - 1).bytes[0], (runs - 1) % 256);
  EXPECT_TRUE(holds(out, tabulate<tally>(count, [](int64_t i) {
                      return i < count - 3 ? blob<128, 4>{{200, 101}} : blob<128, 4>{{6, 4}};
                    })));
}

TEST_F(Hardware, TheLargestKeysAndFoldsFitSharedMemory) {
  check_largest_folds<blob<1>>();
  check_largest_folds<blob<128, 4>>();
}

gait::status_t expand_by_lambda(const int* offsets, float* out) {
  return gait::transform_expand(offsets, out, 2, offsets, 5, [] __device__(int start, int rank) {
    return static_cast<float>(2 * start + rank) / 2;
  });
}

TEST_F(Hardware, AnExpansionTakesADeviceLambda) {
  const gpu::buffer<int> offsets(list<int>{0, 2, 5});
  const auto out = poisoned<float>(5);
  ASSERT_EQ(expand_by_lambda(offsets.begin(), out.begin()), gait::success);
  EXPECT_TRUE(holds(out, {0, 0.5, 2, 2.5, 3}));
}

} // namespace
} // namespace test
