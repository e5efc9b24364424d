#pragma once

#include "../../detail/parts.hpp"
#include "traits.hpp"

// Thrust finds out where an algorithm must run from `iterator_category`. Adaptors therefore pass
// on their base's category as it is, and declare no `iterator_concept`, which would hide it.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

enum class traversal { single_pass, forward, bidirectional, random_access };

template <class Category>
inline constexpr traversal traversal_of =
    std::is_base_of_v<std::random_access_iterator_tag, Category>   ? traversal::random_access
    : std::is_base_of_v<std::bidirectional_iterator_tag, Category> ? traversal::bidirectional
    : std::is_base_of_v<std::forward_iterator_tag, Category>       ? traversal::forward
                                                                   : traversal::single_pass;

template <traversal Traversal>
using plain_category_t = std::conditional_t<
    Traversal == traversal::random_access, std::random_access_iterator_tag,
    std::conditional_t<Traversal == traversal::bidirectional, std::bidirectional_iterator_tag,
                       std::forward_iterator_tag>>;

template <class It, class Stated = typename std::iterator_traits<It>::iterator_category,
          class = void>
struct category {
  using type = Stated;
};

/// A C++20 iterator that computes its items says only in its concept how it can move.
template <class It, class Stated>
struct category<
    It, Stated,
    std::enable_if_t<(traversal_of<typename It::iterator_concept> > traversal_of<Stated>)>> {
  using type = plain_category_t<traversal_of<typename It::iterator_concept>>;
};

template <class It>
using category_t = typename category<checked<It>>::type;

template <class It>
inline constexpr bool is_random_access =
    is_iterator<It> && traversal_of<category_t<It>> == traversal::random_access;

template <class It>
inline constexpr bool is_multipass =
    is_iterator<It> && traversal_of<category_t<It>> >= traversal::forward;

/// `--it`. CUB's iterators claim random access, yet have no such operator.
template <class It>
GAIT_HOST_DEVICE constexpr void step_back(It& it) {
  if constexpr (is_random_access<It>) {
    it -= 1;
  } else {
    --it;
  }
}

/// How much a category says about where its items are.
enum class locality { anywhere, unstated, stated };

// Thrust's tagged categories have the shape <category, system, traversal>, or derive from one that
// has, and its any-system tag is the one that converts to every type. Knowing that saves including
// Thrust.
template <template <class, class, class> class Tagged, class Plain, class System, class Traversal>
GAIT_HOST_DEVICE constexpr locality read_locality(const Tagged<Plain, System, Traversal>*) {
  return std::is_convertible_v<System, locality> ? locality::anywhere : locality::stated;
}
GAIT_HOST_DEVICE constexpr locality read_locality(const void*) { return locality::unstated; }

template <class Category>
inline constexpr locality locality_of = detail::read_locality(static_cast<Category*>(nullptr));

/// The category with the weakest traversal and, among those, the most specific system.
template <class First, class... Rest>
struct common_category {
  using type = First;
};
template <class A, class B, class... Rest>
struct common_category<A, B, Rest...>
    : common_category<std::conditional_t<(traversal_of<A> != traversal_of<B>
                                              ? traversal_of<A> < traversal_of<B>
                                              : locality_of<A> >= locality_of<B>),
                                         A, B>,
                      Rest...> {};

/// Whether `It` is a `std::vector`'s or a `thrust::host_vector`'s. Its category is that of a raw
/// pointer, but unlike one it cannot be the device's.
template <class It, class = void>
struct is_host_vector_iterator : std::false_type {};

template <template <class, class> class Wrapper, class T, class Container>
struct is_host_vector_iterator<Wrapper<T*, Container>,
                               std::void_t<typename Container::allocator_type>>
    : std::disjunction<std::is_same<Wrapper<T*, Container>, typename Container::iterator>,
                       std::is_same<Wrapper<T*, Container>, typename Container::const_iterator>> {};

template <template <class> class Wrapper, class T>
struct is_host_vector_iterator<
    Wrapper<T*>,
    std::enable_if_t<std::is_same_v<decltype(make_normal_iterator(detail::declval<Wrapper<T*>>())),
                                    Wrapper<Wrapper<T*>>>>> : std::true_type {};

template <class It>
using in_host_vector = is_host_vector_iterator<It>;

template <class Common, class... Its>
GAIT_HOST_DEVICE constexpr bool must_stay_on_host() {
  if constexpr (locality_of<Common> == locality::stated) {
    return (has_part<in_host_vector, Its> || ...);
  } else {
    return false;
  }
}

template <class Common, class... Its>
using reachable_category_t = std::conditional_t<must_stay_on_host<Common, Its...>(),
                                                plain_category_t<traversal_of<Common>>, Common>;

template <class... Its>
using common_category_t =
    reachable_category_t<typename common_category<category_t<Its>...>::type, Its...>;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
