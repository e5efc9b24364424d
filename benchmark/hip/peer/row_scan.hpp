#pragma once

#include "../../harness/job.hpp"
#include "map.hpp"
#include "operators.hpp"

namespace bench::peer {

template <class T, class Sum>
void time_row_sums(job& each, const T* in, T* out, int rows, int width, Sum zero) {
  const auto offsets = transform(times{width}, counting());
  each.time("segmented", [=](void* scratch, std::size_t& bytes) {
    return rocprim::segmented_inclusive_scan(scratch, bytes, transform(converted<Sum>{}, in), out,
                                             static_cast<unsigned>(rows), offsets, offsets + 1,
                                             rocprim::plus<decltype(zero)>{});
  });
}

} // namespace bench::peer
