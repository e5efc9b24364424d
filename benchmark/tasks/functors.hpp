#pragma once

// Functors such as users write. `F::drawn(roll)` makes one, with random captures.
// On floats, all of them treat both signs alike.

#include "../harness/dice.hpp"
#include "../harness/items.hpp"

namespace bench {

template <class F>
struct stateless {
  static F drawn(dice& /*roll*/) { return {}; }
};

struct unchanged : stateless<unchanged> {
  template <class T>
  __host__ __device__ T operator()(const T& item) const {
    return item;
  }
};

/// Calls `F::of` on numbers, or on each field of structs of them.
template <class F, class T>
struct on_numbers {
  using number = number_t<T>;

  template <class... Items>
  __host__ __device__ T operator()(const Items&... items) const {
    const F& f = static_cast<const F&>(*this);
    if constexpr (is_record<T>) {
      T all{};
      for (int k = 0; k < fields_of<T>::count; ++k) {
        all.field[k] = static_cast<scalar_t<T>>(f.of(static_cast<number>(items.field[k])...));
      }
      return all;
    } else {
      return static_cast<T>(f.of(static_cast<number>(items)...));
    }
  }
};

template <class N>
__host__ __device__ N magnitude(N x) {
  if constexpr (is_real<N>) {
    return x < 0 ? -x : x;
  } else {
    return x;
  }
}

template <class T, class N = number_t<T>>
struct affine : on_numbers<affine<T>, T> {
  static constexpr const char* name = "affine";
  static affine drawn(dice& roll) {
    return {{}, N{3}, static_cast<N>(is_real<T> ? 0 : roll.between(1, 99))};
  }
  __host__ __device__ N of(N x) const { return factor * x + offset; }
  N factor;
  N offset;
};

template <class T, class N = number_t<T>>
struct clamp : on_numbers<clamp<T>, T> {
  static constexpr const char* name = "clamp";
  static clamp drawn(dice& /*roll*/) { return {{}, quantile<T>(25), quantile<T>(75)}; }
  __host__ __device__ N of(N x) const {
    if (x < low) return low;
    if (x > high) return high;
    return x;
  }
  N low;
  N high;
};

/// Moves an item towards 0, and stops there.
template <class T, class N = number_t<T>>
struct shrink : on_numbers<shrink<T>, T> {
  static constexpr const char* name = "shrink";
  static shrink drawn(dice& roll) { return {{}, static_cast<N>(roll.between(1, 5))}; }
  __host__ __device__ N of(N x) const {
    if (magnitude(x) <= step) return 0;
    return x > 0 ? x - step : x + step;
  }
  N step;
};

template <class T, class N = number_t<T>>
struct product : on_numbers<product<T>, T>, stateless<product<T>> {
  static constexpr const char* name = "product";
  __host__ __device__ N of(N a, N b) const { return a * b; }
};

template <class T, class N = number_t<T>>
struct subtract : on_numbers<subtract<T>, T>, stateless<subtract<T>> {
  static constexpr const char* name = "subtract";
  __host__ __device__ N of(N a, N b) const { return a - b; }
};

template <class T, class N = number_t<T>>
struct axpy : on_numbers<axpy<T>, T> {
  static constexpr const char* name = "axpy";
  static axpy drawn(dice& roll) { return {{}, static_cast<N>(roll.between(2, 3))}; }
  __host__ __device__ N of(N x, N y) const { return factor * x + y; }
  N factor;
};

template <class T, class N = number_t<T>>
struct larger : on_numbers<larger<T>, T>, stateless<larger<T>> {
  static constexpr const char* name = "larger";
  __host__ __device__ N of(N a, N b) const { return magnitude(a) < magnitude(b) ? b : a; }
};

// Predicates, which `keeping(percent)` makes.

template <class T>
struct is_below {
  static constexpr const char* name = "x < a";
  static is_below keeping(int percent) {
    return {static_cast<promoted_t<T>>(quantile<T>(percent))};
  }
  __host__ __device__ bool operator()(T x) const { return static_cast<promoted_t<T>>(x) < limit; }
  promoted_t<T> limit;
};

template <class T, class N = number_t<T>>
struct is_between {
  static constexpr const char* name = "a <= x && x < b";
  static is_between keeping(int percent) {
    return {quantile<T>(50 - percent / 2), quantile<T>(50 + (percent + 1) / 2)};
  }
  __host__ __device__ bool operator()(T item) const {
    const auto x = static_cast<N>(item);
    return low <= x && x < high;
  }
  N low;
  N high;
};

template <class T>
struct has_low_digits {
  static constexpr const char* name = "x % 10 < a";
  static has_low_digits keeping(int percent) { return {static_cast<u32>(percent + 9) / 10}; }
  __host__ __device__ bool operator()(T x) const { return x % 10U < limit; }
  u32 limit;
};

} // namespace bench
