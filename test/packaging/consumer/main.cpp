// A user's program. It needs no GPU to run: its device code is only compiled and linked.

#include <gait/gait.hpp>

#if defined(USES_OLD_NAMES) && GAIT_BACKEND_CUDA
#include <cub/iterator/counting_input_iterator.cuh>
static_assert(sizeof(cub::CountingInputIterator<int>) > 0);
#elif defined(USES_OLD_NAMES) && GAIT_BACKEND_HIP
#include <hipcub/iterator/counting_input_iterator.hpp>
static_assert(sizeof(hipcub::CountingInputIterator<int>) > 0);
#endif

#if defined(WANTS_OWN_CCCL) && !defined(HAS_OWN_CCCL)
#error "gait used the toolkit's CUB, not the consumer's."
#endif

#if GAIT_HAS_GPU
gait::status_t sum_on_device(const gait::texture<int>& items, int* sum) {
  return gait::reduce(items.begin(), sum, items.size(), gait::plus{}, 0);
}
#endif

int main() {
  const int numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
  const auto sums = gait::make_zip_transform_iterator(gait::plus{}, numbers,
                                                      gait::make_strided_iterator<2>(numbers));
  return gait::load<4>(sums) == gait::array{2, 5, 8, 11} ? 0 : 1;
}
