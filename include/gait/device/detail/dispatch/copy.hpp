#pragma once

#include "../agent/transpose.hpp"
#include "copy_flat.hpp"

// Chooses the schedule of a copy.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out>
inline constexpr bool may_copy_boxes = (has_tensors<source_t<In>> || has_tensors<sink_t<Out>>) &&
                                       sink_t<Out>::leaves().packed_columns == 0 &&
                                       fits_shared_memory<value_t<In>> && is_bitwise<value_t<In>>;

/// Whether the order of the items gives every tensor long runs of memory, each from there only
/// once.
template <use Use, class It>
bool has_long_rows(const It& it) {
  bool suits = true;
  detail::visit_tensors(detail::lower<Use>(it), [&](const auto& shape, std::int64_t, int) {
    const int item_bytes = greater(lowered_t<Use, It>::leaves().widest_item, 1);
    suits = suits && magnitude(shape.stride()) == 1 &&
            shape.width() >= box_tuning::long_row_bytes / item_bytes;
    std::int64_t inner = 1;
    for (int k = shape.extents.size() - 1; k >= 0; inner *= shape.extents[k--]) {
      const bool repeats = shape.strides[k] == 0 && shape.extents[k] > 1;
      suits = suits && (!repeats || inner < box_tuning::cached_bytes / item_bytes);
    }
  });
  return suits;
}

/// Copies `count > 0` items as their plan says, or else calls `in_order()`.
template <class In, class Out, class InOrder>
status_t copy_tensor(const In& in, const Out& out, std::int64_t count, stream_t stream,
                     InOrder in_order) {
  using agent = transpose_agent<Out, value_t<In>>;
  constexpr int inputs = input_operands<In>;
  const auto plan = detail::plan_copy(in, out, count);
  if (plan.is_flat(inputs + 1))
    return detail::copy_flat(plan.flat_input(in), plan.flat_output(out), count, stream);
  if (!plan.follows_all || count < box_tuning::fewest_items) return in_order();

  backend::device_size device;
  if (const status_t error = backend::measure_device(device, stream)) return error;
  operand_access output = agent::image::access(true);
  output.is_misaligned =
      detail::skew_of(detail::lower<use::writing>(out)) * output.item_bytes % sector_bytes != 0;
  const box_schedule<typename agent::policy, In, inputs + 1, inputs + 1> boxes(
      in, detail::plan_copy(in, out, count, follow::all_shapes), device, 0,
      {max_box_items, max_box_items}, output);
  const bool is_worth_it = boxes.box_items * output.item_bytes >= box_tuning::threads;
  return is_worth_it ? boxes.launch(agent{out}, stream) : in_order();
}

/// A range within a tensor is up to two tensors for each axis. If the operands are out of step
/// there are more, and the rest goes in order.
template <class In, class Out>
status_t copy_parts(const In& in, const Out& out, std::int64_t count, stream_t stream) {
  std::int64_t done = 0;
  for (int parts = 0; done < count; ++parts) {
    const In from = detail::advanced(in, done);
    const Out to = detail::advanced(out, done);
    std::int64_t part = count - done;
    const auto in_order = [&] { return detail::map(from, to, part, copy_agent{}, stream); };
    if (parts == 2 * max_axes || part < box_tuning::fewest_items) return in_order();
    const auto shorten = [&](const auto& shape, std::int64_t index, int /*number*/) {
      part = detail::leading_tensor(shape, index, part);
    };
    detail::visit_tensors(detail::lower<use::reading>(from), shorten);
    detail::visit_tensors(detail::lower<use::writing>(to), shorten);
    if (const status_t error = detail::copy_tensor(from, to, part, stream, in_order)) return error;
    done += part;
  }
  return success;
}

/// Only the host can plan boxes, so a count on the device takes the items in their order.
template <class In, class Out, class Count>
status_t copy_items(const In& in, const Out& out, const Count& count, stream_t stream) {
  if constexpr (may_copy_boxes<In, Out> && !is_on_device<Count>) {
    if (count >= box_tuning::fewest_items &&
        !(detail::has_long_rows<use::reading>(in) && detail::has_long_rows<use::writing>(out)))
      return detail::copy_parts(in, out, count, stream);
  }
  const auto run = [&](const own_scratch& /*none*/, const auto& from, const auto& to) {
    return detail::copy_flat(from, to, count, stream);
  };
  return detail::run_in_order(own_scratch{stream}, run, in, out);
}

/// Whether the items' order would take some tensor's one by one, and each from memory.
template <class In>
bool is_scattered(const In& in) {
  constexpr int item_bytes = source_t<In>::leaves().widest_item;
  bool scattered = false;
  detail::visit_tensors(detail::lower<use::reading>(in), [&](const auto& shape, std::int64_t, int) {
    const bool is_narrow = item_bytes < 4;
    scattered = scattered || (is_narrow && shape.width() < max_word_bytes) ||
                (magnitude(shape.stride()) > 2 && (is_narrow || shape.width() >= sector_bytes));
  });
  return scattered;
}

/// `run_in_order`, for an algorithm that has a result for each item and can work in place. If the
/// input `is_scattered`, and an array of `Item`s can hold it, it is quicker to copy it there first.
template <class... Items, class Scratch, class Run, class In, class Out, class Count>
status_t run_in_order_or_in_place(const Scratch& scratch, Run run, const In& in, const Out& out,
                                  [[maybe_unused]] const Count& count) {
  const auto in_order = [&](const Scratch& its) { return detail::run_in_order(its, run, in, out); };
  using flat = decltype(detail::flattened<use::writing>(out));
  if constexpr (has_tensors<source_t<In>> && may_copy_boxes<In, Out> && !is_on_device<Count> &&
                (std::is_same_v<flat, Items*> || ...) && is_storable<flat, value_t<In>>) {
    if (count < box_tuning::fewest_items) return in_order(scratch);
    const auto in_place = [&](const Scratch& its) {
      const flat to = detail::flattened<use::writing>(out);
      const status_t status =
          its.only_asks() ? success : detail::copy_parts(in, to, count, its.stream);
      return status != success ? status : run(its, to, to);
    };
    return detail::run_either(scratch,
                              detail::is_scattered(in) && detail::is_dense<use::writing>(out),
                              in_place, in_order);
  } else {
    return in_order(scratch);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
