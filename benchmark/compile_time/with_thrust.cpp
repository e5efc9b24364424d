#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

struct product {
  __host__ __device__ float operator()(const thrust::tuple<float, float>& pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair);
  }
};

__global__ void multiply(const float* a, const float* b, float* out) {
  const auto products = thrust::make_transform_iterator(thrust::make_zip_iterator(a, b), product{});
  out[threadIdx.x] = products[threadIdx.x];
}
