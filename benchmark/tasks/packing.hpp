#pragma once

// Packed outputs, and the peer's view of packed items: groups of them that fill whole bytes.

#include "copy.hpp"

#include <numeric>

namespace bench {

/// `Count` items that the peer moves as one. If `Aligned`, it is so as far as its size allows.
template <class T, int Count, bool Aligned = true>
struct alignas(Aligned ? std::gcd(Count * sizeof(T), sizeof(uint4)) : alignof(T)) group {
  T item[std::size_t{Count}];
};

/// Packs and unpacks a group.
template <int Bits, class T, bool Aligned = true>
struct group_codec {
  static constexpr int size = std::max<int>(8, 16 / sizeof(T));
  using cell = std::conditional_t<size * Bits % 32 == 0, u32,
                                  std::conditional_t<size * Bits % 16 == 0, u16, u8>>;
  static constexpr int cell_bits = 8 * sizeof(cell);
  using cells = group<cell, size * Bits / cell_bits, Aligned>;
  using items = group<T, size, Aligned>;
  static constexpr u32 mask = (1U << Bits) - 1;

  __host__ __device__ items operator()(const cells& from) const {
    items to{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      u32 bits = 0;
      GAIT_DETAIL_UNROLL
      for (int k = i * Bits / cell_bits; k * cell_bits < (i + 1) * Bits; ++k) {
        const int shift = k * cell_bits - i * Bits;
        const u32 part = from.item[k];
        bits |= shift < 0 ? part >> -shift : part << shift;
      }
      to.item[i] = static_cast<T>(bits & mask);
    }
    return to;
  }

  __host__ __device__ cells operator()(const items& from) const {
    cells to{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      const u32 bits = static_cast<u32>(from.item[i]) & mask;
      GAIT_DETAIL_UNROLL
      for (int k = i * Bits / cell_bits; k * cell_bits < (i + 1) * Bits; ++k) {
        const int shift = k * cell_bits - i * Bits;
        to.item[k] |= static_cast<cell>(shift < 0 ? bits << -shift : bits >> shift);
      }
    }
    return to;
  }
};

/// Times `out[g] = f(in[g]...)` over groups of `Size` items. `rest(first)` does the items left.
template <int Size, class Out, class Rest, class F, class... Ins>
void time_groups(job& each, void* out, int count, Rest rest, F f, Ins... in) {
  each.time("groups", [&] {
    gpu::check(peer::map(static_cast<Out*>(out), count / Size, f, in...));
    return count % Size == 0 ? gait::success : rest(count / Size * Size);
  });
}

/// Calls `use` with whether the job's groups can be aligned, as a type.
template <class Use>
void with_alignment(const job& each, Use use) {
  return each.is_misaligned ? use(std::false_type{}) : use(std::true_type{});
}

/// The peer's copy of the items from `first` on.
template <class Source, class T>
auto copy_from(const Source& in, T* out, int count) {
  return [=](int first) {
    return peer::map(out + first, count - first, in, peer::counting() + first);
  };
}

/// For the peer, a thread for each word of the output. `Width` is an `int` or a constant.
template <class Width, class Source>
struct packed_word {
  __host__ __device__ u32 operator()(int index) const {
    const int size = width;
    const auto first = static_cast<int>(int64_t{index} * 32 / size);
    int shift = static_cast<int>(int64_t{first} * size - int64_t{index} * 32);
    u32 word = 0;
    for (int i = first; i < first + 31 / size + 2 && shift < 32; ++i, shift += size) {
      if (i == count) return word | words[index] >> shift << shift;
      const u32 bits = static_cast<u32>(in(i)) & ~0U >> (32 - size);
      word |= shift < 0 ? bits >> -shift : bits << shift;
    }
    return word;
  }
  Width width;
  Source in;
  int count;
  const u32* words;
};

template <int Bits>
struct fixed_width {
  __host__ __device__ operator int() const { return Bits; }
};

/// The peer's packing of the items from `first` on.
template <class Width, class Source>
auto pack_from(Width width, const Source& in, u32* out, int count) {
  return [=](int first) {
    const auto begin = static_cast<int>(int64_t{first} * width / 32);
    const auto end = static_cast<int>((int64_t{count} * width + 31) / 32);
    return peer::map(out + begin, end - begin, packed_word<Width, Source>{width, in, count, out},
                     peer::counting() + begin);
  };
}

/// Sets the bits of one word that belong to items, a bit at a time.
template <class Source>
struct set_bits_of_word {
  __device__ void operator()(int64_t index) const {
    u32 word = words[index];
    for (int k = 0; k < 32 && 32 * index + k < int64_t{count} * width; ++k) {
      const int64_t bit = 32 * index + k;
      const auto item = static_cast<u32>(in(static_cast<int>(bit / width)));
      word = (word & ~(1U << k)) | (item >> bit % width & 1U) << k;
    }
    words[index] = word;
  }
  int width;
  Source in;
  int count;
  u32* words;
};

template <class Source>
u32* expect_packed(job& each, int width, const Source& in, int count) {
  const int64_t words = (int64_t{count} * width + 31) / 32;
  const result<u32> out = each.output<u32>(words);
  gpu::for_each(words, set_bits_of_word<Source>{width, in, count, out.wanted});
  return out.found;
}

/// Times a copy to packed items.
template <int Bits, class Source>
u32* time_pack(job& each, const Source& in, int count) {
  each.name = text("pack ", Source::name(), " to ", Bits, "-bit, ", count, " items");
  u32* const out = expect_packed(each, Bits, in, count);
  if constexpr (is_first_run) {
    each.time("gait", [&] {
      return gait::copy(in.ours(), gait::make_packed_iterator<Bits, typename Source::value>(out),
                        count);
    });
  }
  each.time("a thread for each word",
            [&] { return pack_from(fixed_width<Bits>{}, in, out, count)(0); });
  return out;
}

} // namespace bench
