#pragma once

#include "../iterator/detail/transform_result.hpp"
#include "../tile/detail/requirements.hpp"
#include "../tile/tile_traits.hpp"
#include "nodes.hpp"

// `lowering<It>::lower<Use>(it)` says what an iterator is, as a tree of nodes. This file has the
// rule for any iterator, and the parts that the rules for particular ones share.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

GAIT_DETAIL_HOST_CLEANUP
template <use Use, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto lower(const It& it) {
  return lowering<It>::template lower<Use>(it);
}

template <use Use, class It>
using lowered_t = decltype(detail::lower<Use>(detail::declval<const It&>()));

template <class In>
using source_t = lowered_t<use::reading, In>;

template <class Out>
using sink_t = lowered_t<use::writing, Out>;

/// An iterator that gait cannot see into, but for any node that `picks` its items.
GAIT_DETAIL_HOST_CLEANUP
template <class It, class... Picks>
GAIT_HOST_DEVICE auto foreign(const It& it, const Picks&... picks) {
  using item = std::conditional_t<std::is_void_v<value_t<It>>, char, value_t<It>>;
  GAIT_DETAIL_BEFORE_USER_CALL();
  if constexpr (sizeof...(Picks) == 0) {
    return opaque_node<It, unknown_node<bytes_of<item>>, true>{it, {}, {}};
  } else {
    return opaque_node<It, unknown_node<bytes_of<item>, Picks...>, true>{it, {{}, picks...}, {}};
  }
}

/// The rule for an iterator that is not gait's, and has no `tile_traits`.
template <class It, class = void>
struct foreign_lowering {
  template <use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return detail::foreign(it);
  }
};

template <class It, class>
struct lowering : foreign_lowering<It> {};

/// The rule for an iterator that has no memory.
struct lower_computed {
  GAIT_DETAIL_HOST_CLEANUP
  template <use, class It>
  GAIT_HOST_DEVICE static computed_node<It> lower(const It& it) {
    return {it, {}};
  }
};

/// The `tile_traits` of an iterator that derives from `adaptor`, and is no more than its base.
struct unwrap_to_base {
  template <class It>
  GAIT_HOST_DEVICE static const auto& unwrap(const It& it) {
    return static_cast<const typename It::adaptor&>(it).base();
  }
};

/// The rule for an iterator that points to the item before its base, and walks backwards.
struct lower_reversed {
  GAIT_DETAIL_HOST_CLEANUP
  template <use Use, class It>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return detail::lower<Use>(it.base()).slice(-1, step<-1>{});
  }
};

template <class Value>
struct convert_to {
  template <class T>
  GAIT_HOST_DEVICE Value operator()(const T& item) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return static_cast<Value>(item);
  }
};

template <class It>
using unwrapped_t = remove_cvref_t<decltype(tile_traits<It>::unwrap(detail::declval<const It&>()))>;

/// A user's iterator is what it unwraps to, for the uses which that one allows.
template <class It>
struct lowering<It, std::void_t<unwrapped_t<It>>> {
  using equivalent = unwrapped_t<It>;

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    if constexpr (Use == use::reading
                      ? !is_loadable<equivalent>
                      : !std::is_void_v<value_t<It>> && !is_storable<equivalent, value_t<It>>) {
      return detail::foreign(it);
    } else if constexpr (Use == use::writing || std::is_same_v<value_t<equivalent>, value_t<It>>) {
      return detail::lower<Use>(tile_traits<It>::unwrap(it));
    } else {
      return mapped_node<lowered_t<Use, equivalent>, convert_to<value_t<It>>>{
          detail::lower<Use>(tile_traits<It>::unwrap(it)), {}};
    }
  }
};

/// What is known of `f(*base)`, where the iterator over that is `It`.
template <class It, class Base, class F>
struct transform_facts {
  using base_node = lowered_t<use::reading, Base>;

  /// The item then lies where only the functor knows, which may depend on where its argument does.
  GAIT_HOST_DEVICE static constexpr bool returns_reference() {
    if constexpr (is_member<F>) {
      return false;
    } else if constexpr (!is_annotated_lambda<F> && is_callable<F, item_argument_t<Base>>) {
      using result = call_result_t<F, item_argument_t<Base>>;
      return std::is_reference_v<result> || referent<result>::by_proxy;
    } else {
      return std::is_reference_v<reference_t<It>> || referent<reference_t<It>>::by_proxy;
    }
  }

  GAIT_HOST_DEVICE static constexpr bool takes_a_value() {
    if constexpr (!is_annotated_lambda<F> && is_detected<parameter_t, F>) {
      return !std::is_reference_v<parameter_t<F>> && !referent<parameter_t<F>>::by_proxy;
    } else {
      return false;
    }
  }

  /// A copy does not pay for a large item, of which the functor may want one field.
  GAIT_HOST_DEVICE static constexpr bool works_on_copies() {
    constexpr profile base = base_node::leaves();
    using item = value_t<Base>;
    if constexpr (base.has_bitwise && base.widest_item <= max_word_bytes &&
                  (is_bitwise<item> || std::is_trivially_copy_constructible_v<item>) &&
                  (!returns_reference() || takes_a_value())) {
      return is_callable<F, const item&>;
    } else {
      return false;
    }
  }
};

/// A transform `it` of `base`, where `call(item)` is its value at a copy of an item of the base.
GAIT_DETAIL_HOST_CLEANUP
template <use Use, class F, class It, class Base, class Call>
GAIT_HOST_DEVICE auto lower_transform(const It& it, const Base& base, const Call& call) {
  using facts = transform_facts<It, Base, F>;
  using base_node = typename facts::base_node;
  constexpr bool hides = facts::returns_reference() || (Use == use::writing && !is_member<F>);
  if constexpr (Use == use::reading && facts::works_on_copies()) {
    return mapped_node<base_node, Call, hides>{detail::lower<use::reading>(base), call};
  } else {
    return opaque_node<It, base_node, hides>{it, detail::lower<use::reading>(base), {}};
  }
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
