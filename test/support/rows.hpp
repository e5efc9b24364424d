#pragma once

// What the tests of `transform_rows` share.

#include "../../examples/recipes.hpp"
#include "layouts.hpp"

#include <cmath>

namespace test {

/// The stand-in gets few multiprocessors, so that short inputs reach every method.
class Rows : public needs_gpu {
#if defined(HIP_ON_CPU)
protected:
  void SetUp() override { hip_on_cpu::device.multiprocessors = 3; }
  void TearDown() override { hip_on_cpu::device = {}; }
#endif
};

/// All of an item's fields, as one number.
struct digest {
  template <class T>
  GAIT_HOST_DEVICE u32 operator()(const T& item) const {
    return static_cast<u32>(item);
  }
  template <int Size, int Alignment>
  GAIT_HOST_DEVICE u32 operator()(const blob<Size, Alignment>& item) const {
    return item.bytes[0] + 257U * item.bytes[Size / 2] + 65537U * item.bytes[Size - 1];
  }
  template <class A, class B>
  GAIT_HOST_DEVICE u32 operator()(const gait::tuple<A, B>& item) const {
    return (*this)(gait::get<0>(item)) + 1009 * (*this)(gait::get<1>(item));
  }
};

/// Two folds, of which the second needs the first, and a result that needs both.
template <class Result>
struct fingerprint {
  GAIT_HOST_DEVICE static u32 mixed(u32 item, u32 sum) { return (item ^ sum) * 2654435761U; }
  GAIT_HOST_DEVICE static Result result(u32 item, u32 top, int64_t row, int64_t width) {
    const u32 bits = (mixed(item, top) >> 9) + static_cast<u32>(row + 3 * width);
    return static_cast<Result>(bits);
  }

  template <class Row>
  __device__ void operator()(const Row& row) const {
    using item = typename Row::value_type;
    const u32 sum = row.transform_reduce(digest{}, gait::plus{}, 5U);
    const u32 top = row.transform_reduce([=](const item& x) { return mixed(digest{}(x), sum); },
                                         gait::maximum{}, 0U);
    row.set(sums, sum);
    row.write([top, index = row.index(), size = row.size()](const item& x) {
      return result(digest{}(x), top, index, size);
    });
  }

  u32* sums;
};

template <class Result>
struct fingerprints {
  /// By plain loops over an iterator on the host.
  template <class In>
  fingerprints(In in, int64_t rows, int64_t width) {
    const auto at = [&](int64_t i) {
      const typename std::iterator_traits<In>::value_type item = in[i];
      return digest{}(item);
    };
    for (int64_t row = 0; row < rows; ++row) {
      const list<u32> items = tabulate<u32>(width, [&](int64_t i) { return at(row * width + i); });
      const u32 sum = std::accumulate(items.begin(), items.end(), 5U);
      u32 top = 0;
      for (const u32 item : items) top = std::max(top, fingerprint<Result>::mixed(item, sum));
      for (const u32 item : items)
        results.push_back(fingerprint<Result>::result(item, top, row, width));
      sums.push_back(sum);
    }
  }

  list<Result> results;
  list<u32> sums;
};

/// Runs `fingerprint`, checks the sums that it sets, and gives what `out` should then hold.
template <class Result, class In, class Out, class OnHost>
list<Result> run_fingerprint(In in, Out out, OnHost on_host, int64_t rows, int64_t width) {
  const fingerprints<Result> wanted(on_host, rows, width);
  const auto sums = poisoned<u32>(rows);
  EXPECT_EQ(gait::transform_rows(in, out, rows, width, fingerprint<Result>{sums.begin()}),
            gait::success);
  EXPECT_TRUE(holds(sums, wanted.sums));
  return wanted.results;
}

/// The widest row that one block holds, and so the widest that needs no scratch memory.
template <class In>
int64_t widest_in_a_block(const In& in) {
  gait::detail::backend::device_size device;
  gpu::check(gait::detail::backend::measure_device(device, {}));
  int64_t fits = 1;
  for (int64_t step = 1 << 20; step > 0; step /= 2) {
    if (gait::detail::long_rows_plan<In>(in, 1, fits + step, device).fits_a_block()) fits += step;
  }
  return fits;
}

/// Calls `check(rows, width, random)` for narrow widths, for each side of every change of method
/// between such iterators, and for rows of several parts.
template <class In, class Out, class Check>
void for_each_method(const In& in, Check check) {
  constexpr int64_t widest_short = gait::detail::short_rows_plan<In, Out>::max_width;
  const int64_t widest_held = widest_in_a_block(in);
  std::mt19937 random(static_cast<u32>(widest_held + widest_short));
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random()) % limit; };

  list<int64_t> widths{1,
                       2,
                       7,
                       16,
                       17,
                       64,
                       100,
                       widest_short,
                       widest_short + 1,
                       widest_held,
                       widest_held + 1,
                       3 * widest_held + below(99),
                       7 * widest_held + below(99)};
  for (int64_t width = 3; width < widest_held; width += width / (on_hardware ? 3 : 1)) {
    widths.push_back(width + below(width));
  }
  for (const int64_t width : widths) {
    const int64_t rows = 1 + below(3 + (on_hardware ? 60000 : 3000) / (width + 4));
    SCOPED_TRACE(testing::Message() << rows << " rows of " << width);
    check(rows, width, random);
    if (testing::Test::HasFailure()) return;
  }
}

template <class T>
int any_offset(std::mt19937& random) {
  return random() % 3 == 0 ? 0 : static_cast<int>(random() % 16 * alignof(T));
}

template <class T, class Result>
void check_fingerprints(int64_t rows, int64_t width, std::mt19937& random) {
  const auto items = random_items<T>(rows * width, random());
  const exact_input<T> in(items, any_offset<T>(random));
  exact_output<Result> out(rows * width, any_offset<Result>(random));
  expect_all(out, run_fingerprint<Result>(static_cast<const T*>(in.begin()), out.begin(),
                                          items.data(), rows, width));
}

template <class T, class Result>
void check_every_method() {
  for_each_method<const T*, Result*>(nullptr, check_fingerprints<T, Result>);
}

/// Each result is within a relative `error` of its reference, or else `tiny` beside it.
template <class T>
void expect_close(const gpu::buffer<T>& out, const list<double>& wanted, double error,
                  double tiny) {
  const list<T> found = out.to_host();
  for (int64_t i = 0; i < wanted.count(); ++i) {
    ASSERT_NEAR(static_cast<float>(found[i]), wanted[i], error * std::abs(wanted[i]) + tiny)
        << "item " << i;
  }
}

/// The recipes for RMS norm and for softmax, the latter in place, against double precision.
template <class T>
void check_norm_and_softmax(double error, double tiny) {
  for_each_method<const T*, T*>(nullptr, [&](int64_t rows, int64_t width, std::mt19937& random) {
    std::normal_distribution<float> normal(0, 3);
    const auto items = tabulate<T>(rows * width, [&](int64_t) { return normal(random); });
    const auto weights = tabulate<T>(width, [&](int64_t) { return normal(random); });
    const auto exact = [](const T& item) -> double { return static_cast<float>(item); };

    list<double> norms;
    list<double> shares;
    for (int64_t first = 0; first < rows * width; first += width) {
      const auto row = tabulate<double>(width, [&](int64_t i) { return exact(items[first + i]); });
      const auto powers = tabulate<double>(width, [&](int64_t i) { return std::exp(row[i]); });
      const double squares = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
      const double root = std::sqrt(squares / static_cast<double>(width) + 1e-6);
      const double total = std::accumulate(powers.begin(), powers.end(), 0.0);
      for (int64_t i = 0; i < width; ++i) {
        norms.push_back(row[i] / root * exact(weights[i]));
        shares.push_back(powers[i] / total);
      }
    }

    const gpu::buffer<T> data(items);
    const exact_input<T> columns(weights, any_offset<T>(random));
    const auto out = poisoned<T>(rows * width);
    gpu::check(recipes::rms_norm<T>(data.begin(), columns.begin(), out.begin(), rows, width));
    expect_close(out, norms, error, tiny);
    gpu::check(recipes::softmax<T>(data.begin(), data.begin(), rows, width));
    expect_close(data, shares, error, tiny);
  });
}

} // namespace test
