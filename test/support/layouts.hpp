#pragma once

// Exactly sized memory at every alignment, so that any access outside a range shows.

#include "testing.hpp"

#if __has_include(<sanitizer/asan_interface.h>) && !defined(__CUDACC__) && !defined(__HIP__)
#include <sanitizer/asan_interface.h>
#elif !defined(ASAN_POISON_MEMORY_REGION)
#define ASAN_POISON_MEMORY_REGION(address, bytes) static_cast<void>(0)
#define ASAN_UNPOISON_MEMORY_REGION(address, bytes) static_cast<void>(0)
#endif

namespace test {

/// Items that start `offset` bytes into an allocation, and end with it. The bytes before them are
/// poisoned for ASan, and never initialised, which compute-sanitizer's initcheck reports if read.
template <class T>
class exact_input {
public:
  exact_input(const list<T>& items, int offset)
      : memory_(offset + items.count() * int{sizeof(T)}), offset_(offset) {
    gpu::copy_bytes(begin(), items.data(), items.size() * sizeof(T));
    ASAN_POISON_MEMORY_REGION(memory_.begin(), static_cast<std::size_t>(offset));
  }
  T* begin() const { return reinterpret_cast<T*>(memory_.begin() + offset_); }

private:
  gpu::buffer<u8> memory_;
  int offset_;
};

/// Room for items, likewise, filled with random sentinels. `expect` says which bytes must change.
template <class T>
class exact_output {
public:
  exact_output(int64_t count, int offset)
      : wanted_(random_items<u8>(offset + count * int{sizeof(T)}, 77)), memory_(wanted_),
        offset_(offset) {}

  T* begin() const { return reinterpret_cast<T*>(memory_.begin() + offset_); }
  int64_t count() const { return (memory_.size() - offset_) / int{sizeof(T)}; }
  void expect(int64_t index, const T& item) {
    std::memcpy(&wanted_[offset_ + index * int{sizeof(T)}], &item, sizeof(T));
  }
  testing::AssertionResult is_as_expected() const { return holds(memory_, wanted_); }

private:
  list<u8> wanted_;
  gpu::buffer<u8> memory_;
  int offset_;
};

/// Checks that `out` starts with these items, and is otherwise as expected.
template <class T>
void expect_all(exact_output<T>& out, const list<T>& wanted) {
  for (int64_t i = 0; i < wanted.count(); ++i) out.expect(i, wanted[i]);
  EXPECT_TRUE(out.is_as_expected());
}

/// The start offsets from 0 to 16 bytes at which a `T` can lie.
template <class T>
list<int> offsets() {
  constexpr int step = alignof(T);
  return tabulate<int>(16 / step + 1, [](int64_t i) { return i * step; });
}

/// Calls `check(count, offset)` for every pair, until one fails.
template <class T, class Check>
void for_each_layout(const list<int64_t>& counts, Check check) {
  for (const int64_t count : counts) {
    for (const int offset : offsets<T>()) {
      SCOPED_TRACE(testing::Message() << count << " items at byte " << offset);
      check(count, offset);
      if (testing::Test::HasFailure()) return;
    }
  }
}

/// 0, 1, and each side of each edge.
inline list<int64_t> around(std::initializer_list<int64_t> edges) {
  list<int64_t> counts{0, 1};
  for (const int64_t edge : edges) counts.insert(counts.end(), {edge - 1, edge, edge + 1});
  return counts;
}

} // namespace test
