// Folds and scans along axes that would take the stand-in too long.

#include "../support/axes.hpp"
#include "../support/hardware.hpp"

#include <gait/texture.hpp>

namespace test {
namespace {

TEST_F(Axes, ValuesOfEverySize) {
  const auto check = [](auto init) {
    check_dense_folds<decltype(init)>(add_bytes{}, init);
    check_dense_scans(add_bytes{}, init);
  };
  check(blob<1>{{1}});
  check(blob<2>{{1, 2}});
  check(blob<2, 2>{{1, 2}});
  check(blob<3>{{1, 2, 3}});
  check(blob<12, 4>{{1, 2, 3}});
  check(blob<128, 32>{{1, 2, 3}});
}

struct add_all {
  template <class... Bytes>
  GAIT_HOST_DEVICE u32 operator()(Bytes... bytes) const {
    return (u32{bytes} + ...);
  }
};

struct to_two_columns {
  GAIT_HOST_DEVICE gait::tuple<u16, u8> operator()(u32 x) const {
    return {static_cast<u16>(x), static_cast<u8>(x % 32)};
  }
};

TEST_F(Axes, ScansOfManyColumnsToSeveral) {
  for_random_axes<u8>(false, [](auto& job) {
    job.fold_one_axis();
    const int64_t size = job.axes.size();
    const auto bytes = random_items<u8>(size + 8, 4);
    const exact_input<u8> in(bytes, 0);
    gait::texture<u8> texture;
    gpu::check(texture.bind(in.begin(), size));
    const auto columns = [](const u8* p, auto first) {
      return gait::make_zip_transform_iterator(add_all{}, first, p + 1, p + 2, p + 3, p + 4, p + 5,
                                               p + 8, gait::make_cycle_iterator(p, 7),
                                               gait::make_pitched_iterator(p, 33, 33));
    };
    exact_output<u16> backwards(size, 2);
    const gpu::buffer<u32> bits(list<u32>(static_cast<std::size_t>(size * 5 / 32 + 1)));
    const auto out = gait::make_transform_output_iterator(
        gait::make_zip_iterator(gait::make_reverse_iterator(backwards.begin() + size),
                                gait::make_packed_iterator<5, u8>(bits.begin())),
        to_two_columns{});
    ASSERT_EQ(gait::inclusive_scan_axis(columns(in.begin(), texture.begin()), out, job.axes.extents,
                                        job.axes.folded[0], gait::plus{}, 0U),
              gait::success);
    const auto on_host = columns(bytes.data(), bytes.data());
    const auto sums = job.scans(true, [&](int64_t i) { return on_host[i]; }, gait::plus{}, 0U);
    expect_all(backwards, tabulate<u16>(size, [&](int64_t i) { return sums[size - 1 - i]; }));
    const std::vector<u32> words = bits.to_host();
    EXPECT_TRUE(same_bytes(to_list(gait::make_packed_iterator<5, u8>(words.data()), size),
                           tabulate<u8>(size, [&](int64_t i) { return sums[i] % 32; })));
  });
}

TEST_F(Huge, AxesPast32Bits) {
  constexpr int64_t width = 251 * 3;
  constexpr int64_t rows = (int64_t{1} << 32) / width + 9;
  const gpu::buffer<u8> items(rows * width);
  const gpu::buffer<u8> results(rows * width);
  gpu::check(gait::copy(
      gait::make_transform_iterator(gait::make_counting_iterator(int64_t{0}), modulo_251{}),
      items.begin(), items.size()));

  const auto sums = poisoned<int64_t>(width);
  const auto of_columns = tabulate<int64_t>(width, [](int64_t i) { return i % 251 * rows; });
  gpu::check(
      gait::reduce_axes(items.begin(), sums.begin(), {rows, width}, {0}, gait::plus{}, int64_t{0}));
  EXPECT_TRUE(holds(sums, of_columns));

  constexpr int64_t lines = width;
  constexpr int64_t length = rows;
  gpu::check(gait::copy(gait::make_transposed_iterator(items.begin(), rows, width), results.begin(),
                        items.size()));
  gpu::check(
      gait::reduce_rows(results.begin(), sums.begin(), lines, length, gait::plus{}, int64_t{0}));
  EXPECT_TRUE(holds(sums, of_columns));

  gpu::check(
      gait::inclusive_scan_rows(results.begin(), results.begin(), lines, length, gait::plus{}, 0U));
  EXPECT_EQ(item_at(results.end() - 1), static_cast<u8>(250 * rows));
  gpu::check(gait::inclusive_scan_axis(items.begin(), results.begin(), {rows, width}, 0,
                                       gait::plus{}, 0U));
  EXPECT_EQ(item_at(results.end() - 2), static_cast<u8>(249 * rows));
  gpu::check(
      gait::inclusive_scan_axis(items.begin(), items.begin(), {rows, width}, 1, gait::plus{}, 0U));
  EXPECT_EQ(item_at(items.end() - 1), static_cast<u8>(3 * 250 * 251 / 2));
}

TEST_F(Huge, FloatsAlongAxesHaveTheSameBitsAtAnyAddress) {
  const list<int64_t> extents{300, 50, 77};
  const auto whole = random_below(1 << 20, 300 * 50 * 77, 3);
  const auto items = tabulate<float>(whole.count(), [&](int64_t i) { return whole[i] / 7.0; });
  for (const int axis : {0, 1, 2}) {
    std::vector<float> first;
    for (int run = 0; run < 20; ++run) {
      const exact_input<float> in(items, run % 4 * 4);
      const auto out = poisoned<float>(items.count() + 77 + 3);
      float* const to = out.begin() + run % 3;
      gpu::check(gait::inclusive_scan_axis(in.begin(), to, extents, axis, gait::plus{}, 0.0F));
      gpu::check(
          gait::reduce_axes(in.begin(), to + items.count(), extents, {0, 1}, gait::plus{}, 0.0F));
      const std::vector<float> found = read_on_device(to, items.count() + 77);
      if (run == 0) first = found;
      ASSERT_TRUE(same_bytes(found, first));
    }
  }
}

} // namespace
} // namespace test
