#pragma once

// The code of docs/recipes.md, which explains it.

#include <gait/gait.hpp>

namespace recipes {

struct zero_if_null {
  GAIT_HOST_DEVICE int operator()(int item, bool is_valid) const { return is_valid ? item : 0; }
};

inline gait::status_t sum_valid(const int* items, const std::uint8_t* bitmap, std::int64_t count,
                                std::int64_t* sum) {
  const auto is_valid = gait::make_packed_iterator<1, bool>(bitmap);
  const auto kept = gait::make_zip_transform_iterator(zero_if_null{}, items, is_valid);
  return gait::reduce(kept, sum, count, gait::plus{}, std::int64_t{0});
}

struct to_int4 {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float greatest =
        row.transform_reduce([](float x) { return fabsf(x); }, gait::maximum{}, 0.0F);
    const float factor = greatest > 1e-30F ? 7 / greatest : 0;
    row.set(scales, greatest / 7);
    row.write([=](float x) { return static_cast<std::int8_t>(rintf(x * factor)); });
  }
  float* scales;
};

inline gait::status_t quantise(const float* in, std::uint8_t* out, float* scales,
                               std::int64_t groups) {
  const auto packed = gait::make_packed_iterator<4, std::int8_t>(out);
  return gait::transform_rows<128>(in, packed, groups, to_int4{scales});
}

struct by_root_mean_square {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float squares =
        row.transform_reduce([](float x, float) { return x * x; }, gait::plus{}, 0.0F);
    const float factor = 1 / sqrtf(squares / static_cast<float>(row.size()) + epsilon);
    row.write([=](float x, float weight) { return x * factor * weight; });
  }
  float epsilon;
};

template <class T>
gait::status_t rms_norm(const T* in, const T* weights, T* out, std::int64_t rows,
                        std::int64_t width) {
  const auto weighted = gait::make_zip_iterator(in, gait::make_cycle_iterator(weights, width));
  return gait::transform_rows(weighted, out, rows, width, by_root_mean_square{1e-6F});
}

struct to_probabilities {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float greatest = row.reduce(gait::maximum{}, -INFINITY);
    const auto weight = [=](float x) { return expf(x - greatest); };
    const float factor = 1 / row.transform_reduce(weight, gait::plus{}, 0.0F);
    row.write([=](float x) { return weight(x) * factor; });
  }
};

template <class T>
gait::status_t softmax(const T* in, T* out, std::int64_t rows, std::int64_t width) {
  return gait::transform_rows(in, out, rows, width, to_probabilities{});
}

inline gait::status_t transpose(const std::uint8_t* in, std::uint8_t* out, int rows, int columns) {
  const auto turned = gait::make_transposed_iterator(in, rows, columns);
  return gait::copy(turned, out, turned.size());
}

inline gait::status_t crop(const std::uint8_t* corner, int image_width, int width, int height,
                           std::uint8_t* out) {
  const auto part = gait::make_layout_iterator(corner, {height, width}, {image_width, 1});
  return gait::copy(part, out, part.size());
}

using candidate = gait::tuple<int, int>;

struct first_greatest {
  GAIT_HOST_DEVICE candidate operator()(const candidate& a, const candidate& b) const {
    const auto [a_index, a_item] = a;
    const auto [b_index, b_item] = b;
    const bool b_wins = b_item > a_item || (b_item == a_item && b_index < a_index);
    return {b_wins ? b_index : a_index, b_wins ? b_item : a_item};
  }
};

inline gait::status_t arg_max(const short* items, int count, candidate* best) {
  const auto numbered = gait::make_zip_iterator(gait::make_counting_iterator(0), items);
  return gait::reduce(numbered, best, count, first_greatest{}, candidate{-1, INT32_MIN});
}

inline gait::status_t row_maxima(const float* matrix, int rows, int width, float* maxima) {
  return gait::reduce_rows(matrix, maxima, rows, width, gait::maximum{}, -INFINITY);
}

inline gait::status_t bias_gradient(const float* gradients, int rows, int width, float* sums) {
  return gait::reduce_axes(gradients, sums, {rows, width}, {0}, gait::plus{}, 0.0F);
}

struct divide_by {
  GAIT_HOST_DEVICE float operator()(float sum) const { return sum / count; }
  float count;
};

inline gait::status_t channel_means(const float* images, int n, int c, int h, int w, float* means) {
  const divide_by count{static_cast<float>(std::int64_t{n} * h * w)};
  return gait::reduce_axes(images, gait::make_transform_output_iterator(means, count), {n, c, h, w},
                           {0, 2, 3}, gait::plus{}, 0.0F);
}

inline gait::status_t integrate(const std::uint8_t* image, int height, int width, unsigned* sums) {
  if (auto error = gait::inclusive_scan_rows(image, sums, height, width, gait::plus{}, 0U))
    return error;
  return gait::inclusive_scan_axis(sums, sums, {height, width}, 0, gait::plus{}, 0U);
}

inline gait::status_t max_pool(const float* image, int height, int width, float* pooled) {
  return gait::reduce_axes(image, pooled, {height / 2, 2, width / 2, 2}, {1, 3}, gait::maximum{},
                           -INFINITY);
}

using per_axis = gait::array<std::int64_t, 3>;

inline gait::status_t copy_view(const std::uint8_t* data, per_axis shape, per_axis strides,
                                std::uint8_t* out) {
  const auto view = gait::make_layout_iterator(data, shape, strides);
  return gait::copy(view, out, view.size());
}

inline gait::status_t encode_chunk(short* chunk, std::int64_t count, short before) {
  return gait::adjacent_difference_after(chunk, chunk, count, gait::minus{}, before);
}

inline gait::status_t decode_chunk(short* chunk, std::int64_t count, short before) {
  return gait::inclusive_scan(chunk, chunk, count, gait::plus{}, before);
}

inline gait::status_t find_runs(const char* text, int size, char* letters, int* lengths,
                                int* runs) {
  return gait::run_length_encode(text, letters, lengths, runs, size, gait::equal_to{});
}

inline gait::status_t decode_runs(const char* letters, const int* lengths, const int* runs,
                                  int most_runs, char* text, int room, int* size) {
  return gait::run_length_decode(letters, lengths, text, size, gait::device_count(runs, most_runs),
                                 room);
}

inline gait::status_t csr_to_coo(const int* offsets, int rows, int entries, int* row_of) {
  return gait::expand(gait::make_counting_iterator(0), row_of, rows, offsets, entries);
}

struct item_or_padding {
  GAIT_HOST_DEVICE int operator()(int begin, int end, int column) const {
    return column < end - begin ? items[begin + column] : padding;
  }
  const int* items;
  int padding;
};

inline gait::status_t pad_rows(const int* items, const int* offsets, int rows, int width,
                               int padding, int* padded) {
  const auto each = gait::make_zip_transform_iterator(
      item_or_padding{items, padding}, gait::make_repeat_iterator(offsets, width),
      gait::make_repeat_iterator(offsets + 1, width),
      gait::make_cycle_iterator(gait::make_counting_iterator(0), width));
  return gait::copy(each, padded, std::int64_t{rows} * width);
}

struct item_of_row {
  GAIT_HOST_DEVICE int operator()(int row, std::int64_t column) const {
    return padded[row * width + column];
  }
  const int* padded;
  std::int64_t width;
};

inline gait::status_t unpad_rows(const int* padded, const int* offsets, int rows, int width,
                                 int* items, int room) {
  return gait::transform_expand(gait::make_counting_iterator(0), items, rows, offsets, room,
                                item_of_row{padded, width});
}

inline gait::status_t filter_3x3(const float* image, std::int64_t h, std::int64_t w,
                                 const float* weights, float* out) {
  const auto framed = gait::make_padded_iterator(image, {h, w}, {1, 1}, {1, 1}, gait::clamp{});
  const auto windows = gait::make_layout_iterator(framed, {h, w, 3, 3}, {w + 2, 1, w + 2, 1});
  const auto products = gait::make_zip_transform_iterator(gait::multiplies{}, windows,
                                                          gait::make_cycle_iterator<9>(weights));
  return gait::reduce_rows(products, out, h * w, 9, gait::plus{}, 0.0F);
}

inline gait::status_t nv12_to_planes(const std::uint8_t* nv12, std::int64_t h, std::int64_t w,
                                     std::uint8_t* y, std::uint8_t* u, std::uint8_t* v) {
  const auto chroma = gait::make_concat_iterator(u, 1, v, 1);
  const auto planes = gait::make_concat_iterator(y, h * w, chroma, h * w / 2);
  return gait::copy(nv12, planes, h * w * 3 / 2);
}

inline gait::status_t both_valid(const std::uint8_t* a, std::int64_t a_first, const std::uint8_t* b,
                                 std::int64_t b_first, std::int64_t count, std::uint8_t* both,
                                 std::int64_t* nulls) {
  const auto is_valid = gait::make_zip_transform_iterator(
      gait::logical_and{}, gait::make_packed_iterator<1, bool>(a, a_first),
      gait::make_packed_iterator<1, bool>(b, b_first));
  const auto out = gait::make_packed_iterator<1, bool>(both);
  if (const auto status = gait::copy(is_valid, out, count); status != gait::success) return status;
  const auto is_null = gait::make_transform_iterator(out, gait::logical_not{});
  return gait::reduce(is_null, nulls, count, gait::plus{}, 0);
}

using green = gait::strided_iterator<const std::uint8_t*, 3>;
using sparse = gait::strided_iterator<const std::uint8_t*, 64>;
static_assert(gait::has_wide_loads<green> && !gait::has_wide_loads<sparse>);

} // namespace recipes
