#pragma once

#include "box.hpp"
#include "tensors.hpp"

// From an algorithm's iterators to its plan. Each leaf of the input is an operand. The output is
// one more, and so are the numbers of the lines.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A kernel's parameters have 4 KiB. Where an operand for each leaf would leave too little of that,
/// the whole input counts as one leaf.
template <class In, int Leaves = leaf_count<source_t<In>>>
inline constexpr bool has_few_leaves =
    sizeof(box_plan<Leaves + 1, Leaves + 2>) + sizeof(In) <= 3584;

template <class In>
inline constexpr int input_operands = has_few_leaves<In> ? leaf_count<source_t<In>> : 1;

/// `map_leaves`, for the operands of an input.
GAIT_DETAIL_MAY_CALL_THE_HOST
template <class In, class Replace>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto map_operands(const In& in, const Replace& replace) {
  if constexpr (has_few_leaves<In>) {
    return detail::map_leaves(detail::lower<use::reading>(in), replace);
  } else {
    return replace(detail::lower<use::reading>(in), std::integral_constant<int, 0>{});
  }
}

/// Which leaves a plan follows. Only layouts can be left out of an iterator that is flat.
enum class follow { layouts, all_shapes };

/// A plan of the input's operands, and `More`. A leaf that it does not follow keeps the index as
/// its offset.
template <class In, int More>
struct job_plan : tensor_plan<input_operands<In> + More> {
  static constexpr int inputs = input_operands<In>;

  job_plan(const In& in, const job_axes& job) : job_plan::tensor_plan(job) {
    if constexpr (has_few_leaves<In>) {
      detail::visit_tensors(detail::lower<use::reading>(in),
                            [&](const auto& shape, std::int64_t index, int operand) {
                              follows[operand] = this->try_to_follow(operand, shape, index);
                              follows_all = follows_all && follows[operand];
                            });

    } else {
      follows_all = tensor_count<source_t<In>> == 0;
    }
  }

  /// The output is followed if all its leaves are the same tensor, over different bases.
  template <class Out>
  void add_output(const Out& out) {
    using sink = sink_t<Out>;
    if constexpr (tensor_count<sink> == leaf_count<sink>) {
      axes_type tried = *this;
      bool fits = true;
      bool is_first = true;
      detail::visit_tensors(detail::lower<use::writing>(out),
                            [&](const auto& shape, std::int64_t index, int) {
                              const axes_type before = tried;
                              fits = fits && tried.try_to_follow(inputs, shape, index) &&
                                     (is_first || are_alike(before, tried));
                              is_first = false;
                            });
      if (fits) static_cast<axes_type&>(*this) = tried;
      follows[inputs] = fits;
    }
    follows_all = follows_all && (tensor_count<sink> == 0 || follows[inputs]);
  }

  /// These come after the layouts, which gain more from being followed.
  void follow_matrices(const In& in) {
    detail::map_operands(in, [&](const auto& leaf, [[maybe_unused]] int operand) {
      if constexpr (is_matrix<remove_cvref_t<decltype(leaf)>>) {
        std::int64_t index = 0;
        const layout_shape<2> matrix = detail::matrix_under(leaf.walk, this->count, index);
        follows[operand] = matrix.size() > 0 && this->try_to_follow(operand, matrix, index);
        if (follows[operand]) this->origin[operand] = leaf.walk.offset(0);
      }
      return leaf;
    });
  }

  /// Whether the first operands are dense, and so need no layouts.
  bool is_flat(int operands) const {
    for (int operand = 0; operand < operands; ++operand) {
      if (!this->is_dense(operand)) return false;
    }
    return follows_all;
  }

  /// The same, with each line's items one after another.
  bool has_flat_rows(int operands) const {
    bool has_rows = this->rank == 0 || this->axes[0].is_folded;
    for (int a = 1; a < this->rank; ++a)
      has_rows = has_rows && (this->axes[a - 1].is_folded || !this->axes[a].is_folded);
    return has_rows && is_flat(operands);
  }

  /// For an input that `is_flat`.
  auto flat_input(const In& in) const {
    return detail::without_layouts<use::reading>(
        in, [&](const auto&, int leaf) { return this->origin[lesser(leaf, inputs - 1)]; });
  }

  template <class Out>
  auto flat_output(const Out& out) const {
    return detail::without_layouts<use::writing>(
        out, [&](const auto&, int) { return this->origin[inputs]; });
  }

  array<bool, inputs + More> follows{};
  bool follows_all = true; ///< Of the layouts.

private:
  using axes_type = tensor_plan<inputs + More>;

  static bool are_alike(const axes_type& a, const axes_type& b) {
    for (int k = 0; k < a.rank; ++k) {
      if (a.axes[k].stride[inputs] != b.axes[k].stride[inputs]) return false;
    }
    return a.rank == b.rank && a.origin[inputs] == b.origin[inputs];
  }
};

template <class In, class Out>
job_plan<In, 1> plan_copy(const In& in, const Out& out, std::int64_t count,
                          follow which = follow::layouts) {
  job_plan<In, 1> plan(in, job_axes().then(count, false));
  plan.add_output(out);
  if (which == follow::all_shapes) plan.follow_matrices(in);
  plan.coalesce(true);
  return plan;
}

template <class In>
job_plan<In, 1> plan_fold(const In& in, const job_axes& job, bool keeps_order,
                          follow which = follow::layouts) {
  job_plan<In, 1> plan(in, job);
  if (which == follow::all_shapes) plan.follow_matrices(in);
  plan.number_lines(input_operands<In>);
  plan.coalesce(keeps_order);
  return plan;
}

template <class In, class Out>
job_plan<In, 2> plan_scan(const In& in, const Out& out, const job_axes& job,
                          follow which = follow::layouts) {
  job_plan<In, 2> plan(in, job);
  plan.add_output(out);
  if (which == follow::all_shapes) plan.follow_matrices(in);
  plan.number_lines(input_operands<In> + 1);
  plan.coalesce(true);
  return plan;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
