#pragma once

// Every path through the tile layer, described so that one test serves them all. A view lays
// `count` items out in memory, and says where item i lies and what it reads as.

#include "layouts.hpp"

#if GAIT_HAS_GPU
#include <gait/texture.hpp>
#endif

namespace test {

template <class T>
struct pointer_view {
  using item = T;
  static constexpr int tile = sizeof(T) == 3 ? 16 : 16 / sizeof(T);

  static int64_t extent(int64_t count) { return count; }
  static int64_t place(int64_t i, int64_t /*count*/) { return i; }
  static T* make(T* memory, int64_t /*count*/) { return memory; }

  static T read(const list<T>& memory, int64_t at) { return memory[at]; }
  static void expect(exact_output<T>& memory, int64_t at, const T& item) {
    memory.expect(at, item);
  }
};

template <class T>
struct transform_view : pointer_view<T> {
  static auto make(T* memory, int64_t) { return gait::make_transform_iterator(memory, affine{}); }
  static T read(const list<T>& memory, int64_t at) { return affine{}(memory[at]); }
};

template <class T>
struct transform_output_view : pointer_view<T> {
  static auto make(T* memory, int64_t) {
    return gait::make_transform_output_iterator(memory, affine{});
  }
  static void expect(exact_output<T>& memory, int64_t at, const T& item) {
    memory.expect(at, affine{}(item));
  }
};

/// Two columns, one after the other, so that the length sets how differently they are aligned.
template <class T>
struct zip_view : pointer_view<T> {
  static int64_t extent(int64_t count) { return count == 0 ? 0 : 2 * count + 1; }
  static auto make(T* memory, int64_t count) {
    return gait::make_zip_transform_iterator(lopsided{}, memory, memory + extent(count) - count);
  }
  static T read(const list<T>& memory, int64_t at) {
    return lopsided{}(memory[at], memory[at + memory.count() / 2 + 1]);
  }
};

struct with_its_affine {
  template <class T>
  GAIT_HOST_DEVICE gait::tuple<T, T> operator()(const T& x) const {
    return {x, affine{}(x)};
  }
};

template <class T>
struct zip_output_view : zip_view<T> {
  static auto make(T* memory, int64_t count) {
    const auto columns =
        gait::make_zip_iterator(memory, memory + zip_view<T>::extent(count) - count);
    return gait::make_transform_output_iterator(columns, with_its_affine{});
  }
  static void expect(exact_output<T>& memory, int64_t at, const T& item) {
    memory.expect(at, item);
    memory.expect(at + memory.count() / 2 + 1, affine{}(item));
  }
};

template <class T, int Stride, bool Static = true>
struct strided_view : pointer_view<T> {
  static int64_t extent(int64_t count) {
    return count == 0 ? 0 : (count - 1) * std::abs(Stride) + 1;
  }
  static int64_t place(int64_t i, int64_t count) {
    return Stride < 0 ? extent(count) - 1 + i * Stride : i * Stride;
  }
  static auto make(T* memory, int64_t count) {
    T* first = count == 0 ? memory : memory + place(0, count);
    if constexpr (Static) {
      return gait::make_strided_iterator<Stride>(first);
    } else {
      return gait::make_strided_iterator(first, Stride);
    }
  }
};

template <class T>
struct reverse_view : pointer_view<T> {
  static int64_t place(int64_t i, int64_t count) { return count - 1 - i; }
  static auto make(T* memory, int64_t count) { return gait::make_reverse_iterator(memory + count); }
};

template <class T, int Width, int Pitch>
struct pitched_view : pointer_view<T> {
  static int64_t place(int64_t i, int64_t) { return i / Width * Pitch + i % Width; }
  static int64_t extent(int64_t count) { return count == 0 ? 0 : place(count - 1, count) + 1; }
  static auto make(T* memory, int64_t) {
    return gait::make_pitched_iterator(memory, Width, Pitch * int{sizeof(T)});
  }
};

/// Rows from the bottom up, so that the first items lie at the end of the memory.
template <class T, int Width, int Pitch>
struct bottom_up_view : pointer_view<T> {
  static int64_t last_row(int64_t count) { return count == 0 ? 0 : (count - 1) / Width; }
  static int64_t place(int64_t i, int64_t count) {
    return (last_row(count) - i / Width) * Pitch + i % Width;
  }
  static int64_t extent(int64_t count) {
    return last_row(count) * Pitch + std::min<int64_t>(count, Width);
  }
  static auto make(T* memory, int64_t count) {
    return gait::make_pitched_iterator(memory + place(0, count), Width, -Pitch * int{sizeof(T)});
  }
};

#if GAIT_HAS_GPU
template <class T>
struct texture_view : pointer_view<T> {
  auto make(T* memory, int64_t count) {
    gpu::check(texture.bind(memory, count));
    EXPECT_EQ(texture.uses_hardware(), count > 0 && has_texture_unit());
    return texture.begin();
  }
  gait::texture<T> texture;
};
#endif

/// `count` random items, seen through a view.
template <class View>
struct source {
  using item = typename View::item;

  source(int64_t count, int offset)
      : host(random_items<item>(View::extent(count), static_cast<u64>(17 * count + offset))),
        memory(host, offset), it(view.make(memory.begin(), count)),
        items(tabulate<item>(count,
                             [&](int64_t i) { return View::read(host, View::place(i, count)); })) {}

  list<item> host;
  exact_input<item> memory;
  View view;
  decltype(view.make(nullptr, 0)) it;
  list<item> items; ///< What `it` must give.
};

/// Room for `count` items, seen through a view.
template <class View>
struct sink {
  using item = typename View::item;

  sink(int64_t count, int offset)
      : memory(View::extent(count), offset), it(View::make(memory.begin(), count)) {}

  /// Whether exactly `items` were written.
  testing::AssertionResult received(const list<item>& items) {
    for (int64_t i = 0; i < items.count(); ++i) {
      View::expect(memory, View::place(i, items.count()), items[i]);
    }
    return memory.is_as_expected();
  }

  exact_output<item> memory;
  decltype(View::make(nullptr, 0)) it;
};

} // namespace test
