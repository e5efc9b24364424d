#include "../support/views.hpp"

namespace test {
namespace {

using Texture = needs_gpu;

static_assert(!std::is_copy_constructible_v<gait::texture<float>>);
static_assert(std::is_nothrow_move_assignable_v<gait::texture<float>>);
static_assert(std::is_trivially_copyable_v<gait::texture_iterator<float>>);
static_assert(!std::is_assignable_v<gait::texture_iterator<blob<3>>::reference, blob<3>>);

template <class... Ts>
void check_bit_for_bit() {
  (for_each_layout<Ts>({1, 2, 67},
                       [](int64_t count, int offset) {
                         const source<texture_view<Ts>> in(count, offset);
                         EXPECT_TRUE(same_bytes(read_on_device(in.it, count), in.items));
                       }),
   ...);
}

TEST_F(Texture, ItemsOfAnySizeReadBackBitForBit) {
  check_bit_for_bit<u8, u16, float, double, blob<3>, blob<5>, blob<6, 2>, blob<7>, blob<10, 2>,
                    blob<12, 4>, blob<16, 16>, blob<24, 8>, blob<64, 32>>();
}

TEST_F(Texture, BindsAtAnyItem) {
  const gpu::buffer<float> floats(iota<float>(1024));
  gait::texture<float> texture;
  for (const int first : {0, 1, 64, 127, 128, 1023}) {
    ASSERT_EQ(texture.bind(floats.begin() + first, 1024 - first), gait::success);
    EXPECT_EQ(texture.uses_hardware(), has_texture_unit());
    EXPECT_EQ(texture.end() - texture.begin(), texture.size());
    EXPECT_EQ(read_on_device(texture.begin(), 1024 - first), iota<float>(1024 - first, first));
  }
}

struct count_passes {
  GAIT_HOST_DEVICE int operator()() const {
    int passes = 0;
    for (auto it = first; it < last; ++it) passes = 10 * passes + *it;
    return passes;
  }
  gait::texture_iterator<int> first, last;
};

TEST_F(Texture, IteratorsAreOrdered) {
  const gpu::buffer<int> items(iota<int>(4, 1));
  gait::texture<int> texture;
  ASSERT_EQ(texture.bind(items.begin(), 4), gait::success);
  EXPECT_EQ(run_on_device<int>(count_passes{texture.begin(), texture.end()}), 1234);
}

TEST_F(Texture, BadRangeIsAnErrorAndKeepsTheOldBinding) {
  const gpu::buffer<int> items(iota<int>(4));
  gait::texture<int> texture;
  ASSERT_EQ(texture.bind(items.begin(), 4), gait::success);

  const auto* misaligned =
      reinterpret_cast<const int*>(reinterpret_cast<const char*>(items.begin()) + 1);
  EXPECT_EQ(texture.bind(nullptr, 1), gait::invalid_value);
  EXPECT_EQ(texture.bind(misaligned, 1), gait::invalid_value);
  EXPECT_EQ(texture.bind(items.begin(), -1), gait::invalid_value);
  EXPECT_EQ(texture.bind(items.begin(), INT64_MAX), gait::invalid_value);
  EXPECT_EQ(read_on_device(texture.begin(), 4), iota<int>(4));

  EXPECT_EQ(texture.bind(nullptr, 0), gait::success);
  EXPECT_EQ(texture.begin(), texture.end());
}

TEST_F(Texture, HostMemoryBindsOnlyIfTheDeviceReadsIt) {
  int readable = 0;
#if GAIT_BACKEND_CUDA
  ASSERT_EQ(cudaDeviceGetAttribute(&readable, cudaDevAttrPageableMemoryAccess, 0), cudaSuccess);
#else
  ASSERT_EQ(hipDeviceGetAttribute(&readable, hipDeviceAttributePageableMemoryAccess, 0),
            hipSuccess);
#endif
  const list<int> host{5, 6, 7};
  gait::texture<int> texture;
  EXPECT_EQ(texture.bind(host.data(), 3), readable != 0 ? gait::success : gait::invalid_value);
  EXPECT_EQ(read_on_device(texture.begin(), texture.size()), readable != 0 ? host : list<int>{});
}

TEST_F(Texture, MoveTakesTheBindingAlong) {
  const gpu::buffer<int> items(iota<int>(4));
  gait::texture<int> second;
  {
    gait::texture<int> first;
    ASSERT_EQ(first.bind(items.begin(), 4), gait::success);
    second = gait::texture<int>(std::move(first));
  }
  EXPECT_EQ(read_on_device(second.begin(), 4), iota<int>(4));
  EXPECT_EQ(second.unbind(), gait::success);
  EXPECT_FALSE(second.uses_hardware());
  EXPECT_EQ(second.unbind(), gait::success);
}

TEST_F(Texture, ReadsTheSameOnBothSidesOfTheSizeLimit) {
  gait::detail::backend::texture_limits limits;
  ASSERT_EQ(gait::detail::backend::query_texture_limits<1>(limits), gait::success);
  const auto limit = std::max<int64_t>(static_cast<int64_t>(limits.max_texels), 1);
  const gpu::buffer<u8> bytes(limit + 1);
  const list<u8> last_two{6, 7};
  gpu::copy_bytes(bytes.end() - 2, last_two.data(), 2);

  gait::texture<u8> texture;
  ASSERT_EQ(texture.bind(bytes.begin(), limit), gait::success);
  EXPECT_EQ(texture.uses_hardware(), has_texture_unit());
  EXPECT_EQ(read_on_device(texture.end() - 1, 1), list<u8>{6});

  ASSERT_EQ(texture.bind(bytes.begin(), limit + 1), gait::success);
  EXPECT_FALSE(texture.uses_hardware());
  EXPECT_EQ(read_on_device(texture.end() - 1, 1), list<u8>{7});
}

} // namespace
} // namespace test
