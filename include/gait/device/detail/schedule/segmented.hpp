#pragma once

#include "../../../backend/dependent_launch.hpp"
#include "../../../collective/window.hpp"
#include "../policy/segmented.hpp"
#include "launch.hpp"

// The segmented schedule, behind row and segment reductions. Every warp gets an equal partition of
// the work, however long the segments are, and so one may begin and end within a segment. The warp
// writes the segments that it has whole. The carries of the partitions are then joined, first in
// each block and then across.
//
// Its segments have:
//   policy                                   a `segmented_policy`
//   blocks()                                 how many share the work
//   most_carries()                           how many blocks may leave a segment to the next, with
//                                            these segments or fewer; 0 if none does
//   count_type, start()                      their `Count`, and what reads it on the device
//   may_have_work(block)                     false for a block past that count
//   split(block, warp)                       where a warp's partition begins
//   fold_partition(window, state, from, to)  folds the items between two split points

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A place in the work: the items of `segment` before `position` are done.
struct split_point {
  std::int64_t segment;
  std::int64_t position;
  bool is_inside; ///< Whether the segment has items before it, and so its fold has had `init`.
};

/// A partition's lead is its part of a segment that began in an earlier one. It is as wide as an
/// index, since an old hipcc copies padding through scratch memory.
enum class lead_state : std::int64_t { none, open, closed };

/// What a partition leaves to its neighbours.
template <class T>
struct carry {
  /// The open segment, which is number `segment`, ends with the fold `value`.
  template <class Out>
  __device__ __forceinline__ void close(const Out& out, std::int64_t segment, const T& value) {
    if (state != lead_state::open) return detail::assign(*detail::advanced(out, segment), value);
    lead = value;
    state = lead_state::closed;
  }

  /// Takes in the next partition. It may write a result, so each two are joined only once.
  template <class Out, class Fold>
  __device__ __forceinline__ void join(const carry& next, const Out& out, Fold& fold) {
    if (next.state == lead_state::open) {
      open = fold(open, next.open);
      return;
    }
    if (next.state == lead_state::closed) close(out, next.first_segment, fold(open, next.lead));
    open = next.open;
  }

  T lead; ///< Its fold, once it is closed.
  T open; ///< The fold so far of the segment that goes on in a later partition.
  std::int64_t first_segment;
  lead_state state;
};

/// A warp's progress through its partition. Lane 0 keeps its carry, in shared memory.
template <class Out, class T>
struct partition_state {
  __device__ __forceinline__ void close(std::int64_t open_segment, int index, const T& value) {
    if (index == 0) return ends.close(out, open_segment, value);
    write(open_segment + index, value);
  }

  __device__ __forceinline__ void write(std::int64_t segment, const T& value) const {
    detail::assign(*detail::advanced(out, segment), value);
  }

  const Out& out;
  const T& init;
  carry<T>& ends;
  T open; ///< For `ends.open`.
};

/// Joins the carries that the first `count` lanes have into those of lane 0, in a fixed order.
template <class T, class Out, class Fold>
__device__ __forceinline__ void join_lanes(carry<T>& own, int count, const Out& out, Fold& fold) {
  const int lane = lane_in_warp();
  GAIT_DETAIL_NO_UNROLL
  for (int distance = 1; distance < count; distance *= 2) {
    const int other = lane ^ distance;
    const carry<T> next{detail::from_lane(own.lead, other), detail::from_lane(own.open, other),
                        detail::from_lane(own.first_segment, other),
                        detail::from_lane(own.state, other)};
    if ((lane & (2 * distance - 1)) == 0 && other < count) own.join(next, out, fold);
  }
}

/// Joins the carries that a block's first `count` warps have put there. It leaves those of the
/// block at `joined`, unless that is null.
template <class T, class Out, class Fold>
__device__ __forceinline__ void join_warps(shared_array<carry<T>> of_warp, int count,
                                           const Out& out, Fold& fold, carry<T>* joined) {
  __syncthreads();
  if (warp_in_block() != 0) return;
  carry<T> own = of_warp[lesser(lane_in_warp(), count - 1)];
  detail::join_lanes(own, count, out, fold);
  if (threadIdx.x == 0 && joined != nullptr) detail::construct_at(joined, own);
}

template <class Segments, class In, class Out, class Op, class T>
__device__ __forceinline__ void fold_block(const Segments& segments, std::int64_t block,
                                           const In& in, const Out& out, folder<T, Op>& fold,
                                           const T& init, carry<T>* of_block) {
  using reader = window<In, T, Op, typename Segments::policy>;
  constexpr int warps = Segments::policy::threads / warp_lanes;
  __shared__ typename reader::room rooms[warps];
  __shared__ shared_storage<carry<T>, warps> of_warp;
  if (!segments.may_have_work(block)) {
    if (threadIdx.x == 0 && of_block != nullptr)
      detail::construct_at(of_block + block, {init, init, 0, lead_state::none});
    return;
  }
  const int warp = warp_in_block();
  const split_point from = segments.split(block, warp);
  const split_point to = segments.split(block, warp + 1);

  if (lane_in_warp() == 0) {
    (*of_warp).put(
        warp, {init, init, from.segment, from.is_inside ? lead_state::open : lead_state::none});
  }
  partition_state<Out, T> state{out, init, (*of_warp).items[warp], init};
  reader items(in, fold, *backend::uniform(rooms + warp), init);
  segments.fold_partition(items, state, from, to);

  if (lane_in_warp() == 0) state.ends.open = state.open;
  detail::join_warps(*of_warp, warps, out, fold, of_block == nullptr ? nullptr : of_block + block);
}

template <class Segments, class In, class Out, class Op, class T>
__global__ void __launch_bounds__(Segments::policy::threads, Segments::policy::blocks)
    segment_kernel(grid_number grid, In in, Out out, Segments segments, folder<T, Op> fold, T init,
                   carry<T>* of_block, std::int64_t blocks) {
  backend::admit_dependents();
  segments.start();
  detail::for_each_part<typename Segments::count_type, true>(
      grid, blocks, [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
        detail::fold_block(segments, block, in, out, fold, init, of_block);
      });
}

inline constexpr int block_carries = block_threads * carries_for_a_thread;

template <class Out, class Op, class T>
__global__ void __launch_bounds__(block_threads)
    join_kernel(const carry<T>* carries, std::int64_t count, carry<T>* joined, Out out,
                folder<T, Op> fold) {
  __shared__ shared_storage<carry<T>, block_threads / warp_lanes> of_warp;
  backend::admit_dependents();
  backend::await_earlier_kernel();
  const std::int64_t first = std::int64_t{blockIdx.x} * block_carries;
  const int valid = valid_items(count - first, block_carries);
  const int busy = ceil_div(valid, carries_for_a_thread);
  const int begin = static_cast<int>(threadIdx.x) * carries_for_a_thread;
  const int warp = warp_in_block();

  const auto read = [&](int k) { return carries[first + lesser(begin + k, valid - 1)]; };
  carry<T> own = read(0);
  carry<T> next = read(1);
  GAIT_DETAIL_NO_UNROLL
  for (int k = 1; k < lesser(carries_for_a_thread, valid - begin); ++k) {
    const carry<T> further = read(k + 1);
    own.join(next, out, fold);
    next = further;
  }
  detail::join_lanes(own, lesser(busy - warp * warp_lanes, warp_lanes), out, fold);
  if (lane_in_warp() == 0) (*of_warp).put(warp, own);
  detail::join_warps(*of_warp, ceil_div(busy, warp_lanes), out, fold,
                     gridDim.x > 1 ? joined + blockIdx.x : nullptr);
}

template <class Segments, class In, class Out, class Op, class T, class Scratch>
status_t run_segments(const In& in, const Out& out, const Segments& segments, const Op& op,
                      const T& init, const Scratch& scratch) {
  const folder<T, Op> fold{op};
  const auto joined = [](std::int64_t count) {
    return ceil_div<std::int64_t>(count, block_carries);
  };
  std::int64_t room = 0;
  for (auto count = segments.most_carries(); count > 1; count = joined(count)) room += count;

  return scratch.template lend<carry<T>>(room, [&](carry<T>* carries) {
    std::int64_t count = room > 0 ? segments.blocks() : 0;
    status_t status = detail::launch_blocks(
        segment_kernel<Segments, In, Out, Op, T>,
        {blocks_for<typename Segments::count_type>(segments.blocks()), Segments::policy::threads},
        scratch.stream, in, out, segments, fold, init, count > 1 ? carries : nullptr,
        segments.blocks());
    for (; count > 1 && status == success; count = joined(count)) {
      status = backend::launch_dependent(
          join_kernel<Out, Op, T>, {static_cast<unsigned>(joined(count)), block_threads},
          scratch.stream, static_cast<const carry<T>*>(carries), count, carries + count, out, fold);
      carries += count;
    }
    return status;
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
