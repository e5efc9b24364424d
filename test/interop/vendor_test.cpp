// The vendor's algorithms over gait's iterators, and its iterators under gait's.

#include "vendor.hpp"

#include <gait/device.hpp>
#include <gait/texture.hpp>

namespace test {
namespace {

using row = gait::tuple<int, int>;

/// Random numbers, their images under `affine`, and room for twice as many.
class Vendor : public needs_gpu {
protected:
  static constexpr int count = 3000;

  void SetUp() override {
    needs_gpu::SetUp();
    if (IsSkipped() || HasFailure()) return;
    in_ = std::make_unique<gpu::buffer<int>>(numbers);
    out_ = std::make_unique<gpu::buffer<int>>(poisoned<int>(2 * count));
  }

  int* in() const { return in_->begin(); }
  int* out() const { return out_->begin(); }
  auto computed() const { return gait::make_transform_iterator(in(), affine{}); }
  auto evens() const { return gait::make_strided_iterator<2>(out()); }
  auto out_rows() const {
    return gait::make_zip_iterator(evens(), gait::make_strided_iterator(out() + 1, 2));
  }

  const list<int> numbers = random_below(50, count, 1);
  const list<int> images = tabulate<int>(count, [this](int64_t i) { return 3 * numbers[i] + 1; });

private:
  std::unique_ptr<gpu::buffer<int>> in_, out_;
};

TEST_F(Vendor, Reduce) {
  gait::texture<int> texture;
  ASSERT_EQ(texture.bind(in(), count), gait::success);
  vendor::sum(gait::make_zip_transform_iterator(gait::plus{}, texture.begin(),
                                                gait::make_constant_iterator(1)),
              gait::make_transform_output_iterator(out(), affine{}), count);
  EXPECT_EQ(read_on_device(out(), 1)[0],
            3 * std::accumulate(numbers.begin(), numbers.end(), count) + 1);
}

TEST_F(Vendor, Scan) {
  const auto image = gait::make_pitched_iterator(out(), 7, 40);
  vendor::inclusive_sum(computed(), image, count);
  list<int> sums(count);
  std::partial_sum(images.begin(), images.end(), sums.begin());
  EXPECT_EQ(read_on_device(image, count), sums);
}

struct key_is_odd {
  GAIT_HOST_DEVICE bool operator()(const row& r) const { return gait::get<0>(r) % 2 != 0; }
};

TEST_F(Vendor, Select) {
  const auto kept = poisoned<int>(1);
  vendor::select(gait::make_zip_iterator(in(), gait::make_counting_iterator(0)), out_rows(),
                 kept.begin(), count, key_is_odd{});
  list<row> wanted;
  for (int i = 0; i < count; ++i) {
    if (numbers[i] % 2 != 0) wanted.emplace_back(numbers[i], i);
  }
  ASSERT_EQ(kept.to_host()[0], wanted.count());
  EXPECT_EQ(read_on_device(out_rows(), wanted.count()), wanted);
}

struct row_less {
  GAIT_HOST_DEVICE bool operator()(const row& a, const row& b) const { return a < b; }
};

TEST_F(Vendor, MergeSort) {
  const gpu::buffer<int> places(iota<int>(count));
  const auto rows = gait::make_zip_iterator(in(), places.begin());
  auto wanted = read_on_device(rows, count);
  std::sort(wanted.begin(), wanted.end());
  vendor::merge_sort(rows, count, row_less{});
  EXPECT_EQ(read_on_device(rows, count), wanted);
}

TEST_F(Vendor, SegmentedReduce) {
  const auto backwards = gait::make_reverse_iterator(out() + 10);
  vendor::segmented_sum(computed(), backwards, 10,
                        gait::make_strided_iterator<300>(gait::make_counting_iterator(0)));
  EXPECT_EQ(read_on_device(backwards, 10), tabulate<int>(10, [&](int64_t i) {
              return std::accumulate(&images[300 * i], &images[300 * i] + 300, 0);
            }));
}

TEST_F(Vendor, AdjacentDifference) {
  vendor::adjacent_difference(
      gait::make_permutation_iterator(computed(), gait::make_counting_iterator(0)), evens(), count,
      lopsided{});
  list<int> wanted(count);
  std::adjacent_difference(images.begin(), images.end(), wanted.begin(), lopsided{});
  EXPECT_EQ(read_on_device(evens(), count), wanted);
}

TEST_F(Vendor, BlockLoadAndStore) {
  const auto from = gait::make_zip_iterator(computed(), in());
  const auto to = gait::make_zip_iterator(evens(), gait::make_discard_iterator());
  gpu::launch(vendor::block_copy<row, std::decay_t<decltype(from)>, std::decay_t<decltype(to)>>, 1,
              64, from, to);
  EXPECT_EQ(read_on_device(evens(), 256), list<int>(images.begin(), images.begin() + 256));
}

struct put_at {
  GAIT_HOST_DEVICE void operator()(int64_t i, int item) const { items[i] = item; }
  int* items;
};

TEST_F(Vendor, PaddedAndJoinedIterators) {
  const auto padded = gait::make_padded_iterator(in(), {count - 5}, {2}, {3}, gait::mirror{});
  const auto words = poisoned<unsigned>(count);
  const auto split = gait::make_concat_iterator(
      gait::make_dynamic_packed_iterator<int>(words.begin(), 32), 3, out(), 2);
  vendor::adjacent_difference(padded, split, count, gait::minus{});
  vendor::inclusive_sum(split, split, count);
  EXPECT_EQ(read_on_device(split, count), read_on_device(padded, count));
}

TEST_F(Vendor, ShapedAndPackedIterators) {
  const auto rows = gait::make_row_gather_iterator(in(), gait::make_shuffle_iterator(60, 1), 50);
  const auto turned = gait::make_transposed_iterator(rows, 30, 100);
  const auto few = gait::make_repeat_iterator<2>(gait::make_cycle_iterator(turned, 1000));
  const auto words = poisoned<unsigned>(count);
  const auto packed = gait::make_packed_iterator<19, int>(words.begin(), 5);
  const auto images_of_sums =
      gait::make_transform_input_output_iterator(packed, affine{}, gait::identity{});
  vendor::inclusive_sum(few, images_of_sums, count);
  vendor::adjacent_difference(images_of_sums,
                              gait::make_tabulate_output_iterator<int>(put_at{out()}), count,
                              gait::minus{});

  const auto items = read_on_device(few, count);
  EXPECT_EQ(read_on_device(out(), count),
            tabulate<int>(count, [&](int64_t i) { return 3 * items[i] + (i == 0 ? 1 : 0); }));
}

struct index_plus_value {
  template <class Pair>
  GAIT_HOST_DEVICE int operator()(const Pair& pair) const {
    return static_cast<int>(pair.key) + pair.value;
  }
};

TEST_F(Vendor, ItsIteratorsServeAsBases) {
  const auto last = gait::make_reverse_iterator(
      gait::make_transform_iterator(vendor::with_indices(in()) + count, index_plus_value{}));
  ASSERT_EQ(gait::copy(gait::make_strided_iterator<2>(last), out(), count / 2), gait::success);
  EXPECT_EQ(read_on_device(out(), count / 2), tabulate<int>(count / 2, [&](int64_t i) {
              return count - 1 - 2 * i + numbers[count - 1 - 2 * i];
            }));
}

} // namespace
} // namespace test
