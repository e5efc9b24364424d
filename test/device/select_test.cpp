#include "../support/ordered.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceSelect = needs_gpu;

template <class T>
GAIT_HOST_DEVICE u8 first_byte(const T& item) {
  return *reinterpret_cast<const u8*>(&item);
}

struct first_byte_below {
  template <class T>
  GAIT_HOST_DEVICE bool operator()(const T& item) const {
    return first_byte(item) < limit;
  }
  int limit;
};

/// Not symmetric, so that swapped arguments show.
struct does_not_fall {
  template <class T>
  GAIT_HOST_DEVICE bool operator()(const T& before, const T& item) const {
    return first_byte(before) <= first_byte(item);
  }
};

template <class T, class Keeps>
list<T> those_of(const list<T>& items, Keeps keeps) {
  list<T> kept;
  for (int64_t i = 0; i < items.count(); ++i) {
    if (keeps(i)) kept.push_back(items[i]);
  }
  return kept;
}

/// The output has room for just the items that are kept.
template <class In, class Out = pointer_view<typename In::item>>
void check_select() {
  using T = typename In::item;
  int turn = 0;
  for_each_length<T>(ordered_lengths(std::max(In::tile, 1)), [&](int64_t count, int from, int to) {
    const first_byte_below keeps{list<int>{256, 13, 128, 0, 243}[turn++ % 5]};
    const source<In> in(count, from);
    const auto wanted = those_of(in.items, [&](int64_t i) { return keeps(in.items[i]); });
    sink<Out> out(wanted.count(), to);
    const auto selected = poisoned<int64_t>(1);
    ASSERT_EQ(gait::select_if(in.it, out.it, selected.begin(), count, keeps), gait::success);
    EXPECT_TRUE(holds(selected, {wanted.count()}));
    EXPECT_TRUE(out.received(wanted));
  });
}

TEST_F(DeviceSelect, Pointers) {
  check_select<pointer_view<u8>>();
  check_select<pointer_view<blob<3>>>();
  check_select<pointer_view<blob<12, 4>>>();
  check_select<pointer_view<blob<64, 4>>>();
}

TEST_F(DeviceSelect, Adaptors) {
  check_select<zip_view<u16>, zip_output_view<u16>>();
  check_select<strided_view<u64, 3, false>, transform_output_view<u64>>();
}

TEST_F(DeviceSelect, FlaggedInPlace) {
  for (const int64_t count : ordered_lengths(4)) {
    const auto items = random_items<u32>(count, 1);
    const auto flags = random_below(3, count, 2);
    const gpu::buffer<u32> data(items);
    const gpu::buffer<int> device_flags(flags);
    const auto selected = poisoned<int>(1);
    ASSERT_EQ(gait::select_flagged(data.begin(), device_flags.begin(), data.begin(),
                                   selected.begin(), count),
              gait::success);
    auto wanted = those_of(items, [&](int64_t i) { return flags[i] != 0; });
    EXPECT_TRUE(holds(selected, {static_cast<int>(wanted.count())}));
    wanted.insert(wanted.end(), items.begin() + wanted.count(), items.end());
    ASSERT_TRUE(holds(data, wanted)) << count;
  }
}

// Each block's last item is overwritten by another value, while the next still needs it.
TEST_F(DeviceSelect, UniqueInPlaceThroughATransform) {
  for (const int64_t count : ordered_lengths(8)) {
    const auto items = tabulate<u16>(count, [](int64_t i) {
      u16 item = 1;
      for (int64_t step = 0; step < i % 64; ++step) item = affine{}(item);
      return item;
    });
    const gpu::buffer<u16> data(items);
    const auto selected = poisoned<int64_t>(1);
    const auto out = gait::make_transform_output_iterator(data.begin(), affine{});
    ASSERT_EQ(gait::unique(data.begin(), out, selected.begin(), count, gait::equal_to{}),
              gait::success);
    EXPECT_TRUE(holds(selected, {count}));
    ASSERT_TRUE(holds(data, tabulate<u16>(count, [&](int64_t i) { return affine{}(items[i]); })))
        << count;
  }
}

/// Runs of random lengths, whose mean is `mean`.
template <class T>
list<T> random_runs(int64_t count, int mean) {
  auto items = random_items<T>(count, 7);
  const auto draws = random_below(mean, count, 8);
  for (int64_t i = 1; i < count; ++i) {
    if (draws[i] != 0) items[i] = items[i - 1];
  }
  return items;
}

template <class T, class Equal>
void check_run_lengths(int64_t tile, Equal equal) {
  int turn = 0;
  for_each_length<T>(ordered_lengths(tile), [&](int64_t count, int from, int to) {
    const auto items = random_runs<T>(count, list<int>{1, 32, 2, 4096, 1 << 30}[turn++ % 5]);
    list<T> values;
    list<u32> lengths;
    for (int64_t i = 0; i < count; ++i) {
      if (i == 0 || !equal(items[i - 1], items[i])) {
        values.push_back(items[i]);
        lengths.push_back(0);
      }
      ++lengths.back();
    }
    const exact_input<T> in(items, from);
    sink<pointer_view<T>> found_values(values.count(), to);
    sink<pointer_view<u32>> found_lengths(values.count(), 4);
    const auto runs = poisoned<int64_t>(1);
    ASSERT_EQ(gait::run_length_encode(in.begin(), found_values.it, found_lengths.it, runs.begin(),
                                      count, equal),
              gait::success);
    EXPECT_TRUE(holds(runs, {values.count()}));
    EXPECT_TRUE(found_values.received(values));
    EXPECT_TRUE(found_lengths.received(lengths));
  });
}

TEST_F(DeviceSelect, RunLengths) {
  check_run_lengths<u8>(16, gait::equal_to{});
  check_run_lengths<std::int16_t>(16, gait::equal_to{});
  check_run_lengths<u64>(4, does_not_fall{});
  check_run_lengths<blob<12, 4>>(4, does_not_fall{});
}

struct as_record {
  GAIT_HOST_DEVICE blob<128, 16> operator()(int i) const {
    blob<128, 16> record{};
    // With a memcpy here, Clang 21 crashes for gfx1100.
    for (int k = 0; k < 4; ++k) record.bytes[k] = static_cast<u8>(i >> 8 * k);
    return record;
  }
  GAIT_HOST_DEVICE int operator()(const blob<128, 16>& record) const {
    int i = 0;
    memcpy(&i, record.bytes, sizeof i);
    return i;
  }
};

// A block takes 256 such items, so these fill the third level of the tree of summaries.
TEST_F(DeviceSelect, MoreThanAThousandBlocks) {
  constexpr int count = 256 * (on_hardware ? 33'000 : 1'030);
  constexpr int kept = count / 256 * 3;
  const auto out = poisoned<int>(kept);
  const auto selected = poisoned<int>(1);
  ASSERT_EQ(
      gait::select_if(gait::make_transform_iterator(gait::make_counting_iterator(0), as_record{}),
                      gait::make_transform_output_iterator(out.begin(), as_record{}),
                      selected.begin(), count, first_byte_below{3}),
      gait::success);
  EXPECT_TRUE(holds(selected, {kept}));
  EXPECT_TRUE(holds(out, tabulate<int>(kept, [](int64_t i) { return i / 3 * 256 + i % 3; })));
}

TEST_F(DeviceSelect, CountsRunsIntoDiscardsOnRubbish) {
  const auto items = random_runs<u16>(70000, 9);
  const gpu::buffer<u16> in(items);
  const auto runs = poisoned<int>(1);
  const auto nowhere = gait::make_discard_iterator();
  EXPECT_LT(run_on_rubbish([&](void* scratch, std::size_t& bytes) {
              return gait::run_length_encode(scratch, bytes, in.begin(), nowhere, nowhere,
                                             runs.begin(), in.size(), gait::equal_to{});
            }),
            in.bytes() / 100);
  const auto heads = those_of(items, [&](int64_t i) { return i == 0 || items[i] != items[i - 1]; });
  EXPECT_EQ(runs.to_host()[0], heads.count());
}

TEST_F(DeviceSelect, ACountThatIsNegativeOrTooLargeWritesNothing) {
  const gpu::buffer<u32> data(list<u32>{1, 2});
  const gpu::buffer<int> flags(list<int>{7, 7});
  for (const int64_t count : {int64_t{-1}, int64_t{1} << 31}) {
    EXPECT_EQ(gait::select_flagged(data.begin(), flags.begin(), data.begin(), flags.begin(), count),
              gait::invalid_value);
  }
  EXPECT_TRUE(holds(data, {1, 2}));
  EXPECT_TRUE(holds(flags, {7, 7}));
}

} // namespace
} // namespace test
