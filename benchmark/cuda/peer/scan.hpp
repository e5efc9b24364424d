#pragma once

#include "../../harness/job.hpp"
#include "operators.hpp"

#include <cub/device/device_scan.cuh>

namespace bench::peer {

#if CUB_VERSION >= 300500
/// The look-ahead scan, which takes only pointers. On sm_90 CUB chooses it only for a sum of floats
/// that must have the same bits on every run, so this asks for that tuning whatever the operator.
template <bool Inclusive, class Item, class T, class Op>
auto scan_ahead(const Item* in, T* out, int count, Op op, T init) {
  namespace scan = cub::detail::scan;
  return [=](void* scratch, std::size_t& bytes) {
    return scan::dispatch<Inclusive ? cub::ForceInclusive::Yes : cub::ForceInclusive::No>(
        scratch, bytes, in, out, op, cub::detail::InputValue<T>(init), static_cast<u32>(count),
        nullptr, scan::policy_selector_from_types<const Item*, T*, T, u32, Op, true>{});
  };
}
#endif

template <bool Inclusive, class In, class T, class Op>
void time_scans(job& each, In in, T* out, int count, Op op, T init) {
  const auto with = [=](auto their_op) {
    return [=](void* scratch, std::size_t& bytes) {
      if constexpr (Inclusive) {
        return cub::DeviceScan::InclusiveScanInit(scratch, bytes, in, out, their_op, init, count);
      } else {
        return cub::DeviceScan::ExclusiveScan(scratch, bytes, in, out, their_op, init, count);
      }
    };
  };
  each.time("scan", with(known<T>(op)));
  if constexpr (std::is_same_v<Op, gait::plus> && std::is_integral_v<T> &&
                sizeof(T) < sizeof(int)) {
    each.time("scan in ints", with(cuda::std::plus<>{}));
  }
#if CUB_VERSION >= 300500
  if constexpr (std::is_pointer_v<In>) {
    each.time("look-ahead scan", scan_ahead<Inclusive>(in, out, count, known<T>(op), init));
  }
#endif
}

} // namespace bench::peer
