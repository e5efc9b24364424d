#pragma once

// Each input four times over: through gait's iterators, through the peer's, by plain indexing,
// against which all are checked, and as an expert gives it to the peer. That is `fused(use)`, which
// calls `use(f, sources...)` with one functor and, wherever the items allow it, raw pointers.

#include "peer/peer.hpp"

#include <gait/gait.hpp>

namespace bench {

struct unchanged {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return x;
  }
};

struct affine {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return static_cast<T>(3U * x + 1U);
  }
};

struct times {
  template <class T>
  __host__ __device__ T operator()(T x, T y) const {
    return static_cast<T>(1U * x * y);
  }
};

struct subtract {
  template <class T>
  __host__ __device__ T operator()(const T& x, const T& y) const {
    return static_cast<T>(x - y);
  }
};

template <class T, int Fields>
struct record {
  T field[Fields];
};

struct first_field {
  template <class T, int Fields>
  __host__ __device__ T operator()(const record<T, Fields>& item) const {
    return item.field[0];
  }
};

/// `f(items[i * Stride])`.
template <class T, class F = unchanged, int Stride = 1>
struct indexed {
  template <class Index>
  __host__ __device__ T operator()(Index i) const {
    return F{}(items[i * Stride]);
  }
  const T* items;
};

template <class T>
struct pointer_input {
  using item = T;
  static std::string name() { return "pointer"; }
  static constexpr int reads = 1;   ///< Items of memory read for each item given.
  static constexpr int spacing = 1; ///< Items of one array spanned by each.

  auto ours() const { return first; }
  auto theirs() const { return first; }
  auto plain() const { return indexed<T>{first}; }
  template <class Use>
  auto fused(Use use) const {
    return use(unchanged{}, first);
  }

  const T* first = static_cast<const T*>(shared_arrays().first);
};

template <class T, int Offset = 0>
struct transform_input : pointer_input<T> {
  static std::string name() { return Offset == 0 ? "transform" : "misaligned"; }

  auto ours() const { return gait::make_transform_iterator(start(), affine{}); }
  auto theirs() const { return peer::transform(start(), affine{}); }
  auto plain() const { return indexed<T, affine>{start()}; }
  template <class Use>
  auto fused(Use use) const {
    return use(affine{}, start());
  }

  const T* start() const { return this->first + Offset; }
};

template <class T>
struct zip_input : pointer_input<T> {
  static std::string name() { return "zip"; }
  static constexpr int reads = 2;

  struct product {
    __host__ __device__ T operator()(std::int64_t i) const { return times{}(a[i], b[i]); }
    const T* a;
    const T* b;
  };

  auto ours() const { return gait::make_zip_transform_iterator(times{}, this->first, second); }
  auto theirs() const { return peer::zip_transform(times{}, this->first, second); }
  auto plain() const { return product{this->first, second}; }
  template <class Use>
  auto fused(Use use) const {
    return use(times{}, this->first, second);
  }

  const T* second = static_cast<const T*>(shared_arrays().second);
};

template <class T, int Stride, bool Static = true>
struct strided_input : pointer_input<T> {
  static std::string name() {
    return (Static ? "stride" : "runtime-stride") + std::to_string(Stride);
  }
  /// Memory moves in sectors of 32 bytes, so a small stride reads its gaps.
  static constexpr int reads = Stride * sizeof(T) < 32 ? Stride : static_cast<int>(32 / sizeof(T));
  static constexpr int spacing = Stride;

  auto ours() const {
    if constexpr (Static) {
      return gait::make_strided_iterator<Stride>(this->first);
    } else {
      return gait::make_strided_iterator(this->first, Stride);
    }
  }
  auto theirs() const { return peer::transform(peer::counting(), plain()); }
  auto plain() const { return indexed<T, unchanged, Stride>{this->first}; }
  template <class Use>
  auto fused(Use use) const {
    if constexpr (Stride <= 4) {
      return use(first_field{}, reinterpret_cast<const record<T, Stride>*>(this->first));
    } else {
      return use(plain(), peer::counting());
    }
  }
};

template <class T>
struct texture_input : pointer_input<T> {
  static std::string name() { return "texture"; }

  auto ours() const {
    gpu::check(our_texture->bind(this->first, array_bytes / static_cast<int>(sizeof(T))));
    if (GAIT_BACKEND_CUDA && !our_texture->uses_hardware()) {
      throw std::runtime_error("no texture unit");
    }
    return our_texture->begin();
  }
  auto theirs() const {
    if (!their_texture)
      their_texture = std::make_shared<peer::texture<T>>(this->first, array_bytes);
    return their_texture->begin();
  }
  template <class Use>
  auto fused(Use use) const {
    return use(unchanged{}, theirs());
  }

  std::shared_ptr<gait::texture<T>> our_texture = std::make_shared<gait::texture<T>>();
  mutable std::shared_ptr<peer::texture<T>> their_texture;
};

} // namespace bench
