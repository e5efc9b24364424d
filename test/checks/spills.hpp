#pragma once

// The items, functors and arguments that spills.py draws its calls from.

#include <gait/gait.hpp>

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T, int Fields>
struct record {
  gait::array<T, Fields> field;
};

/// `f` of numbers, or of each field of records.
template <class F, class T, class... Others>
__device__ __forceinline__ T on_fields(F f, const T& item, const Others&... others) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(f(item, others...));
  } else {
    T result{};
#pragma unroll
    for (int i = 0; i < result.field.size(); ++i)
      result.field[i] = on_fields(f, item.field[i], others.field[i]...);
    return result;
  }
}

template <class T>
__device__ __forceinline__ auto first_field(const T& item) {
  if constexpr (std::is_arithmetic_v<T>) {
    return item;
  } else {
    return item.field[0];
  }
}

template <class T, int Fields>
__device__ record<T, Fields> operator+(const record<T, Fields>& a, const record<T, Fields>& b) {
  return on_fields(gait::plus{}, a, b);
}

template <class T, int Fields>
__device__ bool operator==(const record<T, Fields>& a, const record<T, Fields>& b) {
  return a.field == b.field;
}

struct larger {
  template <class T>
  __device__ T operator()(const T& a, const T& b) const {
    return on_fields([](auto x, auto y) { return x < y ? y : x; }, a, b);
  }
};

struct add_largest {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    using item = typename Row::value_type;
    const item largest = row.reduce(larger{}, item{});
    row.write([&](const item& each) { return on_fields(gait::plus{}, each, largest); });
  }
};

template <class T>
struct clamp_to {
  __device__ T operator()(const T& item) const {
    return on_fields([](auto x, auto a, auto b) { return x < a   ? a
                                                         : b < x ? b
                                                                 : x; }, item, low,
                     high);
  }
  T low, high;
};

template <class T>
struct scale_and_add {
  __device__ T operator()(const T& a, const T& b) const {
    return on_fields([](auto k, auto x, auto y) { return k * x + y; }, factor, a, b);
  }
  T factor;
};

template <class T>
struct is_between {
  __device__ bool operator()(const T& item) const {
    return first_field(low) <= first_field(item) && first_field(item) < first_field(high);
  }
  T low, high;
};

template <class T, class Sum>
struct arguments {
  const T* in;
  const T* other;
  gait::texture_iterator<T> texture;
  gait::packed_iterator<1, bool, const u8> flags;
  T* out;
  gait::zip_iterator<T*, T*> table;
  Sum* sums;
  int* ints;
  std::int64_t count, width, pitch;
  T least;
  Sum zero;
  clamp_to<T> clamp;
  scale_and_add<T> axpy;
  is_between<T> between;
  gait::equal_to equal;
};
