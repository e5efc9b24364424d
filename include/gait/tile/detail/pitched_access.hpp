#pragma once

#include "../../iterator/pitched_iterator.hpp"
#include "pointer_access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A tile within one row moves as from a pointer, and a tile across rows item by item.
template <class T>
struct tile_access<pitched_iterator<T>> : item_access<pitched_iterator<T>> {
  using iterator = pitched_iterator<T>;
  using item = std::remove_cv_t<T>;
  using next = tile_access<T*>;

  static constexpr bool wide_loads = next::wide_loads;
  static constexpr bool wide_stores = next::wide_stores;

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    using memory = span<item, N, Step>;
    if constexpr (wide_loads && memory::is_wide) {
      if (fits_in_row<N, Step>(it) && (!inner || has_margins<N, Step>(it))) {
        return next::template fetch<N, Step>(it.base(), inner);
      }
      return pending_span<item, N, Step>(gather<N, Step>(it));
    } else {
      return ready<item, N>{gather<N, Step>(it)};
    }
  }

  template <class U, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const iterator& it,
                                                        const array<U, N>& items, Team) {
    if (fits_in_row<N, 1>(it)) return next::store(it.base(), items, alone{});
    walker walk(it);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::assign(walk.next_item(), items[i]);
  }

  template <int N>
  GAIT_HOST_DEVICE static int skew(const iterator& it, std::int64_t index) {
    return next::template skew<N>((it + index).base(), 0);
  }

  static const volatile void* origin(const iterator& it) { return it.base(); }

private:
  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static array<item, N> gather(const iterator& it) {
    if constexpr (Step == 1) {
      walker walk(it);
      return detail::make_array<item, N>([&](int) -> T& { return walk.next_item(); });
    } else {
      return item_access<iterator>::template fetch<N, Step>(it, false)();
    }
  }

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE static bool fits_in_row(const iterator& it) {
    const std::int64_t last = it.column() + (N - 1) * Step;
    return Step < 0 ? last >= 0 : last < it.width();
  }

  /// Whether the memory around an inner tile belongs to the range. Unless rows ascend, the items
  /// of the rows before and after are not on either side.
  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE static bool has_margins(const iterator& it) {
    constexpr std::int64_t reach = 2 * N * (Step < 0 ? -Step : Step);
    return it.pitch_bytes() >= it.width() * bytes_of<T> ||
           (it.column() >= reach && it.column() + reach < it.width());
  }

  /// Visits consecutive items without a division.
  class walker {
  public:
    GAIT_HOST_DEVICE explicit walker(const iterator& it)
        : item_(it.base()), left_(capped(it.width() - it.column())), width_(capped(it.width())),
          padding_(it.pitch_bytes() - it.width() * bytes_of<T>) {}

    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE T& next_item() {
      if (left_ == 0) {
        item_ = detail::offset_by_bytes(item_, padding_);
        left_ = width_;
      }
      --left_;
      return *item_++;
    }

  private:
    // No tile is so long, and 32 bits are cheaper to count in.
    GAIT_HOST_DEVICE static int capped(std::int64_t count) {
      return static_cast<int>(lesser<std::int64_t>(count, INT32_MAX));
    }

    T* item_;
    int left_;
    int width_;
    std::int64_t padding_;
  };
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
