#pragma once

#include "../../backend/follow_up.hpp"
#include "check_device_code.hpp"
#include "scratch.hpp"
#include "window.hpp"

// The driver behind row and segment reductions. Every gang gets an equal share of the work, however
// long the segments are, and so a share may begin and end within one. The gang writes the segments
// that it has whole. The ends of the shares are then joined, first in each block and then across.
//
// A bounds says where the segments are. It has:
//   blocks()                              how many share the work
//   cuts_between_blocks()                 whether a segment may span several
//   cut(block, gang)                      where a gang's share begins, and the one before ends
//   fold_share(window, share, from, to)   folds the items between two cuts
//   try_out()                             a trial, as for check_device_code

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int segment_gangs = 4;
inline constexpr int segment_threads = segment_gangs * gang_size;

/// So many blocks on a multiprocessor leave a thread enough registers.
inline constexpr int most_segment_blocks = 7;

template <class T>
inline constexpr int segment_resident = resident_blocks<T>(most_segment_blocks, segment_threads);

/// How many blocks fit a multiprocessor's `shared_bytes`, with what the runtime keeps for each.
template <class Window>
int segment_blocks_within(int shared_bytes) {
  constexpr int block_bytes = segment_gangs * bytes_of<typename Window::room> + 1024;
  return clamp(shared_bytes / block_bytes, 1, most_segment_blocks);
}

/// A place in the work: the items of `segment` before `position` are done.
struct segment_cut {
  std::int64_t segment;
  std::int64_t position;
  bool is_inside; ///< Whether the segment has items before it, and so its fold has had `init`.
};

/// A share's lead is its part of a segment that began in an earlier share. It is as wide as an
/// index, since an old hipcc copies padding through scratch memory.
enum class lead_state : std::int64_t { none, open, closed };

/// What a share leaves to its neighbours.
template <class T>
struct share_ends {
  /// The open segment, which is number `segment`, ends with the fold `value`.
  template <class Out>
  __device__ __forceinline__ void close(const Out& out, std::int64_t segment, const T& value) {
    if (state != lead_state::open) return detail::assign(*detail::advanced(out, segment), value);
    lead = value;
    state = lead_state::closed;
  }

  /// Takes in the next share. It may write a result, so each two are joined only once.
  template <class Out, class Fold>
  __device__ __forceinline__ void join(const share_ends& next, const Out& out, Fold& fold) {
    if (next.state == lead_state::open) {
      open = fold(open, next.open);
      return;
    }
    if (next.state == lead_state::closed) close(out, next.first_segment, fold(open, next.lead));
    open = next.open;
  }

  T lead; ///< Its fold, once it is closed.
  T open; ///< The fold so far of the segment that goes on in a later share.
  std::int64_t first_segment;
  lead_state state;
};

/// A gang's progress through its share. Lane 0 keeps the `ends`, in shared memory.
template <class Out, class T>
struct open_share {
  __device__ __forceinline__ void close(std::int64_t open_segment, int index, const T& value) {
    if (index == 0) return ends.close(out, open_segment, value);
    write(open_segment + index, value);
  }

  __device__ __forceinline__ void write(std::int64_t segment, const T& value) const {
    detail::assign(*detail::advanced(out, segment), value);
  }

  const Out& out;
  const T& init;
  share_ends<T>& ends;
  T open; ///< For `ends.open`.
};

/// Joins the ends that the first `count` lanes have into those of lane 0, in a fixed order.
template <class T, class Out, class Fold>
__device__ __forceinline__ void join_lanes(share_ends<T>& own, int count, const Out& out,
                                           Fold& fold) {
  const int lane = lane_in_gang();
  GAIT_DETAIL_NO_UNROLL
  for (int distance = 1; distance < count; distance *= 2) {
    const int other = lane ^ distance;
    const share_ends<T> next{detail::from_lane(own.lead, other), detail::from_lane(own.open, other),
                             detail::from_lane(own.first_segment, other),
                             detail::from_lane(own.state, other)};
    if ((lane & (2 * distance - 1)) == 0 && other < count) own.join(next, out, fold);
  }
}

/// Joins the ends that a block's first `count` gangs have staged. It leaves those of the block at
/// `joined`, unless that is null.
template <class T, class Out, class Fold>
__device__ __forceinline__ void join_gangs(stage<share_ends<T>> of_gang, int count, const Out& out,
                                           Fold& fold, share_ends<T>* joined) {
  __syncthreads();
  if (gang_in_block() != 0) return;
  share_ends<T> own = of_gang[lesser(lane_in_gang(), count - 1)];
  detail::join_lanes(own, count, out, fold);
  if (threadIdx.x == 0 && joined != nullptr) detail::construct_at(joined, own);
}

template <class Bounds, class In, class Out, class Op, class T>
__global__ void __launch_bounds__(segment_threads, segment_resident<T>)
    segment_kernel(grid_number grid, In in, Out out, Bounds bounds, folder<T, Op> fold, T init,
                   share_ends<T>* of_block) {
  __shared__ typename window<In, T, Op>::room rooms[segment_gangs];
  __shared__ stage_room<share_ends<T>, segment_gangs> of_gang;
  backend::admit_follow_up();
  const std::int64_t block = grid.block();
  const int gang = gang_in_block();
  const segment_cut from = bounds.cut(block, gang);
  const segment_cut to = bounds.cut(block, gang + 1);

  if (lane_in_gang() == 0) {
    (*of_gang).put(
        gang, {init, init, from.segment, from.is_inside ? lead_state::open : lead_state::none});
  }
  open_share<Out, T> share{out, init, (*of_gang).items[gang], init};
  window<In, T, Op> items(in, fold, *backend::gang_uniform(rooms + gang), init);
  bounds.fold_share(items, share, from, to);

  if (lane_in_gang() == 0) share.ends.open = share.open;
  detail::join_gangs(*of_gang, segment_gangs, out, fold,
                     of_block == nullptr ? nullptr : of_block + block);
}

/// So many threads take the ends of a block each. Large values need more registers than the most
/// have.
template <class T>
inline constexpr int join_threads = sizeof(T) <= max_word_bytes ? 1024 : 256;

template <class Out, class Op, class T>
__global__ void __launch_bounds__(join_threads<T>)
    join_kernel(const share_ends<T>* ends, std::int64_t count, share_ends<T>* joined, Out out,
                folder<T, Op> fold) {
  __shared__ stage_room<share_ends<T>, join_threads<T> / gang_size> of_gang;
  backend::admit_follow_up();
  backend::await_earlier_kernel();
  const std::int64_t first = std::int64_t{blockIdx.x} * join_threads<T>;
  const int valid = valid_items(count - first, join_threads<T>);
  const int gang = gang_in_block();

  share_ends<T> own = ends[first + lesser(static_cast<int>(threadIdx.x), valid - 1)];
  detail::join_lanes(own, lesser(valid - gang * gang_size, gang_size), out, fold);
  if (lane_in_gang() == 0) (*of_gang).put(gang, own);
  detail::join_gangs(*of_gang, ceil_div(valid, gang_size), out, fold,
                     gridDim.x > 1 ? joined + blockIdx.x : nullptr);
}

template <class Bounds, class In, class Out, class Op, class T>
struct segment_trial {
  __device__ __forceinline__ void operator()() {
    init = fold(init, fold.of(detail::read_tile<1>(detail::advanced(in, bounds.try_out()), false)));
    detail::assign(*detail::advanced(out, 1), init);
  }

  In in;
  Out out;
  Bounds bounds;
  folder<T, Op> fold;
  T init;
};

template <class Bounds, class In, class Out, class Op, class T, class Scratch>
status_t run_segments(const In& in, const Out& out, const Bounds& bounds, const Op& op,
                      const T& init, const Scratch& scratch) {
  detail::check_device_code<segment_trial<Bounds, In, Out, Op, T>>();
  const folder<T, Op> fold{op};
  const auto joined = [](std::int64_t count) {
    return ceil_div<std::int64_t>(count, join_threads<T>);
  };
  const std::int64_t to_join = bounds.cuts_between_blocks() ? bounds.blocks() : 1;
  std::int64_t all_ends = 0;
  for (std::int64_t count = to_join; count > 1; count = joined(count)) all_ends += count;

  return scratch.template lend<share_ends<T>>(all_ends, [&](share_ends<T>* ends) {
    status_t status = detail::launch_blocks(segment_kernel<Bounds, In, Out, Op, T>,
                                            {bounds.blocks(), segment_threads}, scratch.stream, in,
                                            out, bounds, fold, init, all_ends > 0 ? ends : nullptr);
    for (std::int64_t count = to_join; count > 1 && status == success; count = joined(count)) {
      status = backend::launch_follow_up(
          join_kernel<Out, Op, T>, {static_cast<unsigned>(joined(count)), join_threads<T>},
          scratch.stream, static_cast<const share_ends<T>*>(ends), count, ends + count, out, fold);
      ends += count;
    }
    return status;
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
