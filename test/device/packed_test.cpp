// Packed items in tiles and algorithms, against a bit at a time, on exactly sized memory.

#include "../support/layouts.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

/// `count` random items from item `first` of some bytes, which end with the last.
template <int Bits, class Value, bool IsDynamic = false>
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

  /// Makes these the items that `are_written_by` expects. For single bits.
  template <class Item>
  void set(Item item) {
    for (int64_t i = 0; i < items.count(); ++i) {
      items[i] = item(i) ? 1 : 0;
      u8& byte = bytes[byte_of(i, 0)];
      byte = static_cast<u8>((byte & ~(1 << bit_of(i, 0))) | items[i] << bit_of(i, 0));
    }
  }

  /// Over memory that starts with the first item's byte.
  template <class Byte>
  auto over(Byte* memory) const {
    if constexpr (IsDynamic) {
      return gait::make_dynamic_packed_iterator<Value>(memory - skipped, Bits, first);
    } else {
      return gait::make_packed_iterator<Bits, Value>(memory - skipped, first);
    }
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
template <int Bits, class Value, bool IsDynamic = false, class Check>
void for_packed_items(const list<int64_t>& counts, Check check) {
  for (const int64_t count : counts) {
    for (int first = 0; first < 10 && count > 0 && !testing::Test::HasFailure(); ++first) {
      const int offset = first == 0 ? 0 : static_cast<int>((count + 5 * int64_t{first}) % 16);
      SCOPED_TRACE(testing::Message()
                   << count << " items of " << Bits << " bits from " << first << ", at " << offset);
      check(packed_items<Bits, Value, IsDynamic>(first, count, offset), offset);
    }
  }
}

template <int Bits, class Value, bool IsDynamic = false>
void check_copies() {
  using out_type = gait::packed_iterator<IsDynamic ? gait::dynamic_bits : Bits, Value, u8>;
  using shape = gait::detail::pack_policy<Value*, out_type>;
  const auto counts = around({shape::items, 3 * shape::items, 500, shape::block_items,
                              2 * shape::block_items + shape::items});
  for_packed_items<Bits, Value, IsDynamic>(counts, [](const auto& packed, int offset) {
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
template <int Bits, class Value, int N, bool IsDynamic = false>
void check_tiles() {
  for_packed_items<Bits, Value, IsDynamic>({N, 70 * N}, [](const auto& packed, int offset) {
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

TEST_F(DevicePacked, AWidthMayBeGivenAtRunTime) {
  check_copies<1, std::int8_t, true>();
  check_copies<8, std::int8_t, true>();
  check_copies<11, u16, true>();
  check_copies<3, int, true>();
  check_copies<31, int, true>();
  check_copies<32, int, true>();
  check_tiles<1, u8, 40, true>();
  check_tiles<7, u8, 5, true>();
  check_tiles<16, short, 3, true>();
  check_tiles<9, int64_t, 2, true>();
  check_tiles<32, int64_t, 2, true>();
}

TEST_F(DevicePacked, AWidthThatTheValueCannotHaveWritesNothing) {
  const gpu::buffer<u16> data(iota<u16>(20));
  for (const int64_t bits :
       {int64_t{-1}, int64_t{0}, int64_t{17}, int64_t{33}, (int64_t{1} << 32) + 1}) {
    const auto packed =
        gait::make_dynamic_packed_iterator<u16>(reinterpret_cast<u8*>(data.begin()), bits);
    EXPECT_EQ(gait::copy(packed, data.begin() + 10, 1), gait::invalid_value);
    EXPECT_EQ(gait::copy(data.begin() + 10, packed, 0), gait::invalid_value);
  }
  EXPECT_TRUE(holds(data, iota<u16>(20)));
}

using bits = packed_items<1, u8>;

/// Calls `check(a, b, offset)` with two bitmaps that start at different bits.
template <class Check>
void for_bitmaps(Check check) {
  list<int64_t> counts = around({32, 700});
  counts.push_back(on_hardware ? 9'000'001 : 200'001);
  for_packed_items<1, u8>(counts, [&](const bits& a, int offset) {
    const int64_t count = a.items.count();
    if (count < 1000 || a.first % 4 == 0)
      check(a, bits(a.first * 3 % 11, count + 1, 15 - offset), offset);
  });
}

TEST_F(DevicePacked, BitmapsAreCombinedAndCountedByCells) {
  for_bitmaps([](const bits& a, const bits& b, int offset) {
    const int64_t count = a.items.count();
    const auto x = a.over(a.in.begin());
    const auto y = b.over(b.in.begin());
    const auto differ = gait::make_zip_transform_iterator(gait::not_equal_to{}, x, y + 1);
    const auto neither = gait::make_transform_iterator(
        gait::make_zip_transform_iterator(gait::logical_or{}, x, y), gait::logical_not{});
    const auto both = gait::make_zip_transform_iterator(gait::logical_and{}, differ, neither);
    static_assert(gait::detail::is_bit_logic<std::remove_const_t<decltype(both)>>);

    bits result(a.first * 7 % 10, count, 0);
    result.set(
        [&](int64_t i) { return a.items[i] != b.items[i + 1] && a.items[i] + b.items[i] == 0; });
    EXPECT_TRUE(result.are_written_by(offset, 0,
                                      [&](auto out) { gpu::check(gait::copy(both, out, count)); }));

    const gpu::buffer<int64_t> numbers(list<int64_t>{count});
    gpu::check(gait::reduce(both, numbers.begin(), count, gait::plus{}, 5));
    EXPECT_TRUE(holds(numbers, {5 + std::count(result.items.begin(), result.items.end(), 1)}));
  });
}

TEST_F(DevicePacked, ABitmapIsFilledUpToACountOnTheDevice) {
  for_packed_items<1, u8>({1, 31, 3000}, [](bits ones, int offset) {
    ones.set([](int64_t) { return true; });
    const gpu::buffer<int64_t> count(list<int64_t>{ones.items.count()});
    EXPECT_TRUE(ones.are_written_by(offset, 0, [&](auto out) {
      gpu::check(gait::copy(gait::make_constant_iterator(true), out,
                            gait::device_count(count.begin(), 5000)));
    }));
  });
}

TEST_F(DevicePacked, ABitmapSelectsIndicesAndBitsByCells) {
  for_bitmaps([](const bits& flags, const bits& values, int offset) {
    const int64_t count = flags.items.count();
    list<int> indices;
    for (int i = 0; i < count; ++i) {
      if (flags.items[i] != 0) indices.push_back(i);
    }
    const auto mask = flags.over(flags.in.begin());
    const auto found = poisoned<int64_t>(2);
    exact_output<int> out(indices.count(), offset / 4 * 4);
    gpu::check(gait::select_flagged(gait::make_counting_iterator(0), mask, out.begin(),
                                    found.begin(), count));
    expect_all(out, indices);

    bits kept(flags.first * 7 % 10, indices.count(), 0);
    kept.set([&](int64_t i) { return values.items[indices[i]]; });
    EXPECT_TRUE(kept.are_written_by(offset, 3, [&](auto to) {
      gpu::check(
          gait::select_flagged(values.over(values.in.begin()), mask, to, found.begin() + 1, count));
    }));
    EXPECT_TRUE(holds(found, {indices.count(), indices.count()}));
  });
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
