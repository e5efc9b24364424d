// Folds of each row, and then a map of it. They are reported as `quantise`, `norms` and
// `long_softmax`, and their peer is PyTorch.

#include "../harness/family.hpp"
#include "../harness/reference.hpp"

#include <gait/device.hpp>
#include <gait/iterator.hpp>

namespace bench::row_maps {

template <class Draw>
using real_t = typename Draw::template in_turn<0, half, bfloat16, float>;

template <class T>
struct matrix {
  /// Draws its sizes, and names the job.
  matrix(job& each, const std::string& call, int least_width, int most_width, double out_bytes)
      : width(each.roll.extent(least_width, most_width)),
        rows(each.count((sizeof(T) + out_bytes) * width)), items(each.input<T>(size())) {
    each.item_bytes = sizeof(T);
    each.name = text(call, " of ", rows, " rows of ", width, ' ', name_of<T>());
    each.for_pytorch = text(call, ' ', name_of<T>(), ' ', rows, ',', width);
  }

  __host__ __device__ int size() const { return rows * width; }
  __device__ float operator[](int i) const { return static_cast<float>(items[i]); }

  int width;
  int rows;
  const T* items;
};

/// For the references: `F` of an item, and of a number for its row.
template <class T, class F>
struct with_row {
  __device__ auto operator()(int i) const {
    return F{}(in[i], of_row == nullptr ? 0 : of_row[i / in.width]);
  }
  matrix<T> in;
  const float* of_row;
};

template <class F, class T, class Op>
const float* fold_rows(job& each, const matrix<T>& in, const float* of_row, Op op, float init) {
  auto* const folds = each.workspace<float>(in.rows);
  reference::fold_rows(each, folds, in.rows, in.width, with_row<T, F>{in, of_row}, op, init);
  return folds;
}

template <class T>
constexpr rounding rounded_sums = {8 * sizeof(T), sizeof(T) == 2 ? 1 : 256};

struct magnitude {
  __device__ float operator()(float x, float /*unused*/) const { return fabsf(x); }
};

/// To a `Result` of so many `Bits`, of which `Top` stands for a row's greatest magnitude.
template <class Result, int Bits, int Top>
struct quantised {
  using result = Result;
  static constexpr int bits = Bits;

  __device__ static Result scaled(float x, float factor) {
    return static_cast<Result>(std::is_integral_v<Result> ? rintf(x * factor) : x * factor);
  }

  __device__ Result operator()(float x, float greatest) const { return scaled(x, Top / greatest); }

  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float greatest =
        row.transform_reduce([](float x) { return fabsf(x); }, gait::maximum{}, 0.0F);
    row.set(scales, greatest);
    row.write([factor = Top / greatest](float x) { return scaled(x, factor); });
  }

  float* scales;
};

/// The byte of two int4 items. After an odd number, the rest of the last keeps its poison.
template <class Items>
struct two_in_a_byte {
  __device__ int operator()(int i) const {
    return (items(2 * i) & 15) | (2 * i + 1 < count ? items(2 * i + 1) & 15 : 0xa) << 4;
  }
  Items items;
  int count;
};

template <class F>
struct quantise {
  static constexpr int cases = 3, sizes = 4;

  template <class Draw, class T = real_t<Draw>>
  static void run(job& each) {
    using item = typename F::result;
    each.family = "quantise";
    const char* const call = F::bits == 4               ? "to_int4"
                             : std::is_integral_v<item> ? "to_int8"
                                                        : "to_fp8";
    const matrix<T> in(each, call, 16, 8192, F::bits / 8.0);
    const result<float> scales = each.output<float>(in.rows);
    reference::fold_rows(each, scales.wanted, in.rows, in.width,
                         with_row<T, magnitude>{in, nullptr}, gait::maximum{}, 0.0F);
    const with_row<T, F> items{in, scales.wanted};
    const auto time = [&](auto out) {
      each.time("gait", [&] {
        return gait::transform_rows(in.items, out, in.rows, in.width, F{scales.found});
      });
    };

    if constexpr (F::bits == 4) {
      const int bytes = (in.size() + 1) / 2;
      const result<u8> out = each.output<u8>(bytes);
      reference::tabulate(out.wanted, bytes, two_in_a_byte<decltype(items)>{items, in.size()});
      time(gait::make_packed_iterator<4, item>(out.found));
    } else {
      const result<item> out = each.output<item>(in.size());
      reference::tabulate(out.wanted, in.size(), items);
      time(out.found);
    }
  }
};

struct itself {
  __device__ float operator()(float x, float /*unused*/) const { return x; }
};

struct squared_distance {
  __device__ float operator()(float x, float mean) const { return (x - mean) * (x - mean); }
};

inline constexpr float epsilon = 1e-5F;

template <class T>
struct rms_norm {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float squares =
        row.transform_reduce([](float x, float) { return x * x; }, gait::plus{}, 0.0F);
    const float factor = rsqrtf(squares / static_cast<float>(row.size()) + epsilon);
    row.write([=](float x, float weight) { return static_cast<T>(x * factor * weight); });
  }
};

template <class T>
struct layer_norm {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float share = 1 / static_cast<float>(row.size());
    const float mean =
        share * row.transform_reduce([](float x, float, float) { return x; }, gait::plus{}, 0.0F);
    const auto square = [=](float x, float, float) { return squared_distance{}(x, mean); };
    const float factor = rsqrtf(share * row.transform_reduce(square, gait::plus{}, 0.0F) + epsilon);
    row.write([=](float x, float weight, float bias) {
      return static_cast<T>((x - mean) * factor * weight + bias);
    });
  }
};

/// A bias is so large that no result is near 0, where its last places would mean nothing.
struct large_bias {
  __device__ float operator()(int i) const { return static_cast<float>(100 + i % 29); }
};

struct mean_of {
  __device__ float operator()(int row) const { return sums[row] / static_cast<float>(width); }
  const float* sums;
  int width;
};

/// The reference for both norms. An RMS norm has no `means` and no `biases`.
template <class T>
struct normalised {
  __device__ float operator()(int i) const {
    const int row = i / in.width;
    const int column = i % in.width;
    const float centred = in[i] - (means == nullptr ? 0 : means[row]);
    const float scaled = centred / sqrtf(squares[row] / static_cast<float>(in.width) + epsilon);
    return scaled * static_cast<float>(weights[column]) +
           (biases == nullptr ? 0 : static_cast<float>(biases[column]));
  }
  matrix<T> in;
  const float* means;
  const float* squares;
  const T* weights;
  const T* biases;
};

template <bool IsCentred>
struct norms {
  static constexpr int cases = 3, sizes = 4;

  template <class Draw, class T = real_t<Draw>>
  static void run(job& each) {
    each.family = "norms";
    each.allowed = rounded_sums<T>;
    const matrix<T> in(each, IsCentred ? "layer_norm" : "rms_norm", 64, 1 << 15, sizeof(T));
    const T* const weights = each.input<T>(in.width);
    T* const biases = IsCentred ? each.workspace<T>(in.width) : nullptr;
    float* const means = IsCentred ? each.workspace<float>(in.rows) : nullptr;
    if (IsCentred) {
      reference::tabulate(biases, in.width, large_bias{});
      reference::tabulate(means, in.rows,
                          mean_of{fold_rows<itself>(each, in, nullptr, gait::plus{}, 0), in.width});
    }
    const float* const squares = fold_rows<squared_distance>(each, in, means, gait::plus{}, 0);
    const result<T> out = each.output<T>(in.size());
    reference::tabulate(out.wanted, in.size(), normalised<T>{in, means, squares, weights, biases});

    const auto cycle = [&](const T* first) { return gait::make_cycle_iterator(first, in.width); };
    each.time("gait", [&] {
      if constexpr (IsCentred) {
        return gait::transform_rows(
            gait::make_zip_iterator(in.items, cycle(weights), cycle(biases)), out.found, in.rows,
            in.width, layer_norm<T>{});
      } else {
        return gait::transform_rows(gait::make_zip_iterator(in.items, cycle(weights)), out.found,
                                    in.rows, in.width, rms_norm<T>{});
      }
    });
  }
};

struct power {
  __device__ float operator()(float x, float greatest) const { return expf(x - greatest); }
};

template <class T>
struct softmax {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float greatest = row.reduce(gait::maximum{}, -INFINITY);
    const auto weight = [=](float x) { return power{}(x, greatest); };
    const float factor = 1 / row.transform_reduce(weight, gait::plus{}, 0.0F);
    row.write([=](float x) { return static_cast<T>(weight(x) * factor); });
  }
};

template <class T>
struct share_of_row {
  __device__ float operator()(int i) const { return powers(i) / totals[i / powers.in.width]; }
  with_row<T, power> powers;
  const float* totals;
};

template <bool IsLong>
struct softmaxes {
  static constexpr int cases = 3, sizes = 4;

  template <class Draw, class T = real_t<Draw>>
  static void run(job& each) {
    each.family = IsLong ? "long_softmax" : "norms";
    each.allowed = rounded_sums<T>;
    const matrix<T> in(each, "softmax", IsLong ? 1 << 15 : 64, IsLong ? 1 << 18 : 1 << 15,
                       sizeof(T));
    const float* const greatest = fold_rows<itself>(each, in, nullptr, gait::maximum{}, -INFINITY);
    const float* const totals = fold_rows<power>(each, in, greatest, gait::plus{}, 0);
    const result<T> out = each.output<T>(in.size());
    reference::tabulate(out.wanted, in.size(), share_of_row<T>{{in, greatest}, totals});
    each.time("gait", [&] {
      return gait::transform_rows(in.items, out.found, in.rows, in.width, softmax<T>{});
    });
  }
};

const family<15, quantise<quantised<std::int8_t, 8, 127>>, quantise<quantised<fp8, 8, 120>>,
             quantise<quantised<std::int8_t, 4, 7>>, norms<false>, norms<true>, softmaxes<false>,
             softmaxes<true>>
    all("row_maps");

} // namespace bench::row_maps
