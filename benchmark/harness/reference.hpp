#pragma once

// The right results, by plain loops that use neither gait nor the peer. A thread takes a chunk of
// the items in order, and the chunks' results are then treated in the same way.

#include "job.hpp"

namespace bench::reference {

inline constexpr int chunk = 256;

__host__ __device__ inline int chunks_in(int items) { return (items + chunk - 1) / chunk; }

template <class T>
struct stored {
  __host__ __device__ T operator()(int i) const { return items[i]; }
  const T* items;
};

template <class T, class Items>
struct set_item {
  __device__ void operator()(int64_t i) const {
    out[i] = static_cast<T>(items(static_cast<int>(i)));
  }
  T* out;
  Items items;
};

/// `out[i] = items(i)`.
template <class T, class Items>
void tabulate(T* out, int count, Items items) {
  gpu::for_each(count, set_item<T, Items>{out, items});
}

struct bounds {
  int begin;
  int end;
};

/// The fold of each of the parts that `part(i)` bounds.
template <class Items, class Part, class Op, class T>
struct fold_of_part {
  __device__ T operator()(int index) const {
    const bounds each = part(index);
    T sum = identity;
    for (int i = each.begin; i < each.end; ++i)
      sum = static_cast<T>(op(sum, static_cast<T>(items(i))));
    return sum;
  }
  Items items;
  Part part;
  Op op;
  T identity;
};

template <class Items, class Part, class Op, class T>
void fold_parts(T* out, int parts, Items items, Part part, Op op, T identity) {
  tabulate(out, parts, fold_of_part<Items, Part, Op, T>{items, part, op, identity});
}

struct chunk_of_row {
  __device__ bounds operator()(int index) const {
    const int row = index / chunks_in(width);
    const int column = index % chunks_in(width) * chunk;
    return {row * width + column, row * width + (width - column < chunk ? width : column + chunk)};
  }
  int width;
};

template <class Items, class Op, class T>
void fold_rows(job& each, T* out, int rows, int width, Items items, Op op, T identity) {
  const int chunks = chunks_in(width);
  T* const sums = chunks == 1 ? out : each.workspace<T>(rows * chunks);
  fold_parts(sums, rows * chunks, items, chunk_of_row{width}, op, identity);
  if (chunks > 1) fold_rows(each, out, rows, chunks, stored<T>{sums}, op, identity);
}

/// The fold of all the items, on the host.
template <class Items, class Op, class T>
T fold(job& each, int count, Items items, Op op, T identity) {
  T* const sum = each.workspace<T>(1);
  fold_rows(each, sum, 1, count, items, op, identity);
  return from_device(sum);
}

/// Keeps the folds of a scan, without or with each item.
template <class T, bool Inclusive>
struct keep_fold {
  __device__ void operator()(int i, T before, T after) const {
    out[i] = Inclusive ? after : before;
  }
  T* out;
};

template <class Items, class Op, class T, class Use>
struct scan_chunk {
  __device__ void operator()(int64_t index) const {
    const bounds each = chunk_of_row{count}(static_cast<int>(index));
    T before = index == 0 ? identity : starts[index];
    for (int i = each.begin; i < each.end; ++i) {
      const auto after = static_cast<T>(op(before, static_cast<T>(items(i))));
      use(i, before, after);
      before = after;
    }
  }
  int count;
  Items items;
  Op op;
  T identity;
  const T* starts;
  Use use;
};

/// Calls `use(i, before, after)` with the folds of the items before item `i`, and up to it.
template <class Items, class Op, class T, class Use>
void scan(job& each, int count, Items items, Op op, T identity, Use use) {
  const int chunks = chunks_in(count);
  T* const starts = each.workspace<T>(chunks);
  if (chunks > 1) {
    fold_parts(starts, chunks, items, chunk_of_row{count}, op, identity);
    scan(each, chunks, stored<T>{starts}, op, identity, keep_fold<T, false>{starts});
  }
  gpu::for_each(chunks, scan_chunk<Items, Op, T, Use>{count, items, op, identity, starts, use});
}

} // namespace bench::reference
