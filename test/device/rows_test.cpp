// `transform_rows`, against plain loops, on exactly sized memory.

#include "../support/rows.hpp"

namespace test {
namespace {

TEST_F(Rows, OnEachSideOfEveryChangeOfMethod) {
  check_every_method<u16, u8>();
  check_every_method<u8, u64>();
  check_every_method<blob<16, 16>, u32>(); // Its tiles are single items.
}

TEST_F(Rows, FloatsAgreeWithDoublePrecision) { check_norm_and_softmax<float>(1e-5, 0); }

struct to_columns {
  GAIT_HOST_DEVICE gait::tuple<u16, u8> operator()(u32 x) const {
    return {static_cast<u16>(x >> 3), static_cast<u8>(x % 8)};
  }
};

// The cycle has an item for each column in half of the calls, and otherwise wraps anywhere.
TEST_F(Rows, FromAZipWithACycleToPackedAndReversedColumns) {
  const auto input = [](const u8* bytes, const u16* weights, int64_t period, int64_t start) {
    return gait::make_zip_iterator(
        gait::make_transform_iterator(gait::make_strided_iterator<3>(bytes), affine{}),
        gait::make_cycle_iterator(weights, period) + start);
  };
  const auto output = [](u16* end, u8* bits) {
    return gait::make_transform_output_iterator(
        gait::make_zip_iterator(gait::make_reverse_iterator(end),
                                gait::make_packed_iterator<3, u8>(bits) + 1),
        to_columns{});
  };
  for_each_method<decltype(input({}, {}, 1, 0)), decltype(output({}, {}))>(
      input({}, {}, 1, 0), [&](int64_t rows, int64_t width, std::mt19937& random) {
        const int64_t count = rows * width;
        const int64_t period = random() % 4 != 0 ? width : 1 + static_cast<int>(random() % 50);
        const int64_t start = random() % 3 != 0 ? period : 1;
        const auto bytes = random_items<u8>(3 * count - 2, random());
        const auto weights = random_items<u16>(period, random());
        const exact_input<u8> in(bytes, any_offset<u8>(random));
        const exact_input<u16> cycled(weights, any_offset<u16>(random));
        exact_output<u16> backwards(count, any_offset<u16>(random));
        auto bits = random_items<u8>((3 * (count + 1) + 31) / 32 * 4, 1);
        const gpu::buffer<u8> packed(bits);

        const auto wanted =
            run_fingerprint<u32>(input(in.begin(), cycled.begin(), period, start),
                                 output(backwards.begin() + count, packed.begin()),
                                 input(bytes.data(), weights.data(), period, start), rows, width);
        list<u16> shorts(static_cast<std::size_t>(count));
        std::copy(wanted.begin(), wanted.end(), output(shorts.data() + count, bits.data()));
        expect_all(backwards, shorts);
        EXPECT_TRUE(holds(packed, bits));
      });
}

/// Clips the rows whose index is a multiple of 3 to their mean. The next rows only fold.
struct clip_some {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    if (row.index() % 3 == 2) return;
    const int64_t mean = row.reduce(gait::plus{}, int64_t{0}) / row.size();
    if (row.index() % 3 == 0)
      row.write([=](int64_t x) { return static_cast<u16>(x < mean ? x : mean); });
  }
};

TEST_F(Rows, EachRowMayTakeItsOwnBranch) {
  for_each_method<u16*, u16*>(
      nullptr, [](int64_t fewest_rows, int64_t width, std::mt19937& random) {
        const int64_t rows = fewest_rows + 2;
        auto items = random_items<u16>(rows * width, random());
        const gpu::buffer<u16> data(items);
        exact_output<u16> apart(rows * width, 2);
        gpu::check(gait::transform_rows(data.begin(), apart.begin(), rows, width, clip_some{}));
        gpu::check(gait::transform_rows(data.begin(), data.begin(), rows, width, clip_some{}));
        for (int64_t first = 0; first < rows * width; first += 3 * width) {
          const auto mean = static_cast<u16>(
              std::accumulate(&items[first], &items[first] + width, int64_t{0}) / width);
          for (int64_t i = first; i < first + width; ++i)
            apart.expect(i, items[i] = std::min(items[i], mean));
        }
        EXPECT_TRUE(apart.is_as_expected());
        EXPECT_TRUE(holds(data, items));
      });
}

struct keep_sum {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    row.set(sums, row.reduce(gait::plus{}, 0)); // The sum is of floats all the same.
    row.set(tops, row.reduce(gait::maximum{}, -INFINITY));
  }
  float* sums;
  float* tops;
};

TEST_F(Rows, AFoldDependsOnItsRowAloneAndKeepsFractionsAndNans) {
  for (const int64_t width : {5, 67, 1001, 2999}) {
    SCOPED_TRACE(width);
    const auto row = random_below(1 << 20, width, 1);
    auto items = tabulate<float>(
        9 * width, [&](int64_t i) { return static_cast<float>(row[i % width]) / 3e6F; });
    const double sum = std::accumulate(items.begin(), items.begin() + width, 0.0);
    const float top = *std::max_element(items.begin(), items.end());
    items[8 * width + width / 2] = NAN;
    const exact_input<float> in(items, 4);
    const auto sums = poisoned<float>(9);
    const auto tops = poisoned<float>(9);
    gpu::check(gait::transform_rows(in.begin(), gait::make_discard_iterator(), 9, width,
                                    keep_sum{sums.begin(), tops.begin()}));

    const list<float> found = sums.to_host();
    const list<float> greatest = tops.to_host();
    EXPECT_NEAR(found[0], sum, 1e-6 * sum);
    EXPECT_EQ(std::count(found.begin(), found.end(), found[0]), 8);
    EXPECT_EQ(std::count(greatest.begin(), greatest.end(), top), 8);
    EXPECT_TRUE(std::isnan(greatest[8]));
  }
}

TEST_F(Rows, SizesAndScratchMemory) {
  const gpu::buffer<u16> data(iota<u16>(12));
  const u16* const in = data.begin();
  const auto out = poisoned<u8>(12);
  const auto sums = poisoned<u32>(3);
  const fingerprint<u8> f{sums.begin()};
  EXPECT_EQ(gait::transform_rows(in, out.begin(), 3, 0, f), gait::success);
  EXPECT_EQ(gait::transform_rows(in, out.begin(), 0, 1 << 30, f), gait::success);
  EXPECT_EQ(gait::transform_rows(in, out.begin(), 3, -1, f), gait::invalid_value);
  EXPECT_EQ(gait::transform_rows(in, out.begin(), -1, 4, f), gait::invalid_value);
  EXPECT_EQ(gait::transform_rows<4>(in, out.begin(), -1, f), gait::invalid_value);
  EXPECT_EQ(gait::transform_rows(in, out.begin(), INT64_MAX / 2, 4, f), gait::invalid_value);
  EXPECT_EQ(gait::transform_rows(data.begin(), data.begin() + 1, 2, 4, clip_some{}),
            gait::invalid_value);
  EXPECT_EQ(gait::transform_rows(gait::view(in, 12), gait::view(out.begin(), 12), 5, f),
            gait::invalid_value);
  EXPECT_EQ(gait::transform_rows<4>(gait::view(in, 12), gait::view(out.begin(), 11), f),
            gait::invalid_value);
  EXPECT_TRUE(holds(out, poisoned<u8>(12).to_host()));
  EXPECT_TRUE(holds(sums, poisoned<u32>(3).to_host()));

  gpu::check(gait::transform_rows<4>(gait::view(in, 12), gait::view(out.begin(), 12), f));
  EXPECT_TRUE(holds(out, fingerprints<u8>(iota<u16>(12).data(), 3, 4).results));

  const int64_t widest = widest_in_a_block(in);
  const auto items = random_items<u16>(3 * (widest + 1), 1);
  const gpu::buffer<u16> wide(items);
  for (const int64_t width : {widest, widest + 1}) {
    const auto results = poisoned<u8>(3 * width);
    const std::size_t bytes = run_on_rubbish([&](void* scratch, std::size_t& size) {
      return gait::transform_rows(scratch, size, static_cast<const u16*>(wide.begin()),
                                  results.begin(), 3, width, f);
    });
    EXPECT_EQ(bytes == 1, width == widest);
    EXPECT_TRUE(holds(results, fingerprints<u8>(items.data(), 3, width).results));
  }
}

#if defined(HIP_ON_CPU)
TEST_F(Rows, WithoutACooperativeLaunchABlockTakesAWholeRow) {
  std::mt19937 random(1);
  const auto blocks_for_two_rows = [&] {
    const int64_t before = hip_on_cpu::counts.blocks;
    check_fingerprints<u16, u8>(2, 40001, random);
    return hip_on_cpu::counts.blocks - before;
  };
  hip_on_cpu::device.multiprocessors = 12;
  EXPECT_GT(blocks_for_two_rows(), 8);
  hip_on_cpu::device.can_cooperate = false;
  EXPECT_EQ(blocks_for_two_rows(), 2);
}
#endif

} // namespace
} // namespace test
