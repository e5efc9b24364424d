#pragma once

#include "../../detail/utility.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A pointer to a member, as a functor. nvcc cannot launch a kernel whose template arguments have a
/// `float3 particle::*`: it writes `::float3 ::particle::*` for the host, which is one name.
template <class Field, class Class>
struct member {
  using pointer_type = Field Class::*;

  member() = default;
  GAIT_HOST_DEVICE constexpr member(pointer_type field) : pointer(field) {}

  template <class Item>
  GAIT_HOST_DEVICE constexpr auto operator()(Item&& item) const
      -> decltype(static_cast<Item&&>(item).*detail::declval<pointer_type>()) {
    return static_cast<Item&&>(item).*pointer;
  }

  pointer_type pointer = nullptr;
};

template <class F>
struct functor_of {
  using type = F;
};
template <class Field, class Class>
struct functor_of<Field Class::*> {
  static constexpr bool has_name =
      std::is_class_v<Field> || std::is_union_v<Field> || std::is_enum_v<Field>;
  using type = std::conditional_t<has_name, member<Field, Class>, Field Class::*>;
};

/// The functor of an adaptor that is made from an `F`.
template <class F>
using functor_t = typename functor_of<F>::type;

template <class F>
struct unwrapped_member {
  using type = F;
};
template <class Field, class Class>
struct unwrapped_member<member<Field, Class>> {
  using type = Field Class::*;
};

/// The inverse.
template <class F>
using given_functor_t = typename unwrapped_member<F>::type;

template <class F>
inline constexpr bool is_member = std::is_member_object_pointer_v<given_functor_t<F>>;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
