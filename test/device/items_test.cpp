// Items that are more than numbers: types with copy operations of their own, and records.

#include "../support/layouts.hpp"

#include <gait/block.hpp>
#include <gait/device.hpp>

namespace test {

/// Its copy operations are written out, so only the trait says that they copy bytes.
struct spelled_out {
  spelled_out() = default;
  GAIT_HOST_DEVICE explicit spelled_out(u16 number) : value(number) {}
  // NOLINTNEXTLINE(modernize-use-equals-default): that would make it trivially copyable.
  GAIT_HOST_DEVICE spelled_out(const spelled_out& other) : value(other.value) {}
  spelled_out& operator=(const spelled_out&) = default;
  ~spelled_out() = default;
  u16 value;
};

} // namespace test

template <>
struct gait::is_bitwise_copyable<test::spelled_out> : std::true_type {};

namespace test {
namespace {

using DeviceItems = needs_gpu;

/// A number that is spoiled for good by an assignment to memory that holds no object.
struct checked {
  static constexpr u32 mark = 0x600dc0de;

  GAIT_HOST_DEVICE checked(u32 number = 0) : value(number) {}
  GAIT_HOST_DEVICE checked(const checked& other) : value(other.value), spoiled(other.spoiled) {}
  ~checked() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it only copies numbers.
  GAIT_HOST_DEVICE checked& operator=(const checked& other) {
    spoiled = other.spoiled | (constructed == mark ? 0U : 1U);
    value = other.value;
    return *this;
  }

  u32 value;
  u32 spoiled = 0;
  u32 constructed = mark;
};

static_assert(gait::has_wide_loads<const spelled_out*> && gait::has_wide_stores<spelled_out*>);
static_assert(!gait::has_wide_loads<const checked*> && !gait::has_wide_stores<checked*>);

struct add_checked {
  GAIT_HOST_DEVICE checked operator()(const checked& a, const checked& b) const {
    checked sum(a.value + b.value);
    sum.spoiled = a.spoiled | b.spoiled;
    return sum;
  }
};

struct unless_spoiled {
  GAIT_HOST_DEVICE u32 operator()(const checked& item) const {
    return item.spoiled == 0 ? item.value : 0xbadU;
  }
};

list<u32> values_of(const gpu::buffer<checked>& items) {
  const auto found = items.to_host();
  return tabulate<u32>(items.size(), [&](int64_t i) { return unless_spoiled{}(found.data()[i]); });
}

TEST_F(DeviceItems, ReduceAssignsOnlyToObjects) {
  const gpu::buffer<checked> sum(list<checked>(1));
  ASSERT_EQ(gait::reduce(gait::make_constant_iterator(3U), sum.begin(), 200000, add_checked{},
                         checked(1)),
            gait::success);
  EXPECT_EQ(values_of(sum), list<u32>{600001});
}

TEST_F(DeviceItems, DifferenceInPlaceAssignsOnlyToObjects) {
  const gpu::buffer<checked> data(list<checked>(5000, checked(3)));
  ASSERT_EQ(gait::adjacent_difference_in_place(data.begin(), 5000, add_checked{}), gait::success);
  EXPECT_EQ(values_of(data), tabulate<u32>(5000, [](int64_t i) { return i == 0 ? 3 : 6; }));
}

TEST_F(DeviceItems, ScansAndRowsAssignOnlyToObjects) {
  const gpu::buffer<checked> data(list<checked>(9000, checked(3)));
  const gpu::buffer<checked> sums(list<checked>(2));
  ASSERT_EQ(gait::reduce_rows(data.begin(), sums.begin(), 2, 4500, add_checked{}, checked(1)),
            gait::success);
  EXPECT_EQ(values_of(sums), list<u32>(2, 13501));
  ASSERT_EQ(gait::exclusive_scan(data.begin(), data.begin(), 9000, add_checked{}, checked(1)),
            gait::success);
  EXPECT_EQ(values_of(data), tabulate<u32>(9000, [](int64_t i) { return 1 + 3 * i; }));
}

TEST_F(DeviceItems, KeysAndExpansionsAssignOnlyToObjects) {
  const gpu::buffer<checked> data(list<checked>(9000, checked(3)));
  const gpu::buffer<checked> sums(list<checked>(3));
  const auto keys = gait::make_repeat_iterator<3000>(gait::make_counting_iterator(0));
  const auto unused = gait::make_discard_iterator();
  ASSERT_EQ(gait::reduce_by_key(keys, data.begin(), unused, sums.begin(), unused, 9000,
                                gait::equal_to{}, add_checked{}, checked(1)),
            gait::success);
  const auto offsets = gait::make_strided_iterator<3000>(gait::make_counting_iterator(0));
  ASSERT_EQ(gait::expand(sums.begin(), data.begin(), 3, offsets, 9000), gait::success);
  ASSERT_EQ(gait::exclusive_scan_segments(data.begin(), data.begin(), 3, offsets, add_checked{},
                                          checked(1)),
            gait::success);
  EXPECT_EQ(values_of(data), tabulate<u32>(9000, [](int64_t i) { return 1 + i % 3000 * 9001; }));
}

struct either_is_spoiled {
  GAIT_HOST_DEVICE bool operator()(const checked& a, const checked& b) const {
    return (a.spoiled | b.spoiled) != 0;
  }
};

__global__ void neighbours_kernel(checked* sums, int* flags) {
  using difference = gait::block_adjacent_difference<checked, 64>;
  using runs = gait::block_discontinuity<checked, 64>;
  __shared__ difference::storage_type difference_storage;
  __shared__ runs::storage_type runs_storage;
  const gait::array<checked, 1> items{checked(3)};
  gait::array<checked, 1> results{};
  gait::array<int, 1> heads{};
  difference(difference_storage).subtract_left(items, results, add_checked{}, checked(3));
  runs(runs_storage).flag_heads(items, heads, either_is_spoiled{}, checked(3));
  sums[threadIdx.x] = results[0];
  flags[threadIdx.x] = heads[0];
}

TEST_F(DeviceItems, BlockPrimitivesAssignOnlyToObjects) {
  const gpu::buffer<checked> sums(list<checked>(64));
  const auto flags = poisoned<int>(64);
  gpu::launch(neighbours_kernel, 1, 64, sums.begin(), flags.begin());
  EXPECT_EQ(values_of(sums), list<u32>(64, 6));
  EXPECT_TRUE(holds(flags, list<int>(64, 0)));
}

TEST_F(DeviceItems, BitwiseCopyableByTrait) {
  const gpu::buffer<u16> numbers(iota<u16>(3000));
  const auto out = poisoned<u16>(2999);
  ASSERT_EQ(gait::copy(reinterpret_cast<const spelled_out*>(numbers.begin() + 1),
                       reinterpret_cast<spelled_out*>(out.begin()), 2999),
            gait::success);
  EXPECT_TRUE(holds(out, iota<u16>(2999, 1)));
}

/// Copies three planes to strided columns that start at `starts`, in records of `Stride` items.
template <class T, int Stride, bool Static = true>
void check_columns(gait::array<int, 3> starts) {
  for_each_layout<T>(around({48, 1500, 4200}), [&](int64_t count, int offset) {
    const auto planes = random_items<T>(3 * count, 4);
    const gpu::buffer<T> in(planes);
    exact_output<T> out(Stride * (count + 1), offset);
    const auto plane = [&](int k) { return in.begin() + k * count; };
    const auto column = [&](int k) {
      if constexpr (Static) {
        return gait::make_strided_iterator<Stride>(out.begin() + starts[k]);
      } else {
        return gait::make_strided_iterator(out.begin() + starts[k], Stride);
      }
    };
    ASSERT_EQ(gait::copy(gait::make_zip_iterator(plane(0), plane(1), plane(2)),
                         gait::make_zip_iterator(column(0), column(1), column(2)), count),
              gait::success);
    for (int64_t i = 0; i < planes.count(); ++i) {
      out.expect(i % count * Stride + starts[i / count], planes[i]);
    }
    EXPECT_TRUE(out.is_as_expected());
  });
}

TEST_F(DeviceItems, ColumnsThatMakeRecords) {
  check_columns<u8, 3>({0, 1, 2});
  check_columns<u8, 3>({2, 0, 1});
  check_columns<u32, 3, false>({1, 2, 0});
}

TEST_F(DeviceItems, ColumnsThatLeaveGaps) {
  check_columns<u8, 3>({0, 1, 5});
  check_columns<u32, 4, false>({0, 1, 2});
}

struct particle {
  u8 kind;
  u8 flags;
  u16 cell;
  float mass;
};

TEST_F(DeviceItems, FieldsOfDifferentSizesMakeRecords) {
  constexpr int count = 3001;
  const auto wanted = random_items<particle>(count, 6);
  const gpu::buffer<particle> in(wanted);
  const auto out = poisoned<particle>(count);
  const auto fields = [](particle* first) {
    const auto field = [&](auto member) { return gait::make_transform_iterator(first, member); };
    return gait::make_zip_iterator(field(&particle::mass), field(&particle::kind),
                                   field(&particle::cell), field(&particle::flags));
  };
  static_assert(gait::has_wide_stores<decltype(fields(nullptr))>);
  ASSERT_EQ(gait::copy(fields(in.begin()), fields(out.begin()), count), gait::success);
  EXPECT_TRUE(holds(out, wanted));
}

} // namespace
} // namespace test
