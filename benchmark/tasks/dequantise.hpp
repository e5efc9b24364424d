#pragma once

#include "packing.hpp"

namespace bench {

/// A weight is stored with a bias of half its range.
template <int Bits, class T>
struct scaled : stateless<scaled<Bits, T>> {
  __host__ __device__ T operator()(u8 weight, float scale) const {
    return static_cast<T>(static_cast<float>(weight - (1 << (Bits - 1))) * scale);
  }
};

/// The peer's functor: a word of results, from the weights of a group or of part of one.
template <int Bits, class T>
struct scaled_word {
  static constexpr int size = 16 / sizeof(T);

  __host__ __device__ group<T, size> operator()(int index) const {
    const int64_t bit = int64_t{index} * size * Bits;
    const u64 weights =
        (words[bit >> 5] | (32 % (size * Bits) == 0 ? 0 : u64{words[(bit >> 5) + 1]} << 32)) >>
        (bit & 31);
    const float scale = scales[index >> shift];
    group<T, size> results{};
    for (int i = 0; i < size; ++i) {
      results.item[i] =
          scaled<Bits, T>{}(static_cast<u8>(weights >> i * Bits & ((1 << Bits) - 1)), scale);
    }
    return results;
  }

  const u32* words;
  const float* scales;
  int shift; ///< From the number of a word to that of its scale.
};

/// Weights of `Bits` bits to `T`s, with a scale for each `width`, which is a power of two.
template <int Bits, class T>
void run_dequantise(job& each, int width) {
  using by_word = scaled_word<Bits, T>;
  using weights = source<scaled<Bits, T>, packed<Bits, u8>, repeated<float>>;
  const int count = each.count(weights::bytes + sizeof(T) + 4.0 / width);
  each.item_bytes = sizeof(T);
  each.name = text("dequantise ", Bits, " bits to ", name_of<T>(), " in groups of ", width, ", ",
                   count, " items");
  const weights in(each, {count, width});
  T* const out = time_copy<T>(each, in, count);
  if (each.is_misaligned) return;
  time_groups<by_word::size, group<T, by_word::size>>(
      each, out, count, copy_from(in, out, count),
      by_word{in.column().words, in.template column<1>().items, std::ilogb(width / by_word::size)},
      peer::counting());
}

} // namespace bench
