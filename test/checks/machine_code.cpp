// Kernels whose machine code machine_code.py reads. The name of each says what must hold:
//
//   wide_<loads>_<stores>_*   it has at least that many 16-byte loads and stores
//   texture_<reads>_*         it has a texture instruction, where there is a texture unit, and at
//                             most that many
//   loads_<most>_*            it has at most that many loads, on all its paths together
//   shuffled_*                it passes registers between lanes
//   aligned_*                 it has one store, as the compiler can see that its tile is aligned
//   adapted_*                 it is hardly longer than the by_hand_* of the same name
//   undivided_*               it does not divide
//   no_idle_lane_*            on NVIDIA, it reads every register that its 16-byte loads fill
//   short_*                   on AMD, it waits for memory a few times, not once for each item
//   partial_*                 the same, and it has a 16-byte load for a tile that is whole
//   plain_*                   only what holds for all
//
// No kernel here spills. On AMD none makes a flat access through a pointer that it was given, or
// an atomic operation that PCIe lacks. A HOST function asks for the device algorithms' own kernels,
// and the line above it lists them all, by the kinds in expected_kernels.py. That file has their
// rules. The other kernels are also compiled at run time.

#include <gait/gait.hpp>

#if GAIT_BACKEND_CUDA
#include <cuda_fp16.h>
#elif GAIT_HAS_HOST
#include <hip/hip_fp16.h>
#endif

#define HOST bool
#define KERNEL extern "C" __global__ void

using byte = unsigned char;
using int64 = long long;
using address = unsigned long long;

struct centre {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    using item = typename Row::value_type;
    const auto top = row.reduce(gait::maximum{}, item{0});
    row.write([=](item x) { return static_cast<item>(x - top); });
  }
};

struct affine {
  template <class T>
  GAIT_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(3 * x + 1);
  }
};

__device__ inline int64 rank() { return threadIdx.x; }

template <int N, class In, class Out>
__device__ __forceinline__ void move_tile(In in, Out out) {
  gait::store(out + N * rank(), gait::load<N>(in + N * rank()));
}

KERNEL wide_1_1_pointer(const byte* in, byte* out) { move_tile<16>(in, out); }

template <class T>
struct triple {
  T x, y, z;
};

KERNEL wide_3_3_byte_triples(const triple<byte>* in, triple<byte>* out) { move_tile<16>(in, out); }
KERNEL wide_1_1_half_pairs(const __half2* in, __half2* out) { move_tile<4>(in, out); }

KERNEL wide_1_1_transform(const short* in, short* out) {
  move_tile<8>(gait::make_transform_iterator(in, affine{}),
               gait::make_transform_output_iterator(out, affine{}));
}

KERNEL wide_1_1_lambda(const int* in, int* out, int offset) {
  move_tile<4>(gait::make_transform_iterator(in, [offset](int x) { return x + offset; }), out);
}

struct scale_if {
  GAIT_HOST_DEVICE int operator()(int x) const { return wanted ? x * factor : x; }
  int factor = 1;
  bool wanted = false;
};

// A functor with padding. If the compiler loses it, the loads go too.
KERNEL wide_1_1_padded_functor(const int* in, int* out, int factor, bool wanted) {
  move_tile<4>(gait::make_transform_iterator(in, scale_if{factor, wanted}),
               gait::make_transform_output_iterator(out, scale_if{factor, wanted}));
}

KERNEL wide_3_3_zip(const float* a, const double* b, float* x, double* y) {
  move_tile<4>(gait::make_zip_iterator(a, b), gait::make_zip_iterator(x, y));
}

KERNEL wide_1_4_bytes_to_floats(const byte* in, float* out) { move_tile<16>(in, out); }

KERNEL wide_2_1_stride(const byte* in, byte* out) {
  move_tile<16>(gait::make_strided_iterator<3>(in), out);
}

KERNEL wide_2_1_field(const triple<short>* in, short* out) {
  move_tile<8>(gait::make_transform_iterator(in, &triple<short>::y), out);
}

KERNEL wide_1_1_gather(const int* values, const int* indices, int* out) {
  move_tile<4>(gait::make_permutation_iterator(values, indices), out);
}

KERNEL wide_2_2_records(const short* a, const short* b, short* even, short* odd) {
  move_tile<8>(gait::make_zip_iterator(a, b),
               gait::make_zip_iterator(gait::make_strided_iterator<2>(even),
                                       gait::make_strided_iterator<2>(odd)));
}

KERNEL wide_4_1_run_time_stride(const byte* in, byte* out, int stride) {
  move_tile<16>(gait::make_strided_iterator(in, stride), out);
}

KERNEL wide_1_1_reverse(const short* in, short* out) {
  move_tile<8>(gait::make_reverse_iterator(in), gait::make_reverse_iterator(out));
}

KERNEL wide_1_1_pitched(gait::pitched_iterator<const short> in, gait::pitched_iterator<short> out) {
  move_tile<8>(in, out);
}

KERNEL wide_1_1_layout(gait::layout_iterator<const short*, 3> in,
                       gait::layout_iterator<short*, 2> out) {
  move_tile<8>(in, out);
}

KERNEL wide_1_1_cycle(gait::cycle_iterator<const int*> in, int* out) { move_tile<4>(in, out); }

KERNEL wide_1_1_rows(const int* table, const int* rows, int* out) {
  move_tile<4>(gait::make_row_gather_iterator<100>(table, rows),
               gait::make_row_gather_iterator<100>(out, rows));
}

KERNEL wide_1_1_two_way(short* items) {
  const auto both = gait::make_transform_input_output_iterator(items, affine{}, affine{});
  move_tile<8>(both, both);
}

KERNEL wide_0_1_packed(const byte* in, byte* out) {
  move_tile<32>(in, gait::make_packed_iterator<4, byte>(out));
}

KERNEL plain_write_of_a_packed_item(byte* out, byte item) {
  gait::make_packed_iterator<5, byte>(out)[rank()] = item;
}

KERNEL loads_6_packed(const byte* in, byte* out) {
  const auto items = gait::make_packed_iterator<5, byte>(in);
  gait::store(out + 32 * rank(), gait::detail::read_tile<32>(items + 32 * rank(), true));
}

KERNEL loads_2_repeat(const int* in, int* out) {
  move_tile<16>(gait::make_repeat_iterator<100>(in), out);
}

// The second load is of the word that a misaligned tile ends in.
KERNEL wide_2_1_block(const byte* in, byte* out) {
  gait::block_store<256>(out, gait::block_load<256, 16>(in));
}

#if GAIT_DETAIL_HAS_PRIMITIVES
KERNEL wide_4_1_block_primitives(const byte* rgb, byte* out) {
  using difference = gait::block_adjacent_difference<byte, 128>;
  using runs = gait::block_discontinuity<byte, 128>;
  __shared__ difference::storage_type for_difference;
  __shared__ runs::storage_type for_runs;
  auto tile = gait::block_load<128, 16>(gait::make_strided_iterator<3>(rgb));
  difference(for_difference).subtract_left(tile, tile, gait::minus{});
  runs(for_runs).flag_heads(tile, tile, gait::not_equal_to{});
  gait::block_store<128>(out, tile);
}

KERNEL shuffled_reductions(const float* in, float* out) {
  using reduce = gait::block_reduce<float, 128>;
  __shared__ reduce::storage_type storage;
  const auto tile = gait::block_load<128, 4>(in);
  out[threadIdx.x] =
      gait::warp_reduce<8>(tile, gait::maximum{}) / reduce(storage).reduce(tile, gait::plus{});
}
#endif

KERNEL wide_1_1_without_memory(const int* in, int* out) {
  const auto indices = gait::make_counting_iterator(0);
  const auto sums = gait::make_zip_transform_iterator(gait::plus{}, indices, in);
  move_tile<4>(gait::make_zip_iterator(sums, gait::make_constant_iterator(1)),
               gait::make_zip_iterator(out, gait::make_discard_iterator()));
}

KERNEL plain_structured_bindings(const int* keys, int* out) {
  const auto [a, b, c, d] = gait::load<4>(keys);
  auto [first, second] = *gait::make_zip_iterator(keys + 8, keys + 9);
  const auto [sum, product] = gait::make_tuple(first + second, first * second);
  gait::store(out, gait::array{d + sum, c + product, b, a});
}

// A tile that ends a row has two words there, and two in the next.
KERNEL wide_4_1_across_rows(gait::pitched_iterator<const byte> in, byte* out) {
  gait::store(out + 16 * rank(), gait::detail::read_tile<16>(in + 16 * rank(), true));
}

template <class In, class T>
__device__ __forceinline__ void move_partial_tile(In in, T* out, int valid, T fill) {
  gait::block_store<256>(out, gait::block_load<256, 16>(in, valid, fill));
}

KERNEL partial_pointer(const byte* in, byte* out, int valid, byte fill) {
  move_partial_tile(in, out, valid, fill);
}

KERNEL partial_transform(const byte* a, const byte* b, int* out, int valid) {
  move_partial_tile(gait::make_zip_transform_iterator(gait::minus{}, a, b), out, valid, 0);
}

KERNEL partial_gather(const short* table, const int* indices, short* out, int valid) {
  const auto gathered = gait::make_permutation_iterator(table, indices);
  move_partial_tile(gait::make_transform_iterator(gathered, affine{}), out, valid, short{});
}

/// Without the code for a whole tile, whose ends have waits of their own.
template <class In>
__device__ __forceinline__ void move_short_tile(In in, byte* out, int valid) {
  gait::store(out, gait::load<16>(in, valid & 15, 0));
}

KERNEL short_rows(const byte* table, const int* rows, byte* out, int valid) {
  move_short_tile(gait::make_row_gather_iterator<100>(table, rows) + rank(), out, valid);
}

KERNEL short_chain(const byte* table, const short* order, const short* picks, byte* out,
                   int valid) {
  const auto indices =
      gait::make_transform_iterator(gait::make_permutation_iterator(order, picks), affine{});
  move_short_tile(gait::make_permutation_iterator(table, indices) + rank(), out, valid);
}

KERNEL short_shapes(const byte* table, const int* order, const int* rows, byte* out, int valid) {
  const auto gathered = gait::make_row_gather_iterator<10>(
      gait::make_permutation_iterator(table, order), gait::make_transform_iterator(rows, affine{}));
  move_short_tile(gait::make_repeat_iterator<3>(gathered) + rank(), out, valid);
}

KERNEL short_packed(const byte* in, byte* out, int valid) {
  move_short_tile(gait::make_packed_iterator<5, byte>(in) + rank(), out, valid);
}

KERNEL partial_layout(gait::layout_iterator<const byte*, 2> in, byte* out, int valid) {
  move_partial_tile(in, out, valid, byte{});
}

KERNEL shuffled_block_store(byte* out, gait::array<byte, 16> tile) {
  gait::block_store<256>(out, tile);
}

KERNEL shuffled_partial_block_store(byte* out, gait::array<byte, 16> tile, unsigned valid) {
  gait::block_store<256>(out, tile, valid % 4096); // Never a whole block.
}

/// An address of which the compiler knows the alignment.
__device__ inline byte* in_line(address line, int offset = 0) {
  return reinterpret_cast<byte*>(128 * line + offset); // NOLINT(performance-no-int-to-ptr)
}

// An aligned store shuffles only so that a pair of lanes writes whole sectors.
KERNEL shuffled_two_words(address out, gait::array<byte, 32> tile) {
  gait::block_store<256>(in_line(out), tile);
}

KERNEL texture_1_item(gait::texture_iterator<float> in, float* out) { out[rank()] = in[rank()]; }
KERNEL texture_2_tile(gait::texture_iterator<byte> in, byte* out) {
  gait::store(out + 16 * rank(), gait::detail::read_tile<16>(in + 16 * rank(), true));
}

KERNEL undivided_pitched(gait::pitched_iterator<const int> in, int* out) {
  out[rank()] = in[rank()];
}

KERNEL undivided_shapes(
    gait::layout_iterator<gait::repeat_iterator<gait::cycle_iterator<const int*>>, 2> in,
    int* out) {
  out[rank()] = in[rank()];
}

template <int N, int Step, class T>
__device__ __forceinline__ void sum_inner_tile(const T* in, int* out) {
  const auto items = gait::make_strided_iterator<Step>(in);
  int sum = 0;
  for (const T item : gait::detail::read_tile<N>(items + N * rank(), true)) sum += item;
  out[rank()] = sum;
}

KERNEL no_idle_lane_ints(const int* in, int* out) { sum_inner_tile<4, 1>(in, out); }
KERNEL no_idle_lane_stride_3(const short* in, int* out) { sum_inner_tile<8, 3>(in, out); }
KERNEL no_idle_lane_stride_4(const short* in, int* out) { sum_inner_tile<8, 4>(in, out); }

KERNEL adapted_transform(const int* in, int* out) {
  out[rank()] = gait::make_transform_iterator(in, affine{})[rank()];
}
KERNEL by_hand_transform(const int* in, int* out) { out[rank()] = 3 * in[rank()] + 1; }

KERNEL adapted_zip(const int* a, const int* b, int* out) {
  out[rank()] = gait::make_zip_transform_iterator(gait::minus{}, a, b)[rank()];
}
KERNEL by_hand_zip(const int* a, const int* b, int* out) { out[rank()] = a[rank()] - b[rank()]; }

KERNEL adapted_stride(const int* in, int* out, int64 stride) {
  out[rank()] = gait::make_strided_iterator(in, stride)[rank()];
}
KERNEL by_hand_stride(const int* in, int* out, int64 stride) { out[rank()] = in[rank() * stride]; }

KERNEL adapted_composition(const int* values, const int* indices, int* out, int offset) {
  const auto order = gait::make_strided_iterator<3>(gait::make_reverse_iterator(indices));
  const auto shifted =
      gait::make_transform_iterator(values, [offset](int x) { return x + offset; });
  out[rank()] = gait::make_permutation_iterator(shifted, order)[rank()];
}
KERNEL by_hand_composition(const int* values, const int* indices, int* out, int offset) {
  out[rank()] = values[indices[-3 * rank() - 1]] + offset;
}

KERNEL adapted_pipeline(const int* in, int* out) {
  namespace views = gait::views;
  const auto green = gait::view(in, 3000) | views::drop(1) | views::stride<3>();
  const auto sums = views::zip_transform(gait::plus{}, green | views::transform(affine{}),
                                         views::counting(0, 1000));
  (gait::view(out, 1000) | views::reverse())[rank()] = sums[rank()];
}
KERNEL by_hand_pipeline(const int* in, int* out) {
  out[999 - rank()] = 3 * in[1 + 3 * rank()] + 1 + static_cast<int>(rank());
}

KERNEL wide_1_1_border(gait::padded_iterator<const byte*, gait::mirror, 2> in, byte* out) {
  move_tile<16>(in, out);
}

KERNEL wide_2_2_concatenation(gait::concat_iterator<const int*, const int*> in,
                              gait::concat_iterator<int*, int*> out) {
  move_tile<4>(in, out);
}

KERNEL wide_2_1_pipeline(gait::range<const byte*> rgb, gait::range<byte*> out) {
  move_tile<16>((rgb | gait::views::drop(1) | gait::views::stride<3>()).begin(), out.begin());
}

#if GAIT_HAS_HOST
KERNEL aligned_by_the_skew(address out, gait::array<byte, 16> tile) {
  byte* const misaligned = in_line(out, 5);
  const int skew = gait::detail::skew_of(gait::detail::consecutive(misaligned));
  const int head = gait::detail::flat_tiling<16, 256>(1 << 20, skew).head;
  gait::store(in_line(out, 5 + head), tile);
}

struct weigh {
  GAIT_HOST_DEVICE int64 operator()(int64 index, byte item) const { return index * item; }
};

// Makes: reduce, reduce of partial sums.
HOST sum_with_a_counter(const byte* bytes, int64* sum) {
  const auto products =
      gait::make_zip_transform_iterator(weigh{}, gait::counting_iterator<int64>(0), bytes);
  return gait::reduce(products, sum, 1, gait::plus{}, int64{0}) == gait::success;
}

// Makes: map, reduce, reduce of partial sums.
HOST read_spaced_ints(gait::pitched_iterator<const int> image, const int* triples, int* out) {
  return gait::copy(image, out, 1) == gait::success &&
         gait::reduce(gait::make_strided_iterator<3>(triples), out, 1, gait::plus{}, 0) ==
             gait::success;
}

// Makes: difference, predecessors, reduce, reduce of partial sums, sparse map.
HOST use_device_algorithms(byte* bytes, short* shorts, int* sum, int64* longs) {
  return gait::adjacent_difference(gait::make_transform_iterator(bytes, affine{}), bytes, 1,
                                   gait::minus{}) == gait::success &&
         gait::reduce(gait::make_strided_iterator<3>(shorts), sum, 1, gait::plus{}, 0) ==
             gait::success &&
         gait::copy(gait::make_strided_iterator<64>(longs), longs, 1) == gait::success;
}

#if GAIT_BACKEND_CUDA
// Makes on NVIDIA: difference, predecessors.
HOST overwrite_a_texture(gait::texture_iterator<int> in, int* out) {
  return gait::adjacent_difference(in, out, 1, gait::minus{}) == gait::success;
}
#endif

// Makes: int copy, map, map of rows, transpose, pack.
HOST transpose_and_pack(const int* ints, int* out, byte* bits) {
  return gait::copy(ints, gait::make_transposed_iterator(out, 2, 2), 4) == gait::success &&
         gait::copy(ints, gait::make_packed_iterator<5, int>(bits), 1) == gait::success;
}

// Makes: concatenation, split.
HOST copy_through_shared_memory(const byte* in, byte* out) {
  return gait::copy(gait::make_concat_iterator(in, 1, in, 1), out, 1) == gait::success &&
         gait::copy(in, gait::make_concat_iterator(out, 1, out, 1), 1) == gait::success;
}

struct rotate {
  GAIT_HOST_DEVICE triple<double> operator()(const triple<double>& t) const {
    return {t.y, t.z, t.x};
  }
};

// Makes: records, misaligned records.
HOST transform_records(const triple<double>* in, triple<double>* out) {
  return gait::copy(gait::make_transform_iterator(in, rotate{}), out, 1) == gait::success;
}

// Makes: copy of cells, select of indices, slots, select of bits, slots.
HOST use_bitmaps(byte* bytes, int* ints) {
  const auto bits = gait::make_packed_iterator<1, bool>(bytes);
  return gait::copy(bits, bits, 1) == gait::success &&
         gait::select_flagged(gait::make_counting_iterator(0), bits, ints, ints, 1) ==
             gait::success &&
         gait::select_flagged(bits, bits, bits, ints, 1) == gait::success;
}

// Makes: scan, slots, run lengths, slots, segments, join.
HOST use_staged_algorithms(const byte* bytes, short* shorts, int* ints) {
  const auto thirds = gait::make_strided_iterator<3>(ints);
  return gait::inclusive_scan(thirds, ints, 1, gait::plus{}, 0) == gait::success &&
         gait::run_length_encode(bytes, shorts, ints, ints, 1, gait::equal_to{}) == gait::success &&
         gait::reduce_segments(shorts, ints, 1, ints, gait::plus{}, 0) == gait::success;
}

// Makes: fold by key, slots, scan of segments, expansion.
HOST use_keys_and_segments(const int* keys, short* shorts, int* ints) {
  const gait::plus add;
  return gait::reduce_by_key(keys, shorts, ints, ints, ints, 1, gait::equal_to{}, add, 0) ==
             gait::success &&
         gait::inclusive_scan_segments(shorts, shorts, 1, keys, add, 0) == gait::success &&
         gait::expand(shorts, shorts, 1, keys, 1) == gait::success;
}

// Makes: fold lines, join chunks, segments, join, empty rows.
HOST sum_columns(const short* in, int* out) {
  return gait::reduce_axes(in, out, {2, 2}, {0}, gait::plus{}, 0) == gait::success;
}

// Makes: short rows, long rows.
HOST centre_rows(const short* in, short* out, float* floats) {
  return gait::transform_rows<64>(in, out, 1, centre{}) == gait::success &&
         gait::transform_rows<(1 << 20)>(floats, floats, 1, centre{}) == gait::success;
}

// Makes: fold lines, join chunks, scan lines, scan, slots.
HOST scan_columns(const byte* in, byte* out) {
  return gait::inclusive_scan_axis(in, out, {2, 2}, 0, gait::plus{}, 0) == gait::success;
}

// No call on a flat range compiles more kernels than this one.
// Makes: difference, sparse map, predecessors, predecessors.
HOST subtract_at_any_stride(const short* in, short* out, int stride) {
  return gait::adjacent_difference(gait::make_strided_iterator(in, stride), out, 1,
                                   gait::minus{}) == gait::success;
}

// Makes: int copy.
HOST copy_to_one_array(const int* in, int* out) { return gait::copy(in, out, 1) == gait::success; }

// Makes: widening copy.
HOST widen_bytes(const byte* in, int* out) { return gait::copy(in, out, 1) == gait::success; }

// Makes: fill.
HOST copy_from_a_long_function(int* out) {
  return gait::copy(gait::make_shuffle_iterator(1, 1), out, 1) == gait::success;
}

// Sums of integers and flags of bool each have code of their own, which these do not take.
// Makes: select, slots, segments, segments, join, empty rows.
HOST select_and_fold_otherwise(const byte* bytes, const short* shorts, int* ints) {
  return gait::select_flagged(ints, bytes, ints, ints, 1) == gait::success &&
         gait::reduce_rows(bytes, ints, 1, 1, gait::maximum{}, 0) == gait::success &&
         gait::reduce_segments(shorts, ints, 1, ints, gait::maximum{}, 0) == gait::success;
}

// Makes: select, slots, select, slots, segments, join, empty rows.
HOST select_and_fold_rows(const byte* bytes, const bool* flags, byte* out, int* ints) {
  const auto items = gait::make_transform_iterator(bytes, affine{});
  return gait::select_flagged(ints, flags, ints, ints, 1) == gait::success &&
         gait::unique(items, out, ints, 1, gait::equal_to{}) == gait::success &&
         gait::reduce_rows(bytes, ints, 1, 1, gait::plus{}, 0) == gait::success;
}
#endif
