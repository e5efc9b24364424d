#include "../support/ragged.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceKeys = small_device;

/// The segments that have items, as runs of keys that come back after 3.
template <class Key>
struct keyed_runs {
  explicit keyed_runs(const ragged& parts) {
    for (int s = 0; s < parts.count(); ++s) {
      if (parts.lengths[s] == 0) continue;
      heads.push_back(static_cast<Key>(heads.count() % 3 + 1));
      keys.insert(keys.end(), static_cast<std::size_t>(parts.lengths[s]), heads.back());
      lasts.push_back(parts.offsets[s + 1] - 1);
    }
  }

  template <class T>
  list<T> ends_of(const list<T>& scanned) const {
    return tabulate<T>(lasts.count(), [&](int64_t run) { return scanned[lasts[run]]; });
  }

  list<Key> keys;
  list<Key> heads;
  list<int> lasts;
};

/// The outputs have room for just the runs.
template <class Key, class Item, class Op, class T>
void check_fold(list<Item> (*draw)(int64_t, u64), Op op, T init) {
  const auto check = [&](const ragged& parts, int from, int to) {
    const keyed_runs<Key> runs(parts);
    const auto items = draw(parts.items(), 3);
    const exact_input<Key> keys(runs.keys, to / int{sizeof(Key)} * int{sizeof(Key)});
    const exact_input<Item> in(items, from);
    sink<pointer_view<Key>> run_keys(runs.heads.count(), 0);
    sink<pointer_view<T>> out(runs.heads.count(), to / int{alignof(T)} * int{alignof(T)});
    const auto found = poisoned<int64_t>(1);
    ASSERT_EQ(gait::reduce_by_key(keys.begin(), in.begin(), run_keys.it, out.it, found.begin(),
                                  parts.items(), gait::equal_to{}, op, init),
              gait::success);
    EXPECT_TRUE(holds(found, {runs.heads.count()}));
    EXPECT_TRUE(run_keys.received(runs.heads));
    EXPECT_TRUE(out.received(runs.ends_of(parts.scanned<T>(items, op, init))));
  };
  for_each_spread<Item>(4, check);

  // Enough for oversubscribed tiles, of which some have more runs than room, to the very end.
  list<int> lengths;
  for (int stretch = 0; stretch < (on_hardware ? 700 : 5); ++stretch) {
    lengths.push_back(1 + stretch * 2347 % 9000);
    for (int run = 0; run < 9001; ++run) lengths.push_back(run % 7 == 0 ? 2 : 1);
  }
  check(ragged(lengths), 0, 0);
}

TEST_F(DeviceKeys, FoldsBytesToWiderSums) { check_fold<u8>(random_items<u8>, gait::plus{}, 7U); }

TEST_F(DeviceKeys, FoldsByAnOperatorThatDoesNotCommute) {
  check_fold<u64>(random_matrices<u8>, matrix_product{}, matrix<u8>{3, 4, 5, 7});
}

template <bool Inclusive, class Key, class Item, class Op, class T>
void check_scan_by_key(list<Item> (*draw)(int64_t, u64), Op op, T init) {
  for_each_spread<Item>(16 / sizeof(Item), [&](const ragged& parts, int from, int to) {
    const auto items = draw(parts.items(), 3);
    const exact_input<Key> keys(keyed_runs<Key>(parts).keys, 0);
    const exact_input<Item> in(items, from);
    sink<pointer_view<T>> out(parts.items(), to / int{alignof(T)} * int{alignof(T)});
    if constexpr (Inclusive) {
      ASSERT_EQ(gait::inclusive_scan_by_key(keys.begin(), in.begin(), out.it, parts.items(),
                                            gait::equal_to{}, op, init),
                gait::success);
    } else {
      ASSERT_EQ(gait::exclusive_scan_by_key(keys.begin(), in.begin(), out.it, parts.items(),
                                            gait::equal_to{}, op, init),
                gait::success);
    }
    EXPECT_TRUE(out.received(parts.scanned<T>(items, op, init, Inclusive)));
  });
}

TEST_F(DeviceKeys, ScansBytesToWiderResults) {
  check_scan_by_key<true, u32>(random_items<u8>, matrix_product{}, wide_matrix(u8{9}));
}

TEST_F(DeviceKeys, ScansByAnOperatorThatDoesNotCommute) {
  check_scan_by_key<false, u8>(random_matrices<u8>, matrix_product{}, matrix<u8>{3, 4, 5, 7});
}

/// Not symmetric, so that swapped arguments show.
struct second_does_not_fall {
  GAIT_HOST_DEVICE bool operator()(const gait::tuple<u16, u8>& before,
                                   const gait::tuple<u16, u8>& key) const {
    return gait::get<0>(before) == gait::get<0>(key) && gait::get<1>(before) <= gait::get<1>(key);
  }
};

TEST_F(DeviceKeys, MayBeZipsOfPackedItemsAndBeOverwritten) {
  constexpr int count = on_hardware ? 3'000'001 : 30'001;
  const auto high = tabulate<u16>(count, [](int64_t i) { return i / 1000; });
  const auto bytes = random_items<u8>(count / 2 + 1, 1);
  const auto low = [&](int64_t i) { return static_cast<u8>(bytes[i / 2] >> i % 2 * 4 & 15); };
  list<int> lengths;
  for (int i = 0; i < count; ++i) {
    if (i == 0 || high[i] != high[i - 1] || low(i) < low(i - 1)) lengths.push_back(0);
    ++lengths.back();
  }
  const ragged parts(lengths);
  const auto items = random_items<u16>(count, 2);
  const auto sums = parts.scanned<u16>(items, gait::plus{}, u16{5});

  const gpu::buffer<u8> packed(bytes);
  const auto keys_over = [&](const gpu::buffer<u16>& first) {
    return gait::make_zip_iterator(first.begin(),
                                   gait::make_packed_iterator<4, u8>(packed.begin()));
  };
  const gpu::buffer<u16> in(items);
  const gpu::buffer<u16> scanned(high);
  ASSERT_EQ(gait::inclusive_scan_by_key(keys_over(scanned), in.begin(), scanned.begin(), count,
                                        second_does_not_fall{}, gait::plus{}, u16{5}),
            gait::success);
  EXPECT_TRUE(holds(scanned, sums));

  const gpu::buffer<u16> folded(high);
  const auto runs = poisoned<int>(1);
  run_on_rubbish([&](void* scratch, std::size_t& size) {
    return gait::reduce_by_key(scratch, size, keys_over(folded), in.begin(), keys_over(folded),
                               in.begin(), runs.begin(), count, second_does_not_fall{},
                               gait::plus{}, u16{5});
  });
  ASSERT_TRUE(holds(runs, {parts.count()}));
  const auto of_runs = [&](auto item) {
    return tabulate<decltype(item(0))>(parts.count(), [&](int64_t run) { return item(run); });
  };
  EXPECT_TRUE(same_bytes(read_on_device(in.begin(), parts.count()),
                         of_runs([&](int64_t run) { return sums[parts.offsets[run + 1] - 1]; })));
  EXPECT_TRUE(same_bytes(read_on_device(folded.begin(), parts.count()),
                         of_runs([&](int64_t run) { return high[parts.offsets[run]]; })));
  EXPECT_TRUE(
      same_bytes(read_on_device(gait::make_packed_iterator<4, u8>(packed.begin()), parts.count()),
                 of_runs([&](int64_t run) { return low(parts.offsets[run]); })));
}

TEST_F(DeviceKeys, BadCountsWriteNothing) {
  const gpu::buffer<u8> data(list<u8>(300, 1));
  const gpu::buffer<u32> sums(list<u32>(300, 2));
  const gpu::buffer<int64_t> runs(list<int64_t>{3});
  EXPECT_EQ(gait::reduce_by_key(data.begin(), data.begin(), data.begin(), sums.begin(),
                                runs.begin(), -1, gait::equal_to{}, gait::plus{}, 7U),
            gait::invalid_value);
  auto* const matrices = reinterpret_cast<matrix<u8>*>(sums.begin());
  for (const int count : {-1, 200}) { // The second would write over other items.
    EXPECT_EQ(gait::exclusive_scan_by_key(data.begin(), matrices, matrices + 1, count,
                                          gait::equal_to{}, matrix_product{}, matrix<u8>{}),
              gait::invalid_value);
  }
  EXPECT_TRUE(holds(sums, list<u32>(300, 2)));
  EXPECT_TRUE(holds(runs, {3}));
}

TEST_F(DeviceKeys, ScratchIsUnderOnePercent) {
  u8* const bytes = nullptr;
  u32* const sums = nullptr;
  wide_matrix* const wide = nullptr;
  for (const int64_t count : {30'000LL, 1'000'000LL, 1LL << 33}) {
    std::size_t size = 0;
    ASSERT_EQ(gait::reduce_by_key(nullptr, size, bytes, bytes, bytes, sums,
                                  static_cast<int64_t*>(nullptr), count, gait::equal_to{},
                                  gait::plus{}, 7U),
              gait::success);
    EXPECT_LT(size, 2 * count / 100);
    ASSERT_EQ(gait::inclusive_scan_by_key(nullptr, size, sums, bytes, wide, count, gait::equal_to{},
                                          matrix_product{}, wide_matrix{}),
              gait::success);
    EXPECT_LT(size, count / 100);
  }
}

} // namespace
} // namespace test
