#pragma once

#include <gait/functional.hpp>
#include <gait/iterator.hpp>
#include <gait/tile.hpp>
#include <support/gpu.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

namespace test {

using std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

#if defined(HIP_ON_CPU) || !GAIT_HAS_GPU
inline constexpr bool on_hardware = false;
#else
inline constexpr bool on_hardware = true;
#endif

/// Skips its tests if there is no GPU, unless GAIT_REQUIRE_GPU is 1, which makes that a failure.
class needs_gpu : public testing::Test {
protected:
  void SetUp() override {
    if (gpu::is_present()) return;
    const char* required = std::getenv("GAIT_REQUIRE_GPU");
    ASSERT_STRNE(required, "1") << "There is no GPU, and GAIT_REQUIRE_GPU is set.";
    GTEST_SKIP() << "There is no GPU.";
  }
};

#if GAIT_HAS_GPU
inline bool has_texture_unit() {
  int supported = 1;
#if GAIT_BACKEND_HIP
  gpu::check(hipDeviceGetAttribute(&supported, hipDeviceAttributeImageSupport, 0));
  hipDeviceProp_t properties{};
  gpu::check(hipGetDeviceProperties(&properties, 0));
  if (std::string(properties.gcnArchName).rfind("gfx12", 0) == 0) return false;
#endif
  return supported != 0;
}
#endif

/// A `std::vector` that takes signed sizes and indices.
template <class T>
class list : public std::vector<T> {
public:
  using std::vector<T>::vector;
  list(std::vector<T> items) : std::vector<T>(std::move(items)) {}
  T& operator[](int64_t i) { return this->data()[i]; }
  const T& operator[](int64_t i) const { return this->data()[i]; }
  int64_t count() const { return static_cast<int64_t>(this->size()); }
};

/// `{item(0), ..., item(count - 1)}`.
template <class T, class Item>
list<T> tabulate(int64_t count, Item item) {
  list<T> items;
  items.reserve(static_cast<std::size_t>(count));
  for (int64_t i = 0; i < count; ++i) items.push_back(static_cast<T>(item(i)));
  return items;
}

template <class It>
auto to_list(It first, int64_t count) {
  return tabulate<typename std::iterator_traits<It>::value_type>(
      count, [&](int64_t i) { return first[i]; });
}

template <class T>
list<T> iota(int64_t count, int first = 0) {
  return tabulate<T>(count, [=](int64_t i) { return first + i; });
}

/// Items of random bytes.
template <class T>
list<T> random_items(int64_t count, u64 seed) {
  list<T> items(static_cast<std::size_t>(count));
  std::mt19937_64 random(seed);
  const std::size_t bytes = items.size() * sizeof(T);
  for (std::size_t done = 0; done < bytes; done += 8) {
    const u64 bits = random();
    std::memcpy(reinterpret_cast<char*>(items.data()) + done, &bits,
                std::min<std::size_t>(8, bytes - done));
  }
  return items;
}

inline list<int> random_below(int limit, int64_t count, u64 seed) {
  std::mt19937_64 random(seed);
  return tabulate<int>(count, [&](int64_t) { return random() % static_cast<u64>(limit); });
}

/// An output of which every byte is set, so that an item left unwritten shows.
template <class T>
gpu::buffer<T> poisoned(int64_t count) {
  gpu::buffer<T> memory(count);
  const std::vector<u8> poison(memory.bytes(), 0xa5);
  gpu::copy_bytes(memory.begin(), poison.data(), poison.size());
  return memory;
}

template <class T>
testing::AssertionResult same_bytes(const std::vector<T>& found, const std::vector<T>& wanted) {
  if (found.size() != wanted.size()) return testing::AssertionFailure() << "the sizes differ";
  if (found.empty() || std::memcmp(found.data(), wanted.data(), found.size() * sizeof(T)) == 0) {
    return testing::AssertionSuccess();
  }
  std::size_t i = 0;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is compared.
  while (std::memcmp(&found[i], &wanted[i], sizeof(T)) == 0) ++i;
  return testing::AssertionFailure() << "item " << i << " is " << testing::PrintToString(found[i])
                                     << ", not " << testing::PrintToString(wanted[i]);
}

template <class T>
testing::AssertionResult holds(const gpu::buffer<T>& found, const std::vector<T>& wanted) {
  return same_bytes(found.to_host(), wanted);
}

template <class In, class Out>
struct copy_item {
  GAIT_HOST_DEVICE void operator()(int64_t i) const { out[i] = in[i]; }
  In in;
  Out out;
};

/// What the device sees in `it[0]` to `it[count - 1]`, by plain indexing.
template <class It>
auto read_on_device(It it, int64_t count) {
  using item = typename std::iterator_traits<It>::value_type;
  const auto out = poisoned<item>(count);
  gpu::for_each(count, copy_item<It, item*>{it, out.begin()});
  return list<item>(out.to_host());
}

template <class Body, class Result>
struct store_result {
  GAIT_HOST_DEVICE void operator()(int64_t) const { *out = body(); }
  Body body;
  Result* out;
};

/// What `body()` returns in one device thread.
template <class Result, class Body>
Result run_on_device(Body body) {
  const auto out = poisoned<Result>(1);
  gpu::for_each(1, store_result<Body, Result>{body, out.begin()});
  return out.to_host()[0];
}

#if GAIT_HAS_GPU
/// Asks `call(scratch, bytes)` for its size, and gives it one byte less, then that much misaligned
/// rubbish.
template <class Call>
std::size_t run_on_rubbish(Call call) {
  std::size_t bytes = 0;
  EXPECT_EQ(call(nullptr, bytes), gait::success);
  const gpu::buffer<u8> scratch(list<u8>(bytes + 1, 0xff));
  std::size_t too_few = bytes - 1;
  EXPECT_EQ(call(scratch.begin() + 1, too_few), gait::invalid_value);
  EXPECT_EQ(call(scratch.begin() + 1, bytes), gait::success);
  gpu::synchronize();
  return bytes;
}
#endif

/// `3x + 1`, wrapping.
struct affine {
  template <class T>
  GAIT_HOST_DEVICE constexpr T operator()(const T& x) const {
    return static_cast<T>(x + x + x + 1);
  }
};

struct is_odd {
  GAIT_HOST_DEVICE bool operator()(int item) const { return item % 2 != 0; }
};

/// `a - 3b`, wrapping: swapped or repeated arguments give another result.
struct lopsided {
  template <class T>
  GAIT_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(a - b - b - b);
  }
};

/// The adjacent difference by `lopsided`.
template <class T>
list<T> differences(const list<T>& in) {
  return tabulate<T>(in.count(),
                     [&](int64_t i) { return i == 0 ? in[0] : lopsided{}(in[i], in[i - 1]); });
}

/// `Size` bytes that are aligned to `Alignment`.
template <int Size, int Alignment = 1>
struct alignas(Alignment) blob {
  u8 bytes[static_cast<std::size_t>(Size)];
};

} // namespace test
