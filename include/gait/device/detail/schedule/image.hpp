#pragma once

#include "../plan/image_layout.hpp"
#include "../plan/job_plan.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// One operand's part of one box.
struct image_view {
  /// Calls `visit(byte, offset, lane)` for the start of each row that this thread has a part of.
  /// The box's first item is at byte `first`.
  template <int Threads, class Visit>
  __device__ __forceinline__ void for_each_row(int first, int unit_bytes, Visit visit) const {
    const int begin = plan.begin.in(ends);
    const int rows = plan.rows.in(ends);
    const int busy = plan.lanes.value * plan.groups.value * plan.others.count;
    GAIT_DETAIL_NO_UNROLL
    for (auto thread = static_cast<int>(threadIdx.x); thread < busy; thread += Threads) {
      int number = thread;
      const int lane = plan.lanes.take_digit(number);
      const int group = plan.groups.take_digit(number);
      box_place<1> place{{{first + begin * unit_bytes}}, offset + begin};
      if (!plan.others.locate(number, ends, place)) continue;
      place.advance(plan.stride, group);
      GAIT_DETAIL_NO_UNROLL
      for (int row = group; row < rows; row += plan.groups.value) {
        visit(place.image[0], place.offset, lane);
        place.advance(plan.stride, plan.groups.value);
      }
    }
  }

  const image_plan& plan;
  unsigned char* shared;
  std::int64_t offset;
  axis_set ends;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
