#pragma once

// Random compositions of iterators. The compiler draws the adaptors from a seed, and a world draws
// their strides, offsets and memory at run time. Two worlds with one seed build the same iterators,
// one over device memory and the other over a copy on the host.

#include "views.hpp"

#include <tuple>

namespace test {

enum class role { input, output };

template <bool OnDevice>
class world {
public:
  static constexpr bool on_device = OnDevice;

  explicit world(u64 seed) : seed_(seed), random_(seed) {}

  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random_() % static_cast<u64>(high - low + 1));
  }

  /// Room for `items`, at any alignment, with guard bytes before it and often after it.
  template <class T>
  T* hold(const list<T>& items) {
    const int64_t before = between(0, 16 / int{alignof(T)}) * int{alignof(T)};
    const int64_t after = between(0, 1) * 16;
    auto bytes = random_items<u8>(before + items.count() * int{sizeof(T)} + after, random_());
    std::copy_n(reinterpret_cast<const u8*>(items.data()), items.size() * sizeof(T),
                bytes.begin() + before);
    if (next_ == memory_.size()) memory_.emplace_back(bytes);
    return reinterpret_cast<T*>(first_of(memory_[next_++]) + before);
  }

  template <class T>
  T* random_memory(int64_t count) {
    return hold(random_items<T>(count, random_()));
  }

  list<int> shuffled(int64_t count) {
    auto order = iota<int>(count);
    std::shuffle(order.begin(), order.end(), random_);
    return order;
  }

  /// From here on the draws repeat, and so does the memory.
  void rewind() {
    random_.seed(seed_);
    next_ = 0;
  }

  /// Every byte that was handed out, guards too.
  list<u8> bytes() const {
    list<u8> all;
    for (const auto& memory : memory_) {
      if constexpr (OnDevice) {
        const auto part = memory.to_host();
        all.insert(all.end(), part.begin(), part.end());
      } else {
        all.insert(all.end(), memory.begin(), memory.end());
      }
    }
    return all;
  }

  std::vector<std::shared_ptr<void>> textures;
  bool may_repeat = true;   ///< Whether a run-time stride may be 0.
  bool is_in_place = false; ///< Whether the input and the output must have the same places.

private:
  static u8* first_of(const gpu::buffer<u8>& memory) { return memory.begin(); }
  static u8* first_of(list<u8>& memory) { return memory.data(); }

  u64 seed_;
  std::mt19937_64 random_;
  std::vector<std::conditional_t<OnDevice, gpu::buffer<u8>, list<u8>>> memory_;
  std::size_t next_ = 0;
};

// Each part has `make<T, Role, Base>(world, count)`, which gives an iterator over `count > 0` items
// of `T`. For either role it makes the same draws, so that an output can lie where an input does.

struct part {
  static constexpr bool repeats = false;
};

struct pointer_leaf : part {
  template <class T, role, class, class World>
  static auto make(World& world, int64_t count) {
    return world.template random_memory<T>(count);
  }
};

struct pitched_leaf : part {
  template <class T, role, class, class World>
  static auto make(World& world, int64_t items) {
    const int64_t width = world.between(1, world.between(0, 1) == 0 ? 20 : 300);
    const int64_t column = world.between(0, 1) * world.between(0, width - 1);
    const int64_t count = column + items;
    const int64_t pitch = width + world.between(0, 20);
    const int64_t last_row = (count - 1) / width;
    const bool bottom_up = world.between(0, 3) == 0;
    const int64_t in_highest_row = bottom_up ? std::min(count, width) : count - last_row * width;
    T* const memory = world.template random_memory<T>(last_row * pitch + in_highest_row);
    return gait::make_pitched_iterator(memory + (bottom_up ? last_row * pitch : 0), width,
                                       (bottom_up ? -pitch : pitch) * int{sizeof(T)}) +
           column;
  }
};

template <class T>
struct three_fields {
  T x, y, z;
};

struct field_leaf : part {
  template <class T, role, class, class World>
  static auto make(World& world, int64_t count) {
    using item = three_fields<T>;
    const gait::array fields{&item::x, &item::y, &item::z};
    item* const memory = world.template random_memory<item>(count);
    return gait::make_transform_iterator(memory, fields[world.between(0, 2)]);
  }
};

struct texture_leaf : part {
  template <class T, role Role, class, class World>
  static auto make(World& world, int64_t count) {
    T* const memory = world.template random_memory<T>(count);
    if constexpr (World::on_device && Role == role::input) {
      const auto texture = std::make_shared<gait::texture<T>>();
      gpu::check(texture->bind(memory, count));
      world.textures.push_back(texture);
      return texture->begin();
    } else {
      return memory;
    }
  }
};

/// A counter or a constant as an input, and plain memory as an output.
template <template <class> class Computed>
struct computed_leaf : part {
  template <class T, role Role, class, class World>
  static auto make(World& world, int64_t count) {
    [[maybe_unused]] T* const memory = world.template random_memory<T>(count);
    [[maybe_unused]] const auto value = static_cast<T>(world.between(0, 999));
    if constexpr (Role == role::input) {
      return Computed<T>(value);
    } else {
      return memory;
    }
  }
};

struct transformed : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const auto base = Base::template make<T, Role>(world, count);
    if constexpr (Role == role::input) {
      return gait::make_transform_iterator(base, affine{});
    } else {
      return gait::make_transform_output_iterator(base, affine{});
    }
  }
};

template <int64_t Stride>
struct strided : part {
  static constexpr bool repeats = Stride == 0;

  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    int64_t stride = Stride;
    if constexpr (Stride == gait::dynamic_stride) {
      stride = count > 30000 ? 1 : world.between(-2, 6);
      if (stride == 0 && !world.may_repeat) stride = 2;
    }
    const int64_t reach = (count - 1) * std::abs(stride);
    const auto first = Base::template make<T, Role>(world, reach + 1) + (stride < 0 ? reach : 0);
    if constexpr (Stride == gait::dynamic_stride) {
      return gait::make_strided_iterator(first, stride);
    } else {
      return gait::make_strided_iterator<Stride>(first);
    }
  }
};

struct reversed : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    return gait::make_reverse_iterator(Base::template make<T, Role>(world, count) + count);
  }
};

struct permuted : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const int* const indices = world.hold(world.shuffled(count));
    return gait::make_permutation_iterator(Base::template make<T, Role>(world, count), indices);
  }
};

template <role Role, class A, class B>
auto as_one_column(A a, B b) {
  if constexpr (Role == role::input) {
    return gait::make_zip_transform_iterator(lopsided{}, a, b);
  } else {
    return gait::make_transform_output_iterator(gait::make_zip_iterator(a, b), with_its_affine{});
  }
}

struct zipped : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    T* const other = world.template random_memory<T>(count);
    return as_one_column<Role>(other, Base::template make<T, Role>(world, count));
  }
};

/// Two columns that share out the items of the base, in either order.
struct interleaved : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const int64_t odd = world.between(0, 1);
    const auto base = Base::template make<T, Role>(world, 2 * count);
    return as_one_column<Role>(gait::make_strided_iterator<2>(base + odd),
                               gait::make_strided_iterator<2>(base + (1 - odd)));
  }
};

struct plain_parts {
  using leaves = std::tuple<pointer_leaf, pitched_leaf, field_leaf, pointer_leaf, texture_leaf,
                            computed_leaf<gait::counting_iterator>, pointer_leaf, pitched_leaf,
                            computed_leaf<gait::constant_iterator>>;
  using adaptors =
      std::tuple<transformed, reversed, zipped, strided<gait::dynamic_stride>, permuted,
                 interleaved, strided<0>, strided<1>, strided<-1>, strided<3>>;
};

constexpr u64 next_draw(u64 seed) {
  seed = (seed + 1) * 0x9e3779b97f4a7c15U;
  return (seed ^ seed >> 32) * 0xd6e8feb86659fd93U >> 16;
}

template <class Choices, u64 Draw>
using one_of = std::tuple_element_t<Draw % std::tuple_size_v<Choices>, Choices>;

/// `Depth` adaptors over a leaf. Consecutive seeds go through every outermost adaptor and leaf.
template <class Parts, int Depth, u64 Seed, u64 LeafSeed = Seed>
struct composition {
  using outer = one_of<typename Parts::adaptors, Seed>;
  using base = composition<Parts, Depth - 1, next_draw(Seed), LeafSeed>;
  static constexpr bool repeats = outer::repeats || base::repeats;

  template <class T, role Role, class World>
  static auto make(World& world, int64_t count) {
    return outer::template make<T, Role, base>(world, count);
  }
};

template <class Parts, u64 Seed, u64 LeafSeed>
struct composition<Parts, 0, Seed, LeafSeed> : part {
  template <class T, role Role, class World>
  static auto make(World& world, int64_t count) {
    return one_of<typename Parts::leaves, LeafSeed>::template make<T, Role, void>(world, count);
  }
};

} // namespace test
