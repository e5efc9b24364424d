#pragma once

#include "box.hpp"
#include "node_iterator.hpp"

// From an algorithm's iterators to its plan. A tensor is a leaf that is a layout over a base. Each
// leaf of the input is an operand, and the output is one more.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Leaf>
inline constexpr bool is_tensor = false;
template <use Use, class Base, int Rank>
inline constexpr bool is_tensor<shaped_node<Use, Base, layout_shape<Rank>>> = true;

/// What a leaf's offsets are in, if the plan follows it.
template <class Leaf>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE const auto& base_of(const Leaf& leaf) {
  if constexpr (is_tensor<Leaf>) {
    return leaf.base;
  } else {
    return leaf;
  }
}

template <class Node>
inline constexpr int tensor_count = int{is_tensor<Node>};
template <class Base, class F, bool Hides>
inline constexpr int tensor_count<mapped_node<Base, F, Hides>> = tensor_count<Base>;
template <class Row, class Places, class... Columns>
inline constexpr int tensor_count<zipped_node<Row, Places, Columns...>> =
    (tensor_count<Columns> + ...);

/// Whether a plan can gain anything: whether some tensor is in memory.
template <class Node>
inline constexpr bool has_tensors = tensor_count<Node> > 0 && Node::leaves().traffic > 0;

/// Calls `visit(shape, index, number)` for each tensor among the leaves.
template <class Node, class Visit>
void visit_tensors(const Node& node, Visit visit) {
  detail::map_leaves(node, [&](const auto& leaf, [[maybe_unused]] int number) {
    if constexpr (is_tensor<remove_cvref_t<decltype(leaf)>>)
      visit(leaf.walk.shape, leaf.walk.index, number);
    return leaf;
  });
}

/// Whether each tensor's items are neighbours, in their order.
template <use Use, class It>
bool is_dense(const It& it) {
  bool dense = true;
  detail::visit_tensors(detail::lower<Use>(it), [&](const auto& shape, std::int64_t, int) {
    dense = dense && shape.size() == shape.width() && (shape.stride() == 1 || shape.size() == 1);
  });
  return dense;
}

/// `it` without the layouts of its tensors. Each leaf starts at `origin(leaf, number)`.
template <use Use, class It, class Origin>
auto without_layouts(const It& it, Origin origin) {
  if constexpr (tensor_count<lowered_t<Use, It>> > 0) {
    return detail::iterator_over<Use, value_t<It>>(
        detail::map_leaves(detail::lower<Use>(it), [&](const auto& leaf, int number) {
          return detail::moved(detail::base_of(leaf), origin(leaf, number));
        }));
  } else {
    return it;
  }
}

/// An iterator that `is_dense`, without its layouts.
template <use Use, class It>
auto flattened(const It& it) {
  return detail::without_layouts<Use>(it, [](const auto& leaf, int) -> std::int64_t {
    if constexpr (is_tensor<remove_cvref_t<decltype(leaf)>>) {
      return leaf.walk.index;
    } else {
      return 0;
    }
  });
}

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

/// A plan of the input's operands, and `More`. A tensor that does not fit it keeps the index as its
/// offset, and has to be reached through its layout.
template <class In, int More>
struct job_plan : tensor_plan<input_operands<In> + More> {
  static constexpr int inputs = input_operands<In>;

  job_plan(const In& in, const job_axes& job) : job_plan::tensor_plan(job) {
    if constexpr (has_few_leaves<In>) {
      detail::visit_tensors(detail::lower<use::reading>(in),
                            [&](const auto& shape, std::int64_t index, int operand) {
                              follows[operand] = this->can_follow(shape, index);
                              if (follows[operand]) this->follow(operand, shape, index);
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
      auto tried = static_cast<const typename job_plan::tensor_plan&>(*this);
      bool fits = true;
      bool is_first = true;
      detail::visit_tensors(detail::lower<use::writing>(out),
                            [&](const auto& shape, std::int64_t index, int) {
                              fits = fits && tried.can_follow(shape, index);
                              if (!fits) return;
                              const auto before = tried;
                              tried.follow(inputs, shape, index);
                              fits = is_first || job_plan::are_alike(before, tried);
                              is_first = false;
                            });
      if (fits) static_cast<typename job_plan::tensor_plan&>(*this) = tried;
      follows[inputs] = fits;
    }
    follows_all = follows_all && (tensor_count<sink> == 0 || follows[inputs]);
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
  bool follows_all = true;

private:
  template <class Plan>
  static bool are_alike(const Plan& a, const Plan& b) {
    for (int k = 0; k < a.rank; ++k) {
      if (a.axes[k].stride[inputs] != b.axes[k].stride[inputs]) return false;
    }
    return a.rank == b.rank && a.origin[inputs] == b.origin[inputs];
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
