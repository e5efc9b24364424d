#include "../../examples/recipes.hpp"
#include "../support/testing.hpp"

namespace test {
namespace {

using Recipes = needs_gpu;

TEST_F(Recipes, BitmapsAndInt4) {
  const gpu::buffer<int> items(list<int>{1, 20, 300, INT32_MAX});
  const gpu::buffer<u8> bitmap(list<u8>{0b1111'1101});
  const auto sum = poisoned<int64_t>(1);
  gpu::check(recipes::sum_valid(items.begin(), bitmap.begin(), 4, sum.begin()));
  EXPECT_TRUE(holds(sum, {int64_t{INT32_MAX} + 301}));

  const gpu::buffer<float> weights(tabulate<float>(256, [](int64_t i) {
    return i >= 128 ? 0 : i % 2 == 0 ? 6 : -14;
  }));
  const auto scales = poisoned<float>(2);
  const auto bytes = poisoned<u8>(128);
  gpu::check(recipes::quantise(weights.begin(), bytes.begin(), scales.begin(), 2));
  EXPECT_TRUE(holds(scales, {2, 0}));
  EXPECT_TRUE(holds(bytes, tabulate<u8>(128, [](int64_t i) { return i < 64 ? 0x93 : 0; })));
}

TEST_F(Recipes, NormAndSoftmax) {
  const gpu::buffer<float> items(list<float>{10, -70, 1000, 1000});
  const gpu::buffer<float> weights(list<float>{5, 10});
  const auto out = poisoned<float>(4);
  const auto expect = [&](const list<float>& wanted) {
    const list<float> found = out.to_host();
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(found[i], wanted[i], 1e-5);
  };
  gpu::check(recipes::rms_norm(items.begin(), weights.begin(), out.begin(), 2, 2));
  expect({1, -14, 5, 10});
  gpu::check(recipes::softmax(items.begin(), out.begin(), 2, 2));
  expect({1, 0, 0.5, 0.5});
}

TEST_F(Recipes, Images) {
  const gpu::buffer<u8> image(iota<u8>(12));
  const auto out = poisoned<u8>(6);
  gpu::check(recipes::transpose(image.begin(), out.begin(), 2, 3));
  EXPECT_TRUE(holds(out, {0, 3, 1, 4, 2, 5}));
  gpu::check(recipes::crop(image.begin() + 5, 4, 3, 2, out.begin()));
  EXPECT_TRUE(holds(out, {5, 6, 7, 9, 10, 11}));
}

TEST_F(Recipes, Maxima) {
  const gpu::buffer<short> items(list<short>{-5, -2, -7, -2});
  const auto best = poisoned<recipes::candidate>(1);
  gpu::check(recipes::arg_max(items.begin(), 4, best.begin()));
  EXPECT_EQ(best.to_host()[0], recipes::candidate(1, -2));

  const gpu::buffer<float> matrix(list<float>{-3, -1, -2, 4, 9, 0});
  const auto maxima = poisoned<float>(2);
  gpu::check(recipes::row_maxima(matrix.begin(), 2, 3, maxima.begin()));
  EXPECT_TRUE(holds(maxima, {-1, 9}));
}

TEST_F(Recipes, Axes) {
  const gpu::buffer<float> items(iota<float>(16));
  const auto four = poisoned<float>(4);
  gpu::check(recipes::bias_gradient(items.begin(), 4, 4, four.begin()));
  EXPECT_TRUE(holds(four, {24, 28, 32, 36}));
  gpu::check(recipes::channel_means(items.begin(), 2, 4, 1, 2, four.begin()));
  EXPECT_TRUE(holds(four, {4.5, 6.5, 8.5, 10.5}));
  gpu::check(recipes::max_pool(items.begin(), 4, 4, four.begin()));
  EXPECT_TRUE(holds(four, {5, 7, 13, 15}));

  const gpu::buffer<u8> image(list<u8>{200, 100, 3, 4, 5, 6});
  const auto sums = poisoned<unsigned>(6);
  gpu::check(recipes::integrate(image.begin(), 2, 3, sums.begin()));
  EXPECT_TRUE(holds(sums, {200, 300, 303, 204, 309, 318}));
  const auto rgb = poisoned<u8>(6);
  gpu::check(recipes::copy_view(image.begin() + 2, {1, 2, 3}, {6, 3, -1}, rgb.begin()));
  EXPECT_TRUE(holds(rgb, {3, 100, 200, 6, 5, 4}));
}

TEST_F(Recipes, Codecs) {
  const gpu::buffer<short> chunk(list<short>{10, 12, 11});
  gpu::check(recipes::encode_chunk(chunk.begin(), 3, 7));
  EXPECT_TRUE(holds(chunk, {3, 2, -1}));
  gpu::check(recipes::decode_chunk(chunk.begin(), 3, 7));
  EXPECT_TRUE(holds(chunk, {10, 12, 11}));

  const gpu::buffer<char> text(list<char>{'a', 'a', 'b', 'a'});
  const auto letters = poisoned<char>(3);
  const auto numbers = poisoned<int>(4);
  gpu::check(
      recipes::find_runs(text.begin(), 4, letters.begin(), numbers.begin(), numbers.begin() + 3));
  EXPECT_TRUE(holds(letters, {'a', 'b', 'a'}));
  EXPECT_TRUE(holds(numbers, {2, 1, 1, 3}));

  const auto again = poisoned<char>(4);
  const auto size = poisoned<int>(1);
  gpu::check(recipes::decode_runs(letters.begin(), numbers.begin(), numbers.begin() + 3, 3,
                                  again.begin(), 4, size.begin()));
  EXPECT_TRUE(holds(again, text.to_host()));
  EXPECT_TRUE(holds(size, {4}));
}

TEST_F(Recipes, RaggedRows) {
  const gpu::buffer<int> offsets(list<int>{0, 2, 2, 5});
  const gpu::buffer<int> items(iota<int>(5, 1));
  const auto five = poisoned<int>(5);
  gpu::check(recipes::csr_to_coo(offsets.begin(), 3, 5, five.begin()));
  EXPECT_TRUE(holds(five, {0, 0, 2, 2, 2}));

  const auto padded = poisoned<int>(9);
  gpu::check(recipes::pad_rows(items.begin(), offsets.begin(), 3, 3, -1, padded.begin()));
  EXPECT_TRUE(holds(padded, {1, 2, -1, -1, -1, -1, 3, 4, 5}));
  gpu::check(recipes::unpad_rows(padded.begin(), offsets.begin(), 3, 3, five.begin(), 5));
  EXPECT_TRUE(holds(five, items.to_host()));
}

TEST_F(Recipes, FilterWithABorder) {
  const gpu::buffer<float> image(iota<float>(6, 1));
  const gpu::buffer<float> weights(list<float>{100, 0, 0, 0, 10, 0, 0, 0, 1});
  const auto out = poisoned<float>(6);
  gpu::check(recipes::filter_3x3(image.begin(), 2, 3, weights.begin(), out.begin()));
  EXPECT_TRUE(holds(out, {115, 126, 236, 145, 156, 266}));
}

TEST_F(Recipes, Nv12) {
  const gpu::buffer<u8> nv12(iota<u8>(12));
  const auto y = poisoned<u8>(8);
  const auto u = poisoned<u8>(2);
  const auto v = poisoned<u8>(2);
  gpu::check(recipes::nv12_to_planes(nv12.begin(), 2, 4, y.begin(), u.begin(), v.begin()));
  EXPECT_TRUE(holds(y, iota<u8>(8)));
  EXPECT_TRUE(holds(u, {8, 10}));
  EXPECT_TRUE(holds(v, {9, 11}));
}

TEST_F(Recipes, ValidityBitmaps) {
  const gpu::buffer<u8> a(list<u8>{0b1110'1100, 0b0000'1101});
  const gpu::buffer<u8> b(list<u8>{0b0111'1110, 0b0000'0011});
  const gpu::buffer<u8> both(list<u8>(4, 0));
  const auto nulls = poisoned<int64_t>(1);
  gpu::check(recipes::both_valid(a.begin(), 2, b.begin(), 0, 10, both.begin(), nulls.begin()));
  EXPECT_TRUE(holds(both, {0b0111'1010, 0b11, 0, 0}));
  EXPECT_TRUE(holds(nulls, {3}));
}

} // namespace
} // namespace test
