// Copies of tensors, row gathers, cycles and repeats, on exactly sized memory.

#include "../support/layouts.hpp"
#include "../support/tensors.hpp"

#include <gait/device.hpp>

namespace test {
namespace {

/// One or two long axes among short ones, on each side of the edges of tiles and patches.
per_axis random_extents(std::mt19937_64& random) {
  const gait::array<int64_t, 12> lengths{2, 3, 4, 7, 16, 24, 33, 64, 100, 128, 257, 700};
  const gait::array<int64_t, 4> shorts{1, 1, 2, 3};
  for (;;) {
    per_axis extents{
        lengths[static_cast<int>(random() % 12)], lengths[static_cast<int>(random() % 12)],
        shorts[static_cast<int>(random() % 4)], shorts[static_cast<int>(random() % 4)]};
    std::shuffle(extents.begin(), extents.end(), random);
    if (tensor{extents}.size() < 50000) return extents;
  }
}

/// A part of a random tensor, to be copied to another.
template <class T>
struct tensor_copy {
  tensor_copy(u64 seed, bool shaped_input, bool shaped_output)
      : random(seed), extents(random_extents(random)), from(side(shaped_input, true)),
        to(side(shaped_output, false)), skipped(random() % 3 == 0 ? below(from.size()) : 0),
        count(from.size() - skipped - (random() % 3 == 0 ? below(from.size() - skipped) : 0)),
        items(random_items<T>(from.reach, seed)), in(items, offset()), out(to.reach, offset()) {}

  int64_t below(int64_t limit) { return static_cast<int64_t>(random() % static_cast<u64>(limit)); }
  int offset() { return static_cast<int>(below(2) * below(16 / alignof(T))) * int{alignof(T)}; }

  tensor side(bool is_shaped, bool may_repeat) {
    if (is_shaped) return random_tensor(extents, random, may_repeat);
    const int64_t size = tensor{extents}.size();
    return {{1, 1, 1, size}, {0, 0, 0, 1}, 0, size};
  }

  /// `result(item, i)` is what `source` must give at index i.
  template <class In, class Out, class Result>
  void check(In source, Out sink, Result result) {
    ASSERT_EQ(gait::copy(source + skipped, sink + skipped, count), gait::success);
    for (int64_t i = skipped; i < skipped + count; ++i)
      out.expect(to.place(i), result(items[from.place(i)], i));
    EXPECT_TRUE(out.is_as_expected());
  }

  template <class In, class Out>
  void check(In source, Out sink) {
    check(source, sink, [](const T& item, int64_t) { return item; });
  }

  std::mt19937_64 random;
  per_axis extents;
  tensor from;
  tensor to;
  int64_t skipped;
  int64_t count;
  list<T> items;
  exact_input<T> in;
  exact_output<T> out;
};

template <class T, class Check>
void for_random_tensors(bool shaped_input, bool shaped_output, Check check) {
  for (u64 seed = 0; seed < (on_hardware ? 200 : 40) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << " of " << sizeof(T) << "-byte items");
    tensor_copy<T> run(1000 * sizeof(T) + seed, shaped_input, shaped_output);
    check(run);
  }
}

template <class T>
void check_reads() {
  for_random_tensors<T>(
      true, false, [](auto& run) { run.check(run.from.over(run.in.begin()), run.out.begin()); });
}

template <class T>
void check_writes() {
  for_random_tensors<T>(false, true,
                        [](auto& run) { run.check(run.in.begin(), run.to.over(run.out.begin())); });
}

using ShapedCopy = needs_gpu;

TEST_F(ShapedCopy, FromAnyTensor) {
  check_reads<u8>();
  check_reads<u64>();
  check_reads<blob<3>>();
}

TEST_F(ShapedCopy, ToAnyTensor) {
  check_writes<u8>();
  check_writes<u32>();
}

#if defined(HIP_ON_CPU)
TEST_F(ShapedCopy, BoxesSuitTheDevicesSharedMemory) {
  const auto usual = hip_on_cpu::device;
  const tensor turned{{1, 1, 301, 523}, {0, 0, 1, 301}};
  const auto items = random_items<u8>(turned.size(), 7);
  const exact_input<u8> in(items, 0);
  for (const int kib : {32, 64, 160}) {
    SCOPED_TRACE(testing::Message() << kib << " KiB");
    hip_on_cpu::device.shared_bytes = kib << 10;
    hip_on_cpu::device.multiprocessors = 2;
    const auto before = hip_on_cpu::counts;
    const auto out = poisoned<u8>(turned.size());
    EXPECT_EQ(gait::copy(turned.over(in.begin()), out.begin(), out.size()), gait::success);
    EXPECT_TRUE(
        holds(out, tabulate<u8>(out.size(), [&](int64_t i) { return items[turned.place(i)]; })));

    const int64_t of_a_block = (hip_on_cpu::counts.shared_bytes - before.shared_bytes) /
                               (hip_on_cpu::counts.blocks - before.blocks);
    EXPECT_LE(3 * of_a_block, kib << 10);
    EXPECT_GT(6 * of_a_block, kib << 10);
    if (kib != usual.shared_bytes >> 10) check_reads<u8>();
  }
  hip_on_cpu::device = usual;
}
#endif

TEST_F(ShapedCopy, BetweenTensorsAndInPlace) {
  for_random_tensors<u16>(true, true, [](auto& run) {
    const auto tripled = [](auto it) { return gait::make_transform_iterator(it, affine{}); };
    const auto sink = run.to.over(run.out.begin());
    run.check(tripled(run.from.over(run.in.begin())), sink,
              [](u16 item, int64_t) { return affine{}(item); });
    run.check(tripled(sink), sink, [](u16 item, int64_t) { return affine{}(affine{}(item)); });
  });
}

TEST_F(ShapedCopy, ATensorBesideOtherColumns) {
  for_random_tensors<u32>(true, false, [](auto& run) {
    const auto others = random_items<u32>(run.from.size(), 3);
    const exact_input<u32> plain(others, 4);
    const auto index = gait::make_zip_transform_iterator(lopsided{}, plain.begin(),
                                                         gait::make_counting_iterator(0U));
    const auto turned = run.from.over(gait::make_transform_iterator(run.in.begin(), affine{}));
    run.check(gait::make_zip_transform_iterator(lopsided{}, turned, index), run.out.begin(),
              [&](u32 item, int64_t i) {
                return lopsided{}(affine{}(item), lopsided{}(others[i], static_cast<u32>(i)));
              });
  });
}

TEST_F(ShapedCopy, InterleavedChannelsToPlanes) {
  for_each_layout<u8>({2, 3, 4, 5, 17, 63, 64}, [](int64_t channels, int offset) {
    const int64_t pixels = 20000 / channels + offset;
    const int64_t count = 2 * channels * pixels;
    const tensor planes{{1, 2, channels, pixels}, {0, channels * pixels, 1, channels}};
    const auto items = random_items<u8>(count, 7);
    const exact_input<u8> in(items, offset);
    const auto out = poisoned<u8>(count);
    ASSERT_EQ(gait::copy(planes.over(in.begin()), out.begin(), count), gait::success);
    EXPECT_TRUE(holds(out, tabulate<u8>(count, [&](int64_t i) { return items[planes.place(i)]; })));

    // A column that is in no memory does not go on from one pixel to the next.
    const auto numbered = gait::make_zip_transform_iterator(lopsided{}, planes.over(in.begin()),
                                                            gait::make_counting_iterator(u8{}));
    ASSERT_EQ(gait::copy(numbered, out.begin(), count), gait::success);
    EXPECT_TRUE(holds(out, tabulate<u8>(count, [&](int64_t i) {
                        return lopsided{}(items[planes.place(i)], static_cast<u8>(i));
                      })));
  });
}

template <class T>
void check_broadcasts(std::initializer_list<int64_t> widths) {
  for (const int64_t width : widths) {
    SCOPED_TRACE(width);
    const tensor copies{{1, 2, width * int64_t{sizeof(T)} < 2000 ? 70 : 5, width},
                        {0, width, 0, 1}};
    const auto items = random_items<T>(2 * width, 7);
    const exact_input<T> in(items, static_cast<int>(width * int64_t{sizeof(T)} % 16));
    const int64_t count = copies.size() - 2 * width;
    const auto out = poisoned<T>(count);
    ASSERT_EQ(gait::copy(copies.over(in.begin()) + 9, out.begin(), count), gait::success);
    EXPECT_TRUE(
        holds(out, tabulate<T>(count, [&](int64_t i) { return items[copies.place(i + 9)]; })));
  }
}

TEST_F(ShapedCopy, LongRowsAreBroadcast) {
  check_broadcasts<u8>({1024, 1025, 8192, 8193, 8300});
  check_broadcasts<u32>({257, 1024, 1025, 2048, 4001});
}

TEST_F(ShapedCopy, RowsAreGatheredAndScattered) {
  for_each_layout<u16>({1, 3, 8, 9, 31, 64, 1000}, [](int64_t width, int offset) {
    constexpr int64_t rows = 37;
    const auto order = to_list(gait::make_shuffle_iterator(rows, static_cast<u64>(width)), rows);
    const auto items = random_items<u16>(rows * width, 4);
    const exact_input<int64_t> picked(order, 0);
    const exact_input<u16> in(items, offset);
    exact_output<u16> gathered(rows * width, 0);
    exact_output<u16> scattered(rows * width, offset);
    const auto by_rows = [&](u16* table) {
      return gait::make_row_gather_iterator(table, picked.begin(), width);
    };
    ASSERT_EQ(gait::copy(by_rows(in.begin()), gathered.begin(), rows * width), gait::success);
    ASSERT_EQ(gait::copy(in.begin(), by_rows(scattered.begin()), rows * width), gait::success);
    for (int64_t i = 0; i < rows * width; ++i) {
      const int64_t place = order[i / width] * width + i % width;
      gathered.expect(i, items[place]);
      scattered.expect(place, items[i]);
    }
    EXPECT_TRUE(gathered.is_as_expected());
    EXPECT_TRUE(scattered.is_as_expected());
  });
}

/// The table's address, the width and the first item each decide how its rows can be read.
template <class T>
void check_gather_from_any_item() {
  for_each_layout<T>({3, 16, 20, 24, 33, 50}, [](int64_t width, int offset) {
    constexpr int64_t rows = 41;
    const auto order = to_list(gait::make_shuffle_iterator(rows, static_cast<u64>(offset)), rows);
    const auto items = random_items<T>(rows * width, 4);
    const exact_input<int64_t> picked(order, 0);
    const exact_input<T> table(items, offset);
    const auto in = gait::make_row_gather_iterator(table.begin(), picked.begin(), width);
    for (const int64_t first : {0, 1, 4, 16 - offset / int{sizeof(T)}}) {
      const int64_t count = rows * width - first;
      const auto out = poisoned<T>(count);
      ASSERT_EQ(gait::copy(in + first, out.begin(), count), gait::success);
      EXPECT_TRUE(holds(
          out, tabulate<T>(count,
                           [&](int64_t i) {
                             return items[order[(first + i) / width] * width + (first + i) % width];
                           })))
          << "from item " << first;
    }
  });
}

TEST_F(ShapedCopy, RowsAreGatheredFromAnyItem) {
  check_gather_from_any_item<u8>();
  check_gather_from_any_item<u32>();
}

TEST_F(ShapedCopy, CyclesAndRepeats) {
  for_each_layout<u8>({1, 2, 3, 15, 16, 17, 50, 128, 333}, [](int64_t length, int offset) {
    const int64_t count = 3000 + offset;
    const auto cycled = random_items<u8>(length, 5);
    const auto repeated = random_items<u8>((count + offset - 1) / length + 1, 6);
    const exact_input<u8> cycle(cycled, offset);
    const exact_input<u8> repeat(repeated, 1);
    const auto both = gait::make_zip_transform_iterator(
        lopsided{}, gait::make_cycle_iterator(cycle.begin(), length),
        gait::make_repeat_iterator(repeat.begin(), length));
    const auto out = poisoned<u8>(count);
    ASSERT_EQ(gait::copy(both + offset, out.begin(), count), gait::success);
    EXPECT_TRUE(holds(out, tabulate<u8>(count, [&](int64_t i) {
                        return lopsided{}(cycled[(i + offset) % length],
                                          repeated[(i + offset) / length]);
                      })));
  });
}

struct put_at_twice {
  GAIT_HOST_DEVICE void operator()(int64_t i, int64_t item) const { out[2 * i] = item; }
  int64_t* out;
};

TEST_F(ShapedCopy, AShuffleIsTheHostsAndGoesToAFunctor) {
  const auto order = gait::make_shuffle_iterator(1000, 9);
  const gpu::buffer<int64_t> out(list<int64_t>(2000, 0));
  ASSERT_EQ(gait::copy(order, gait::make_tabulate_output_iterator(put_at_twice{out.begin()}), 1000),
            gait::success);
  EXPECT_TRUE(holds(
      out, tabulate<int64_t>(2000, [&](int64_t i) { return i % 2 == 0 ? order[i / 2] : 0; })));
}

TEST_F(ShapedCopy, BadSizesWriteNothing) {
  exact_output<u8> memory(64, 0);
  u8* const p = memory.begin();
  const auto from = [&](const tensor& shape, int64_t skipped, int64_t count) {
    return gait::copy(shape.over(p) + skipped, p, count);
  };
  const tensor six{{1, 1, 2, 3}, {0, 0, 1, 2}};
  EXPECT_EQ(from(six, 0, 7), gait::invalid_value);
  EXPECT_EQ(from(six, 2, 5), gait::invalid_value);
  EXPECT_EQ(from(six, -1, 2), gait::invalid_value);
  EXPECT_EQ(gait::copy(p, six.over(p), 7), gait::invalid_value);
  EXPECT_EQ(from({{1, 1, -2, -3}}, 0, 0), gait::invalid_value);
  EXPECT_EQ(from({{1 << 20, 1 << 20, 1 << 20, 1 << 20}}, 0, 1), gait::invalid_value);
  EXPECT_EQ(from({{1, 1, 0, 3}}, 0, 1), gait::invalid_value);
  EXPECT_EQ(from({{1, 1, 0, 3}}, 0, 0), gait::success);

  for (const int64_t bad : {0, -1}) {
    const auto within_a_zip = gait::make_zip_transform_iterator(
        lopsided{}, gait::make_cycle_iterator(p, 1), gait::make_repeat_iterator(p, bad));
    const auto as_values = gait::make_permutation_iterator(gait::make_cycle_iterator(p, bad), p);
    EXPECT_EQ(gait::copy(within_a_zip, p, 4), gait::invalid_value);
    EXPECT_EQ(gait::copy(as_values, p, 4), gait::invalid_value);
    EXPECT_EQ(gait::copy(gait::make_pitched_iterator(p, bad, 8), p, 4), gait::invalid_value);
  }
  EXPECT_EQ(gait::copy(gait::make_pitched_iterator(p, 0, 8), p, 0), gait::success);
  EXPECT_TRUE(memory.is_as_expected());
}

} // namespace
} // namespace test
