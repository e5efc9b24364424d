#pragma once

#include "../harness.hpp"
#include "functors.hpp"

#include <rocprim/rocprim.hpp>

namespace bench::peer {

template <class It, class F>
auto transform(It it, F f) {
  return rocprim::make_transform_iterator(it, f);
}

template <class F, class T, class... Ts>
auto zip_transform(F f, const T* first, const Ts*... others) {
  return transform(rocprim::make_zip_iterator(rocprim::make_tuple(first, others...)),
                   on_tuple<T, F, 1 + sizeof...(Ts)>{f});
}

inline auto counting() { return rocprim::make_counting_iterator(0); }

template <class T>
class texture {
public:
  texture(const T* items, std::size_t bytes) {
    gpu::check(it_.bind_texture(const_cast<T*>(items), bytes));
  }
  texture(const texture&) = delete;
  texture& operator=(const texture&) = delete;
  ~texture() { static_cast<void>(it_.unbind_texture()); }
  auto begin() const { return it_; }

private:
  rocprim::texture_cache_iterator<T> it_;
};

template <class Body>
struct for_its_effect {
  __host__ __device__ int operator()(int i) const {
    body(i);
    return i;
  }
  Body body;
};

inline std::size_t size(int count) { return static_cast<std::size_t>(count); }

template <class Body>
void for_each(int count, Body body) {
  gpu::check(rocprim::transform(counting(), rocprim::make_discard_iterator(), size(count),
                                for_its_effect<Body>{body}));
}

/// `out[i] = f(in[i]...)`.
template <class Out, class F, class... Ins>
void map(Out out, int count, F f, Ins... in) {
  if constexpr (sizeof...(Ins) <= 2) {
    gpu::check(rocprim::transform(in..., out, size(count), f));
  } else {
    const auto results = zip_transform(f, in...);
    map(out, count, rocprim::identity<typename decltype(results)::value_type>{}, results);
  }
}

/// `first[i] = f(in[i])` and `second[i] = g(in[i])`, in one pass.
template <class T, class F, class G>
void map_to_both(T* first, T* second, int count, F, G, const T* in) {
  map(rocprim::make_zip_iterator(rocprim::make_tuple(first, second)), count,
      both<rocprim::tuple<T, T>, F, G>{}, in);
}

template <class T, class Make>
void generate(T* out, int count, Make make) {
  map(out, count, make, counting());
}

template <class T>
void fill(T* out, int count, T value) {
  map(out, count, rocprim::identity<T>{}, rocprim::make_constant_iterator(value));
}

template <class In, class T>
void copy(In in, T* out, int count) {
  map(out, count, rocprim::identity<T>{}, in);
}

template <class In, class T, class Op>
auto adjacent_difference(In in, T* out, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::adjacent_difference(memory, bytes, in, out, size(count), op);
  });
}

template <class T, class Op>
auto adjacent_difference_in_place(T* data, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::adjacent_difference_inplace(memory, bytes, data, size(count), op);
  });
}

template <class In, class T, class Op>
auto reduce(In in, T* out, int count, Op op) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::reduce(memory, bytes, in, out, T{}, size(count), op);
  });
}

template <class In, class T>
auto sum(In in, T* out, int count) {
  return peer::reduce(in, out, count, rocprim::plus<T>{});
}

/// The sum of `f(in[i]...)`.
template <class T, class F, class... Ins>
auto transform_sum(T* out, int count, F f, Ins... in) {
  if constexpr (sizeof...(Ins) == 1) {
    return sum(transform(in..., f), out, count);
  } else {
    return sum(zip_transform(f, in...), out, count);
  }
}

struct first_greatest_pair {
  template <class Pair>
  __host__ __device__ Pair operator()(const Pair& a, const Pair& b) const {
    return b.value > a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};

/// The index and the item must lie side by side.
template <class T>
auto arg_max(const T* in, std::int64_t* index, T* /*item*/, int count) {
  using pair = rocprim::key_value_pair<std::int64_t, T>;
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return rocprim::reduce(memory, bytes, rocprim::arg_index_iterator<const T*, std::int64_t>(in),
                           reinterpret_cast<pair*>(index), pair(count, T{}), size(count),
                           first_greatest_pair{});
  });
}

/// A user's kernel of block load, adjacent difference and block store.
template <int N, bool Transposed, class In, class T, class Op>
__global__ void __launch_bounds__(block_threads) block_kernel(In in, T* out, int count, Op op) {
  using rocprim::block_load_method;
  using rocprim::block_store_method;
  using load = rocprim::block_load<T, block_threads, N,
                                   Transposed ? block_load_method::block_load_warp_transpose
                                              : block_load_method::block_load_vectorize>;
  using store = rocprim::block_store<T, block_threads, N,
                                     Transposed ? block_store_method::block_store_warp_transpose
                                                : block_store_method::block_store_vectorize>;
  using difference = rocprim::block_adjacent_difference<T, block_threads>;
  // rocPRIM 6 deprecates the type behind its own `storage_type`.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  __shared__ typename load::storage_type load_storage;
  __shared__ typename store::storage_type store_storage;
  __shared__ typename difference::storage_type storage;
#pragma GCC diagnostic pop

  const int begin = static_cast<int>(blockIdx.x) * block_threads * N;
  const auto valid = static_cast<unsigned>(count - begin);
  const auto before = [&] {
    const T last = in[begin > 0 ? begin - 1 : 0];
    return begin > 0 ? last : T{};
  };
  T items[N];
  if (valid >= block_threads * N) {
    load().load(in + begin, items, load_storage);
    difference().subtract_left(items, items, op, before(), storage);
    store().store(out + begin, items, store_storage);
  } else {
    load().load(in + begin, items, valid, T{}, load_storage);
    difference().subtract_left(items, items, op, before(), storage);
    store().store(out + begin, items, valid, store_storage);
  }
}

} // namespace bench::peer
