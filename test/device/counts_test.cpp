// Each algorithm with a count on the device. The arrays end at the count that is read, and not at
// its bound, so that any access past it shows.

#include "../support/ragged.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceCount = small_device;

/// Calls `check(count, number)` with counts that stand for so many items, of at `most` so many.
template <class Check>
void for_each_count(int most, Check check) {
  for (const int stored : {INT32_MIN, -1, 0, 1, 200, most / 3 + 1, most - 1, most, INT32_MAX}) {
    SCOPED_TRACE(testing::Message() << stored << " of at most " << most);
    const gpu::buffer<int> where(list<int>{stored});
    check(gait::device_count(static_cast<const int*>(where.begin()), most),
          std::clamp(stored, 0, most));
    if (testing::Test::HasFailure()) return;
  }
}

constexpr int many = on_hardware ? 3'000'003 : 20'003;

/// Memory for at `most` so many items, of which ASan lets only the first be touched.
template <class T>
struct counted {
  counted(const list<T>& items, int64_t most) : wanted(items), memory(most) {
    wanted.resize(static_cast<std::size_t>(most), T{3});
    gpu::copy_bytes(begin(), wanted.data(), memory.bytes());
    ASAN_POISON_MEMORY_REGION(begin() + items.count(), memory.bytes() - items.size() * sizeof(T));
  }
  T* begin() const { return memory.begin(); }

  /// Whether it starts with these, and is otherwise unchanged.
  testing::AssertionResult starts_with(const list<T>& items) {
    ASAN_UNPOISON_MEMORY_REGION(begin(), memory.bytes());
    std::copy(items.begin(), items.end(), wanted.begin());
    return holds(memory, wanted);
  }

  list<T> wanted;
  gpu::buffer<T> memory;
};

template <class T>
counted<T> room_for(int64_t count, int64_t most) {
  return {list<T>(static_cast<std::size_t>(count), T{3}), most};
}

TEST_F(DeviceCount, Copy) {
  for_each_count(many, [](auto count, int number) {
    const auto items = random_items<u32>(number, 1);
    const counted<u32> in(items, many);
    auto out = room_for<u32>(number, many);
    ASSERT_EQ(gait::copy(in.begin(), out.begin(), count), gait::success);
    EXPECT_TRUE(out.starts_with(items));

    const gpu::buffer<u8> nibbles(list<u8>(many / 2 + 1, 0x55));
    const auto packed = gait::make_packed_iterator<4, u32>(nibbles.begin(), 1);
    ASSERT_EQ(gait::copy(in.begin(), packed, count), gait::success);
    EXPECT_TRUE(
        same_bytes(read_on_device(packed - 1, many + 1), tabulate<u32>(many + 1, [&](int64_t i) {
                     return i > 0 && i <= number ? items[i - 1] & 15 : 5;
                   })));
  });
}

TEST_F(DeviceCount, CopyOfATensorToPitchedRows) {
  constexpr int side = 100;
  const gpu::buffer<u16> in(iota<u16>(side * side));
  for_each_count(side * side, [&](auto count, int number) {
    const gpu::buffer<u16> out(list<u16>(side * 128, 7));
    const auto rows = gait::make_pitched_iterator(out.begin(), side, 256);
    ASSERT_EQ(gait::copy(gait::make_transposed_iterator(in.begin(), side, side), rows, count),
              gait::success);
    EXPECT_TRUE(holds(out, tabulate<u16>(side * 128, [&](int64_t i) {
                        const int64_t row = i / 128;
                        const int64_t column = i % 128;
                        return column < side && row * side + column < number ? column * side + row
                                                                             : 7;
                      })));
  });
}

TEST_F(DeviceCount, DifferenceAndScanInPlace) {
  for_each_count(many, [](auto count, int number) {
    const auto items = random_items<u32>(number, 1);
    counted<u32> data(items, many);
    ASSERT_EQ(gait::adjacent_difference_in_place(data.begin(), count, gait::minus{}),
              gait::success);
    EXPECT_TRUE(same_bytes(
        read_on_device(data.begin(), number),
        tabulate<u32>(number, [&](int64_t i) { return items[i] - (i > 0 ? items[i - 1] : 0); })));
    ASSERT_EQ(gait::inclusive_scan(data.begin(), data.begin(), count, gait::plus{}, 0U),
              gait::success);
    EXPECT_TRUE(data.starts_with(items));
  });
}

TEST_F(DeviceCount, Reduce) {
  for (const int most : {300, many}) {
    for_each_count(most, [&](auto count, int number) {
      const auto items = random_items<u32>(number, 1);
      const counted<u32> in(items, most);
      const auto sum = poisoned<u32>(1);
      run_on_rubbish([&](void* scratch, std::size_t& bytes) {
        return gait::reduce(scratch, bytes, in.begin(), sum.begin(), count, gait::plus{}, 9U);
      });
      EXPECT_TRUE(holds(sum, {std::accumulate(items.begin(), items.end(), 9U)}));
    });
  }
}

TEST_F(DeviceCount, AUniqueMayOverwriteIt) {
  for_each_count(many, [](auto count, int number) {
    counted<u32> data(tabulate<u32>(number, [](int64_t i) { return i / 3; }), many);
    const gpu::buffer<int> both(read_on_device(count.where, 1));
    ASSERT_EQ(gait::unique(data.begin(), data.begin(), both.begin(),
                           gait::device_count(both.begin(), many), gait::equal_to{}),
              gait::success);
    EXPECT_TRUE(holds(both, {(number + 2) / 3}));
    EXPECT_TRUE(data.starts_with(iota<u32>((number + 2) / 3)));
  });
}

TEST_F(DeviceCount, ADecodeUndoesAnEncode) {
  for_each_count(many, [](auto count, int number) {
    const auto items = tabulate<u32>(number, [](int64_t i) { return i / 5 + i / 7; });
    const counted<u32> in(items, many);
    const auto values = poisoned<u32>(many);
    const auto lengths = poisoned<u8>(many);
    const auto totals = poisoned<int>(2);
    auto out = room_for<u32>(number, many);
    ASSERT_EQ(gait::run_length_encode(in.begin(), values.begin(), lengths.begin(), totals.begin(),
                                      count, gait::equal_to{}),
              gait::success);
    ASSERT_EQ(gait::run_length_decode(values.begin(), lengths.begin(), out.begin(),
                                      totals.begin() + 1, gait::device_count(totals.begin(), many),
                                      count),
              gait::success);
    EXPECT_EQ(totals.to_host()[1], number);
    EXPECT_TRUE(out.starts_with(items));
  });
}

struct add_the_sum {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const u32 sum = row.reduce(gait::plus{}, 0U);
    row.write([=](u32 item) { return item + sum; });
  }
};

TEST_F(DeviceCount, Rows) {
  for (const int width : {0, 37, on_hardware ? 70'001 : 2'001}) {
    const int most = many / std::max(width, 37);
    for_each_count(most, [&](auto rows, int number) {
      const ragged parts(list<int>(static_cast<std::size_t>(number), width));
      const auto items = random_items<u32>(parts.items(), 1);
      const auto scanned = parts.scanned<u32>(items, gait::plus{}, 0U);
      const auto sums = tabulate<u32>(number, [&](int64_t row) {
        return width == 0 ? 0 : scanned[parts.offsets[row + 1] - 1];
      });
      const counted<u32> in(items, many);

      auto folds = room_for<u32>(number, most);
      ASSERT_EQ(gait::reduce_rows(in.begin(), folds.begin(), rows, width, gait::plus{}, 0U),
                gait::success);
      EXPECT_TRUE(folds.starts_with(sums));

      auto out = room_for<u32>(parts.items(), many);
      ASSERT_EQ(gait::inclusive_scan_rows(in.begin(), out.begin(), rows, width, gait::plus{}, 0U),
                gait::success);
      EXPECT_TRUE(out.starts_with(scanned));
      ASSERT_EQ(gait::transform_rows(in.begin(), out.begin(), rows, width, add_the_sum{}),
                gait::success);
      EXPECT_TRUE(out.starts_with(
          tabulate<u32>(parts.items(), [&](int64_t i) { return items[i] + sums[i / width]; })));
    });
  }
}

TEST_F(DeviceCount, Segments) {
  const ragged all = random_segments(spread::uneven, many, 1);
  for_each_count(all.count(), [&](auto segments, int number) {
    const ragged parts(first_of(all.lengths, number));
    const counted<int> offsets(parts.offsets, all.count() + 1);
    const auto values = random_items<u32>(number, 1);
    const counted<u32> in(values, all.count());

    auto items = room_for<u32>(parts.items(), many);
    ASSERT_EQ(gait::expand(in.begin(), items.begin(), segments, offsets.begin(), many),
              gait::success);
    auto sums = room_for<u32>(number, all.count());
    ASSERT_EQ(gait::reduce_segments(items.begin(), sums.begin(), segments, offsets.begin(),
                                    gait::plus{}, 1U),
              gait::success);
    EXPECT_TRUE(sums.starts_with(tabulate<u32>(
        number, [&](int64_t s) { return 1 + values[s] * static_cast<u32>(parts.lengths[s]); })));
    ASSERT_EQ(gait::exclusive_scan_segments(items.begin(), items.begin(), segments, offsets.begin(),
                                            gait::plus{}, 1U),
              gait::success);
    EXPECT_TRUE(items.starts_with(tabulate<u32>(parts.items(), [&](int64_t i) {
      return 1 + values[parts.segment_of[i]] * static_cast<u32>(parts.rank_of(i));
    })));
  });
}

TEST_F(DeviceCount, MayBeAnyIntegerBehindAnyIterator) {
  const gpu::buffer<u32> in(list<u32>{1, 2, 3, 4, 5});
  const gpu::buffer<u64> stored(list<u64>{1, u64{1} << 63});
  const auto copied = [&](auto count, gait::status_t status = gait::success) {
    const gpu::buffer<u32> out(list<u32>(5, 0));
    EXPECT_EQ(gait::copy(in.begin(), out.begin(), count), status);
    return list<u32>(out.to_host());
  };
  const auto thrice_and_one = gait::make_transform_iterator(stored.begin(), affine{});
  EXPECT_EQ(copied(gait::device_count(thrice_and_one, 5)), (list<u32>{1, 2, 3, 4, 0}));
  EXPECT_EQ(copied(gait::device_count(thrice_and_one + 1, 2)), (list<u32>{1, 2, 0, 0, 0}));
  EXPECT_EQ(copied(gait::device_count(thrice_and_one, 0)), list<u32>(5, 0));
  EXPECT_EQ(copied(gait::device_count(thrice_and_one, -1), gait::invalid_value), list<u32>(5, 0));
}

// A last argument of 0 is still the stream of a call on ranges.
TEST_F(DeviceCount, IsNotWhatFollowsRanges) {
  const gpu::buffer<u32> data(list<u32>{1, 2, 3, 4});
  // NOLINTNEXTLINE(modernize-use-nullptr)
  ASSERT_EQ(gait::copy(gait::view(data.begin(), 2), gait::view(data.begin() + 2, 2), 0),
            gait::success);
  EXPECT_TRUE(holds(data, {1, 2, 1, 2}));
}

} // namespace
} // namespace test
