// Packed items in tiles and algorithms, against a bit at a time, on exactly sized memory.

#include "../support/layouts.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

/// `count` random items from item `first` of some bytes, which end with the last.
template <int Bits, class Value>
struct packed_items {
  packed_items(int64_t first_item, int64_t count, int offset)
      : first(first_item), skipped(first * Bits / 8),
        bytes(
            random_items<u8>(((first + count) * Bits + 7) / 8 - skipped, static_cast<u64>(count))),
        in(bytes, offset), items(tabulate<Value>(count, [&](int64_t i) {
          int64_t value = 0;
          for (int k = 0; k < Bits; ++k)
            value += int64_t{bytes[byte_of(i, k)] >> bit_of(i, k) & 1} << k;
          return std::is_signed_v<Value> && value >> (Bits - 1) != 0 ? value - (int64_t{1} << Bits)
                                                                     : value;
        })) {}

  int64_t byte_of(int64_t i, int k) const { return ((first + i) * Bits + k) / 8 - skipped; }
  int bit_of(int64_t i, int k) const { return static_cast<int>(((first + i) * Bits + k) % 8); }

  /// Over memory that starts with the first item's byte.
  template <class Byte>
  auto over(Byte* memory) const {
    return gait::make_packed_iterator<Bits, Value>(memory - skipped, first);
  }

  /// Whether `write(out)` sets these items in random bytes, and no other bit.
  template <class Write>
  testing::AssertionResult are_written_by(int offset, int padding, Write write) const {
    auto wanted = random_items<u8>(offset + bytes.count() + padding, 8);
    const gpu::buffer<u8> memory(wanted);
    write(over(memory.begin() + offset));
    for (int64_t i = 0; i < items.count(); ++i) {
      for (int k = 0; k < Bits; ++k) {
        u8& byte = wanted[offset + byte_of(i, k)];
        byte ^= static_cast<u8>((byte ^ bytes[byte_of(i, k)]) & 1 << bit_of(i, k));
      }
    }
    return holds(memory, wanted);
  }

  int64_t first;
  int64_t skipped;
  list<u8> bytes;
  exact_input<u8> in;
  list<Value> items;
};

/// Calls `check(packed, offset)` from each first item of a byte, at many alignments.
template <int Bits, class Value, class Check>
void for_packed_items(const list<int64_t>& counts, Check check) {
  for (const int64_t count : counts) {
    for (int first = 0; first < 10 && count > 0 && !testing::Test::HasFailure(); ++first) {
      const int offset = first == 0 ? 0 : static_cast<int>((count + 5 * int64_t{first}) % 16);
      SCOPED_TRACE(testing::Message()
                   << count << " items of " << Bits << " bits from " << first << ", at " << offset);
      check(packed_items<Bits, Value>(first, count, offset), offset);
    }
  }
}

template <int Bits, class Value>
void check_copies() {
  using shape = gait::detail::pack_policy<Value*, gait::packed_iterator<Bits, Value, u8>>;
  const auto counts = around({shape::items, 3 * shape::items, 500, shape::block_items,
                              2 * shape::block_items + shape::items});
  for_packed_items<Bits, Value>(counts, [](const auto& packed, int offset) {
    const int64_t count = packed.items.count();
    const auto unpacked = poisoned<Value>(count);
    ASSERT_EQ(gait::copy(packed.over(packed.in.begin()), unpacked.begin(), count), gait::success);
    EXPECT_TRUE(holds(unpacked, packed.items));
    EXPECT_TRUE(packed.are_written_by(
        offset, 0, [&](auto out) { gpu::check(gait::copy(unpacked.begin(), out, count)); }));
  });
}

template <int N, class In, class Out>
struct move_tile {
  GAIT_HOST_DEVICE void operator()(int64_t tile) const {
    gait::store(out + N * tile, gait::load<N>(in + N * tile));
  }
  In in;
  Out out;
};

/// Neighbouring threads, which share bytes, each move a tile.
template <int Bits, class Value, int N>
void check_tiles() {
  for_packed_items<Bits, Value>({N, 70 * N}, [](const auto& packed, int offset) {
    EXPECT_TRUE(packed.are_written_by(offset, 3, [&](auto out) {
      const auto in = packed.over(packed.in.begin());
      gpu::for_each(packed.items.count() / N, move_tile<N, decltype(out), decltype(out)>{in, out});
    }));
  });
}

using DevicePacked = needs_gpu;

static_assert(gait::has_wide_loads<gait::packed_iterator<3, u8, const u8>> &&
              gait::has_wide_stores<gait::packed_iterator<3, u8, u8>> &&
              !gait::has_wide_stores<gait::packed_iterator<3, u8, const u8>>);

TEST_F(DevicePacked, CopiesFromAnyFirstItem) {
  check_copies<1, u8>();
  check_copies<4, std::int8_t>();
  check_copies<5, int64_t>();
  check_copies<12, u16>();
  check_copies<17, int>();
}

TEST_F(DevicePacked, ThreadsMoveNeighbouringTiles) {
  check_tiles<1, u8, 1>();
  check_tiles<1, u8, 128>();
  check_tiles<2, u8, 8>();
  check_tiles<3, std::int8_t, 16>();
  check_tiles<7, u8, 5>();
  check_tiles<16, short, 3>();
  check_tiles<31, u32, 1>();
  check_tiles<32, int, 2>();
}

TEST_F(DevicePacked, APredicateMakesABitmapThatSelects) {
  constexpr int64_t count = 70001;
  const auto numbers = random_below(1000, count, 2);
  const gpu::buffer<int> in(numbers);
  const auto words = poisoned<u32>((count + 3 + 31) / 32);
  const auto bitmap = gait::make_packed_iterator<1, bool>(words.begin(), 3);
  const auto kept = poisoned<int>(count);
  const auto counts = poisoned<int>(2);
  gpu::check(gait::copy(gait::make_transform_iterator(in.begin(), is_odd{}), bitmap, count));
  gpu::check(gait::select_flagged(in.begin(), bitmap, kept.begin(), counts.begin(), count));
  gpu::check(gait::reduce(bitmap, counts.begin() + 1, count, gait::plus{}, 0));

  list<int> odd;
  std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(odd), is_odd{});
  EXPECT_TRUE(holds(counts, list<int>(2, static_cast<int>(odd.size()))));
  auto found = kept.to_host();
  found.resize(odd.size());
  EXPECT_TRUE(same_bytes(found, odd));
}

} // namespace
} // namespace test
