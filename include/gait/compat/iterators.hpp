#pragma once

// The iterators that CUB 3.0 and hipCUB 5.0 removed.

#include "../iterator.hpp"
#include "detail/legacy.hpp"
#include "detail/loose_arguments.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// What CUB, hipCUB and Lift had, under their names.
namespace compat {

/// The vendors' class, over a `gait::transform_iterator`.
template <class Value, class Op, class Input, class Offset = std::ptrdiff_t>
class TransformInputIterator
    : public detail::legacy_adaptor<TransformInputIterator<Value, Op, Input, Offset>,
                                    detail::legacy_transform_t<Value, Op, Input>, Offset> {
  using functor = detail::legacy_op_t<Value, Op, detail::legacy_base_t<Input>>;

public:
  TransformInputIterator() = default;
  /// Reads as `op(*input)`.
  GAIT_HOST_DEVICE constexpr TransformInputIterator(Input input, Op op)
      : TransformInputIterator::legacy_adaptor({input, hold(op)}) {}

  friend std::ostream& operator<<(std::ostream& out, const TransformInputIterator&) { return out; }

private:
  GAIT_HOST_DEVICE static constexpr functor hold(const detail::held_op_t<Op>& op) {
    if constexpr (std::is_same_v<functor, detail::held_op_t<Op>>) {
      return op;
    } else {
      return {op};
    }
  }
};

/// The vendors' class, over a `gait::counting_iterator`.
template <class Value, class Offset = std::ptrdiff_t>
class CountingInputIterator : public detail::legacy_adaptor<CountingInputIterator<Value, Offset>,
                                                            counting_iterator<Value>, Offset> {
public:
  CountingInputIterator() = default;
  /// Counts from `first`.
  GAIT_HOST_DEVICE constexpr CountingInputIterator(const Value& first)
      : CountingInputIterator::legacy_adaptor(counting_iterator<Value>(first)) {}

  friend std::ostream& operator<<(std::ostream& out, const CountingInputIterator& it) {
    return out << '[' << *it << ']';
  }
};

/// The vendors' class, over a `gait::constant_iterator`.
template <class Value, class Offset = std::ptrdiff_t>
class ConstantInputIterator : public detail::legacy_adaptor<ConstantInputIterator<Value, Offset>,
                                                            constant_iterator<Value>, Offset> {
public:
  ConstantInputIterator() = default;
  /// Gives `value`, and starts at position `offset`.
  GAIT_HOST_DEVICE constexpr ConstantInputIterator(Value value, Offset offset = 0)
      : ConstantInputIterator::legacy_adaptor(
            constant_iterator<Value>(value, static_cast<std::int64_t>(offset))) {}

  friend std::ostream& operator<<(std::ostream& out, const ConstantInputIterator& it) {
    return out << '[' << *it << ',' << it.base() - constant_iterator<Value>(*it) << ']';
  }

private:
  friend iterator_access;

  /// Unlike gait's own, these are equal only if their values are too.
  GAIT_HOST_DEVICE constexpr bool equals(const ConstantInputIterator& other) const {
    return this->base() == other.base() && **this == *other;
  }
};

/// The vendors' class, over a `gait::discard_iterator`.
template <class Offset = std::ptrdiff_t>
class DiscardOutputIterator
    : public detail::legacy_adaptor<DiscardOutputIterator<Offset>, discard_iterator<void>, Offset,
                                    discarded> {
public:
  ///@{
  /// It cannot be read.
  using pointer = void;
  using reference = void;
  ///@}

  /// Starts at position `offset`.
  GAIT_HOST_DEVICE constexpr DiscardOutputIterator(Offset offset = 0)
      : DiscardOutputIterator::legacy_adaptor(
            discard_iterator<void>(static_cast<std::int64_t>(offset))) {}

  /// Null, for code that tests whether an optional output was given.
  GAIT_HOST_DEVICE constexpr operator void*() const { return nullptr; }

  friend std::ostream& operator<<(std::ostream& out, const DiscardOutputIterator& it) {
    return out << '[' << it.base() - discard_iterator<void>() << ']';
  }
};

} // namespace compat

template <class Value, class Op, class Input, class Offset>
struct tile_traits<compat::TransformInputIterator<Value, Op, Input, Offset>>
    : detail::unwrap_to_base {};

template <class Value, class Offset>
struct tile_traits<compat::CountingInputIterator<Value, Offset>> : detail::unwrap_to_base {};

template <class Value, class Offset>
struct tile_traits<compat::ConstantInputIterator<Value, Offset>> : detail::unwrap_to_base {};

template <class Offset>
struct tile_traits<compat::DiscardOutputIterator<Offset>> : detail::unwrap_to_base {};

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
