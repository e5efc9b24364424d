// Bitmaps: made, counted, sliced, combined and used to select.

#include "../harness/family.hpp"
#include "../tasks/packing.hpp"
#include "../tasks/reduce.hpp"
#include "../tasks/select.hpp"

#include <peer/expand.hpp>

namespace bench::bitmaps {

/// Whole words of results, which the peer's variants need. The inputs may still start at any bit.
inline shape in_words(job& each, double bytes_an_item) {
  each.is_round = true;
  each.item_bytes = 1;
  return {each.count(bytes_an_item), 1};
}

/// For the peer, the set bits in four words.
struct set_bits {
  __host__ __device__ u32 operator()(int index) const {
    int sum = 0;
    for (int k = 0; k < 4; ++k)
      sum += __builtin_popcount(word_at(bits.words + 4 * index + k, bits.first));
    return static_cast<u32>(sum);
  }
  bitmap bits;
};

struct counts {
  static constexpr int cases = 1, sizes = 4;

  template <class Draw, class Bits = typename Draw::template one_of<0, bare<bitmap>>>
  static void run(job& each) {
    const shape size = in_words(each, 0.125);
    each.name = text("count ", size.count, " bits");
    const Bits in(each, size);
    u32* const out = time_reduce<sum<u32>>(each, in, size.count);
    each.time("words", peer::reduce(peer::counting(), set_bits{in.column()}, out, size.count / 128,
                                    gait::plus{}, 0U));
  }
};

/// The and of two bitmaps, by gait's own functor.
struct both : stateless<both>, gait::logical_and {
  static constexpr const char* name = "and";
  static gait::logical_and ours() { return {}; }
};

template <class Bits>
struct combined_word {
  __host__ __device__ u32 operator()(int index) const {
    return word_at(a.words + index, a.first) &
           (Bits::bytes > bitmap::bytes ? word_at(b.words + index, b.first) : ~0U);
  }
  bitmap a;
  bitmap b;
};

/// A slice of one bitmap, and the and of two.
struct combinations {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw, class Bits = typename Draw::template in_turn<0, bare<bitmap>,
                                                                     source<both, bitmap, bitmap>>>
  static void run(job& each) {
    constexpr bool is_slice = std::is_same_v<Bits, bare<bitmap>>;
    each.is_misaligned = each.is_misaligned || is_slice;
    const shape size = in_words(each, Bits::bytes + 0.125);
    const Bits in(each, size);
    u32* const out = time_pack<1>(each, in, size.count);
    const combined_word<Bits> word{in.column(), in.template column<(is_slice ? 0 : 1)>()};
    each.time("words", [&] { return peer::map(out, size.count / 32, word, peer::counting()); });
  }
};

template <class T>
struct flag_of : is_below<T> {
  static flag_of drawn(dice& roll) { return {is_below<T>::keeping(roll.between(4, 96))}; }

  using is_below<T>::operator();
  template <bool Aligned>
  __host__ __device__ u8 operator()(const group<T, 8, Aligned>& items) const {
    unsigned bits = 0;
    for (int i = 0; i < 8; ++i) bits |= (*this)(items.item[i]) ? 1U << i : 0;
    return static_cast<u8>(bits);
  }
};

struct predicates {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const shape size = draw_shape<pointer<T>>(each, 0.125);
    const auto flag = flag_of<T>::drawn(each.roll);
    each.family = "packed";
    const dense<T> items(each, size);
    const source<flag_of<T>, dense<T>> in(flag, items);
    u32* const out = time_pack<1>(each, in, size.count);
    with_alignment(each, [&](auto aligned) {
      time_groups<8, u8>(
          each, out, size.count, pack_from(fixed_width<1>{}, in, out, size.count), flag,
          reinterpret_cast<const group<T, 8, decltype(aligned)::value>*>(items.items));
    });
  }
};

struct count_in_word {
  __host__ __device__ int operator()(int index) const {
    return __builtin_popcount(word_at(bits.words + index, bits.first));
  }
  bitmap bits;
};

/// So many lanes write the indices of each word's set bits.
template <int Lanes>
struct write_indices {
  __device__ void operator()(int64_t thread) const {
    const auto index = static_cast<int>(thread / Lanes);
    const u32 word = word_at(bits.words + index, bits.first);
    constexpr auto first_lanes = static_cast<u32>(UINT32_MAX / ((u64{1} << Lanes) - 1));
    for (u32 own = word & first_lanes << thread % Lanes; own != 0; own &= own - 1) {
      const u32 below = (own & -own) - 1;
      out[before[index] + __builtin_popcount(word & below)] =
          32 * index + __builtin_popcount(below);
    }
    if (thread == 0) *total = before[words];
  }
  bitmap bits;
  int words;
  const int* before;
  int* out;
  int* total;
};

template <int... Lanes>
// NOLINTNEXTLINE(readability-non-const-parameter): it cannot see that `write_indices` writes.
void time_indices_by_words(job& each, bitmap bits, int words, int* out, int* total) {
  int* const before = each.workspace<int>(words + 1);
  gpu::check(GPU(Memset)(before, 0, sizeof(int)));
  const auto sums =
      peer::running_sums(peer::transform(count_in_word{bits}, peer::counting()), before + 1, words);
  (each.time(text("scan, groups of ", Lanes),
             [&](void* scratch, std::size_t& bytes) {
               const gait::status_t status = sums(scratch, bytes);
               if (scratch != nullptr)
                 gpu::for_each(int64_t{words} * Lanes,
                               write_indices<Lanes>{bits, words, before, out, total});
               return status;
             }),
   ...);
}

/// The indices of the set bits, and the bits of one bitmap that another selects.
struct selections {
  static constexpr int cases = 2, sizes = 6;

  template <class Draw, class Column = typename Draw::template in_turn<0, counter, bitmap>>
  static void run(job& each) {
    constexpr bool is_of_bits = std::is_same_v<Column, bitmap>;
    const int percent = each.roll.log_uniform(1, 90);
    const shape size = in_words(each, is_of_bits ? 0.25 + percent / 800.0 : 0.125 + percent / 25.0);
    each.family = "bit_selects";
    each.name = is_of_bits ? "select bits by bits" : "indices of set bits";
    const bare<bitmap> flags(each, size);
    gpu::for_each(size.count / 32 + 1, set_flags{const_cast<u32*>(flags.column().words), 1,
                                                 static_cast<u32>(percent), each.roll.bits()});
    const bare<Column> in(each, size);
    const selection picked(each, size.count, flags);
    const auto time_ours = [&](auto out) {
      if constexpr (is_first_run) {
        each.time("gait", [&] {
          return gait::select_flagged(in.ours(), flags.ours(), out, picked.total(), size.count);
        });
      }
    };
    if constexpr (is_of_bits) {
      bool* const kept = each.workspace<bool>(picked.kept());
      picked.place(in, kept);
      time_ours(gait::make_packed_iterator<1, bool>(
          expect_packed(each, 1, dense<bool>(kept), picked.kept())));
    } else {
      int* const out = picked.template expect<int>(in);
      time_ours(out);
      each.time("select",
                peer::select_flagged(in.theirs(), flags.theirs(), out, picked.total(), size.count));
      time_indices_by_words<1, 4, 32>(each, flags.column(), size.count / 32, out, picked.total());
    }
  }
};

const family<8, counts, combinations, predicates, selections> all("bitmaps");

} // namespace bench::bitmaps
