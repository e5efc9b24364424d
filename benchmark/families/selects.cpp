// Select, unique and run lengths, of one column or several.

#include "../harness/family.hpp"
#include "../tasks/select.hpp"

namespace bench::selects {

struct by_predicates {
  static constexpr int cases = 8, sizes = 4;

  template <class Draw, class T = typename Draw::number>
  static void run(job& each) {
    using third = std::conditional_t<is_real<T>, is_below<T>, has_low_digits<T>>;
    using predicate = typename Draw::template one_of<0, is_below<T>, is_between<T>, third>;
    each.item_bytes = sizeof(T);
    run_select<any_source<Draw, T>, predicate>(each, each.roll.between(4, 96));
  }
};

struct uniques {
  static constexpr int cases = 5, sizes = 4;

  template <class Draw>
  static void run(job& each) {
    run_unique<any_source<Draw, typename Draw::item>>(each, each.roll.log_uniform(10, 400) / 10.0);
  }
};

struct runs {
  static constexpr int cases = 4, sizes = 5;

  template <class Draw>
  static void run(job& each) {
    run_lengths<any_source<Draw, typename Draw::item>>(each, each.roll.log_uniform(2, 4096));
  }
};

/// Columns of a table, by a bitmap or by a byte for each row.
struct tables {
  static constexpr int cases = 4, sizes = 4;

  template <class T, bool ByBitmap, std::size_t... I>
  static void select_columns(job& each, std::index_sequence<I...>) {
    constexpr int flag_bits = ByBitmap ? 1 : 8;
    const int percent = each.roll.between(4, 96);
    const shape size{each.count(sizeof...(I) * sizeof(T) * (1 + percent / 100.0) + flag_bits / 8.0),
                     1};
    each.name = text("select by ", ByBitmap ? "bits" : "bytes", " from a table of ", sizeof...(I),
                     " x ", name_of<T>());

    const int words = size.count / (32 / flag_bits) + 1;
    u32* const memory = each.input<u32>(words);
    gpu::for_each(words, set_flags{memory, flag_bits, static_cast<u32>(percent), each.roll.bits()});
    const auto flags = [memory] {
      if constexpr (ByBitmap) {
        return bare<bitmap>({}, bitmap(memory));
      } else {
        return pointer<bool>({}, dense<bool>(reinterpret_cast<const bool*>(memory)));
      }
    }();

    const selection picked(each, size.count, flags);
    const dense<T> in[] = {(static_cast<void>(I), dense<T>(each, size))...};
    T* const out[] = {picked.template expect<T>(in[I])...};
    if constexpr (is_first_run) {
      each.time("gait", [&] {
        return gait::select_flagged(gait::make_zip_iterator(in[I].items...), flags.ours(),
                                    gait::make_zip_iterator(out[I]...), picked.total(), size.count);
      });
    }
    each.time("select", peer::select_flagged(peer::zip(in[I].items...), flags.theirs(),
                                             peer::zip(out[I]...), picked.total(), size.count));
    // A column at a time reads the flags again, but through plain pointers.
    each.time("a select for each", [&](void* scratch, std::size_t& bytes) {
      (gpu::check(peer::select_flagged(in[I].items, flags.theirs(), out[I], picked.total(),
                                       size.count)(scratch, bytes)),
       ...);
      return gait::success;
    });
  }

  template <class Draw, class T = typename Draw::item>
  static void run(job& each) {
    constexpr std::size_t columns =
        std::min<std::size_t>(Draw::template value<0, 1, 2, 3, 4, 8>, 32 / sizeof(T));
    select_columns<T, Draw::template below<1>(3) != 0>(each, std::make_index_sequence<columns>{});
  }
};

const family<3, by_predicates, uniques, runs, tables> all("selects");

} // namespace bench::selects
