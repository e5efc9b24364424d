#pragma once

#include "span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The largest run-time stride that has code of its own, and so wide loads.
inline constexpr int max_wide_factor = 4;

/// The first `N` items of a layout, one by one.
GAIT_DETAIL_HOST_CLEANUP
template <int N, class Layout, class Accessor>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto read_items(const Layout& layout,
                                                    const Accessor& accessor) {
  using item = std::remove_cv_t<typename Layout::item>;
  return detail::make_array<item, N>(
      [&](int i) -> item { return accessor.item_at(layout.address(i)); });
}

/// The aligned words under a span of up to `Longest`, on their way from memory.
template <class Longest>
class pending_words {
  static constexpr int word_bytes = Longest::word_bytes;
  using buffer = cells<Longest::cell_count + Longest::word_cells>;

public:
  /// Starts loading the words that hold bytes `begin` to `end` of the span at `lowest`: all of them
  /// if they may `overhang`, and otherwise those that hold nothing else.
  template <class Accessor>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void start(const Accessor& accessor, const void* lowest,
                                                 unsigned phase, int begin, int end,
                                                 bool overhang) {
    shift_ = static_cast<int>(phase % word_bytes);
    const unsigned char* aligned =
        static_cast<const unsigned char*>(lowest) - static_cast<unsigned>(shift_);

    // Without a branch: where a warp has threads of both kinds, all their loads overlap.
    GAIT_DETAIL_UNROLL
    for (int i = 0; i <= Longest::words; ++i) {
      const int low = i * word_bytes;
      const int high = low + word_bytes;
      const bool touched = shift_ > low - end && shift_ < high - begin;
      const bool covered = shift_ <= low - begin && shift_ >= high - end;
      if (!(overhang ? touched : covered)) continue;
      const word<word_bytes> loaded = accessor.template word_at<word_bytes>(aligned + low);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < Longest::word_cells; ++k) cell_[low / 4 + k] = loaded.cell[k];
    }
  }

  /// Reads, one by one, the items of the words that would have overhung.
  template <class Span, int N, class T>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_ends(const T* lowest) {
    const auto read = [&](buffer& into, int slot) {
      Span::put(into, slot, *detail::offset_by_bytes(lowest, Span::start_of(slot)));
    };
    if (shift_ == 0) {
      GAIT_DETAIL_UNROLL
      for (int slot = 0; slot < N; ++slot) {
        if (Span::end_of(slot) > Span::whole_words * word_bytes) read(cell_, slot);
      }
      return;
    }

    buffer exact{};
    GAIT_DETAIL_UNROLL
    for (int slot = 0; slot < N; ++slot) {
      if (Span::near_an_end(slot)) read(exact, slot);
    }
    if constexpr (Span::extent > 2 * word_bytes) {
      const auto middle = Span::shift_down(cell_, shift_);
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Span::cell_count; ++i) exact[i] |= middle[i];
    }
    cell_ = exact;
    shift_ = 0;
  }

  /// Instead of `start`: takes items that were read some other way.
  template <class Span, class T, int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void take(const array<T, N>& items) {
    // Clang would merge single stores with the next row's, and choose the cell at run time.
    constexpr bool at_once = GAIT_DETAIL_MERGES_BRANCHES != 0;
    buffer taken{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) Span::put(at_once ? taken : cell_, Span::slot_of(i), items[i]);
    if (at_once) cell_ = taken;
  }

  /// Waits for the words, and gives the span from its first byte on.
  template <class Span, bool WarpAgrees>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE cells<Span::cell_count> finish() const {
    auto bytes =
        detail::make_array<std::uint32_t, Span::cell_count>([&](int i) { return cell_[i]; });
    if (shift_ == 0) return bytes;
    bytes = Span::template shift_down<WarpAgrees>(cell_, shift_);

    // A cell with no reader would lose its register to other work, and that work, with every load
    // behind it, would wait for the word to arrive. Shifting by bytes reads enough.
    constexpr bool may_be_idle = word_bytes == max_word_bytes && Span::alignment > 1;
    if constexpr (may_be_idle && GAIT_DETAIL_HAS_EMPTY_READ) {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Span::cell_count + Span::word_cells; ++i) empty_read(cell_[i]);
    } else if (may_be_idle && shift_ % 2 != 0) { // Never true.
      std::uint32_t all = 0;
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Span::cell_count + Span::word_cells; ++i) all ^= cell_[i];
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Span::word_cells; ++i) bytes[i] = all;
    }
    return bytes;
  }

private:
  buffer cell_{};
  int shift_ = 0; ///< How far into `cell_` the span starts.
};

/// The first `N` evenly spaced items of a `Layout`, on their way from memory as words. Calling it
/// gives them.
template <class Layout, int N>
class pending_span {
  using item = std::remove_cv_t<typename Layout::item>;
  using spacing = decltype(Layout::spacing);
  using shortest = span<item, N, spacing::fixed>;

  template <int Factor>
  using span_at = span<item, N, spacing::fixed * Factor, shortest::word_bytes>;

  template <int Factor = 1>
  GAIT_HOST_DEVICE static constexpr int find_max_factor() {
    if constexpr (spacing::varies && Factor < max_wide_factor && span_at<Factor + 1>::is_wide) {
      return find_max_factor<Factor + 1>();
    } else {
      return Factor;
    }
  }

  static constexpr int max_factor = find_max_factor();

public:
  /// Starts the loads. If `inner`, the outer words may overhang the span.
  template <class Accessor>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_span(const Layout& layout, const Accessor& accessor,
                                                   bool inner) {
    const std::int64_t factor = layout.spacing.factor();
    const bool is_small = factor >= 1 && factor <= max_factor;
    if (is_small) factor_ = static_cast<int>(factor);
    const int extent = (N - 1) * shortest::spacing * factor_ + bytes_of<item>;

    if (is_small) {
      constexpr int lowest = spacing::fixed < 0 ? N - 1 : 0;
      words_.start(accessor, layout.address(lowest), layout.phase_at(lowest), 0, extent, inner);
      if (!inner) read_ends(layout.address(lowest));
    } else if constexpr (spacing::varies) {
      words_.template take<shortest>(detail::read_items<N>(layout, accessor));
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> operator()() const { return finish(); }

private:
  // These two first find the `Factor` that is the run-time one.
  template <int Factor = 1>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_ends(const typename Layout::item* lowest) {
    if constexpr (Factor < max_factor) {
      if (factor_ != Factor) return read_ends<Factor + 1>(lowest);
    }
    words_.template read_ends<span_at<Factor>, N>(lowest);
  }

  template <int Factor = 1>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> finish() const {
    if constexpr (Factor < max_factor) {
      if (factor_ != Factor) return finish<Factor + 1>();
    }
    using Span = span_at<Factor>;
    const auto bytes = words_.template finish<Span, true>();
    return detail::make_array<item, N>(
        [&](int i) { return Span::template get<true>(bytes, Span::slot_of(i)); });
  }

  pending_words<span_at<max_factor>> words_;
  int factor_ = 1;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
