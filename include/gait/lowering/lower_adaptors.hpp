#pragma once

#include "../iterator.hpp"
#include "lower_shaped.hpp"
#include "lower_thrust.hpp"
#include "packed_node.hpp"

// What pointers and gait's adaptors are, in nodes. Whatever moves tiles includes every rule, so
// that no two files of a program can disagree on one.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class T>
struct lowering<T*> {
  template <use>
  GAIT_HOST_DEVICE static auto lower(T* first) {
    return detail::consecutive(first);
  }
};

template <class T>
struct lowering<counting_iterator<T>> : lower_computed {};

template <class T>
struct lowering<constant_iterator<T>> : lower_computed {};

template <class Value>
struct lowering<discard_iterator<Value>> : lower_computed {};

template <>
struct lowering<shuffle_iterator> : lower_computed {};

template <int Bits, class Value, class Word>
struct lowering<packed_iterator<Bits, Value, Word>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const packed_iterator<Bits, Value, Word>& it) {
    using byte = std::conditional_t<Use == use::reading, const unsigned char, byte_under<Word>>;
    return packed_node<Bits, Value, byte>{
        {it, reinterpret_cast<byte*>(it.words()), it.index(), {}}};
  }
};

template <class It>
struct lowering<reverse_iterator<It>> : lower_reversed {};

template <class Value, class F, class... Its>
struct lowering<zip_transform_iterator<Value, F, Its...>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const zip_transform_iterator<Value, F, Its...>& it) {
    return detail::lower<Use>(unwrap_to_base::unwrap(it));
  }
};

template <class It, std::int64_t Stride>
struct lowering<strided_iterator<It, Stride>> {
  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const strided_iterator<It, Stride>& it) {
    using stride = std::conditional_t<Stride == dynamic_stride, step<1, true>, step<Stride>>;
    return detail::lower<Use>(it.base()).slice(0, stride{it.stride()});
  }
};

template <class... Its>
struct lowering<zip_iterator<Its...>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const zip_iterator<Its...>& it) {
    return lowering::lower_columns<Use>(it.base(), std::index_sequence_for<Its...>{});
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use, std::size_t... Nth>
  GAIT_HOST_DEVICE static auto lower_columns(const tuple<Its...>& its,
                                             std::index_sequence<Nth...>) {
    return detail::zipped<zip_value_t<Its...>>(detail::lower<Use>(gait::get<Nth>(its))...);
  }
};

template <class Values, class Indices>
struct lowering<permutation_iterator<Values, Indices>> {
  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const permutation_iterator<Values, Indices>& it) {
    if constexpr (Use == use::reading) {
      return indexed_node<Values, lowered_t<Use, Values>, lowered_t<Use, Indices>>{
          it.values(), detail::lower<Use>(it.base())};
    } else {
      return detail::foreign(it, detail::lower<use::reading>(it.base()));
    }
  }
};

/// Whether `Member` is a field, aligned as its type asks, of the evenly spaced items of `Node`.
template <class Node, class Member, class Reference>
inline constexpr bool is_field_of = false;
template <class T, class Spacing, class Field, class Class, class Reference>
inline constexpr bool
    is_field_of<memory_node<linear_layout<T, Spacing>>, Field Class::*, Reference&> =
        std::is_convertible_v<Field Class::*, Field T::*> && alignof(T) >= alignof(Field) &&
        std::is_same_v<std::remove_cv_t<Field>, std::remove_cv_t<Reference>> &&
        !std::is_array_v<Field>;

template <class It, class F, class Value>
struct lowering<transform_iterator<It, F, Value>> {
  using iterator = transform_iterator<It, F, Value>;

  // It keeps the whole iterator: Clang 15 for AMD loses a small functor that is copied by itself.
  struct call {
    template <class Item>
    GAIT_HOST_DEVICE value_t<iterator> operator()(const Item& item) const {
      return it.template call<value_t<iterator>>(item);
    }
    iterator it;
  };

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const iterator& it) {
    if constexpr (is_field_of<lowered_t<use::reading, It>, given_functor_t<F>,
                              reference_t<iterator>>) {
      const auto records = detail::lower<use::reading>(it.base()).layout;
      auto& field = it.template call<reference_t<iterator>>(*records.start);
      using layout =
          linear_layout<std::remove_reference_t<decltype(field)>, decltype(records.spacing)>;
      return memory_node<layout>{{__builtin_addressof(field), records.spacing}, {}};
    } else {
      return detail::lower_transform<Use, F>(it, it.base(), call{it});
    }
  }
};

template <class It, class F, class Value>
struct lowering<transform_output_iterator<It, F, Value>> {
  struct call {
    template <class Item>
    GAIT_HOST_DEVICE auto operator()(const Item& item) const {
      return it.image_of(item);
    }
    transform_output_iterator<It, F, Value> it;
  };

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const transform_output_iterator<It, F, Value>& it) {
    return mapped_node<lowered_t<Use, It>, call>{detail::lower<Use>(it.base()), {it}};
  }
};

template <class It, class Read, class Write, class Value>
struct lowering<transform_input_output_iterator<It, Read, Write, Value>> {
  using iterator = transform_input_output_iterator<It, Read, Write, Value>;

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const iterator& it) {
    if constexpr (Use == use::reading) {
      return detail::lower<Use>(it.place_.reader);
    } else {
      using writer = lowered_t<Use, transform_output_iterator<It, Write>>;
      return mapped_node<writer, convert_to<value_t<iterator>>>{
          detail::lower<Use>(it.place_.writer), {}};
    }
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
