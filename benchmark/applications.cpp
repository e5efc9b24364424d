// Whole tasks that adapt the output, or mix widths.

#include "row.hpp"

#if GAIT_BACKEND_CUDA
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

#include <cmath>

namespace bench {
namespace {

template <class T>
struct image_pixel {
  __host__ __device__ void operator()(int i) const { out[place(i)] = in[place(i)]; }
  __host__ __device__ int place(int i) const { return i / width * pitch + i % width; }
  const T* in;
  T* out;
  int width;
  int pitch;
};

template <class T>
struct pixel_is_copied {
  __device__ bool operator()(std::int64_t i) const {
    const int place = pixel.place(static_cast<int>(i));
    return pixel.out[place] == pixel.in[place];
  }
  image_pixel<T> pixel;
};

/// A pitched image of odd width, in and out.
template <class T>
void add_pitched() {
  constexpr int width = 4001;
  constexpr int pitch = 4096;
  constexpr int bytes = static_cast<int>(sizeof(T));
  constexpr auto count = static_cast<int>(array_bytes / (pitch * bytes) * width);
  const auto way = [](const std::string& name, auto work) {
    add("copy/pitched/" + std::to_string(bytes) + "/full/" + name, 2 * std::int64_t{count} * bytes,
        [=] {
          const image_pixel<T> pixel{input<T>(), output<T>(), width, pitch};
          return trial{[=] { work(pixel); },
                       [=] { return all_of(count, pixel_is_copied<T>{pixel}); }};
        });
  };
  way("gait", [](const image_pixel<T>& pixel) {
    gpu::check(gait::copy(gait::make_pitched_iterator(pixel.in, width, pitch * bytes),
                          gait::make_pitched_iterator(pixel.out, width, pitch * bytes), count));
  });
  way("peer-for-each", [](const image_pixel<T>& pixel) { peer::for_each(count, pixel); });
}

struct split_pixel {
  __host__ __device__ void operator()(int i) const {
    for (int channel = 0; channel < 3; ++channel) {
      planes[channel * count + i] = rgb[3 * i + channel];
    }
  }
  const std::uint8_t* rgb;
  float* planes;
  int count;
};

struct plane_value {
  __device__ float operator()(std::int64_t i) const {
    const std::int64_t place = i % count * 3 + i / count;
    return rgb[place];
  }
  const std::uint8_t* rgb;
  int count;
};

/// Interleaved RGB bytes to three float planes. An odd count misaligns each plane differently.
void add_planes(const std::string& size, int count) {
  const auto way = [&](const std::string& name, auto work) {
    add("copy/rgb-to-planes/1/" + size + '/' + name, 15 * std::int64_t{count}, [=] {
      const split_pixel pixel{input<std::uint8_t>(), output<float>(), count};
      return trial{[=] { work(pixel); },
                   [=] { return holds(pixel.planes, 3 * count, plane_value{pixel.rgb, count}); }};
    });
  };
  way("gait", [](const split_pixel& pixel) {
    const auto channel = [&](int k) { return gait::make_strided_iterator<3>(pixel.rgb + k); };
    const auto plane = [&](int k) { return pixel.planes + k * pixel.count; };
    gpu::check(gait::copy(gait::make_zip_iterator(channel(0), channel(1), channel(2)),
                          gait::make_zip_iterator(plane(0), plane(1), plane(2)), pixel.count));
  });
  way("peer-for-each", [](const split_pixel& pixel) { peer::for_each(pixel.count, pixel); });
}

struct half_product {
  __host__ __device__ float operator()(__half a, __half b) const {
    return __half2float(a) * __half2float(b);
  }
};

/// Halves from 0 to 15/16, whose products are whole numbers of 1/256.
struct make_halves {
  __device__ void operator()(std::int64_t i) const {
    halves[i] = __float2half(static_cast<float>(random[i] % 16) / 16);
  }
  const std::uint8_t* random;
  __half* halves;
};

struct scaled_product {
  __device__ unsigned operator()(std::int64_t i) const { return (a[i] % 16U) * (b[i] % 16U); }
  const std::uint8_t* a;
  const std::uint8_t* b;
};

/// The dot product of two half arrays, in float.
void add_dot_product() {
  constexpr auto count = static_cast<int>(array_bytes / 2);
  const auto way = [](const std::string& name, auto make) {
    add("sum/half-dot-product/2/full/" + name, 2 * array_bytes, [=] {
      const auto halves = std::make_shared<gpu::buffer<__half>>(2 * count);
      const auto* random = input<std::uint8_t>();
      gpu::for_each(halves->size(), make_halves{random, halves->begin()});
      const __half* a = halves->begin();
      return trial{
          make(a, a + count), [halves, random] {
            using adder = add_chunk<scaled_product>;
            gpu::for_each(adder::chunks, adder{{random, random + count}, count, zeroed_counter()});
            float found = 0;
            gpu::copy_bytes(&found, output<float>(), sizeof found);
            return std::abs(256.0 * found / static_cast<double>(read_counter()) - 1) < 1e-4;
          }};
    });
  };
  way("gait", [](const __half* a, const __half* b) -> run {
    return [=] {
      gpu::check(gait::reduce(gait::make_zip_transform_iterator(half_product{}, a, b),
                              output<float>(), count, gait::plus{}, 0.0F));
    };
  });
  way("peer-reduce", [](const __half* a, const __half* b) -> run {
    return peer::transform_sum(output<float>(), count, half_product{}, a, b);
  });
}

struct swap_halves {
  __device__ __half2 operator()(const __half2& pair) const { return __lowhigh2highlow(pair); }
};

struct other_half {
  __device__ std::uint16_t operator()(std::int64_t i) const { return halves[i ^ 1]; }
  const std::uint16_t* halves;
};

void add_half_pairs() {
  static constexpr int count = items_in_array<__half2>;
  const row pairs("copy/half2", sizeof(__half2), 2 * array_bytes, [] {
    return holds(output<std::uint16_t>(), 2 * count, other_half{input<std::uint16_t>()});
  });
  pairs.way("gait", [] {
    gpu::check(gait::copy(gait::make_transform_iterator(input<__half2>(), swap_halves{}),
                          output<__half2>(), count));
  });
  pairs.way("peer-fused",
            [] { peer::map(output<__half2>(), count, swap_halves{}, input<__half2>()); });
}

template <class To>
struct cast_to {
  template <class From>
  __host__ __device__ To operator()(From item) const {
    return static_cast<To>(item);
  }
};

template <class From, class To>
struct converted {
  __device__ To operator()(std::int64_t i) const { return static_cast<To>(in[i]); }
  const From* in;
};

/// Bytes to wider items, and back.
template <class From, class To>
void add_conversion(const std::string& name) {
  static constexpr int count = std::min(items_in_array<From>, items_in_array<To>);
  const row conversion(
      name, std::max(sizeof(From), sizeof(To)), bytes_in<From>(count) + bytes_in<To>(count),
      [] { return holds(output<To>(), count, converted<From, To>{input<From>()}); });
  conversion.way("gait", [] { gpu::check(gait::copy(input<From>(), output<To>(), count)); });
  conversion.way("peer-fused",
                 [] { peer::map(output<To>(), count, cast_to<To>{}, input<From>()); });
}

template <class T>
void add_in_place() {
  constexpr auto count = static_cast<int>(array_bytes / sizeof(T));
  const auto way = [](const std::string& name, auto make) {
    add("difference/in-place/" + std::to_string(sizeof(T)) + "/full/" + name, 2 * array_bytes, [=] {
      gpu::copy_bytes(output<T>(), input<T>(), array_bytes);
      return trial{make(), [] {
                     return difference_job::is_right(indexed<T>{input<T>()}, output<T>(), count);
                   }};
    });
  };
  way("gait", []() -> run {
    return [] { gpu::check(gait::adjacent_difference_in_place(output<T>(), count, subtract{})); };
  });
  way("peer-difference",
      [] { return peer::adjacent_difference_in_place(output<T>(), count, subtract{}); });
}

void add_all() {
  add_pitched<std::uint8_t>();
  add_pitched<std::uint16_t>();
  add_pitched<std::uint32_t>();
  add_planes("full", 1 << 26);
  add_planes("odd", (1 << 26) - 12345);
  add_dot_product();
  add_half_pairs();
  add_conversion<std::uint8_t, std::uint16_t>("copy/from-bytes");
  add_conversion<std::uint8_t, std::uint32_t>("copy/from-bytes");
  add_conversion<std::uint16_t, std::uint8_t>("copy/to-bytes");
  add_conversion<std::uint32_t, std::uint8_t>("copy/to-bytes");
  add_in_place<std::uint8_t>();
  add_in_place<std::uint16_t>();
  add_in_place<std::uint32_t>();
  add_in_place<std::uint64_t>();
}

const registration registered(add_all);

} // namespace
} // namespace bench
