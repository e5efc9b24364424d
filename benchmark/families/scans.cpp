// Scans, under any operator and to wider outputs.

#include "../harness/family.hpp"
#include "../tasks/scan.hpp"

namespace bench::scans {

template <class Draw>
inline constexpr bool is_inclusive = Draw::template below<0>(2) == 0;

/// Sums in the items' own type.
struct sums {
  static constexpr int cases = 5, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    run_scan<sum<promoted_t<T>>, any_source<Draw, T>, is_inclusive<Draw>>(each);
  }
};

struct any_scans {
  static constexpr int cases = 10, sizes = 4;

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    run_scan<any_fold<Draw, T>, any_source<Draw, T>, is_inclusive<Draw>>(each);
  }
};

/// Lengths to offsets, halves to floats, and packed deltas to their values.
struct widening_sums {
  static constexpr int cases = 4, sizes = 3;

  template <class Draw>
  static void run(job& each) {
    using deltas = bare<packed<Draw::template value<1, 3, 4, 5, 6, 7>, u8>>;
    using in = typename Draw::template in_turn<2, pointer<u8>, pointer<half>, pointer<u32>, deltas>;
    using item = typename in::value;
    each.item_bytes = sizeof(item);
    run_scan<sum<std::conditional_t<sizeof(item) == 4, u64, sum_t<item>>>, in, is_inclusive<Draw>>(
        each);
  }
};

const family<2, sums, any_scans, widening_sums> all("scans");

} // namespace bench::scans
