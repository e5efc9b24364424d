#pragma once

#include "box_shape.hpp"

#include <algorithm>

// Where the items of one operand lie in a box's image, and how threads move its rows.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// How an operand moves between memory and its image.
struct operand_access {
  enum kind {
    words,  ///< As the aligned words under its rows, gaps included. Its offsets count bytes.
    reads,  ///< As tiles of exactly its items.
    writes, ///< The same.
    none,   ///< It has no image.
  };

  kind how;
  int item_bytes;
  int alignment = 1;
  int tile_items = 1;
  bool is_misaligned = false;
  std::int64_t spacing = 1;   ///< Its offsets for each of the plan's.
  std::uintptr_t address = 0; ///< Of its words.
};

/// The bytes between neighbours in an image, on each axis.
using image_pitches = array<int, max_axes>;

class image_layout {
public:
  image_layout() = default;

  template <int Operands>
  image_layout(const tensor_plan<Operands>& plan, int operand, operand_access its_access)
      : access(its_access), origin(plan.origin[operand] * access.spacing),
        cover_(access.item_bytes) {
    bool is_ragged = access.is_misaligned;
    for (int a = 0; a < plan.rank; ++a) {
      stride[a] = plan.axes[a].stride[operand] * access.spacing;
      order_.insert(a, static_cast<std::uint64_t>(apart(a)) - 1); // A broadcast goes last.
      is_ragged = is_ragged || (apart(a) > 8 * sector_bytes && apart(a) % sector_bytes != 0);
    }
    need = access.how != operand_access::writes ? box_tuning::read_need
           : is_ragged                          ? box_tuning::ragged_write_need
                                                : box_tuning::write_need;
  }

  /// The bytes between neighbours on an axis.
  std::int64_t apart(int a) const {
    return magnitude(stride[a]) * (has_words() ? 1 : access.item_bytes);
  }

  struct run {
    int cut;   ///< The axis on which the box should be longer, or -1.
    int bytes; ///< What it has up to there. What a broadcast repeats counts each time.
  };

  /// That is the fastest axis that it does not have whole. But an input in rows of under two
  /// sectors gains nothing from more of those, if it could gain from a broadcast.
  run first_run(const box_shape& shape) const {
    run found{-1, access.item_bytes};
    run broadcast{-1, access.item_bytes};
    std::int64_t row_bytes = cover_;
    for (const int a : order_) {
      const int cut = shape[a].is_whole() ? -1 : a;
      if (stride[a] == 0) {
        found.bytes *= shape[a].size;
        broadcast = {broadcast.cut < 0 ? cut : broadcast.cut, broadcast.bytes * shape[a].size};
      } else if (apart(a) < row_bytes + sector_bytes) {
        row_bytes += (shape[a].extent - 1) * apart(a);
        broadcast.bytes *= shape[a].size;
      }
      if (found.cut >= 0) continue;
      found = {cut, found.bytes * (stride[a] == 0 ? 1 : shape[a].size)};
    }
    return has_words() && broadcast.cut >= 0 && row_bytes < 2 * sector_bytes ? broadcast : found;
  }

  int bytes(const box_shape& shape) const {
    return access.how == operand_access::none || host >= 0 ? 0
                                                           : arrange(shape, [](int, int, bool) {});
  }

  /// How many bytes each item lies after `other`'s, if they are in step; and otherwise -1.
  std::int64_t lead_over(const image_layout& other, int rank) const {
    const bool are_in_step =
        has_words() && other.has_words() &&
        std::equal(stride.begin(), stride.begin() + rank, other.stride.begin());
    return are_in_step ? static_cast<std::int64_t>(access.address - other.access.address) + origin -
                             other.origin
                       : -1;
  }

  /// Widens each item to cover a guest's that is so many bytes after it.
  void take_in(const image_layout& guest, int lead) {
    cover_ = greater(cover_, lead + guest.access.item_bytes);
  }

  /// Plans the image, after the `used_bytes` of shared memory, which it adds to.
  void fill(image_plan& image, image_pitches& pitches, const box_shape& shape,
            int& used_bytes) const {
    image.lead = 0;
    image.begin = {0, 0, 0};
    image.length = {item_offsets(), item_offsets(), 0};
    int below = 0;
    axis_list across;
    const int size = arrange(shape, [&](int a, int pitch, bool is_in_row) {
      pitches[a] = pitch;
      below += (shape[a].size - 1) * greater(-pitch, 0);
      if (!is_in_row) return across.insert(a);
      if (pitch == 0) return;
      extend(image.begin, shape.size_on(a), lesser(static_cast<int>(stride[a]), 0));
      extend(image.length, shape.size_on(a), magnitude(static_cast<int>(stride[a])));
    });
    used_bytes = ceil_div(used_bytes, quantum()) * quantum();
    image.start = used_bytes + ceil_div(below, quantum()) * quantum();
    used_bytes += size;

    const int along = across.longest(shape);
    const auto stride_on = [&](int a) { return box_place<1>{{{pitches[a]}}, stride[a]}; };
    image.rows = along < 0 ? box_number{} : shape.size_on(along);
    image.stride = along < 0 ? box_place<1>{} : stride_on(along);
    for (const int a : across) {
      if (a != along) image.others.then(shape.size_on(a), stride_on(a));
    }
    assign_lanes(image);

    const offset_range box = reach(shape, 0, [](const box_shape::axis& each) { return each.size; });
    image.reach = reach(shape, origin, [](const box_shape::axis& each) { return each.extent; });
    image.inner = {image.reach.lowest - box.lowest + max_word_bytes,
                   image.reach.highest - box.highest - max_word_bytes};
  }

  operand_access access{};
  std::int64_t origin = 0;
  array<std::int64_t, max_axes> stride;
  int host = -1; ///< The operand whose image has this one's items too, if any.
  int need = 0;  ///< Of a longer run.

private:
  bool has_words() const { return access.how == operand_access::words; }
  int item_offsets() const { return has_words() ? cover_ : 1; }

  /// What the start of the image is a multiple of.
  int quantum() const { return greater(max_word_bytes, access.alignment); }

  /// Lays the image out, tells `add(axis, pitch, is_in_row)` of each axis, and gives its bytes.
  /// Those leave room for any alignment.
  template <class Add>
  int arrange(const box_shape& shape, Add add) const {
    int span = cover_;
    bool is_in_row = true;
    bool is_whole = true;
    for (const int a : order_) {
      if (shape[a].size == 1) continue;
      is_in_row = is_in_row && continues_row(apart(a), shape[a].is_folded, span, is_whole);
      is_whole = shape[a].is_whole();
      const bool is_shared = stride[a] == 0 && access.how != operand_access::writes;
      const int pitch = is_shared ? 0 : is_in_row ? static_cast<int>(apart(a)) : pitch_for(a, span);
      add(a, stride[a] < 0 ? -pitch : pitch, is_in_row || is_shared);
      span += (shape[a].size - 1) * pitch;
    }
    return span + 3 * quantum();
  }

  /// A row is cut where the lanes of many lines would share a bank, so that it can be padded. Wide
  /// items have time for more conflicts, and each row that is written may have two ragged ends.
  bool continues_row(std::int64_t bytes, bool is_folded, int span, bool is_whole) const {
    const int period = max_word_bytes * greater(access.item_bytes, has_words() ? 2 : 4);
    const auto is_cut = [&] { return !is_folded && bytes % period == 0; };
    if (!has_words()) return is_whole && bytes == span && !is_cut();
    return bytes < span || (bytes < span + sector_bytes && !is_cut());
  }

  /// The least that keeps the rows' words apart, and as they lie in memory, or a little more if
  /// that spreads them over the banks, also where four lanes share each.
  int pitch_for(int a, int span) const {
    const int least = span + (has_words() ? max_word_bytes - 1 : 0);
    const std::int64_t phase = access.how == operand_access::reads ? 0 : apart(a);
    const int first = least + static_cast<int>((phase - least) & (max_word_bytes - 1));
    const int most = first + lesser(span / 4 + max_word_bytes, 3 * max_word_bytes);
    const auto conflicts = [&](int pitch) {
      const bool crowds_lanes =
          magnitude((pitch + 64) % 128 - 64) < lesser(4 * access.item_bytes, max_word_bytes);
      return greater(bank_conflicts(pitch), crowds_lanes ? 4 : 0);
    };
    int best = first;
    for (int pitch = first + quantum(); pitch <= most && conflicts(best) > 2; pitch += quantum()) {
      if (conflicts(pitch) < conflicts(best)) best = pitch;
    }
    return best;
  }

  static void extend(box_number& number, box_number size, int by) {
    number = {number.usual + (size.usual - 1) * by, number.usual + (size.last - 1) * by, size.axis};
  }

  /// A long row has enough lanes for whole lines of memory, and more only if threads are left.
  void assign_lanes(image_plan& image) const {
    constexpr int threads = box_tuning::threads;
    const int tiles = has_words()
                          ? ceil_div(image.length.usual + max_word_bytes - 1, max_word_bytes)
                          : ceil_div(image.length.usual, access.tile_items);
    const int least = access.tile_items > 1 ? box_tuning::row_lanes : min_warp_lanes;
    const int usual = greater(least, items_within(threads, image.rows.usual * image.others.count));
    const int lanes = lesser(tiles, has_words() && tiles < 2 * usual ? threads : usual);
    image.lanes = small_divisor(lanes);
    image.groups =
        small_divisor(clamp(threads / (lanes * image.others.count), 1, image.rows.usual));
  }

  template <class Length>
  offset_range reach(const box_shape& shape, std::int64_t first, Length length) const {
    offset_range all{first, first + item_offsets() - 1};
    for (int a = 0; a < shape.rank; ++a)
      (stride[a] < 0 ? all.lowest : all.highest) += (length(shape[a]) - 1) * stride[a];
    return all;
  }

  int cover_ = 0;   ///< The bytes from an item's start to the end of the last guest's.
  axis_list order_; ///< From the fastest axis to the slowest.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
