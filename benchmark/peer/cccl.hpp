#pragma once

#include "../harness.hpp"
#include "functors.hpp"

#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>
#include <cub/iterator/tex_obj_input_iterator.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

namespace bench::peer {

template <class It, class F>
auto transform(It it, F f) {
  return thrust::make_transform_iterator(it, f);
}

template <class F, class T>
auto zip_transform(F f, const T* a, const T* b) {
  return transform(thrust::make_zip_iterator(a, b), on_tuple<T, F, 2>{f});
}

inline auto counting() { return thrust::make_counting_iterator(0); }

template <class T>
class texture {
public:
  texture(const T* items, std::size_t bytes) { gpu::check(it_.BindTexture(items, bytes)); }
  texture(const texture&) = delete;
  texture& operator=(const texture&) = delete;
  ~texture() { static_cast<void>(it_.UnbindTexture()); }
  auto begin() const { return it_; }

private:
  cub::TexObjInputIterator<T> it_;
};

template <class Body>
void for_each(int count, Body body) {
  thrust::for_each_n(thrust::cuda::par_nosync, counting(), count, body);
}

/// `out[i] = f(in[i]...)`. Over pointers this is CUB's fastest path, which uses bulk copies.
template <class Out, class F, class... Ins>
void map(Out out, int count, F f, Ins... in) {
  gpu::check(cub::DeviceTransform::Transform(cuda::std::make_tuple(in...), out, count, f));
}

/// `first[i] = f(in[i])` and `second[i] = g(in[i])`, in one pass.
template <class T, class F, class G>
void map_to_both(T* first, T* second, int count, F, G, const T* in) {
#if CUB_VERSION >= 300400
  map(cuda::std::make_tuple(first, second), count, both<cuda::std::tuple<T, T>, F, G>{}, in);
#else
  map(thrust::make_zip_iterator(first, second), count, both<thrust::tuple<T, T>, F, G>{}, in);
#endif
}

template <class T, class Make>
void generate(T* out, int count, Make make) {
  map(out, count, make);
}

template <class T>
void fill(T* out, int count, T value) {
  thrust::fill_n(thrust::cuda::par_nosync, out, count, value);
}

template <class In, class T>
void copy(In in, T* out, int count) {
  thrust::copy_n(thrust::cuda::par_nosync, in, count, out);
}

template <class In, class T, class Op>
auto adjacent_difference(In in, T* out, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(memory, bytes, in, out, count, op);
  });
}

template <class T, class Op>
auto adjacent_difference_in_place(T* data, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceAdjacentDifference::SubtractLeft(memory, bytes, data, count, op);
  });
}

template <class In, class T, class Op>
auto reduce(In in, T* out, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceReduce::Reduce(memory, bytes, in, out, count, op, T{});
  });
}

template <class In, class T>
auto sum(In in, T* out, int count) {
  return peer::reduce(in, out, count, cuda::std::plus<>{});
}

/// The sum of `f(in[i])`. Over a pointer, its loads are vectorised.
template <class T, class F, class In>
auto transform_sum(T* out, int count, F f, In in) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(memory, bytes, in, out, count, cuda::std::plus<>{}, f,
                                              T{});
  });
}

template <class T, class F, class Item>
auto transform_sum(T* out, int count, F f, const Item* a, const Item* b) {
  return transform_sum(out, count, on_tuple<Item, F, 2>{f}, thrust::make_zip_iterator(a, b));
}

template <class T>
auto arg_max(const T* in, std::int64_t* index, T* item, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceReduce::ArgMax(memory, bytes, in, item, index, count);
  });
}

/// A user's kernel of block load, adjacent difference and block store.
template <int N, bool Transposed, class In, class T, class Op>
__global__ void __launch_bounds__(block_threads) block_kernel(In in, T* out, int count, Op op) {
  using load =
      cub::BlockLoad<T, block_threads, N,
                     Transposed ? cub::BLOCK_LOAD_WARP_TRANSPOSE : cub::BLOCK_LOAD_VECTORIZE>;
  using store =
      cub::BlockStore<T, block_threads, N,
                      Transposed ? cub::BLOCK_STORE_WARP_TRANSPOSE : cub::BLOCK_STORE_VECTORIZE>;
  using difference = cub::BlockAdjacentDifference<T, block_threads>;
  __shared__ typename load::TempStorage load_storage;
  __shared__ typename store::TempStorage store_storage;
  __shared__ typename difference::TempStorage storage;

  const int begin = static_cast<int>(blockIdx.x) * block_threads * N;
  const int valid = count - begin;
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0];
    return begin > 0 ? last : T{};
  };
  T items[N];
  if (valid >= block_threads * N) {
    load(load_storage).Load(in + begin, items);
    difference(storage).SubtractLeft(items, items, op, before());
    store(store_storage).Store(out + begin, items);
  } else {
    load(load_storage).Load(in + begin, items, valid, T{});
    difference(storage).SubtractLeft(items, items, op, before());
    store(store_storage).Store(out + begin, items, valid);
  }
}

} // namespace bench::peer
