// Copies of structs of odd and large sizes, on exactly sized memory.

#include "../support/ordered.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

using DeviceRecords = needs_gpu;

/// Each byte of the result comes from other bytes of the arguments.
template <class To>
struct reshuffle {
  template <class... From>
  GAIT_HOST_DEVICE To operator()(const From&... from) const {
    To to{};
    for (std::size_t i = 0; i < sizeof to; ++i)
      to.bytes[i] =
          static_cast<u8>((from.bytes[(sizeof from - 1) * (i + 1) % sizeof from] + ...) + i);
    return to;
  }
};

list<int64_t> record_counts() { return around({32, 64, 128, 700, on_hardware ? 100'000 : 1500}); }

template <class T>
void check_plain_copies() {
  for_each_length<T>(record_counts(), [](int64_t count, int from, int to) {
    const source<pointer_view<T>> in(count, from);
    sink<pointer_view<T>> out(count, to);
    ASSERT_EQ(gait::copy(in.it, out.it, count), gait::success);
    EXPECT_TRUE(out.received(in.items));
  });
}

TEST_F(DeviceRecords, AreCopiedAsWords) {
  check_plain_copies<blob<7>>();
  check_plain_copies<blob<34, 2>>();
  check_plain_copies<blob<256, 4>>();
}

template <class From, class To>
void check_transforms() {
  for_each_length<From>(record_counts(), [](int64_t count, int from, int to) {
    const source<pointer_view<From>> in(count, to % 3 == 0 ? from : 0);
    sink<pointer_view<To>> out(count, to / int{alignof(To)} * int{alignof(To)});
    ASSERT_EQ(gait::copy(gait::make_transform_iterator(in.it, reshuffle<To>{}), out.it, count),
              gait::success);
    EXPECT_TRUE(
        out.received(tabulate<To>(count, [&](int64_t i) { return reshuffle<To>{}(in.items[i]); })));
  });
}

TEST_F(DeviceRecords, GoThroughFunctorsToOtherSizes) {
  check_transforms<blob<64, 2>, blob<34, 2>>();
  check_transforms<blob<5>, blob<19>>();
  check_transforms<blob<210, 2>, blob<255>>();
}

TEST_F(DeviceRecords, InAZipAndInPlaceThroughAnOutputFunctor) {
  using large = blob<36, 4>;
  constexpr int count = 2001;
  const auto items = random_items<large>(count, 1);
  const auto others = random_items<blob<3>>(count, 2);
  const exact_input<large> data(items, 4);
  const exact_input<blob<3>> beside(others, 1);
  const gpu::buffer<int> all(list<int>{count});
  ASSERT_EQ(gait::copy(gait::make_zip_transform_iterator(reshuffle<blob<20>>{}, beside.begin(),
                                                         data.begin()),
                       gait::make_transform_output_iterator(data.begin(), reshuffle<large>{}),
                       gait::device_count(all.begin(), count)),
            gait::success);
  EXPECT_TRUE(
      same_bytes(read_on_device(data.begin(), count), tabulate<large>(count, [&](int64_t i) {
                   return reshuffle<large>{}(reshuffle<blob<20>>{}(others[i], items[i]));
                 })));
}

/// An assignment of a byte keeps the rest.
struct tagged : blob<40, 4> {
  GAIT_HOST_DEVICE tagged& operator=(u8 tag) {
    bytes[1] = tag;
    return *this;
  }
};

TEST_F(DeviceRecords, KeepWhatAnAssignmentKeeps) {
  auto items = random_items<tagged>(500, 1);
  const gpu::buffer<tagged> data(items);
  ASSERT_EQ(gait::copy(gait::make_constant_iterator(u8{9}), data.begin(), 500), gait::success);
  for (tagged& item : items) item = u8{9};
  EXPECT_TRUE(holds(data, items));
}

} // namespace
} // namespace test
