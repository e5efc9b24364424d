#pragma once

#include "../schedule/box.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Copies a box from the input's images to the output's.
template <class Out, class T>
struct transpose_agent {
  using policy = box_policy<T>;
  using image = output_image<Out, T>;

  template <class In, int Images>
  __device__ __forceinline__ void operator()(const In& in, staged_box<Images, Images>& box) const {
    box.first[Images - 1] = image(out, box.image(Images - 1)).first();
    GAIT_DETAIL_NO_UNROLL
    for (auto number = static_cast<int>(threadIdx.x); number < box.slice_count();
         number += policy::threads) {
      const slice<Images> own = box.slice_of(number);
      if (!own.exists) continue;
      image_cursor<Images> at = own.start;
      at.template take_along<policy::items, In, typename image::held>(own.items, [&](auto items) {
        at.template write<typename image::held>(at.read(in, items), items);
      });
    }
  }

  template <int Images>
  __device__ __forceinline__ void write(const staged_box<Images, Images>& box) const {
    image(out, box.image(Images - 1)).template write<policy::threads>();
  }

  Out out;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
