#pragma once

template <class T, unsigned Size>
struct HIP_vector_type;

template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  T x, y;
};

template <class T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
  T x, y, z, w;
};

using char2 = HIP_vector_type<char, 2>;
using char4 = HIP_vector_type<char, 4>;
using short2 = HIP_vector_type<short, 2>;
using short4 = HIP_vector_type<short, 4>;
using int2 = HIP_vector_type<int, 2>;
using int4 = HIP_vector_type<int, 4>;
using uint2 = HIP_vector_type<unsigned, 2>;
using uint4 = HIP_vector_type<unsigned, 4>;
using float2 = HIP_vector_type<float, 2>;
using float4 = HIP_vector_type<float, 4>;
