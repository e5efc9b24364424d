#pragma once

#include "detail/agent/copy.hpp"
#include "detail/agent/transpose.hpp"
#include "detail/dispatch/dispatch.hpp"
#include "detail/schedule/map.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether the order of the items gives every tensor long runs of memory, each of them once.
template <class Node>
bool suits_index_order(const Node& node) {
  bool suits = true;
  detail::visit_tensors(node, [&](const auto& shape, std::int64_t /*index*/, int /*number*/) {
    const std::int64_t row_bytes = shape.width() * Node::leaves().widest_item;
    suits = suits && magnitude(shape.stride()) == 1 && row_bytes >= TUNE("FLAT", 1024);
  });
  return suits;
}

/// Copies as many of the first `count` items as make one tensor, and says how many that is.
template <class In, class Out>
status_t copy_leading_tensor(const In& in, const Out& out, std::int64_t& count, stream_t stream) {
  using agent = transpose_agent<Out, value_t<In>>;
  using policy = typename agent::policy;
  const auto shorten = [&](const auto& shape, std::int64_t index, int /*number*/) {
    count = detail::leading_tensor(shape, index, count);
  };
  detail::visit_tensors(detail::lower<use::reading>(in), shorten);
  detail::visit_tensors(detail::lower<use::writing>(out), shorten);

  job_plan<In, 1> plan(in, job_axes().then(count, false));
  plan.add_output(out);
  plan.coalesce(true);
  if (plan.is_flat(plan.inputs + 1))
    return detail::map(plan.flat_input(in), plan.flat_output(out), count, copy_agent{}, stream);
  if (plan.follows_all && count >= policy::fewest_items) {
    backend::device_size device;
    if (const status_t error = backend::measure_device(device, stream)) return error;
    const box_schedule<policy, In, input_operands<In> + 1, input_operands<In> + 1> boxes(
        in, plan, device, 0, max_box_items, agent::image::access(plan.follows[plan.inputs]));
    if (boxes.fits && boxes.box_items >= policy::threads) return boxes.launch(agent{out}, stream);
  }
  return detail::map(in, out, count, copy_agent{}, stream);
}

template <class In, class Out>
status_t copy_items(const In& in, const Out& out, std::int64_t count, stream_t stream) {
  const auto in_order = [&](const own_scratch&, const auto& from, const auto& to) {
    return detail::map(from, to, count, copy_agent{}, stream);
  };
  if constexpr ((has_tensors<source_t<In>> || has_tensors<sink_t<Out>>) &&
                sink_t<Out>::leaves().packed_columns == 0 && fits_shared_memory<value_t<In>> &&
                is_bitwise<value_t<In>>) {
    if (count > 0 && !(detail::suits_index_order(detail::lower<use::reading>(in)) &&
                       detail::suits_index_order(detail::lower<use::writing>(out)))) {
      // A part of a tensor is up to two tensors for each axis, unless the operands are out of step.
      std::int64_t done = 0;
      for (int parts = 0; done < count && parts < 2 * max_axes; ++parts) {
        std::int64_t part = count - done;
        if (const status_t error = detail::copy_leading_tensor(
                detail::advanced(in, done), detail::advanced(out, done), part, stream))
          return error;
        done += part;
      }
      return detail::map(detail::advanced(in, done), detail::advanced(out, done), count - done,
                         copy_agent{}, stream);
    }
  }
  return detail::run_in_order(own_scratch{stream}, in_order, in, out);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[i] = in[i]` for `count` items, asynchronously on `stream`. `out[i]` may overwrite memory
/// that `in[i]` comes from, but no other item's. It needs no scratch memory. A negative count is
/// `invalid_value`.
///
///     gait::status_t error = gait::copy(gait::make_strided_iterator<3>(rgb), red, pixels);
template <class In, class Out>
[[nodiscard]] status_t copy(In in, Out out, std::int64_t count, stream_t stream = {}) {
  GAIT_DETAIL_CHECK_INPUT("gait::copy", In);
  if constexpr (detail::is_loadable<In>) {
    GAIT_DETAIL_CHECK_OUTPUT("gait::copy", Out, detail::value_t<In>)
  }
  if constexpr (detail::is_copyable<In, Out>) {
    detail::check_device_code<detail::reads<In>, detail::writes<Out, detail::value_t<In>>>();
    if (detail::can_run(in, count, out, count, detail::own_scratch{stream})) {
      return detail::copy_items(in, out, count, stream);
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
