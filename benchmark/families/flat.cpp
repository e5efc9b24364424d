// Copies, differences and reductions of flat ranges.

#include "../harness/family.hpp"
#include "../tasks/copy.hpp"
#include "../tasks/difference.hpp"
#include "../tasks/reduce.hpp"

namespace bench::flat {

struct copies {
  static constexpr int cases = 10, sizes = 4;

  template <class Draw>
  static void run(job& each) {
    run_copy<any_source<Draw, typename Draw::item>>(each);
  }
};

struct widening_copies {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw>
  static void run(job& each) {
    using item =
        typename Draw::template in_turn<0, u8, typename Draw::template one_of<1, u16, half>>;
    each.item_bytes = sizeof(item);
    run_copy<pointer<item>, typename Draw::template one_of<2, number_t<item>, float>>(each);
  }
};

/// A bias for each column, or a scale for each row.
struct broadcasts {
  static constexpr int cases = 2, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    using other = typename Draw::template in_turn<0, cycled<dense<T>>, repeated<T>>;
    run_copy<source<typename source_draw<Draw, T>::binary, dense<T>, other>>(each);
  }
};

struct differences {
  static constexpr int cases = 5, sizes = 4;

  template <class Draw>
  static void run(job& each) {
    run_difference<any_source<Draw, typename Draw::item>>(each);
  }
};

struct differences_in_place {
  static constexpr int cases = 2, sizes = 3;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const shape size = draw_shape<pointer<T>>(each, sizeof(T));
    const int count = size.count;
    each.name = text("difference of ", name_of<T>(), " in place, ", count, " items");
    const dense<T> before(each, size);
    T* const data = expect_difference(each, pointer<T>({}, before), count);
    each.prepare = [&] { reference::tabulate(data, count, before); };
    if constexpr (is_first_run) {
      each.time("gait",
                [&] { return gait::adjacent_difference_in_place(data, count, subtract<T>{}); });
    }
    each.time("difference", peer::difference_in_place(data, count, subtract<T>{}));
  }
};

struct reductions {
  static constexpr int cases = 10, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    // One byte as the whole result might be that which the output is poisoned with.
    run_reduce<any_fold<Draw, T, number_t<T>>, any_source<Draw, T>>(each);
  }
};

struct arg_maxima {
  static constexpr int cases = 4, sizes = 2;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    using pairs = source<with_index<T>, dense<T>, counter>;
    const shape size = draw_shape<pairs>(each, 0);
    each.name = text("arg-max of ", name_of<T>(), " as structs, ", size.count, " items");
    const pairs in(each, size);
    auto* const out = time_reduce<arg_max<number_t<T>>>(each, in, size.count);
    peer::time_arg_max(each, in.column().raw(), &out->value, &out->index, size.count);
  }
};

/// A functor that gets an index, and reads memory itself.
template <class T>
struct if_valid {
  static constexpr const char* name = "if mask[i / 8]";
  __host__ __device__ T operator()(T item, int i) const {
    return (mask[i / 8] >> i % 8 & 1) != 0 ? item : T{};
  }
  const u8* mask;
};

struct masked_sums {
  static constexpr int cases = 2, sizes = 3;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    const shape size{each.count(sizeof(T) + 0.125), 1};
    const source<if_valid<T>, dense<T>, counter> in{
        {each.input<u8>(size.count / 8 + 1)}, {each, size}, {each, size}};
    each.name = text("sum of ", in.name(), ", ", size.count, " items");
    time_reduce<sum<sum_t<T>>>(each, in, size.count);
  }
};

const family<1, copies, widening_copies, broadcasts, differences, differences_in_place, reductions,
             arg_maxima, masked_sums>
    all("flat");

} // namespace bench::flat
