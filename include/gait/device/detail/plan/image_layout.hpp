#pragma once

#include "../../../lowering/profile.hpp"
#include "box.hpp"

// Where the items of one operand lie in a box's image.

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
  std::int64_t spacing = 1; ///< The offsets for each of the plan's.
};

/// How many turns shared memory takes over 32 lanes whose addresses are so many bytes apart.
inline int bank_conflicts(std::int64_t stride) {
  static constexpr auto table = [] {
    array<unsigned char, 128> worst{};
    for (int apart = 0; apart < 128; ++apart) {
      array<unsigned char, 32> lanes{};
      for (int lane = 0; lane < 32; ++lane)
        worst[apart] = greater(worst[apart], ++lanes[lane * apart / 4 % 32]);
    }
    return worst;
  }();
  return magnitude(stride) <= 4 ? 1 : table[magnitude(stride) % 128];
}

using box_sizes = array<int, max_axes>;

/// One operand's strides, and its axes from the fastest to the slowest.
class image_layout {
public:
  image_layout() = default;

  template <class Plan>
  image_layout(const Plan& plan, int operand, operand_access its_access)
      : access(its_access), rank_(plan.rank) {
    const auto slowness = [&](int a) { return static_cast<std::uint64_t>(apart(a)) - 1; };
    for (int a = 0; a < rank_; ++a) {
      stride[a] = plan.axes[a].stride[operand] * access.spacing;
      extent_[a] = plan.axes[a].extent;
      int place = a;
      for (; place > 0 && slowness(order_[place - 1]) > slowness(a); --place)
        order_[place] = order_[place - 1];
      order_[place] = a;
    }
  }

  /// The bytes between neighbours on an axis.
  std::int64_t apart(int a) const { return magnitude(stride[a]) * unit_bytes(); }

  /// The fastest axis that the box does not have whole, or -1; and the bytes that it has up to there.
  std::pair<int, int> first_cut(const box_sizes& size) const {
    int bytes = access.item_bytes;
    for (int k = 0; k < rank_; ++k) {
      const int a = order_[k];
      bytes *= size[a];
      if (size[a] < extent_[a]) return {a, bytes};
    }
    return {-1, bytes};
  }

  /// Lays the image out, and gives its bytes. `add(axis, pitch, is_in_row)` is told of each axis.
  template <class Add>
  int arrange(const box_sizes& size, Add add) const {
    if (access.how == operand_access::none) return 0;
    int span = access.item_bytes;
    bool is_in_row = true;
    bool is_whole = true;
    for (int k = 0; k < rank_; ++k) {
      const int a = order_[k];
      if (size[a] == 1) continue;
      is_in_row = is_in_row && continues_row(apart(a), span, is_whole);
      is_whole = size[a] == extent_[a];
      const bool is_shared = stride[a] == 0 && access.how == operand_access::words;
      const int pitch = is_shared ? 0 : is_in_row ? static_cast<int>(apart(a)) : pitch_for(a, span);
      add(a, stride[a] < 0 ? -pitch : pitch, is_in_row || is_shared);
      span += (size[a] - 1) * pitch;
    }
    return span + 3 * quantum();
  }

  /// What the start of the image is a multiple of.
  int quantum() const { return greater(max_word_bytes, access.alignment); }

  int unit_bytes() const { return access.how == operand_access::words ? 1 : access.item_bytes; }

  operand_access access{};
  array<std::int64_t, max_axes> stride;

private:
  /// A row is cut where many lanes would share a bank, so that it can be padded.
  bool continues_row(std::int64_t bytes, int span, bool is_whole) const {
    if (access.how != operand_access::words) return is_whole && bytes == span && bytes % 64 != 0;
    return bytes < span || (bytes < span + sector_bytes && bytes % 32 != 0);
  }

  int pitch_for(int a, int span) const {
    const int least = span + (access.how == operand_access::words ? max_word_bytes - 1 : 0);
    const std::int64_t phase = access.how == operand_access::reads ? 0 : apart(a);
    const int first = least + static_cast<int>((phase - least) & (max_word_bytes - 1));
    int best = first;
    for (int more = quantum(); more <= lesser(span / 4 + max_word_bytes, 48); more += quantum()) {
      if (bank_conflicts(first + more) < bank_conflicts(best) && bank_conflicts(best) > 2)
        best = first + more;
    }
    return best;
  }

  int rank_ = 0;
  array<std::int64_t, max_axes> extent_;
  array<int, max_axes> order_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
