// The stand-in as a gfx11 under -mwavefrontsize64. Its waves have 64 lanes, but no shuffle crosses
// from one half to the other, and the rocPRIM of ROCm 7 takes them to have 32.

#define __GFX11__ 1 // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace rocprim {
inline constexpr int warpSize = 32; // NOLINT(readability-identifier-naming)
} // namespace rocprim

#include "../support/views.hpp"

#include <gait/block.hpp>
#include <gait/device.hpp>

#include <numeric>

namespace test {
namespace {

static_assert(rocprim::device_warp_size() == 32 && warpSize == 64);

template <class In>
__global__ void move_block(In in, u8* out) {
  gait::block_store<128>(out, gait::block_load<128, 16>(in));
}

TEST(WavesOfTwoHalves, MisalignedBlockStore) {
  for (const int offset : {1, 7, 15}) {
    const source<pointer_view<u8>> in(128 * 16, 0);
    sink<pointer_view<u8>> out(128 * 16, offset);
    gpu::launch(move_block<decltype(in.it)>, 1, 128, in.it, out.it);
    EXPECT_TRUE(out.received(in.items)) << "at offset " << offset;
  }
}

// Not gait::plus, which goes to rocPRIM's warp scan. That of ROCm 7 counts its lanes modulo 32, but
// the stand-in's older one does not.
struct add {
  GAIT_HOST_DEVICE u8 operator()(u8 a, u8 b) const { return static_cast<u8>(a + b); }
};

TEST(WavesOfTwoHalves, Scan) {
  const source<pointer_view<u8>> in(100000, 0);
  sink<pointer_view<u8>> out(100000, 3);
  ASSERT_EQ(gait::inclusive_scan(in.it, out.it, 100000, add{}, u8{}), gait::success);
  list<u8> wanted = in.items;
  std::partial_sum(wanted.begin(), wanted.end(), wanted.begin());
  EXPECT_TRUE(out.received(wanted));
}

TEST(WavesOfTwoHalves, Reduce) {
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
