// Calls whose count is on the device. The same call with the host's count is their peer, and gives
// the right result: the other families check it.

#include "../harness/family.hpp"

#include "../tasks/source.hpp"

#include <gait/device.hpp>

namespace bench::counts {

/// Times `call(out, count)`, with as many as there may be or with a hundredth of that. A count is
/// of parts, each of which makes so many `results` or else all of them one.
template <class T, class Call>
void compare(job& each, const std::string& name, int most, int results, Call call) {
  const bool is_full = each.draw % 2 == 0;
  const int count = is_full ? most : most / 100;
  const result<T> out = each.output<T>(std::max(int64_t{most} * results, int64_t{1}));
  each.name = text(name, ", ", count, " of at most ", most);
  each.family = is_full ? "device_counts" : "low_device_counts";
  if (!is_full) each.traffic /= 100;

  int* const stored = each.workspace<int>(1);
  gpu::copy_bytes(stored, &count, sizeof count);
  gpu::check(call(out.wanted, count));
  each.time("gait", [&] { return call(out.found, gait::device_count(stored, most)); });
  each.time("the host's count", [&] { return call(out.found, count); });
}

struct less_the_greatest {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const u64 greatest = row.reduce(gait::maximum{}, u64{0});
    row.write([=](auto item) { return static_cast<decltype(item)>(greatest - item); });
  }
};

struct of_items {
  static constexpr int cases = 5, sizes = 4;

  template <class Draw, class T = typename Draw::integer, class Source = any_source<Draw, T>>
  static void run(job& each) {
    constexpr int kind = Draw::number_of_case;
    const shape size = draw_shape<Source>(each, kind == 2 ? 0 : sizeof(T));
    const decltype(std::declval<Source>().ours()) in = Source(each, size).ours();
    const std::string of = " of " + Source::name();
    each.item_bytes = sizeof(T);
    if constexpr (kind == 0) {
      compare<T>(each, "copy" + of, size.count, 1,
                 [&](T* out, auto count) { return gait::copy(in, out, count); });
    } else if constexpr (kind == 1) {
      compare<T>(each, "difference" + of, size.count, 1, [&](T* out, auto count) {
        return gait::adjacent_difference(in, out, count, gait::minus{});
      });
    } else if constexpr (kind == 2) {
      compare<sum_t<T>>(each, "sum" + of, size.count, 0, [&](auto* out, auto count) {
        return gait::reduce(in, out, count, gait::plus{}, sum_t<T>{});
      });
    } else if constexpr (kind == 3) {
      compare<T>(each, "scan" + of, size.count, 1, [&](T* out, auto count) {
        return gait::inclusive_scan(in, out, count, gait::plus{}, T{});
      });
    } else {
      int* const kept = each.workspace<int>(1);
      compare<T>(each, "select" + of, size.count, 1, [&](T* out, auto count) {
        return gait::select_if(in, out, kept, count, is_below<T>::keeping(99));
      });
    }
  }
};

struct of_rows {
  static constexpr int cases = 3, sizes = 6;

  template <class Draw, class T = typename Draw::integer>
  static void run(job& each) {
    constexpr int kind = Draw::number_of_case;
    const int width = each.roll.extent(16, 8192);
    const int rows = each.count((kind == 0 ? 1.0 : 2.0) * width * sizeof(T));
    const T* const in = each.input<T>(int64_t{rows} * width);
    const std::string of = text(" of rows of ", width, ' ', name_of<T>());
    each.item_bytes = sizeof(T);
    if constexpr (kind == 0) {
      compare<sum_t<T>>(each, "sums" + of, rows, 1, [&](auto* out, auto count) {
        return gait::reduce_rows(in, out, count, width, gait::plus{}, sum_t<T>{});
      });
    } else if constexpr (kind == 1) {
      compare<T>(each, "scans" + of, rows, width, [&](T* out, auto count) {
        return gait::inclusive_scan_rows(in, out, count, width, gait::plus{}, T{});
      });
    } else {
      compare<T>(each, "transform" + of, rows, width, [&](T* out, auto count) {
        return gait::transform_rows(in, out, count, width, less_the_greatest{});
      });
    }
  }
};

const family<17, of_items, of_rows> all("counts");

} // namespace bench::counts
