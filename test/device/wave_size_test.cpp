// The rocPRIM of ROCm 7 takes every RDNA wave to have 32 lanes, also under -mwavefrontsize64. Here
// the stand-in's rocPRIM is told the same, while its waves have 64.

namespace rocprim {
inline constexpr int warpSize = 32; // NOLINT(readability-identifier-naming)
} // namespace rocprim

#include "../support/views.hpp"

#include <gait/device.hpp>

#include <numeric>

namespace test {
namespace {

static_assert(rocprim::device_warp_size() == 32 && warpSize == 64);

TEST(WavesLongerThanRocprimThinks, Reduce) {
  for (const int64_t count : around({16, 32, 64, 4 * 16, 4 * 33, 4 * 256, 20000})) {
    const source<pointer_view<u32>> in(count, 0);
    const auto sum = poisoned<u32>(1);
    ASSERT_EQ(gait::reduce(in.it, sum.begin(), count, gait::plus{}, u32{7}), gait::success);
    EXPECT_TRUE(holds(sum, list<u32>{std::accumulate(in.items.begin(), in.items.end(), u32{7})}))
        << count << " items";
  }
}

} // namespace
} // namespace test
