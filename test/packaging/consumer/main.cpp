// A user's program. Without a GPU, its device code is only compiled and linked.

#include <gait/gait.hpp>

#include <cstdlib>

#if defined(USES_OLD_NAMES) && GAIT_BACKEND_CUDA
#include <cub/iterator/counting_input_iterator.cuh>
static_assert(sizeof(cub::CountingInputIterator<int>) > 0 && sizeof(cub::Sum) > 0);
#elif defined(USES_OLD_NAMES) && GAIT_BACKEND_HIP
#include <hipcub/iterator/counting_input_iterator.hpp>
static_assert(sizeof(hipcub::CountingInputIterator<int>) > 0);
#endif

#if defined(WANTS_OWN_CCCL) && !defined(HAS_OWN_CCCL)
#error "gait used the toolkit's CUB, not the consumer's."
#endif

#if GAIT_BACKEND_CUDA
#define GPU(name) cuda##name
#elif GAIT_BACKEND_HIP
#define GPU(name) hip##name
#endif

#if GAIT_HAS_GPU
/// Sums the runs of keys that it reads through a texture.
bool folds_on_device() {
  int devices = 0;
  if (GPU(GetDeviceCount)(&devices) != GPU(Success) || devices == 0) {
    const char* required = std::getenv("GAIT_REQUIRE_GPU");
    return required == nullptr || *required != '1';
  }
  gait::array<int, 13> all{7, 7, 9, 9,
                           1, 2, 3, 4}; // The keys, the items, and room for the results.
  int* keys = nullptr;
  gait::texture<int> texture;
  return GPU(Malloc)(&keys, sizeof all) == GPU(Success) &&
         GPU(Memcpy)(keys, &all, sizeof all, GPU(MemcpyHostToDevice)) == GPU(Success) &&
         texture.bind(keys, 4) == gait::success &&
         gait::reduce_by_key(texture.begin(), keys + 4, keys + 8, keys + 10, keys + 12, 4,
                             gait::equal_to{}, gait::plus{}, 0) == gait::success &&
         GPU(Memcpy)(&all, keys, sizeof all, GPU(MemcpyDeviceToHost)) == GPU(Success) &&
         all == gait::array{7, 7, 9, 9, 1, 2, 3, 4, 7, 9, 3, 7, 2};
}
#endif

int main() {
#if GAIT_HAS_GPU
  if (!folds_on_device()) return 1;
#endif
  const int numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
  const auto sums = gait::make_zip_transform_iterator(gait::plus{}, numbers,
                                                      gait::make_strided_iterator<2>(numbers));
  return gait::load<4>(sums) == gait::array{2, 5, 8, 11} ? 0 : 1;
}
