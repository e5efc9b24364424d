// Rows and segments, under any fold.

#include "../tasks/segments.hpp"
#include "../harness/family.hpp"

namespace bench::segmented {

/// Past this a sum of squares of floats would be rounded.
constexpr int widest = 1 << 17;

struct rows {
  static constexpr int cases = 8, sizes = 5;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    run_rows<any_fold<Draw, T>, any_source<Draw, T>>(each, each.roll.extent(2, widest));
  }
};

/// A mean and a variance, a matrix times a vector, and each row's arg-max.
struct rows_of_zips {
  static constexpr int cases = 6, sizes = 4;

  template <class Draw, class T = typename Draw::number, class N = number_t<T>>
  static void run(job& each) {
    using moments = std::pair<sum<record<N, 2>>, source<with_square<T>, dense<T>>>;
    using products = std::pair<sum<N>, source<product<T>, dense<T>, cycled<dense<T>>>>;
    using best = std::pair<arg_max<N>, source<with_index<T>, dense<T>, cycled<counter>>>;
    using kind = typename Draw::template in_turn<0, moments, products, best>;
    each.item_bytes = sizeof(T);
    run_rows<typename kind::first_type, typename kind::second_type>(each,
                                                                    each.roll.extent(16, widest));
  }
};

struct any_segments {
  static constexpr int cases = 8, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    run_segments<any_fold<Draw, T>, any_source<Draw, T>>(each, static_cast<spread>(each.draw),
                                                         each.roll.log_uniform(4, 4096));
  }
};

const family<4, rows, rows_of_zips, any_segments> all("segments");

} // namespace bench::segmented
