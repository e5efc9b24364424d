// Packed items: unpacking, packing, quantised weights and bitmaps. The peer moves groups of items
// that fill whole bytes, so it has no way for a range that starts inside one.

#include "ordered_tasks.hpp"

#if GAIT_BACKEND_CUDA
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

#include <numeric>

namespace bench {
namespace {

using byte = std::uint8_t;

/// `Count` items that the peer moves as one, aligned as far as their size allows.
template <class T, int Count>
struct alignas(std::gcd(Count * sizeof(T), sizeof(uint4))) group {
  T item[Count];
};

/// Item `i` of some cells, a bit at a time.
template <int Bits>
__device__ std::uint32_t bit_by_bit(const byte* cells, std::int64_t i) {
  std::uint32_t item = 0;
  for (int k = 0; k < Bits; ++k)
    item |= (cells[(i * Bits + k) / 8] >> (i * Bits + k) % 8 & 1U) << k;
  return item;
}

template <int Bits, class T>
struct are_packed {
  __device__ bool operator()(std::int64_t i) const {
    return bit_by_bit<Bits>(packed, first + i) == (items[i] & ((1U << Bits) - 1)) &&
           (!are_unpacked || items[i] >> Bits == 0);
  }
  const byte* packed;
  const T* items;
  int first;
  bool are_unpacked;
};

/// Packs and unpacks a group.
template <int Bits, class T>
struct group_codec {
  static constexpr int size = std::max<int>(8, 16 / sizeof(T));
  using cell = std::conditional_t<size * Bits % 32 == 0, std::uint32_t,
                                  std::conditional_t<size * Bits % 16 == 0, std::uint16_t, byte>>;
  static constexpr int cell_bits = 8 * sizeof(cell);
  using packed = group<cell, size * Bits / cell_bits>;
  using unpacked = group<T, size>;
  static constexpr std::uint32_t mask = (1U << Bits) - 1;

  __host__ __device__ unpacked operator()(const packed& cells) const {
    unpacked items{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      std::uint32_t bits = 0;
      GAIT_DETAIL_UNROLL
      for (int k = i * Bits / cell_bits; k * cell_bits < (i + 1) * Bits; ++k) {
        const int shift = k * cell_bits - i * Bits;
        const std::uint32_t part = cells.item[k];
        bits |= shift < 0 ? part >> -shift : part << shift;
      }
      items.item[i] = static_cast<T>(bits & mask);
    }
    return items;
  }

  __host__ __device__ packed operator()(const unpacked& items) const {
    packed cells{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      const std::uint32_t bits = items.item[i] & mask;
      GAIT_DETAIL_UNROLL
      for (int k = i * Bits / cell_bits; k * cell_bits < (i + 1) * Bits; ++k) {
        const int shift = k * cell_bits - i * Bits;
        cells.item[k] |= static_cast<cell>(shift < 0 ? bits << -shift : bits >> shift);
      }
    }
    return cells;
  }
};

template <int Bits, class T>
void add_width() {
  using codec = group_codec<Bits, T>;
  using packed = typename codec::packed;
  using unpacked = typename codec::unpacked;
  for (const int first : {0, 3}) {
    const int count = items_in_array<T> - 4115 * first;
    const auto task = [&](const std::string& name, const std::function<bool()>& is_right) {
      return row(
          "packed/" + name + '-' + std::to_string(Bits) + "-bit", sizeof(T),
          bytes_in<T>(count) + std::int64_t{count} * Bits / 8, is_right, [] {},
          first == 0 ? "full" : "odd");
    };
    const row unpack = task("unpack", [=] {
      return all_of(count, are_packed<Bits, T>{input<byte>(), output<T>(), first, true});
    });
    const row pack = task("pack", [=] {
      return all_of(count, are_packed<Bits, T>{output<byte>(), input<T>(), first, false});
    });
    unpack.way("gait", [=] {
      gpu::check(gait::copy(gait::make_packed_iterator<Bits, T>(input<byte>(), first), output<T>(),
                            count));
    });
    pack.way("gait", [=] {
      gpu::check(gait::copy(input<T>(), gait::make_packed_iterator<Bits, T>(output<byte>(), first),
                            count));
    });
    if (first != 0) continue;
    unpack.way("peer-groups", [=] {
      peer::map(output<unpacked>(), count / codec::size, codec{}, input<packed>());
    });
    pack.way("peer-groups",
             [=] { peer::map(output<packed>(), count / codec::size, codec{}, input<unpacked>()); });
  }
}

struct is_positive {
  __host__ __device__ bool operator()(int item) const { return item > 0; }
  __host__ __device__ byte operator()(const group<int, 8>& items) const {
    unsigned bits = 0;
    for (int i = 0; i < 8; ++i) bits |= items.item[i] > 0 ? 1U << i : 0;
    return static_cast<byte>(bits);
  }
};

struct is_marked {
  __device__ bool operator()(std::int64_t i) const {
    return (bit_by_bit<1>(bitmap, i) == 1) == (items[i] > 0);
  }
  const byte* bitmap = output<byte>();
  const int* items = input<int>();
};

void add_predicate() {
  static constexpr int count = items_in_array<int>;
  const row task("packed/predicate-to-bitmap", sizeof(int), array_bytes + count / 8,
                 [] { return all_of(count, is_marked{}); });
  task.way("gait", [] {
    gpu::check(gait::copy(gait::make_transform_iterator(input<int>(), is_positive{}),
                          gait::make_packed_iterator<1, bool>(output<byte>()), count));
  });
  task.way("peer-groups",
           [] { peer::map(output<byte>(), count / 8, is_positive{}, input<group<int, 8>>()); });
}

constexpr int weights_a_scale = 128;

struct scaled {
  __host__ __device__ __half operator()(int weight, float scale) const {
    return __float2half(static_cast<float>(weight) * scale);
  }
};

template <int Bits>
struct dequantise {
  __host__ __device__ static int with_sign(std::uint64_t bits) {
    return static_cast<int>(static_cast<std::uint32_t>(bits) << (32 - Bits)) >> (32 - Bits);
  }

  __host__ __device__ group<__half, 8> operator()(std::uint64_t weights, int index) const {
    const float scale = scales[static_cast<unsigned>(index) / (weights_a_scale / 8)];
    group<__half, 8> halves{};
    for (int i = 0; i < 8; ++i) halves.item[i] = scaled{}(with_sign(weights >> i * Bits), scale);
    return halves;
  }

  __device__ std::uint16_t operator()(std::int64_t i) const {
    return __half_as_ushort(
        scaled{}(with_sign(bit_by_bit<Bits>(packed, i)), scales[i / weights_a_scale]));
  }

  const byte* packed = input<byte>();
  float* scales = static_cast<float*>(spare_arrays().first);
};

struct random_scale {
  __device__ void operator()(std::int64_t i) const {
    scales[i] = static_cast<float>(scrambled(i, 8) % 1000 + 1) / 512;
  }
  float* scales;
};

/// `weights()` are those of the input array, and a `Word` holds eight.
template <int Bits, class Word, class Weights>
void add_weights(Weights weights) {
  static constexpr int count = items_in_array<__half>;
  static constexpr int groups = count / weights_a_scale;
  using plain = dequantise<Bits>;
  const row task(
      "packed/dequantise-" + std::to_string(Bits) + "-bit", sizeof(__half),
      array_bytes + bytes_in<Word>(count / 8) + bytes_in<float>(groups),
      [] { return holds(output<std::uint16_t>(), count, plain{}); },
      [] { gpu::for_each(groups, random_scale{plain{}.scales}); });
  task.way("gait", [=] {
    const auto scales = gait::make_repeat_iterator<weights_a_scale>(plain{}.scales);
    gpu::check(gait::copy(gait::make_zip_transform_iterator(scaled{}, weights(), scales),
                          output<__half>(), count));
  });
  task.way("peer-groups", [] {
    peer::map(output<group<__half, 8>>(), count / 8, plain{}, input<Word>(), peer::counting());
  });
}

const byte* bitmap_bytes() { return static_cast<const byte*>(shared_arrays().second); }

struct bit_is_set {
  __host__ __device__ bool operator()(std::int64_t i) const {
    return (bitmap[i >> 3] >> (i & 7) & 1) != 0;
  }
  const byte* bitmap = bitmap_bytes();
};

template <class T>
struct if_valid {
  __host__ __device__ T operator()(T item, bool is_valid) const { return is_valid ? item : T{}; }
  __host__ __device__ T operator()(std::int64_t i) const { return (*this)(items[i], keeps(i)); }
  const T* items = input<T>();
  bit_is_set keeps{};
};

template <class T>
struct sum_of_valid {
  __host__ __device__ std::uint32_t operator()(int index) const {
    const group<T, 8> each = items[index];
    const unsigned bits = bitmap[index];
    std::uint32_t sum = 0;
    for (int i = 0; i < 8; ++i) sum += (bits >> i & 1) != 0 ? each.item[i] : T{};
    return sum;
  }
  const group<T, 8>* items = input<group<T, 8>>();
  const byte* bitmap = bitmap_bytes();
};

template <class T>
void add_masked_sum() {
  static constexpr int count = items_in_array<T>;
  const row task("packed/sum-under-bitmap", sizeof(T), array_bytes + count / 8,
                 [] { return sum_job::is_right(if_valid<T>{}, output<T>(), count); });
  task.way("gait", [] {
    const auto valid = gait::make_packed_iterator<1, bool>(bitmap_bytes());
    gpu::check(gait::reduce(gait::make_zip_transform_iterator(if_valid<T>{}, input<T>(), valid),
                            output<std::uint32_t>(), count, gait::plus{}, 0U));
  });
  task.prepared_way("peer-groups", [] {
    return peer::transform_sum(output<std::uint32_t>(), count / 8, sum_of_valid<T>{},
                               peer::counting());
  });
}

/// Keeps half of the items, by bits or by bytes. Both count only the items as traffic, so that
/// their rates compare as their times do.
template <class T>
void add_flagged_select() {
  static constexpr int count = items_in_array<T>;
  const auto way = [](const std::string& flags, const std::string& name, auto make) {
    add("packed/select-by-" + flags + '/' + std::to_string(sizeof(T)) + "/full/" + name,
        3 * array_bytes / 2, [=] {
          auto* const bytes = static_cast<bool*>(spare_arrays().first);
          peer::map(bytes, count, bit_is_set{}, peer::counting());
          const auto wanted = std::make_shared<selection<bit_is_set>>(bit_is_set{}, count);
          return trial{make(bytes, wanted->found()), [wanted] {
                         return wanted->is_right(
                             is_copied<indexed<T>, T>{{input<T>()}, output<T>()});
                       }};
        });
  };
  const auto ours = [](auto flags, int* kept) -> run {
    return [=] { gpu::check(gait::select_flagged(input<T>(), flags, output<T>(), kept, count)); };
  };
  const auto theirs = [](auto flags, int* kept) -> run {
    return peer::select_flagged(input<T>(), flags, output<T>(), kept, count);
  };
  way("bytes", "gait", ours);
  way("bytes", "peer", theirs);
  way("bitmap", "gait", [=](bool*, int* kept) {
    return ours(gait::make_packed_iterator<1, bool>(bitmap_bytes()), kept);
  });
  way("bitmap", "peer", [=](bool*, int* kept) {
    return theirs(peer::transform(peer::counting(), bit_is_set{}), kept);
  });
}

void add_all() {
  add_width<1, byte>();
  add_width<2, byte>();
  add_width<3, byte>();
  add_width<4, byte>();
  add_width<5, byte>();
  add_width<10, std::uint16_t>();
  add_width<12, std::uint16_t>();
  add_width<1, std::uint32_t>();
  add_width<4, std::uint32_t>();
  add_width<5, std::uint32_t>();
  add_width<12, std::uint32_t>();
  add_width<17, std::uint32_t>();
  add_predicate();
  add_weights<4, std::uint32_t>(
      [] { return gait::make_packed_iterator<4, std::int8_t>(input<byte>()); });
  add_weights<8, std::uint64_t>([] { return input<std::int8_t>(); });
  add_masked_sum<byte>();
  add_masked_sum<std::uint32_t>();
  add_flagged_select<byte>();
  add_flagged_select<std::uint32_t>();
}

const registration registered(add_all);

} // namespace
} // namespace bench
