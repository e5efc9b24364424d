#include <gait/iterator.hpp>

struct product {
  __host__ __device__ float operator()(const gait::tuple<float, float>& pair) const {
    return gait::get<0>(pair) * gait::get<1>(pair);
  }
};

__global__ void multiply(const float* a, const float* b, float* out) {
  const auto products = gait::make_transform_iterator(gait::make_zip_iterator(a, b), product{});
  out[threadIdx.x] = products[threadIdx.x];
}
