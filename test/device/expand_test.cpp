#include "../support/ragged.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceExpand = small_device;
using DeviceDecode = small_device;

template <class T>
list<T> expanded(const list<T>& values, const ragged& parts, int64_t room) {
  return tabulate<T>(room, [&](int64_t i) { return values[parts.segment_of[i]]; });
}

/// Every third output has too little room, and ends there.
int room_for(const ragged& parts, int turn) {
  return turn % 3 == 2 ? parts.items() - parts.items() / 3 : parts.items();
}

template <class In, class Out, class Offset>
void check_expand() {
  using T = typename In::item;
  int turn = 0;
  for_each_spread<T>(std::max(In::tile, 1), [&](const ragged& parts, int from, int to) {
    const source<In> values(parts.count(), from);
    const exact_input<Offset> offsets(list<Offset>(parts.offsets.begin(), parts.offsets.end()),
                                      turn % 2 * int{sizeof(Offset)});
    const int room = room_for(parts, turn++);
    sink<Out> out(room, to);
    ASSERT_EQ(gait::expand(values.it, out.it, parts.count(), offsets.begin(), room), gait::success);
    EXPECT_TRUE(out.received(expanded(values.items, parts, room)));
  });
}

TEST_F(DeviceExpand, Pointers) {
  check_expand<pointer_view<u8>, pointer_view<u8>, int>();
  check_expand<pointer_view<blob<12, 4>>, pointer_view<blob<12, 4>>, u64>();
}

TEST_F(DeviceExpand, Adaptors) { check_expand<zip_view<u16>, reverse_view<u16>, unsigned>(); }

/// Reads only what the segment has, as a gather would.
struct item_of_segment {
  GAIT_HOST_DEVICE u32 operator()(int start, int64_t rank) const { return items[start + rank]; }
  const u32* items;
};

TEST_F(DeviceExpand, GivesTheFunctorEachRankAndNoOther) {
  for_each_spread<u32>(4, [](const ragged& parts, int from, int to) {
    const auto items = random_items<u32>(parts.items(), 1);
    const exact_input<u32> in(items, from);
    const exact_input<int> offsets(parts.offsets, 0);
    sink<pointer_view<u32>> out(parts.items(), to);
    run_on_rubbish([&](void* scratch, std::size_t& bytes) {
      return gait::transform_expand(scratch, bytes, offsets.begin(), out.it, parts.count(),
                                    offsets.begin(), INT64_MAX, item_of_segment{in.begin()});
    });
    EXPECT_TRUE(out.received(items));
  });
}

TEST_F(DeviceExpand, WritesOnlyBetweenTheOffsetsAndWithinItsRoom) {
  const gpu::buffer<u8> values(list<u8>{1, 2, 3});
  const auto expand = [&](const list<int>& bounds, int room) {
    const gpu::buffer<int> offsets(bounds);
    const gpu::buffer<u8> out(list<u8>(8, 9));
    EXPECT_EQ(gait::expand(values.begin(), out.begin() + 1, 3, offsets.begin(), room),
              room < 0 ? gait::invalid_value : gait::success);
    return list<u8>(out.to_host());
  };
  EXPECT_EQ(expand({2, 3, 3, 5}, 7), (list<u8>{9, 9, 9, 1, 3, 3, 9, 9}));
  EXPECT_EQ(expand({-5, -1, 2, 100}, 4), (list<u8>{9, 2, 2, 3, 3, 9, 9, 9}));
  EXPECT_EQ(expand({5, 4, 3, 2}, 7), list<u8>(8, 9));
  EXPECT_EQ(expand({0, 1, 2, 3}, 0), list<u8>(8, 9));
  EXPECT_EQ(expand({0, 1, 2, 3}, -1), list<u8>(8, 9));
}

TEST_F(DeviceExpand, OffsetsThatDecreaseGiveOnlyTheirValues) {
  constexpr int room = 20'000;
  for (const int segments : {3, 3000}) {
    auto bounds = random_below(3 * room, segments + 1, 4);
    for (int& offset : bounds) offset -= room;
    bounds.front() = -7;
    bounds.back() = room + 7;
    const exact_input<int> offsets(bounds, 0);
    const exact_input<u8> values(list<u8>(static_cast<std::size_t>(segments), 1), 0);
    sink<pointer_view<u8>> out(room, 3);
    ASSERT_EQ(gait::expand(values.begin(), out.it, segments, offsets.begin(), room), gait::success);
    EXPECT_TRUE(out.received(list<u8>(room, 1)));
  }
}

TEST_F(DeviceExpand, RefusesToStartOverItsInputs) {
  const gpu::buffer<u8> values(list<u8>{1, 2, 3, 4});
  const gpu::buffer<int> offsets(list<int>{0, 2, 4});
  EXPECT_EQ(gait::expand(values.begin(), values.begin(), 2, offsets.begin(), 4),
            gait::invalid_value);
  EXPECT_TRUE(holds(values, {1, 2, 3, 4}));
}

TEST_F(DeviceDecode, TellsTheTotalAndCountsNegativeLengthsAsNone) {
  int turn = 0;
  for_each_spread<u16>(8, [&](const ragged& parts, int from, int to) {
    const source<pointer_view<u16>> values(parts.count(), from);
    const exact_input<int> lengths(tabulate<int>(parts.count(),
                                                 [&](int64_t s) {
                                                   return parts.lengths[s] > 0 ? parts.lengths[s]
                                                                               : -(s % 3);
                                                 }),
                                   to / 4 * 4);
    const int room = room_for(parts, turn++);
    sink<pointer_view<u16>> out(room, to);
    const auto total = poisoned<int>(1);
    run_on_rubbish([&](void* scratch, std::size_t& bytes) {
      return gait::run_length_decode(scratch, bytes, values.it, lengths.begin(), out.it,
                                     total.begin(), parts.count(), room);
    });
    EXPECT_TRUE(holds(total, {parts.items()}));
    EXPECT_TRUE(out.received(expanded(values.items, parts, room)));
  });
}

TEST_F(DeviceDecode, ATotalNeverWrapsRound) {
  const gpu::buffer<u8> values(list<u8>(2000, 7));
  const auto decode = [&](const list<u64>& each, auto* total, int64_t room = 3) {
    const gpu::buffer<u64> lengths(each);
    const gpu::buffer<u8> out(list<u8>(4, 0));
    const gait::status_t status = gait::run_length_decode(values.begin(), lengths.begin(),
                                                          out.begin(), total, each.count(), room);
    EXPECT_TRUE(holds(out, status == gait::success ? list<u8>{7, 7, 7, 0} : list<u8>(4, 0)));
    return status;
  };
  const auto wide = poisoned<int64_t>(1);
  ASSERT_EQ(decode({1, u64{1} << 60, 2}, wide.begin()), gait::success);
  EXPECT_TRUE(holds(wide, {(int64_t{1} << 60) + 3}));
  ASSERT_EQ(decode(list<u64>(2000, ~u64{0}), wide.begin()), gait::success);
  EXPECT_TRUE(holds(wide, {INT64_MAX}));

  const auto narrow = poisoned<u8>(1);
  ASSERT_EQ(decode({128, 130}, narrow.begin()), gait::success);
  EXPECT_TRUE(holds(narrow, {255}));
  EXPECT_EQ(decode({3}, narrow.begin(), 255), gait::invalid_value);
}

TEST_F(DeviceDecode, ScratchIsUnderOnePercent) {
  u16* const values = nullptr;
  int* const lengths = nullptr;
  for (const int64_t runs : {5'000, 1'000'000, 1 << 30}) {
    std::size_t size = 0;
    ASSERT_EQ(gait::run_length_decode(nullptr, size, values, lengths, values, lengths, runs, runs),
              gait::success);
    EXPECT_LT(size, runs * int{sizeof *values + sizeof *lengths} / 100);
  }
}

} // namespace
} // namespace test
