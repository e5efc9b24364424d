// The iterators whose items have no address: packed, transform input-output and tabulate output.

#include "../support/testing.hpp"

#include <gait/range.hpp>

namespace test {
namespace {

template <int Bits, class Value>
void check_bytes(const list<int>& values, const list<u8>& bytes) {
  list<u8> written(bytes.size(), 0);
  const auto out = gait::make_packed_iterator<Bits, Value>(written.data());
  const auto in = gait::make_packed_iterator<Bits, Value>(bytes.data());
  for (int i = 0; i < values.count(); ++i) {
    out[i] = static_cast<Value>(values[i]);
    EXPECT_EQ(static_cast<int>(in[i]), values[i]);
  }
  EXPECT_EQ(written, bytes);
}

TEST(Packed, AgreesWithThePublishedFormats) {
  // Arrow: slot j is bit j % 8 of byte j / 8, so nulls at 2 and 4 of six leave 00101011.
  check_bytes<1, bool>({1, 1, 0, 1, 0, 1}, {0b00101011});
  // Parquet's hybrid encoding fills each byte from its least significant bit.
  check_bytes<3, u8>({0, 1, 2, 3, 4, 5, 6, 7}, {0b10001000, 0b11000110, 0b11111010});
  // ONNX: the first of two int4 is the low half of their byte, in two's complement.
  check_bytes<4, std::int8_t>({-8, 7, 1, -1, -2}, {0x78, 0xf1, 0x0e});
}

TEST(Packed, WordsOfAnyWidthHoldTheSameBits) {
  const list<u64> words{0x0123456789abcdef, 0xfedcba9876543210};
  const auto items = gait::make_packed_iterator<12, u16>(words.data(), 4);
  EXPECT_EQ(to_list(items, 3), (list<u16>{0x123, 0x100, 0x432}));
  EXPECT_EQ((gait::make_packed_iterator<32, int>(words.data())[3]), -0x01234568);
  EXPECT_EQ((gait::make_packed_iterator<4, u8>(words.data() + 1, 2) -
             gait::make_packed_iterator<4, u8>(words.data(), 5)),
            13);
}

TEST(Packed, AWriteKeepsTheLowBitsAndTheNeighbours) {
  list<u8> bytes{0xff, 0xff, 0xff};
  const auto items = gait::make_packed_iterator<5, int>(bytes.data());
  items[1] = 0x40;
  items[3] = -15;
  EXPECT_EQ(bytes, (list<u8>{0x1f, 0xfc, 0xf8}));
  EXPECT_EQ(to_list(items, 4), (list<int>{-1, 0, -1, -15}));
}

TEST(Packed, SortsAloneAndAsAColumn) {
  const auto numbers = random_below(1 << 11, 100, 1);
  list<u32> words(35);
  const auto items = gait::make_packed_iterator<11, unsigned>(words.data());
  const auto fill = [&] {
    std::transform(numbers.begin(), numbers.end(), items,
                   [](int x) { return static_cast<unsigned>(x); });
  };
  auto wanted = tabulate<unsigned>(100, [&](int64_t i) { return numbers[i]; });
  std::sort(wanted.begin(), wanted.end());

  fill();
  std::sort(items, items + 100);
  EXPECT_EQ(to_list(items, 100), wanted);

  fill();
  auto keys = numbers;
  const auto rows = gait::make_zip_iterator(keys.data(), items);
  std::sort(rows, rows + 100);
  const gait::packed_iterator<11, unsigned, const u32> read_only = items;
  EXPECT_EQ(to_list(read_only, 100), wanted);
}

TEST(TransformInputOutput, ReadsAndWritesThroughItsFunctors) {
  list<short> tenths{30, 10, 20};
  const double unit = 10;
  const auto read = [unit](short x) { return x / unit; };
  const auto write = [unit](double x) { return static_cast<short>(x * unit); };
  const auto numbers = gait::make_transform_input_output_iterator(tenths.data(), read, write);
  numbers[0] = numbers[0] + 0.5;
  numbers[1] = numbers[2];
  std::sort(numbers, numbers + 3);
  EXPECT_EQ(tenths, (list<short>{20, 20, 35}));

  gait::store(numbers, gait::array{1, 2, 3});
  EXPECT_EQ(gait::load<3>(numbers), (gait::array{1.0, 2.0, 3.0}));
  (tenths | gait::views::transform_input_output(read, write))[2] = 0.5;
  EXPECT_EQ(tenths, (list<short>{10, 20, 5}));
}

TEST(TabulateOutput, GivesItsFunctorEachIndexAndItem) {
  list<int64_t> calls;
  const auto note = [&](int64_t i, int x) { calls.insert(calls.end(), {i, x}); };
  const list<int> items{7, 8};
  std::copy(items.begin(), items.end(), gait::make_tabulate_output_iterator(note) + 3);
  gait::store(gait::views::tabulate_output(note).begin(), gait::array{5, 6});
  EXPECT_EQ(calls, (list<int64_t>{3, 7, 4, 8, 0, 5, 1, 6}));
}

} // namespace
} // namespace test
