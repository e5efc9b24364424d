#pragma once

// A fold has a `name`, an `op`, and an `identity()`, whose type is that of the results.

#include "functors.hpp"

#include <gait/functional.hpp>

namespace bench {

template <class T>
struct sum {
  static std::string name() { return name_of<T>() + " sum"; }
  using op = gait::plus;
  static T identity() { return T{}; }
};

template <class T>
inline constexpr T least = is_real<T> ? static_cast<T>(-1000) : T{};

template <class T>
struct maximum {
  static std::string name() { return name_of<T>() + " maximum"; }
  using op = gait::maximum;
  static T identity() { return least<T>; }
};

/// An operator that no library knows.
template <class T>
struct own_fold {
  static std::string name() { return name_of<T>() + (is_real<T> ? " own minimum" : " xor"); }
  struct op {
    __host__ __device__ T operator()(T a, T b) const {
      if constexpr (is_real<T>) {
        return b < a ? b : a;
      } else {
        return static_cast<T>(a ^ b);
      }
    }
  };
  static T identity() { return static_cast<T>(is_real<T> ? 1000 : 0); }
};

/// One of those, for items of `T`.
template <class Draw, class T, class Own = promoted_t<T>>
using any_fold = std::conditional_t<
    is_record<T>, sum<T>,
    typename Draw::template one_of<-20, sum<sum_t<T>>, sum<sum_t<T>>, maximum<Own>, own_fold<Own>>>;

/// An item and its square, whose sums give a variance.
template <class T, class N = number_t<T>>
struct with_square : stateless<with_square<T>> {
  static constexpr const char* name = "with square";
  __host__ __device__ record<N, 2> operator()(T item) const {
    const auto x = static_cast<N>(item);
    return {{x, x * x}};
  }
};

template <class N>
struct candidate {
  N value;
  std::conditional_t<sizeof(N) == 8, int64_t, int> index;
};

template <class T, class N = number_t<T>>
struct with_index : stateless<with_index<T>> {
  static constexpr const char* name = "pair";
  __host__ __device__ candidate<N> operator()(T item, int index) const {
    return {static_cast<N>(item), index};
  }
};

template <class N>
struct arg_max {
  static std::string name() { return "arg-max"; }
  struct op {
    __host__ __device__ candidate<N> operator()(const candidate<N>& a,
                                                const candidate<N>& b) const {
      return b.value > a.value || (b.value == a.value && b.index < a.index) ? b : a;
    }
  };
  static candidate<N> identity() { return {least<N>, INT32_MAX}; }
};

template <class Fold>
using folded_t = decltype(Fold::identity());

} // namespace bench
