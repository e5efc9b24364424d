#include "../support/testing.hpp"

#include <gait/block.hpp>

namespace test {
namespace {

struct form {
  bool left;
  bool partial;
  bool neighbour;
};

/// Counts its calls, and makes an invalid item, which is 0, show in the count.
struct counted_minus {
  __device__ int operator()(int a, int b) const {
    atomicAdd(calls, a == 0 || b == 0 ? 1 << 20 : 1);
    return a - b;
  }
  int* calls;
};

template <class Difference, class In, class Out, class Op>
__device__ void subtract(Difference block, const In& in, Out& out, Op op, form how, int64_t valid,
                         int other) {
  if (how.left && how.partial) {
    how.neighbour ? block.subtract_left_partial(in, out, op, valid, other)
                  : block.subtract_left_partial(in, out, op, valid);
  } else if (how.left) {
    how.neighbour ? block.subtract_left(in, out, op, other) : block.subtract_left(in, out, op);
  } else if (how.partial) {
    how.neighbour ? block.subtract_right_partial(in, out, op, valid, other)
                  : block.subtract_right_partial(in, out, op, valid);
  } else {
    how.neighbour ? block.subtract_right(in, out, op, other) : block.subtract_right(in, out, op);
  }
}

/// Subtracts twice: from a const gait::array to a C array of another type, and in place.
template <int X, int Y, int Z, int N>
__global__ void kernel(int* data, double* apart, counted_minus op, form how, int64_t valid,
                       int other) {
  using difference = gait::block_adjacent_difference<int, X, Y, Z>;
  __shared__ typename difference::storage_type storage;
  const auto in = gait::block_load<X * Y * Z, N>(data);

  double out[N];
  subtract(difference(storage), in, out, op, how, valid, other);
  const unsigned rank = threadIdx.x + X * (threadIdx.y + Y * threadIdx.z);
  for (unsigned i = 0; i < N; ++i) apart[rank * N + i] = out[i];

  __syncthreads();
  auto same = in;
  subtract(difference(storage), same, same, op, how, valid, other);
  gait::block_store<X * Y * Z>(data, same);
}

/// The results, and the number of calls that each of the two subtractions made.
template <int X, int Y, int Z, int N>
std::pair<list<int>, int> run(const list<int>& in, form how, int64_t valid = 0, int other = 0) {
  const gpu::buffer<int> data(in);
  const auto apart = poisoned<double>(in.count());
  const gpu::buffer<int> calls(list<int>{0});
  gpu::launch(kernel<X, Y, Z, N>, 1, dim3(X, Y, Z), data.begin(), apart.begin(),
              counted_minus{calls.begin()}, how, valid, other);
  const list<int> out = data.to_host();
  EXPECT_TRUE(holds(apart, {out.begin(), out.end()}));
  return {out, calls.to_host()[0] / 2};
}

std::pair<list<int>, int> reference(const list<int>& in, int64_t valid, form how, int other) {
  list<int> out = in;
  int calls = 0;
  for (int64_t i = 0; i < valid; ++i) {
    const int64_t next = how.left ? i - 1 : i + 1;
    const bool inside = next >= 0 && next < valid;
    if (!inside && !how.neighbour) continue;
    out[i] -= inside ? in[next] : other;
    ++calls;
  }
  return {out, calls};
}

template <int X, int Y, int Z, int N>
void check_every_form() {
  constexpr int64_t tile = X * Y * Z * N;
  const auto numbers = random_below(1000, tile, tile);
  for (int bits = 0; bits < 8; ++bits) {
    const form how{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    for (const int64_t valid :
         list<int64_t>{-3, 0, 1, N - 1, N, N + 1, 32 * N - 1, 32 * N, 32 * N + 1, 64 * N - 1,
                       64 * N, 64 * N + 1, tile - 1, tile, tile + 1, int64_t{1} << 32}) {
      if (!how.partial && valid != tile) continue;
      SCOPED_TRACE(testing::Message() << "form " << bits << ", " << valid << " valid");
      const int64_t inside = std::clamp<int64_t>(valid, 0, tile);
      const auto in =
          tabulate<int>(tile, [&](int64_t i) { return i < inside ? numbers[i] + 1 : 0; });
      ASSERT_EQ((run<X, Y, Z, N>(in, how, valid, 5)), reference(in, inside, how, 5));
    }
  }
}

using BlockDifference = needs_gpu;

TEST_F(BlockDifference, OneDimension) {
  check_every_form<1, 1, 1, 1>();
  check_every_form<2, 1, 1, 4>();
  check_every_form<1024, 1, 1, 1>();
}

TEST_F(BlockDifference, TwoAndThreeDimensions) {
  check_every_form<13, 5, 1, 3>();
  check_every_form<8, 4, 4, 2>();
}

TEST_F(BlockDifference, PartialTileCopiesTheRest) {
  const list<int> in{1, 4, 9, 16, 25, 36, 49, 64};
  EXPECT_EQ((run<2, 1, 1, 4>(in, {true, true, false}, 5)),
            std::make_pair(list<int>{1, 3, 5, 7, 9, 36, 49, 64}, 4));
  EXPECT_EQ((run<2, 1, 1, 4>(in, {false, true, false}, 5)),
            std::make_pair(list<int>{-3, -5, -7, -9, 25, 36, 49, 64}, 4));
}

} // namespace
} // namespace test
