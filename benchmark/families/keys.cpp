// Scans by key and of segments, and folds by key.

#include "../harness/family.hpp"
#include "../tasks/folds.hpp"
#include "../tasks/lengths.hpp"
#include "../tasks/select.hpp"

#include <peer/keys.hpp>

#include <gait/device.hpp>

namespace bench::keyed {

struct has_items {
  __device__ bool operator()(int segment) const {
    return parts(segment).end > parts(segment).begin;
  }
  segments parts;
};

/// Gives the items of each segment a key, which is odd in every other one that has any.
template <class Key>
struct fill_keys {
  __device__ void operator()(int64_t segment) const {
    const auto key = static_cast<Key>(2 * scrambled(segment, 0) + runs_before[segment] % 2U);
    const reference::bounds each = parts(static_cast<int>(segment));
    for (int i = each.begin; i < each.end; ++i) keys[i] = key;
  }
  segments parts;
  const u32* runs_before;
  Key* keys;
};

/// They take the place of the offsets, also in the traffic.
template <class Key>
const Key* keys_of(job& each, const segments& parts) {
  Key* const keys = each.input<Key>(parts.total);
  each.traffic -= int64_t{parts.count} * int{sizeof(int)};
  u32* const before = each.workspace<u32>(parts.count);
  reference::scan(each, parts.count, has_items{parts}, gait::plus{}, 0U,
                  reference::keep_fold<u32, false>{before});
  gpu::for_each(parts.count, fill_keys<Key>{parts, before, keys});
  return keys;
}

template <bool Inclusive, class Source, class Op, class T>
struct scan_segment {
  __device__ void operator()(int64_t segment) const {
    const reference::bounds each = parts(static_cast<int>(segment));
    T before = identity;
    for (int i = each.begin; i < each.end; ++i) {
      const auto after = static_cast<T>(Op{}(before, static_cast<T>(in(i))));
      out[i] = Inclusive ? after : before;
      before = after;
    }
  }
  segments parts;
  Source in;
  T identity;
  T* out;
};

/// What a scan of some segments needs.
template <class Draw, class Item = typename Draw::number>
struct scan_task {
  using input = any_source<Draw, Item>;
  using fold = typename Draw::template one_of<1, sum<promoted_t<Item>>, any_fold<Draw, Item>>;
  using op = typename fold::op;
  using T = folded_t<fold>;
  static constexpr bool is_inclusive = Draw::template below<2>(2) == 0;

  scan_task(job& each, const random_length& length, double more_bytes)
      : parts(each, each.count(input::bytes + sizeof(T) + more_bytes), length),
        in(each, {parts.total, length.mean}), out(each.output<T>(parts.total)) {
    each.item_bytes = sizeof(Item);
    each.family = "keyed_scans";
    each.name = text(is_inclusive ? "inclusive " : "exclusive ", fold::name(), " of ",
                     input::name(), ", ", parts.count, ' ', length.name());
    gpu::for_each(parts.count, scan_segment<is_inclusive, input, op, T>{parts, in, fold::identity(),
                                                                        out.wanted});
  }

  template <class Keys, class Equal>
  auto by_the_peer(Keys keys, Equal equal) const {
    return peer::scan_by_key<is_inclusive>(keys, in.theirs(), out.found, parts.total, equal, op{},
                                           fold::identity());
  }

  segments parts;
  input in;
  result<T> out;
};

template <class Draw>
using key_of =
    typename Draw::template one_of<0, typename Draw::integer, typename Draw::integer, u32, u64>;

struct scans_by_key {
  static constexpr int cases = 8, sizes = 4;

  template <class Draw, class Key = key_of<Draw>, class Task = scan_task<Draw>>
  static void run(job& each) {
    const Task task(each, draw_lengths(each), sizeof(Key));
    each.name += ", by " + name_of<Key>();
    const Key* const keys = keys_of<Key>(each, task.parts);
    if constexpr (is_first_run) {
      each.time("gait", [&] {
        if constexpr (Task::is_inclusive) {
          return gait::inclusive_scan_by_key(keys, task.in.ours(), task.out.found, task.parts.total,
                                             is_equal{}, typename Task::op{},
                                             Task::fold::identity());
        } else {
          return gait::exclusive_scan_by_key(keys, task.in.ours(), task.out.found, task.parts.total,
                                             is_equal{}, typename Task::op{},
                                             Task::fold::identity());
        }
      });
    }
    each.time("scan by key", task.by_the_peer(keys, is_equal{}));
  }
};

struct flag_head {
  __device__ void operator()(int64_t segment) const { flags[offsets[segment]] = 1; }
  const int* offsets;
  u8* flags;
};

struct is_not_flagged {
  __host__ __device__ bool operator()(u8 /*before*/, u8 flag) const { return flag == 0; }
};

struct scans_of_segments {
  static constexpr int cases = 8, sizes = 4;

  template <class Draw, class Task = scan_task<Draw>>
  static void run(job& each) {
    const random_length length = draw_lengths(each);
    const Task task(each, length, 4.0 / length.mean);
    const segments& parts = task.parts;
    const typename Task::op op;
    const auto init = Task::fold::identity();
    if constexpr (is_first_run) {
      each.time("gait", [&] {
        if constexpr (Task::is_inclusive) {
          return gait::inclusive_scan_segments(task.in.ours(), task.out.found, parts.count,
                                               parts.offsets, op, init);
        } else {
          return gait::exclusive_scan_segments(task.in.ours(), task.out.found, parts.count,
                                               parts.offsets, op, init);
        }
      });
    }
    peer::time_segmented_scan<Task::is_inclusive>(each, task.in.theirs(), task.out.found,
                                                  parts.count, parts.offsets, op, init);

    u8* const flags = each.workspace<u8>(parts.total + 1);
    each.time("flags and a scan by key", [&](void* scratch, std::size_t& bytes) {
      if (scratch != nullptr) {
        gpu::check(GPU(MemsetAsync)(flags, 0, static_cast<std::size_t>(parts.total), nullptr));
        gpu::for_each(parts.count, flag_head{parts.offsets, flags});
      }
      return task.by_the_peer(static_cast<const u8*>(flags), is_not_flagged{})(scratch, bytes);
    });
  }
};

template <class Key>
struct first_key {
  __device__ Key operator()(int segment) const { return keys[offsets[segment]]; }
  const Key* keys;
  const int* offsets;
};

struct folds_by_key {
  static constexpr int cases = 12, sizes = 4;

  template <class Draw, class Item = typename Draw::number, class Key = key_of<Draw>,
            class Source = any_source<Draw, Item>, class Fold = any_fold<Draw, Item>,
            class T = folded_t<Fold>>
  static void run(job& each) {
    const random_length length = draw_lengths(each);
    const double more_bytes =
        sizeof(Key) + static_cast<double>(sizeof(Key) + sizeof(T)) / length.mean;
    const segments parts(each, each.count(Source::bytes + more_bytes), length);
    each.item_bytes = sizeof(Item);
    each.family = "keyed_folds";
    each.name =
        text(Fold::name(), " of ", Source::name(), " by ", name_of<Key>(), ", ", length.name());
    const Source in(each, {parts.total, length.mean});
    const Key* const keys = keys_of<Key>(each, parts);
    const typename Fold::op op;

    T* const folds = each.workspace<T>(parts.count);
    reference::fold_parts(folds, parts.count, in, parts, op, Fold::identity());
    const selection runs(each, parts.count, has_items{parts});
    Key* const run_keys = runs.template expect<Key>(first_key<Key>{keys, parts.offsets});
    T* const out = runs.template expect<T>(reference::stored<T>{folds});

    if constexpr (is_first_run) {
      each.time("gait", [&] {
        return gait::reduce_by_key(keys, in.ours(), run_keys, out, runs.total(), parts.total,
                                   is_equal{}, op, Fold::identity());
      });
    }
    each.time("reduce by key",
              peer::reduce_by_key(keys, in.theirs(), run_keys, out, runs.total(), parts.total, op));
  }
};

const family<18, scans_by_key, scans_of_segments, folds_by_key> all("keys");

} // namespace bench::keyed
