// Structs of odd or large sizes.

#include "../harness/family.hpp"
#include "../tasks/copy.hpp"

namespace bench::records {

/// Consecutive cases have small, middling and large structs, of the widest fields that fit.
template <class Draw>
struct record_draw {
  static constexpr int sizes[3][6] = {
      {5, 6, 7, 10, 12, 14}, {18, 20, 24, 34, 36, 48}, {66, 80, 100, 144, 210, 256}};
  static constexpr int bytes = sizes[Draw::number_of_case % 3][Draw::template below<0>(6)];
  using field =
      std::conditional_t<bytes % 4 == 0, float, std::conditional_t<bytes % 2 == 0, u16, u8>>;
  using type = record<field, bytes / int{sizeof(field)}>;
};

struct copies {
  static constexpr int cases = 6, sizes = 3;

  template <class Draw, class T = typename record_draw<Draw>::type>
  static void run(job& each) {
    const shape size = draw_shape<pointer<T>>(each, sizeof(T));
    each.item_bytes = sizeof(T);
    each.name = text("copy ", name_of<T>(), ", ", size.count, " items");
    const pointer<T> in(each, size);
    T* const out = time_copy<T>(each, in, size.count);
    each.time("memcpy", [&] {
      return GPU(MemcpyAsync)(out, in.ours(), sizeof(T) * static_cast<std::size_t>(size.count),
                              GPU(MemcpyDeviceToDevice), nullptr);
    });
  }
};

/// For the peer, which can take the fields of all the structs as one array.
template <class F, class T>
struct on_a_field {
  __host__ __device__ T operator()(T field) const { return static_cast<T>(f.of(field)); }
  F f;
};

struct transforms {
  static constexpr int cases = 3, sizes = 3;

  template <class Draw, class T = typename record_draw<Draw>::type>
  static void run(job& each) {
    each.item_bytes = sizeof(T);
    using functor = typename source_draw<Draw, T>::unary;
    using field = scalar_t<T>;
    const shape size = draw_shape<pointer<T>>(each, sizeof(T));
    each.name = text("copy ", functor::name, " of ", name_of<T>(), ", ", size.count, " items");
    const auto f = functor::drawn(each.roll);
    const dense<T> in(each, size);
    T* const out = time_copy<T>(each, source<functor, dense<T>>(f, in), size.count);
    each.time("transform of fields", [&] {
      return peer::map(reinterpret_cast<field*>(out), size.count * fields_of<T>::count,
                       on_a_field<functor, field>{f}, reinterpret_cast<const field*>(in.items));
    });
  }
};

/// Halves to a block of a scale and a byte for each.
template <int Size>
struct quantised : stateless<quantised<Size>> {
  static constexpr const char* name = "quantise";
  using block = record<u16, 1 + Size / 2>;

  __host__ __device__ block operator()(const record<half, Size>& items) const {
    float greatest = 0;
    for (const half item : items.field) greatest = fmaxf(greatest, fabsf(static_cast<float>(item)));
    const auto byte = [&](int k) {
      return static_cast<int>(static_cast<float>(items.field[k]) * (127 / greatest)) & 0xff;
    };
    block result{{static_cast<u16>(greatest)}};
    for (int k = 0; k < Size / 2; ++k)
      result.field[1 + k] = static_cast<u16>(byte(2 * k) | byte(2 * k + 1) << 8);
    return result;
  }
};

struct blocks {
  static constexpr int cases = 1, sizes = 3;

  template <class Draw, int Size = Draw::template value<0, 16, 32>>
  static void run(job& each) {
    each.item_bytes = sizeof(record<half, Size>);
    run_copy<source<quantised<Size>, dense<record<half, Size>>>>(each);
  }
};

/// Separate arrays to the fields of structs, through a zip of strided outputs.
struct from_planes {
  static constexpr int cases = 2, sizes = 3;

  template <class T>
  struct interleave : stateless<interleave<T>> {
    template <class... Ts>
    __host__ __device__ record<T, sizeof...(Ts)> operator()(Ts... fields) const {
      return {{fields...}};
    }
  };

  template <class T, std::size_t Index>
  struct plane : dense<T> {
    using dense<T>::dense;
  };

  template <class T, std::size_t... I>
  static void interleave_planes(job& each, std::index_sequence<I...>) {
    constexpr int fields = sizeof...(I);
    const shape size{each.count(2 * fields * sizeof(T)), 1};
    each.name = text(fields, " planes of ", name_of<T>(), " to structs, ", size.count, " items");
    const source<interleave<T>, plane<T, I>...> in(each, size);
    auto* const out = expect_copy<record<T, fields>>(each, in, size.count);
    if constexpr (is_first_run) {
      each.time("gait", [&] {
        return gait::copy(
            gait::make_zip_iterator(in.template column<I>().ours()...),
            gait::make_zip_iterator(gait::make_strided_iterator<fields>(out->field + I)...),
            size.count);
      });
    }
  }

  template <class Draw>
  static void run(job& each) {
    interleave_planes<typename Draw::item>(
        each, std::make_index_sequence<Draw::template value<0, 2, 3, 4>>{});
  }
};

const family<9, copies, transforms, blocks, from_planes> all("records");

} // namespace bench::records
