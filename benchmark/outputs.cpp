// Zipped, strided and permuted outputs, for one item type.

#include "row.hpp"
#include "shuffle.hpp"

namespace bench {

struct interleave {
  template <class T, class... Ts>
  __host__ __device__ record<T, 1 + sizeof...(Ts)> operator()(T first, Ts... others) const {
    return {{first, others...}};
  }
};

/// Item `i` of the planes of `Columns` columns, if they were interleaved.
template <class T, int Columns>
struct interleaved {
  __device__ T operator()(std::int64_t i) const {
    return planes[i % Columns * count + i / Columns];
  }
  const T* planes;
  int count;
};

/// Planes to records, such as RGB pixels, through a zip of strided outputs.
template <class T, int... Column>
void add_interleave(const std::string& name, std::integer_sequence<int, Column...>) {
  constexpr int columns = sizeof...(Column);
  static constexpr int count = items_in_array<T> / columns / 4096 * 4096;
  const row planes(name, sizeof(T), 2 * bytes_in<T>(columns * count), [] {
    return holds(output<T>(), columns * count, interleaved<T, columns>{input<T>(), count});
  });
  planes.way("gait", [] {
    gpu::check(gait::copy(
        gait::make_zip_iterator(input<T>() + Column * count...),
        gait::make_zip_iterator(gait::make_strided_iterator<columns>(output<T>() + Column)...),
        count));
  });
  planes.way("peer-fused", [] {
    peer::map(output<record<T, columns>>(), count, interleave{}, input<T>() + Column * count...);
  });
}

struct affine_and_square {
  template <class T>
  __host__ __device__ gait::tuple<T, T> operator()(T x) const {
    return {affine{}(x), times{}(x, x)};
  }
};

template <class T>
struct two_results {
  __host__ __device__ void operator()(int i) const {
    const T x = in[i];
    first[i] = affine{}(x);
    second[i] = times{}(x, x);
  }
  const T* in;
  T* first;
  T* second;
};

struct square {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return times{}(x, x);
  }
};

/// Two results of each item, to two arrays.
template <class T>
void add_zipped() {
  static constexpr int count = items_in_array<T>;
  const row zipped("copy/zipped-output", sizeof(T), 3 * array_bytes, [] {
    return holds(output<T>(), count, indexed<T, affine>{input<T>()}) &&
           holds(output<T>() + count, count, indexed<T, square>{input<T>()});
  });
  zipped.way("gait", [] {
    gpu::check(gait::copy(gait::make_transform_iterator(input<T>(), affine_and_square{}),
                          gait::make_zip_iterator(output<T>(), output<T>() + count), count));
  });
  zipped.way("peer-fused", [] {
    peer::map_to_both(output<T>(), output<T>() + count, count, affine{}, square{}, input<T>());
  });
  zipped.way("peer-for-each", [] {
    peer::for_each(count, two_results<T>{input<T>(), output<T>(), output<T>() + count});
  });
}

/// `out[place(i)] = in[i]`, or whether that holds.
template <class T, class Place>
struct scatter {
  __host__ __device__ void operator()(int i) const { out[place(i)] = in[i]; }
  __device__ bool operator()(std::int64_t i) const {
    return out[place(static_cast<int>(i))] == in[i];
  }
  Place place;
  const T* in = input<T>();
  T* out = output<T>();
};

/// `make_out()` is the output that puts item `i` at `make_place()(i)`.
template <class T, class MakeOut, class MakePlace>
void add_scatter(const std::string& name, int count, std::int64_t traffic, MakeOut make_out,
                 MakePlace make_place) {
  using body = scatter<T, decltype(make_place())>;
  const row scattered(name, sizeof(T), traffic, [=] { return all_of(count, body{make_place()}); });
  scattered.way("gait", [=] { gpu::check(gait::copy(input<T>(), make_out(), count)); });
  scattered.way("peer-fused", [=] { peer::map(make_out(), count, unchanged{}, input<T>()); });
  scattered.way("peer-for-each", [=] { peer::for_each(count, body{make_place()}); });
}

struct doubled {
  __host__ __device__ int operator()(int i) const { return 2 * i; }
};

template <class T>
void add_outputs() {
  add_interleave<T>("copy/2-planes-to-records", std::make_integer_sequence<int, 2>{});
  add_interleave<T>("copy/3-planes-to-records", std::make_integer_sequence<int, 3>{});
  add_interleave<T>("copy/4-planes-to-records", std::make_integer_sequence<int, 4>{});
  add_zipped<T>();
  add_scatter<T>(
      "copy/stride2-output", items_in_array<T> / 2, array_bytes / 2 * 3,
      [] { return gait::make_strided_iterator<2>(output<T>()); }, [] { return doubled{}; });
  if constexpr (sizeof(T) == 4) {
    add_scatter<T>(
        "copy/permuted-output", shuffled_count, 3 * array_bytes,
        [] { return gait::make_permutation_iterator(output<T>(), shuffled_indices()); },
        [] { return indexed<unsigned>{shuffled_indices()}; });
  }
}

static const registration registered(add_outputs<BENCH_ITEM>);

} // namespace bench
