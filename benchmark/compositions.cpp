// Everyday inputs that are more than one adaptor over a pointer, for one item type.

#include "row.hpp"

namespace bench {

template <class T>
struct always {
  template <class... Ignored>
  __host__ __device__ T operator()(Ignored...) const {
    return value;
  }
  T value;
};

template <class T>
void add_fill() {
  static constexpr int count = items_in_array<T>;
  constexpr T value = 7;
  const row fill("copy/fill", sizeof(T), array_bytes,
                 [] { return holds(output<T>(), count, always<T>{value}); });
  fill.way("gait", [] {
    gpu::check(gait::copy(gait::constant_iterator<T>(T{value}), output<T>(), count));
  });
  fill.way("peer-fill", [] { peer::fill(output<T>(), count, value); });
  fill.way("peer-transform", [] { peer::generate(output<T>(), count, always<T>{value}); });
}

template <class T>
struct quad {
  T x, y, z, w;
};

struct y_of {
  template <class T>
  __host__ __device__ T operator()(const quad<T>& item) const {
    return item.y;
  }
};

/// One field of four, named by a `Getter`.
template <class T, class Getter>
void add_field(const std::string& name, Getter get) {
  static constexpr int count = items_in_array<quad<T>>;
  const row field(name, sizeof(T), bytes_in<T>(5 * std::int64_t{count}), [] {
    return holds(output<T>(), count, indexed<T, unchanged, 4>{input<T>() + 1});
  });
  field.way("gait", [get] {
    gpu::check(
        gait::copy(gait::make_transform_iterator(input<quad<T>>(), get), output<T>(), count));
  });
  field.way("peer-fused", [] { peer::map(output<T>(), count, y_of{}, input<quad<T>>()); });
}

/// The greater item, and of equal ones the earlier.
struct first_greatest {
  template <class Pair>
  __host__ __device__ Pair operator()(const Pair& a, const Pair& b) const {
    const auto& [a_index, a_item] = a;
    const auto& [b_index, b_item] = b;
    return b_item > a_item || (b_item == a_item && b_index < a_index) ? b : a;
  }
};

template <class T>
struct is_no_better {
  __device__ bool operator()(std::int64_t i) const {
    return i < *best ? items[i] < items[*best] : items[i] <= items[*best];
  }
  const T* items;
  const std::int64_t* best;
};

/// The fold is over pairs of an `Index` and an `Item`, which holds any `T`.
template <class T, class Index, class Item>
void add_arg_max(const std::string& name) {
  static constexpr int count = items_in_array<T>;
  const row arg_max(name, sizeof(T), array_bytes, [] {
    return all_of(count, is_no_better<T>{input<T>(), output<std::int64_t>()});
  });
  const auto item_out = [] { return reinterpret_cast<T*>(output<std::int64_t>() + 1); };
  arg_max.way("gait", [=] {
    gpu::check(gait::reduce(gait::make_zip_iterator(gait::counting_iterator<Index>(0), input<T>()),
                            gait::make_zip_iterator(output<std::int64_t>(), item_out()), count,
                            first_greatest{}, gait::tuple<Index, Item>(Index{count}, Item{})));
  });
  arg_max.prepared_way("peer-arg-max", [=] {
    return peer::arg_max(input<T>(), output<std::int64_t>(), item_out(), count);
  });
}

/// A number that is greater for a greater item, and of equal ones for the earlier.
struct ranking_key {
  template <class T>
  __host__ __device__ std::uint64_t operator()(std::int64_t index, T item) const {
    return std::uint64_t{item} << 32 | ~static_cast<std::uint32_t>(index);
  }
};

struct greater_key {
  __host__ __device__ std::uint64_t operator()(std::uint64_t a, std::uint64_t b) const {
    return a < b ? b : a;
  }
};

/// The same task as a maximum of keys, which hold items of up to 4 bytes.
template <class T>
void add_arg_max_by_key() {
  static constexpr int count = items_in_array<T>;
  const row by_key("reduce/arg-max-by-key", sizeof(T), array_bytes, [] {
    std::uint64_t key = 0;
    gpu::copy_bytes(&key, output<std::uint64_t>(), sizeof key);
    const std::int64_t index = ~static_cast<std::uint32_t>(key);
    gpu::copy_bytes(output<std::int64_t>(), &index, sizeof index);
    return index < count && all_of(count, is_no_better<T>{input<T>(), output<std::int64_t>()});
  });
  const auto keys = [] {
    return gait::make_zip_transform_iterator(ranking_key{},
                                             gait::counting_iterator<std::int64_t>(0), input<T>());
  };
  by_key.way("gait", [keys] {
    gpu::check(
        gait::reduce(keys(), output<std::uint64_t>(), count, greater_key{}, std::uint64_t{0}));
  });
  by_key.prepared_way("peer-reduce", [keys] {
    return peer::reduce(keys(), output<std::uint64_t>(), count, greater_key{});
  });
}

/// The first `Width` of every `Pitch` items. The peer may divide by constants.
template <class T, int Width, int Pitch>
struct cropped {
  static constexpr int count = items_in_array<T> / Pitch * Width;

  static auto ours() { return gait::make_pitched_iterator(input<T>(), Width, bytes_in<T>(Pitch)); }

  template <class Index>
  __host__ __device__ T operator()(Index index) const {
    const auto i = static_cast<unsigned>(index);
    return items[i / Width * Pitch + i % Width];
  }
  const T* items = input<T>();
};

template <class T>
void add_crop() {
  using image = cropped<T, 100, 128>;
  const row crop("copy/crop", sizeof(T), 2 * bytes_in<T>(image::count),
                 [] { return holds(output<T>(), image::count, image{}); });
  crop.way("gait", [] { gpu::check(gait::copy(image::ours(), output<T>(), image::count)); });
  crop.way("peer-fused", [] { peer::map(output<T>(), image::count, image{}, peer::counting()); });
}

template <class T>
void add_pitched_sum() {
  using image = cropped<T, 4001, 4096>;
  using total = sum_job::total<T>;
  const row sum("sum/pitched", sizeof(T), bytes_in<T>(image::count),
                [] { return is_sum(image{}, output<total>(), image::count); });
  sum.way("gait", [] {
    gpu::check(gait::reduce(image::ours(), output<total>(), image::count, gait::plus{}, total{}));
  });
  sum.prepared_way("peer-fused", [] {
    return peer::transform_sum(output<total>(), image::count, image{}, peer::counting());
  });
}

struct smooth {
  template <class T>
  __host__ __device__ T operator()(T left, T middle, T right) const {
    return static_cast<T>((left + 2U * middle + right) / 4);
  }
};

template <class T>
struct smoothed {
  __device__ T operator()(std::int64_t i) const { return smooth{}(in[i], in[i + 1], in[i + 2]); }
  const T* in;
};

template <class T>
void add_stencil() {
  static constexpr int count = items_in_array<T>;
  const row stencil("copy/stencil", sizeof(T), 2 * array_bytes,
                    [] { return holds(output<T>(), count, smoothed<T>{input<T>()}); });
  stencil.way("gait", [] {
    const T* in = input<T>();
    gpu::check(gait::copy(gait::make_zip_transform_iterator(smooth{}, in, in + 1, in + 2),
                          output<T>(), count));
  });
  stencil.way("peer-fused", [] {
    const T* in = input<T>();
    peer::map(output<T>(), count, smooth{}, in, in + 1, in + 2);
  });
}

template <class T>
void add_peers_transform() {
  static constexpr int count = items_in_array<T>;
  const row base("copy/peers-transform", sizeof(T), 2 * array_bytes,
                 [] { return holds(output<T>(), count, indexed<T, affine>{input<T>()}); });
  base.way("gait", [] {
    gpu::check(gait::copy(peer::transform(input<T>(), affine{}), output<T>(), count));
  });
  base.way("peer-fused", [] { peer::map(output<T>(), count, affine{}, input<T>()); });
}

struct rotate {
  template <class T>
  __host__ __device__ record<T, 3> operator()(const record<T, 3>& item) const {
    return {{item.field[1], item.field[2], item.field[0]}};
  }
};

template <class T>
struct rotated {
  __device__ T operator()(std::int64_t i) const { return in[i - i % 3 + (i + 1) % 3]; }
  const T* in;
};

/// Items of three fields, such as `uchar3` and `float3`.
template <class T>
void add_triples() {
  using triple = record<T, 3>;
  static constexpr int count = items_in_array<triple>;
  const row triples("copy/triples", sizeof(T), 2 * bytes_in<triple>(count),
                    [] { return holds(output<T>(), 3 * count, rotated<T>{input<T>()}); });
  triples.way("gait", [] {
    gpu::check(gait::copy(gait::make_transform_iterator(input<triple>(), rotate{}),
                          output<triple>(), count));
  });
  triples.way("peer-fused", [] { peer::map(output<triple>(), count, rotate{}, input<triple>()); });
}

template <class T>
void add_compositions() {
  add_fill<T>();
  add_field<T>("copy/field", &quad<T>::y);
  add_field<T>("copy/field-by-functor", y_of{});
  add_arg_max<T, int, std::common_type_t<T, unsigned>>("reduce/arg-max");
  add_arg_max<T, std::int64_t, T>("reduce/arg-max-long-index");
  if constexpr (sizeof(T) <= 4) add_arg_max_by_key<T>();
  add_crop<T>();
  add_pitched_sum<T>();
  add_stencil<T>();
  add_peers_transform<T>();
  add_triples<T>();
}

static const registration registered(add_compositions<BENCH_ITEM>);

} // namespace bench
