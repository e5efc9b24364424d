#pragma once

// A column is one adaptor over random memory. It is made from a job and a `shape`, and has:
//
//   bytes            the traffic of an item
//   (i)              item `i` by plain indexing, against which all variants are checked
//   ours()           gait's iterator
//   raw(), pick()    what an expert gives the peer: a pointer if possible, and a functor on its
//   items

#include "../harness/job.hpp"
#include "functors.hpp"

#include <peer/map.hpp>

#include <gait/iterator.hpp>
#include <gait/texture.hpp>

namespace bench {

struct shape {
  int count;
  int width; ///< Of a row, for the columns that have rows.
};

/// For a column that the peer can only index.
template <class Column>
struct by_index {
  auto raw() const { return peer::counting(); }
  Column pick() const { return static_cast<const Column&>(*this); }
};

template <class T>
struct dense {
  static constexpr double bytes = sizeof(T);
  static std::string name() { return name_of<T>(); }

  explicit dense(const T* first) : items(first) {}
  dense(job& each, shape size) : items(each.input<T>(size.count)) {}
  __host__ __device__ T operator()(int i) const { return items[i]; }
  const T* ours() const { return items; }
  const T* raw() const { return items; }
  unchanged pick() const { return {}; }

  const T* items;
};

template <class T>
struct textured : dense<T> {
  static std::string name() { return "texture of " + name_of<T>(); }

  textured(job& each, shape size) : dense<T>(each, size) {
    const auto texture = std::make_shared<gait::texture<T>>();
    gpu::check(texture->bind(this->items, size.count));
    each.owned = texture;
    first = texture->begin();
  }
  auto ours() const { return first; }

  gait::texture_iterator<T> first;
};

struct first_field {
  template <class T, int Fields>
  __host__ __device__ T operator()(const record<T, Fields>& item) const {
    return item.field[0];
  }
};

enum class stride_as { constant, argument, field };

/// The gaps count as read, as memory moves in sectors.
template <class T, int Stride, stride_as Spelling>
struct strided {
  static constexpr double bytes = Stride * sizeof(T);
  static std::string name() {
    return Spelling == stride_as::field      ? text("field of ", Stride, ' ', name_of<T>())
           : Spelling == stride_as::constant ? text("stride<", Stride, "> of ", name_of<T>())
                                             : text("stride(", Stride, ") of ", name_of<T>());
  }

  strided(job& each, shape size) : items(each.input<T>(int64_t{size.count} * Stride, Stride)) {}
  __host__ __device__ T operator()(int i) const { return items[int64_t{i} * Stride]; }
  auto ours() const {
    if constexpr (Spelling == stride_as::field) {
      return gait::make_transform_iterator(raw(), pick());
    } else if constexpr (Spelling == stride_as::constant) {
      return gait::make_strided_iterator<Stride>(items);
    } else {
      return gait::make_strided_iterator(items, Stride);
    }
  }
  auto raw() const { return reinterpret_cast<const record<T, Stride>*>(items); }
  first_field pick() const { return {}; }

  const T* items;
};

template <class T>
struct reversed : by_index<reversed<T>> {
  static constexpr double bytes = sizeof(T);
  static std::string name() { return "reverse of " + name_of<T>(); }

  reversed(job& each, shape size) : end(each.input<T>(size.count) + size.count) {}
  __host__ __device__ T operator()(int i) const { return end[-1 - i]; }
  auto ours() const { return gait::make_reverse_iterator(end); }

  const T* end;
};

/// Rows as `cudaMallocPitch` gives them. The padding does not count.
template <class T>
struct pitched : by_index<pitched<T>> {
  static constexpr double bytes = sizeof(T);
  static std::string name() { return "pitched " + name_of<T>(); }

  pitched(job& each, shape size)
      : width(each.roll.extent(200, 8192)), pitch((width + 127) / 128 * 128),
        items(each.input<T>((int64_t{size.count} / width + 1) * pitch)) {
    each.traffic -= ((int64_t{size.count} / width + 1) * pitch - size.count) * int64_t{sizeof(T)};
  }
  __host__ __device__ T operator()(int i) const {
    return items[int64_t{i / width} * pitch + i % width];
  }
  auto ours() const { return gait::make_pitched_iterator(items, width, pitch * int{sizeof(T)}); }

  int width;
  int pitch;
  const T* items;
};

struct counter {
  static constexpr double bytes = 0;
  static std::string name() { return "index"; }

  counter(job& /*each*/, shape /*size*/) {}
  __host__ __device__ int operator()(int i) const { return i; }
  auto ours() const { return gait::make_counting_iterator(0); }
  auto raw() const { return peer::counting(); }
  unchanged pick() const { return {}; }
};

/// One row, over and over.
template <class Row>
struct cycled : by_index<cycled<Row>> {
  static constexpr double bytes = 0;
  static std::string name() { return "cycle of " + Row::name(); }

  cycled(job& each, shape size) : row(each, {size.width, size.width}), width(size.width) {}
  __host__ __device__ auto operator()(int i) const { return row(i % width); }
  auto ours() const { return gait::make_cycle_iterator(row.ours(), width); }

  Row row;
  int width;
};

/// Each item for a whole row.
template <class T>
struct repeated : by_index<repeated<T>> {
  static constexpr double bytes = 0;
  static std::string name() { return "repeat of " + name_of<T>(); }

  repeated(const T* first, int times) : items(first), width(times) {}
  repeated(job& each, shape size)
      : repeated(each.input<T>(size.count / size.width + 1), size.width) {}
  __host__ __device__ T operator()(int i) const { return items[i / width]; }
  auto ours() const { return gait::make_repeat_iterator(items, width); }

  const T* items;
  int width;
};

/// The 32 bits from `bit` on.
__host__ __device__ inline u32 word_at(const u32* words, int64_t bit) {
  const u64 both = words[bit >> 5] | u64{words[(bit >> 5) + 1]} << 32;
  return static_cast<u32>(both >> (bit & 31));
}

template <int Bits, class T>
struct packed : by_index<packed<Bits, T>> {
  static constexpr double bytes = Bits / 8.0;
  static std::string name() {
    return std::is_same_v<T, bool> ? "bits" : text(Bits, "-bit ", name_of<T>());
  }

  explicit packed(const u32* memory) : first(0), words(memory) {}
  packed(job& each, shape size)
      : first(each.is_misaligned ? each.roll.between(1, 31) : 0),
        words(each.input<u32>((int64_t{first} + size.count) * Bits / 32 + 1)) {}
  __host__ __device__ T operator()(int i) const {
    return static_cast<T>(word_at(words, (int64_t{first} + i) * Bits) & ((u64{1} << Bits) - 1));
  }
  auto ours() const { return gait::make_packed_iterator<Bits, T>(words, first); }

  int first;
  const u32* words;
};

using bitmap = packed<1, bool>;

} // namespace bench
