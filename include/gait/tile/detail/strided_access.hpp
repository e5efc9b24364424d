#pragma once

#include "../../iterator/strided_iterator.hpp"
#include "access.hpp"
#include "span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

constexpr bool is_large(std::int64_t stride) {
  return stride > max_wide_step || stride < -max_wide_step;
}

/// The stride is passed down as the step, so that it is the memory that skips the gaps, and no
/// functor on the way sees them.
template <class It, std::int64_t Stride>
struct tile_access<strided_iterator<It, Stride>> : item_access<strided_iterator<It, Stride>> {
  using iterator = strided_iterator<It, Stride>;
  using next = tile_access<It>;

  static constexpr int item_bytes = next::item_bytes;
  static constexpr bool wide_loads = next::wide_loads;
  static constexpr bool wide_stores = Stride == 1 && next::wide_stores;
  static constexpr bool may_be_sparse = is_large(Stride) || next::may_be_sparse;

  static bool is_sparse(const iterator& it) {
    return is_large(it.stride()) || next::is_sparse(it.base());
  }

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    if constexpr (Stride == dynamic_stride) {
      return ready<value_t<It>, N>{read_with_stride_from<1, N, Step>(it, inner)};
    } else {
      return next::template fetch<N, Step * Stride>(it.base(), inner);
    }
  }

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const iterator& it,
                                                        const array<T, N>& items, Team team) {
    if constexpr (Stride == 1) {
      next::store(it.base(), items, team);
    } else {
      item_access<iterator>::store(it, items, team);
    }
  }

  static const volatile void* origin(const iterator& it) { return next::origin(it.base()); }

private:
  /// Tries each small stride from `Guess` up as a constant.
  template <int Guess, int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static array<value_t<It>, N>
  read_with_stride_from(const iterator& it, bool inner) {
    constexpr std::int64_t spacing = Guess * (Step < 0 ? -Step : Step);
    if constexpr (wide_loads && N > 1 && spacing > 0 && spacing <= max_wide_step &&
                  spacing * item_bytes < max_word_bytes) {
      if (it.stride() == Guess) return detail::read_tile<N, Step * Guess>(it.base(), inner);
      return read_with_stride_from<Guess + 1, N, Step>(it, inner);
    } else {
      return item_access<iterator>::template fetch<N, Step>(it, inner)();
    }
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
