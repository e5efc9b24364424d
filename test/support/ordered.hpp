#pragma once

// What the tests of scans, selects and segments share.

#include "views.hpp"

namespace test {

/// A 2x2 matrix, whose products wrap and do not commute.
template <class Cell>
struct matrix {
  Cell a, b, c, d;
};

struct matrix_product {
  template <class Cell>
  GAIT_HOST_DEVICE matrix<Cell> operator()(const matrix<Cell>& x, const matrix<Cell>& y) const {
    const auto dot = [](u64 a, u64 b, u64 c, u64 d) { return static_cast<Cell>(a * b + c * d); };
    return {dot(x.a, y.a, x.b, y.c), dot(x.a, y.b, x.b, y.d), dot(x.c, y.a, x.d, y.c),
            dot(x.c, y.b, x.d, y.d)};
  }
};

/// Their determinants are odd, so no product decays to zero, and every factor shows in it.
template <class Cell>
list<matrix<Cell>> random_matrices(int64_t count, u64 seed) {
  auto items = random_items<matrix<Cell>>(count, seed);
  for (auto& item : items) {
    item.a |= 1;
    item.d |= 1;
    item.b &= static_cast<Cell>(~Cell{1});
  }
  return items;
}

/// A matrix that a byte converts to.
struct wide_matrix : matrix<u16> {
  wide_matrix() = default;
  GAIT_HOST_DEVICE wide_matrix(matrix<u16> cells) : matrix<u16>(cells) {}
  GAIT_HOST_DEVICE explicit wide_matrix(u8 byte)
      : matrix<u16>{3, static_cast<u16>(2 * byte), 1, 5} {}
};

/// Adds blobs byte by byte.
struct add_bytes {
  template <int Size, int Alignment>
  GAIT_HOST_DEVICE auto operator()(blob<Size, Alignment> a, const blob<Size, Alignment>& b) const {
    for (int i = 0; i < Size; ++i) a.bytes[i] = static_cast<u8>(a.bytes[i] + b.bytes[i]);
    return a;
  }
};

/// Each side of a tile, of a warp's round, of a block's round, and of whole numbers of those, which
/// on any device include the ends of one block and of the first two.
inline list<int64_t> ordered_lengths(int64_t tile) {
  list<int64_t> counts = around({tile, 2 * tile, 32 * tile, 33 * tile, 256 * tile});
  for (int64_t rounds = 2; rounds <= (on_hardware ? 33 : 10); ++rounds) {
    const int64_t edge = rounds * 256 * tile;
    if (on_hardware || rounds % 5 == 0 || rounds == 8) {
      counts.insert(counts.end(), {edge - 1, edge, edge + 1, edge + tile});
    }
  }
  if (on_hardware) counts.push_back(4'000 * 256 + 77);
  return counts;
}

/// Calls `check(count, in_offset, out_offset)` for each count, at offsets that vary with it.
template <class T, class Check>
void for_each_length(const list<int64_t>& counts, Check check) {
  const auto all = offsets<T>();
  std::mt19937 random(5);
  for (const int64_t count : counts) {
    const int in = all[static_cast<int64_t>(random() % all.size())];
    const int out = all[static_cast<int64_t>(random() % all.size())];
    SCOPED_TRACE(testing::Message() << count << " items from byte " << in << " to byte " << out);
    check(count, in, out);
    if (testing::Test::HasFailure()) return;
  }
}

} // namespace test
