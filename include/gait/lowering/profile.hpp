#pragma once

#include "../tile/detail/read_span.hpp"

namespace gait::detail {

/// The largest power of two of items, of `item_bytes` each, that fits in `bytes`; at least one.
GAIT_HOST_DEVICE constexpr int items_within(int bytes, std::int64_t item_bytes) {
  int items = 1;
  while (2 * items * item_bytes <= bytes) items *= 2;
  return items;
}

/// The most bytes of one column that are worth a thread's registers.
inline constexpr int max_span_bytes = 112;

/// Beyond this spacing, items share no sector of memory.
inline constexpr int sector_bytes = 32;

/// The fewest items of `item_bytes` that fill whole words, of 16 bytes unless that takes too many.
GAIT_HOST_DEVICE constexpr int items_for_whole_words(int item_bytes) {
  return lesser(max_word_bytes / largest_unit(item_bytes),
                items_within(max_span_bytes, item_bytes));
}

/// Strided columns that may turn out to be the fields of one array of records.
struct record_shape {
  bool possible = true;
  int columns = 0;
  int bytes = 0;            ///< Of one item of each.
  int unit = 4;             ///< What every item's address and size are multiples of.
  std::int64_t spacing = 0; ///< Of each, or 0 if only the run time will tell.
};

/// What is known at compile time of the leaves of a node. A node with several has the sum of
/// theirs, so no node can forget to pass on a fact. The defaults are those of no leaf at all.
struct profile {
  int widest_item = 0; ///< In bytes, among the items in memory.
  int traffic = 0;     ///< The bytes of memory that one index takes, with the gaps in its sectors.

  int held_bytes = 0;   ///< Those that it takes in registers, while it is on its way.
  int wide_columns = 0; ///< The leaves whose tiles may be misaligned, and then take a word more.

  int tile_items = max_word_bytes;         ///< How many make whole words.
  int max_tile_items = 2 * max_word_bytes; ///< How many still read well, if a store wants more.

  bool wide_loads = true;           ///< No leaf is read item by item.
  bool wide_stores = true;          ///< No leaf is written item by item.
  bool has_bitwise = false;         ///< Some leaf is memory that holds plain bytes.
  bool has_rows = false;            ///< Some leaf can be tiled by its rows.
  bool locates_tiles = false;       ///< Some leaf has to find the row of each tile.
  bool has_axes = false;            ///< Some leaf is memory under a layout.
  bool may_be_sparse = false;       ///< Some spacing is known only at run time.
  bool hides_memory = false;        ///< Memory is touched at addresses that no leaf states.
  bool runs_code = false;           ///< A fetch can call a user's code, or follow an index.
  bool fetch_runs_code = false;     ///< Starting one can call a user's code.
  bool fetch_follows_index = false; ///< It can read at a place that memory gives.
  bool may_read_late = false;       ///< The compiler may take some memory to be constant.

  /// Whether tiles that start at the skew are sure to start words. Of several columns only one is,
  /// and a pair of floats may lie across two words.
  bool skew_aligns = false;

  int packed_columns = 0; ///< The leaves of consecutive packed items.
  int packed_bits = 0;    ///< Of one item of each,
  bool bits_vary = false; ///< or the most that it has, if only the run time will tell.

  record_shape record;
};

GAIT_HOST_DEVICE constexpr profile operator+(profile a, profile b) {
  profile sum;
  sum.widest_item = greater(a.widest_item, b.widest_item);
  sum.traffic = a.traffic + b.traffic;
  sum.held_bytes = a.held_bytes + b.held_bytes;
  sum.wide_columns = a.wide_columns + b.wide_columns;
  sum.tile_items = lesser(a.tile_items, b.tile_items);
  sum.max_tile_items = lesser(a.max_tile_items, b.max_tile_items);
  sum.wide_loads = a.wide_loads && b.wide_loads;
  sum.wide_stores = a.wide_stores && b.wide_stores;
  sum.has_bitwise = a.has_bitwise || b.has_bitwise;
  sum.has_rows = a.has_rows || b.has_rows;
  sum.locates_tiles = a.locates_tiles || b.locates_tiles;
  sum.has_axes = a.has_axes || b.has_axes;
  sum.may_be_sparse = a.may_be_sparse || b.may_be_sparse;
  sum.hides_memory = a.hides_memory || b.hides_memory;
  sum.runs_code = a.runs_code || b.runs_code;
  sum.fetch_runs_code = a.fetch_runs_code || b.fetch_runs_code;
  sum.fetch_follows_index = a.fetch_follows_index || b.fetch_follows_index;
  sum.may_read_late = a.may_read_late || b.may_read_late;
  sum.packed_columns = a.packed_columns + b.packed_columns;
  sum.packed_bits = a.packed_bits + b.packed_bits;
  sum.bits_vary = a.bits_vary || b.bits_vary;

  const record_shape x = a.record;
  const record_shape y = b.record;
  const bool agree = x.spacing == y.spacing || x.spacing == 0 || y.spacing == 0;
  sum.record = {x.possible && y.possible && agree, x.columns + y.columns, x.bytes + y.bytes,
                lesser(x.unit, y.unit), x.spacing != 0 ? x.spacing : y.spacing};
  return sum;
}

/// Whether a thread may start to fetch items that it has no use for, and that may be overwritten.
GAIT_HOST_DEVICE constexpr bool can_fetch_idly(profile leaves) {
  return !leaves.fetch_runs_code && !leaves.fetch_follows_index;
}

/// The registers that a tile of `items` takes while it is on its way.
GAIT_HOST_DEVICE constexpr int tile_registers(profile leaves, int items) {
  const int spare_word = clamp(items * leaves.widest_item, 4, max_word_bytes);
  const int bytes = items * leaves.held_bytes + leaves.wide_columns * spare_word;
  return greater(ceil_div(bytes, 4) + (leaves.locates_tiles ? 4 : 0), 1);
}

/// `base`, reached only item by item.
GAIT_HOST_DEVICE constexpr profile by_item(profile base) {
  base.wide_loads = base.wide_stores = base.has_bitwise = base.record.possible = false;
  base.skew_aligns = false;
  base.runs_code = base.fetch_runs_code = true;
  base.held_bytes =
      base.traffic > 0 ? greater(base.widest_item, 4) * greater(base.record.columns, 1) : 0;
  base.wide_columns = 0;
  base.packed_columns = base.packed_bits = 0;
  return base;
}

/// `base`, and more memory if `hides`, of which nothing is known.
GAIT_HOST_DEVICE constexpr profile hiding(bool hides, profile base) {
  base.hides_memory = base.hides_memory || hides;
  return base;
}

/// Items of `item_bytes` at unknown addresses, which are likely to be close together.
GAIT_HOST_DEVICE constexpr profile unknown_memory(int item_bytes) {
  profile leaf;
  leaf.widest_item = leaf.traffic = item_bytes;
  leaf.tile_items = items_within(max_word_bytes, item_bytes);
  leaf.max_tile_items = items_within(2 * max_word_bytes, item_bytes);
  leaf.may_read_late = true;
  return hiding(true, by_item(leaf));
}

/// Items of `T` that start `spacing` bytes apart, or a multiple of that if it `varies`.
template <class T>
GAIT_HOST_DEVICE constexpr profile spaced_items(std::int64_t spacing, bool varies) {
  constexpr int size = bytes_of<T>;
  constexpr int alignment = static_cast<int>(alignof(T));
  const std::int64_t distance = magnitude(spacing);
  const auto has_words = [=](int count) {
    const int word_bytes = word_bytes_for(count, size, distance);
    return alignment >= max_word_bytes || words_pay(word_bytes, size, alignment, distance);
  };

  profile leaf;
  leaf.widest_item = size;
  leaf.traffic = greater(size, static_cast<int>(lesser<std::int64_t>(distance, sector_bytes)));
  leaf.tile_items = items_for_whole_words(size);
  leaf.max_tile_items = greater(leaf.tile_items, items_within(2 * max_word_bytes, size));
  if (distance > size) {
    const bool dense = distance <= greater(max_word_bytes - 1, 4 * size);
    leaf.max_tile_items =
        dense ? lesser(leaf.max_tile_items, items_within(max_span_bytes, distance)) : 1;
    leaf.tile_items = lesser(leaf.tile_items, leaf.max_tile_items);
  }
  if (varies) leaf.max_tile_items = lesser(leaf.max_tile_items, 2 * leaf.tile_items);
  leaf.may_be_sparse = varies;
  if (!is_bitwise<T> || std::is_volatile_v<T>) return by_item(leaf);

  leaf.has_bitwise = true;
  leaf.wide_loads = has_words(leaf.tile_items);
  leaf.wide_stores = leaf.wide_loads && distance == size && !varies;
  leaf.held_bytes = 4 * size / lesser(alignment, 4);
  if (leaf.wide_loads) {
    const auto spanned = static_cast<int>(lesser<std::int64_t>(distance, max_span_bytes));
    leaf.held_bytes =
        spanned *
        (varies ? clamp((max_word_bytes - 1) / greater(spanned, 1), 1, max_wide_factor) : 1);
    leaf.wide_columns = 1;
  }
  leaf.record = {varies || spacing > 0, 1, size, lesser(alignment, 4), varies ? 0 : spacing};
  return leaf;
}

} // namespace gait::detail
