// Items of a few bits: unpacked, packed, and scaled.

#include "../harness/family.hpp"
#include "../tasks/dequantise.hpp"

namespace bench::packed_items {

template <class Draw>
using unpacked_t = typename Draw::template in_turn<0, u8, u16, u32>;

template <class Draw>
inline constexpr int bits_of =
    1 + static_cast<int>(
            Draw::template below<1>(std::min<std::size_t>(8 * sizeof(unpacked_t<Draw>) - 1, 20)));

/// For the peer, a word of items from any bit on.
template <int Bits, class T>
struct shifted_group {
  static constexpr int size = 16 / sizeof(T);

  __host__ __device__ group<T, size> operator()(int index) const {
    const int64_t bit = (first + int64_t{index} * size) * Bits;
    u32 shifted[std::size_t{size * Bits / 32 + 2}]{};
    for (int k = 0; 32 * k < size * Bits; ++k)
      shifted[k] = word_at(words + (bit >> 5) + k, bit & 31);
    group<T, size> items{};
    for (int i = 0; i < size; ++i)
      items.item[i] = static_cast<T>(word_at(shifted, i * Bits) & ((1U << Bits) - 1));
    return items;
  }

  const u32* words;
  int first;
};

struct unpacking {
  static constexpr int cases = 6, sizes = 4;

  template <class Draw, class T = unpacked_t<Draw>>
  static void run(job& each) {
    using items = bare<packed<bits_of<Draw>, T>>;
    using codec = group_codec<bits_of<Draw>, T>;
    const shape size = draw_shape<items>(each, sizeof(T));
    each.item_bytes = sizeof(T);
    each.name = text("unpack ", items::name(), ", ", size.count, " items");
    const items in(each, size);
    T* const out = time_copy<T>(each, in, size.count);
    if (!each.is_misaligned) {
      time_groups<codec::size, typename codec::items>(
          each, out, size.count, copy_from(in, out, size.count), codec{},
          reinterpret_cast<const typename codec::cells*>(in.column().words));
      return;
    }

    using words = shifted_group<bits_of<Draw>, T>;
    const int head =
        words::size - static_cast<int>(reinterpret_cast<std::uintptr_t>(out) % 16 / sizeof(T));
    const int groups = (size.count - head - 1) / words::size;
    each.time("shifted groups", [&] {
      gpu::check(copy_from(in, out, head)(0));
      gpu::check(peer::map(reinterpret_cast<group<T, words::size>*>(out + head), groups,
                           words{in.column().words, in.column().first + head}, peer::counting()));
      return copy_from(in, out, size.count)(head + groups * words::size);
    });
  }
};

struct packing {
  static constexpr int cases = 6, sizes = 4;

  template <class Draw, class T = unpacked_t<Draw>>
  static void run(job& each) {
    const shape size = draw_shape<pointer<T>>(each, bits_of<Draw> / 8.0);
    each.item_bytes = sizeof(T);
    const pointer<T> in(each, size);
    u32* const out = time_pack<bits_of<Draw>>(each, in, size.count);
    with_alignment(each, [&](auto aligned) {
      using codec = group_codec<bits_of<Draw>, T, decltype(aligned)::value>;
      time_groups<codec::size, typename codec::cells>(
          each, out, size.count, pack_from(fixed_width<bits_of<Draw>>{}, in, out, size.count),
          codec{}, reinterpret_cast<const typename codec::items*>(in.column().items));
    });
  }
};

/// Blocks with a header, or rows with padding, as a layout over packed items.
struct layouts {
  static constexpr int cases = 2, sizes = 4;

  template <class Column>
  struct rows : by_index<rows<Column>> {
    __host__ __device__ auto operator()(int i) const {
      return all(i / width * pitch + gap + i % width);
    }
    auto ours() const {
      return gait::make_layout_iterator(all.ours() + gap, {height, width}, {pitch, 1});
    }
    static constexpr double bytes = Column::bytes;
    Column all;
    int height, width, gap, pitch;
  };

  template <class Draw>
  static void run(job& each) {
    using column = typename Draw::template in_turn<0, packed<4, u8>, packed<12, u16>>;
    using item = std::invoke_result_t<column, int>;
    const int width =
        sizeof(item) == 1 ? each.roll.one_of({32, 64, 256}) : each.roll.extent(500, 8192);
    const int gap = 4 * each.roll.between(1, 4);
    const int height =
        each.count(column::bytes * (width + gap) + sizeof(item) * static_cast<double>(width));
    each.item_bytes = sizeof(item);
    each.name = text("unpack ", column::name(), ", ", height, " rows of ", width, " after ", gap);
    const rows<column> in{{}, {each, {height * (width + gap), 1}}, height, width, gap, width + gap};
    time_copy<item>(each, bare<rows<column>>({}, in), height * width);
  }
};

struct dequantising {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw>
  static void run(job& each) {
    run_dequantise<Draw::template value<0, 2, 3, 4, 6>,
                   typename Draw::template in_turn<1, half, float>>(
        each, each.roll.one_of({32, 64, 128}));
  }
};

template <class T>
struct any_width : by_index<any_width<T>> {
  static constexpr double bytes = 0;

  __host__ __device__ T operator()(int i) const {
    return static_cast<T>(word_at(words, (int64_t{first} + i) * width) & ~0U >> (32 - width));
  }
  auto ours() const { return gait::make_dynamic_packed_iterator<T>(words, width, first); }

  const u32* words;
  int width;
  int first;
};

/// For the peer, a word of such items.
template <class T>
struct group_of_any_width {
  static constexpr int size = 16 / sizeof(T);

  __host__ __device__ group<T, size> operator()(int index) const {
    group<T, size> all{};
    for (int i = 0; i < size; ++i) all.item[i] = items(index * size + i);
    return all;
  }
  any_width<T> items;
};

/// Unpacking and packing, in turn, at a width that is drawn when the job runs.
struct run_time_widths {
  static constexpr int cases = 3, sizes = 12;

  template <class Draw, class T = unpacked_t<Draw>>
  static void run(job& each) {
    const int width = each.roll.between(1, 8 * sizeof(T));
    const shape size{each.count(sizeof(T) + width / 8.0), 1};
    const bool packs = each.draw % 2 != 0;
    each.family = "dynamic_packed";
    each.item_bytes = sizeof(T);
    each.name =
        text(packs ? "pack " : "unpack ", width, "-bit ", name_of<T>(), ", ", size.count, " items");
    if (packs) {
      const dense<T> in(each, size);
      u32* const out = expect_packed(each, width, in, size.count);
      if constexpr (is_first_run) {
        each.time("gait", [&] {
          return gait::copy(in.items, gait::make_dynamic_packed_iterator<T>(out, width),
                            size.count);
        });
      }
      each.time("a thread for each word", [&] { return pack_from(width, in, out, size.count)(0); });
      return;
    }

    const int first = each.is_misaligned ? each.roll.between(1, 31) : 0;
    const any_width<T> in{
        {}, each.input<u32>((int64_t{first} + size.count) * width / 32 + 1), width, first};
    T* const out = time_copy<T>(each, bare<any_width<T>>({}, in), size.count);
    if (each.is_misaligned) return;
    using groups = group_of_any_width<T>;
    time_groups<groups::size, group<T, groups::size>>(
        each, out, size.count, copy_from(in, out, size.count), groups{in}, peer::counting());
  }
};

const family<7, unpacking, packing, layouts, dequantising, run_time_widths> all("packed");

} // namespace bench::packed_items
