#pragma once

#include "lowering.hpp"

// Thrust's iterators, recognised by their shape. If that took an optional header, two files of one
// program could disagree on what a tile load is.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {
namespace thrust_shape {

// Argument-dependent look-up finds the factory that belongs to an iterator, and its result tells
// that template from others of the same shape. These declarations hide gait's from ordinary
// look-up.
GAIT_HOST_DEVICE void make_counting_iterator();
GAIT_HOST_DEVICE void make_reverse_iterator();
GAIT_HOST_DEVICE void make_transform_iterator();
GAIT_HOST_DEVICE void make_zip_iterator();

template <class It, class = void>
inline constexpr bool is_pointer = false;
template <class It>
inline constexpr bool
    is_pointer<It, std::void_t<typename It::raw_pointer, typename It::iterator_category,
                               decltype(detail::declval<const It&>().get())>> = true;

template <class It>
using vector_factory = decltype(make_normal_iterator(detail::declval<It>()));
template <class It>
using counting_factory = decltype(make_counting_iterator(detail::declval<It>()));
template <class It>
using reverse_factory = decltype(make_reverse_iterator(detail::declval<It>()));
template <class It>
using transform_factory =
    decltype(make_transform_iterator(detail::declval<It>(), detail::declval<It>().functor()));
template <class It>
using zip_factory = decltype(make_zip_iterator(detail::declval<It>().get_iterator_tuple()));

template <class A, class B>
inline constexpr bool same_template = false;
template <template <class...> class Template, class... As, class... Bs>
inline constexpr bool same_template<Template<As...>, Template<Bs...>> = true;

template <template <class> class Factory, class It, class = void>
inline constexpr bool is_made_by = false;
template <template <class> class Factory, class It>
inline constexpr bool is_made_by<Factory, It, std::void_t<Factory<It>>> =
    same_template<It, Factory<It>>;

} // namespace thrust_shape

/// Thrust's pointers and vector iterators. The host reaches device memory only through those.
template <class Pointer>
struct thrust_accessor : plain_accessor {
  GAIT_HOST_DEVICE static constexpr bool moves(int /*word_bytes*/) {
    return GAIT_DETAIL_DEVICE_PASS != 0;
  }

  template <class T>
  GAIT_HOST_DEVICE static decltype(auto) item_at(T* address) {
    return *std::conditional_t<GAIT_DETAIL_DEVICE_PASS != 0, T*, Pointer>(address);
  }
};

template <template <class> class Factory, class It>
using if_made_by = std::enable_if_t<thrust_shape::is_made_by<Factory, It>>;

template <class It>
struct foreign_lowering<It, std::enable_if_t<thrust_shape::is_pointer<It>>> {
  template <use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return detail::consecutive(it.get(), thrust_accessor<It>{});
  }
};

template <class It>
struct foreign_lowering<It, if_made_by<thrust_shape::vector_factory, It>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return detail::lower<Use>(it.base());
  }
};

template <class It>
struct foreign_lowering<It, if_made_by<thrust_shape::counting_factory, It>> : lower_computed {};

template <class It>
struct foreign_lowering<It, if_made_by<thrust_shape::reverse_factory, It>> : lower_reversed {};

template <class It>
struct foreign_lowering<It, if_made_by<thrust_shape::transform_factory, It>> {
  using functor = decltype(detail::declval<const It&>().functor());

  struct call {
    template <class Item>
    GAIT_HOST_DEVICE value_t<It> operator()(const Item& item) const {
      return static_cast<value_t<It>>(detail::call_as<remove_cvref_t<reference_t<It>>>(f, item));
    }
    functor f;
  };

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return detail::lower_transform<Use, functor>(it, it.base(), call{it.functor()});
  }
};

template <class It>
struct foreign_lowering<It, if_made_by<thrust_shape::zip_factory, It>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const It& it) {
    return foreign_lowering::lower_columns<Use>(it, it.get_iterator_tuple());
  }

  // Old releases pad their tuples with a type that is no iterator.
  template <use Use, template <class...> class Tuple, class... Its>
  GAIT_HOST_DEVICE static auto lower_columns(const It& it, const Tuple<Its...>& columns) {
    if constexpr (Use == use::reading && (is_loadable<Its> && ...)) {
      return foreign_lowering::read_columns(columns, std::index_sequence_for<Its...>{});
    } else {
      return detail::foreign(it);
    }
  }

  template <class Tuple, std::size_t... Nth>
  GAIT_HOST_DEVICE static auto read_columns(const Tuple& columns, std::index_sequence<Nth...>) {
    return detail::zipped<value_t<It>>(detail::lower<use::reading>(get<Nth>(columns))...);
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
