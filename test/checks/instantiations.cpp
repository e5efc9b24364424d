// Every algorithm and every adaptor, in one file. Where no GPU can run the device suites, this
// takes their place, and goes through the vendor's assembler. instantiations.py sees that it lacks
// none.

#include <gait/gait.hpp>

#include <cstdint>

namespace instantiations {

using std::int64_t;
using byte = std::uint8_t;

struct twice {
  template <class T>
  GAIT_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(x + x);
  }
};

struct is_odd {
  GAIT_HOST_DEVICE bool operator()(int x) const { return x % 2 != 0; }
};

struct put {
  GAIT_HOST_DEVICE void operator()(int64_t i, int x) const { out[i] = x; }
  int* out;
};

struct point {
  float x, y, z;
};

struct arguments {
  byte* bytes;
  short* shorts;
  int* ints;
  float* floats;
  double* doubles;
  point* points;
  gait::texture_iterator<float> texture;
  int64_t count;
  void* scratch;
  std::size_t scratch_bytes;
};

template <class... Statuses>
bool succeed(Statuses... statuses) {
  return ((statuses == gait::success) && ...);
}

bool copy(const arguments& a) {
  const auto weights = gait::make_zip_transform_iterator(
      gait::multiplies{}, gait::make_packed_iterator<4, std::int8_t>(a.bytes),
      gait::make_repeat_iterator<128>(a.floats));
  const auto order = gait::make_shuffle_iterator(a.count, 1);
  return succeed(
      gait::copy(weights, a.floats, a.count),
      gait::copy(a.shorts, gait::make_packed_iterator<12, short>(a.bytes), a.count),
      gait::copy(gait::make_layout_iterator(a.bytes, {2, 3, 4}, {1, 8, 2}), a.bytes, a.count),
      gait::copy(a.doubles, gait::make_transposed_iterator(a.doubles, 2, 2), a.count),
      gait::copy(gait::make_row_gather_iterator(a.shorts, a.ints, 100),
                 gait::make_pitched_iterator(a.shorts, 100, 256), a.count),
      gait::copy(gait::make_permutation_iterator(a.ints, order),
                 gait::make_tabulate_output_iterator(put{a.ints}), a.count),
      gait::copy(gait::view(a.bytes, a.count) | gait::views::stride<3>(),
                 gait::view(a.floats, a.count)));
}

struct large {
  gait::array<short, 17> fields;
};

struct mirrored {
  GAIT_HOST_DEVICE large operator()(const large& item) const {
    large turned{};
    for (int i = 0; i < 17; ++i) turned.fields[i] = item.fields[16 - i];
    return turned;
  }
};

bool borders_bits_and_records(const arguments& a, large* records) {
  const auto padded =
      gait::make_padded_iterator(a.shorts, {a.count, 9}, {1, 1}, {1, 1}, gait::fill(0));
  const auto bits = gait::make_packed_iterator<1, bool>(a.bytes);
  const auto both = gait::make_zip_transform_iterator(gait::logical_and{}, bits, bits + 1);
  const auto joined = gait::make_concat_iterator(
      a.shorts, a.count, gait::make_dynamic_packed_iterator<short>(a.bytes, a.count), 1);
  return succeed(
      gait::copy(padded, joined, a.count), gait::copy(joined, a.shorts, a.count),
      gait::copy(both, bits, a.count), gait::reduce(both, a.ints, a.count, gait::plus{}, 0),
      gait::select_flagged(bits, bits, bits, a.ints, a.count),
      gait::select_flagged(gait::make_counting_iterator(0), bits, a.ints, a.ints, a.count),
      gait::copy(gait::make_transform_iterator(records, mirrored{}), records, a.count));
}

bool difference(const arguments& a) {
  const auto both_ways = gait::make_transform_input_output_iterator(a.ints, twice{}, twice{});
  return succeed(gait::adjacent_difference(a.texture, a.floats, a.count, gait::minus{}),
                 gait::adjacent_difference_after(gait::make_reverse_iterator(a.shorts), a.shorts,
                                                 a.count, gait::minus{}, short{1}),
                 gait::adjacent_difference_in_place(both_ways, a.count, gait::minus{}));
}

bool reduce(arguments& a) {
  const auto biased = gait::make_zip_transform_iterator(gait::plus{}, a.shorts,
                                                        gait::make_cycle_iterator(a.shorts, 100));
  return succeed(
      gait::reduce(gait::make_strided_iterator(a.bytes, 3), a.ints, a.count, gait::plus{}, 0),
      gait::reduce(a.scratch, a.scratch_bytes, gait::make_transform_iterator(a.points, &point::y),
                   a.doubles, a.count, gait::maximum{}, 0.0),
      gait::reduce_rows(biased, a.ints, a.count, 100, gait::plus{}, 0),
      gait::reduce_segments(a.floats, a.floats, a.count, a.ints, gait::minimum{}, 0.0F));
}

bool scan(const arguments& a) {
  return succeed(gait::inclusive_scan(gait::make_transform_iterator(a.bytes, twice{}), a.bytes,
                                      a.count, gait::plus{}, byte{}),
                 gait::exclusive_scan(gait::make_constant_iterator(0.5),
                                      gait::make_transform_output_iterator(a.doubles, twice{}),
                                      a.count, gait::plus{}, 0.0));
}

bool along_axes(const arguments& a) {
  const auto turned = gait::view(a.shorts, a.count) | gait::views::permute_axes({2, 3}, {1, 0});
  return succeed(gait::reduce_axes(turned.begin(), a.ints, {a.count, 3}, {0}, gait::plus{}, 0),
                 gait::inclusive_scan_axis(a.floats, a.floats, {a.count, 3}, 0, gait::plus{}, 0),
                 gait::inclusive_scan_rows(a.floats, a.floats, a.count, 3, gait::plus{}, 0),
                 gait::exclusive_scan_axis(a.bytes, a.bytes, {a.count, 3}, 0, gait::plus{}, 0),
                 gait::exclusive_scan_rows(a.bytes, a.bytes, a.count, 3, gait::plus{}, 0));
}

struct scale_by_sum {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const int sum = row.transform_reduce([](int x, int) { return x; }, gait::plus{}, 0);
    row.write([=](int x, int weight) { return x * weight / sum; });
  }
};

bool by_rows(const arguments& a) {
  const auto weighted =
      gait::make_zip_iterator(a.shorts, gait::make_cycle_iterator(a.ints, a.count));
  return succeed(gait::transform_rows(weighted, gait::make_packed_iterator<4, int>(a.bytes), 3,
                                      a.count, scale_by_sum{}));
}

bool select(const arguments& a) {
  const auto rows = gait::make_zip_iterator(a.shorts, a.doubles);
  return succeed(
      gait::select_if(gait::make_counting_iterator(0), a.ints, a.ints, a.count, is_odd{}),
      gait::select_flagged(rows, gait::make_packed_iterator<1, bool>(a.bytes), rows, a.ints,
                           a.count),
      gait::unique(a.bytes, a.bytes, a.ints, a.count, gait::equal_to{}),
      gait::run_length_encode(gait::make_strided_iterator<2>(a.ints), gait::make_discard_iterator(),
                              a.ints, a.ints, a.count, gait::equal_to{}));
}

bool by_keys_and_segments(const arguments& a) {
  const gait::device_count some(a.ints, a.count);
  const gait::equal_to equal;
  const gait::plus add;
  return succeed(
      gait::reduce_by_key(a.shorts, a.bytes, a.shorts, a.ints, a.ints, some, equal, add, 0),
      gait::inclusive_scan_by_key(a.ints, a.floats, a.floats, a.count, equal, add, 0),
      gait::exclusive_scan_by_key(a.ints, a.bytes, a.doubles, some, equal, add, 0.0),
      gait::inclusive_scan_segments(a.shorts, a.shorts, some, a.ints, add, 0),
      gait::exclusive_scan_segments(a.floats, a.floats, a.count, a.ints, add, 0),
      gait::expand(a.points, a.points, some, a.ints, a.count),
      gait::transform_expand(a.ints, a.ints, a.count, a.ints, a.count, add),
      gait::run_length_decode(a.bytes, a.shorts, a.bytes, a.ints, some, a.count),
      gait::copy(a.bytes, a.shorts, some));
}

__global__ void use_tiles_and_blocks(gait::texture_iterator<int> in, int* out, int valid) {
  using differences = gait::block_adjacent_difference<int, 128>;
  using sums = gait::block_scan<int, 128>;
  using total = gait::block_reduce<int, 128>;
  using runs = gait::block_discontinuity<int, 128>;
  __shared__ differences::storage_type for_differences;
  __shared__ sums::storage_type for_sums;
  __shared__ total::storage_type for_total;
  __shared__ runs::storage_type for_runs;

  auto tile = gait::block_load<128, 4>(in, valid, 0);
  differences(for_differences).subtract_left_partial(tile, tile, gait::minus{}, valid);
  runs(for_runs).flag_heads(tile, tile, gait::not_equal_to{});
  sums(for_sums).exclusive_scan(tile, tile, gait::plus{},
                                total(for_total).reduce(tile, gait::plus{}));
  tile[0] = gait::warp_reduce<32>(tile, gait::plus{});
  gait::block_store<128>(out, tile, valid);
  gait::store(out + valid, gait::load<4>(in));
}

} // namespace instantiations
