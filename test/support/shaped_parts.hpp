#pragma once

// The shaped and packed iterators, as parts of random compositions.

#include "compositions.hpp"
#include "tensors.hpp"

namespace test {

/// Three bits fewer than a `T` has, or than 32, with the padding that any algorithm may need.
struct packed_leaf : part {
  template <class T, role, class, class World>
  static auto make(World& world, int64_t count) {
    constexpr int bits = 8 * std::min(int{sizeof(T)}, 4) - 3;
    const int64_t first = world.between(0, 40);
    u32* const words = world.template random_memory<u32>(((first + count) * bits + 31) / 32);
    return gait::make_packed_iterator<bits, T>(words, first);
  }
};

struct dynamic_packed_leaf : part {
  template <class T, role, class, class World>
  static auto make(World& world, int64_t count) {
    const int64_t bits = world.between(2, 8 * std::min(int{sizeof(T)}, 4));
    const int64_t first = world.between(0, 40);
    u32* const words = world.template random_memory<u32>(((first + count) * bits + 31) / 32);
    return gait::make_dynamic_packed_iterator<T>(words, bits, first);
  }
};

/// An output has no border, and nor has an input that it overwrites.
template <class Border>
struct padded : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const int64_t width = world.between(3, 90);
    const int64_t height = count / width + 3;
    const int64_t widest = world.is_in_place ? 0 : 2;
    const gait::array<int64_t, 2> before{world.between(0, widest), world.between(0, widest)};
    const gait::array<int64_t, 2> after{world.between(0, widest), world.between(0, widest)};
    const auto base = Base::template make<T, Role>(world, height * width);
    if constexpr (Role == role::input) {
      return gait::make_padded_iterator(base, {{height, width}}, before, after, Border{});
    } else {
      return base;
    }
  }
};

struct concatenated : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const int64_t widest = world.between(0, 1) == 0 ? 5 : 100;
    const int64_t first = world.between(1, widest);
    const int64_t second = world.between(0, widest);
    const int64_t skipped = world.between(0, 1) * world.between(0, 20);
    const int64_t rows = (skipped + count - 1) / (first + second) + 1;
    T* const other = world.template random_memory<T>(rows * second);
    return gait::make_concat_iterator(Base::template make<T, Role>(world, rows * first), first,
                                      other, second) +
           skipped;
  }
};

struct laid_out : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    per_axis extents{0, world.between(1, 2), world.between(1, 3),
                     world.between(1, std::min<int64_t>(count, 90))};
    const int64_t skipped = world.between(0, 1) * world.between(0, 20);
    extents[0] = (skipped + count - 1) / (extents[1] * extents[2] * extents[3]) + 1;
    std::mt19937_64 random(static_cast<u64>(world.between(0, INT32_MAX)));
    const tensor shape = random_tensor(extents, random, Role == role::input && !world.is_in_place);
    return shape.over(Base::template make<T, Role>(world, shape.reach)) + skipped;
  }
};

struct gathered_by_rows : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const int64_t width = world.between(1, 70);
    const int64_t rows = (count - 1) / width + 1;
    const int* const order = world.hold(world.shuffled(rows));
    return gait::make_row_gather_iterator(Base::template make<T, Role>(world, rows * width), order,
                                          width);
  }
};

/// A repeat of a cycle. Where no item may come twice, that is just a rotation.
struct cycled_and_repeated : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const bool may_repeat = Role == role::input && !world.is_in_place;
    const int64_t times = may_repeat ? world.between(1, 2) * world.between(1, 20) : 1;
    const int64_t length = may_repeat ? world.between(1, count) : count;
    const auto cycle =
        gait::make_cycle_iterator(Base::template make<T, Role>(world, length), length);
    const auto turned = cycle + world.between(0, length);
    if constexpr (Role == role::input) {
      return gait::make_repeat_iterator(turned, times);
    } else {
      return turned;
    }
  }
};

/// Transform input-output, with a shuffle for the order.
struct shuffled_both_ways : part {
  template <class T, role Role, class Base, class World>
  static auto make(World& world, int64_t count) {
    const auto order = gait::make_shuffle_iterator(count, static_cast<u64>(world.between(0, 99)));
    const auto other = gait::make_transform_input_output_iterator(
        world.template random_memory<T>(count), affine{}, affine{});
    return as_one_column<Role>(
        other, gait::make_permutation_iterator(Base::template make<T, Role>(world, count), order));
  }
};

struct shaped_parts {
  using leaves = std::tuple<pointer_leaf, packed_leaf, pointer_leaf, field_leaf, packed_leaf,
                            texture_leaf, pitched_leaf>;
  using adaptors = std::tuple<reversed, zipped, transformed, strided<3>, laid_out, gathered_by_rows,
                              cycled_and_repeated, shuffled_both_ways, laid_out>;
};

struct bordered_parts {
  using leaves = std::tuple<pointer_leaf, dynamic_packed_leaf, pitched_leaf>;
  using adaptors = std::tuple<concatenated, padded<gait::fill_border<u8>>, concatenated, reversed,
                              padded<gait::mirror>, zipped, padded<gait::clamp>>;
};

} // namespace test
