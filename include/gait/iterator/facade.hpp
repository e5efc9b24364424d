#pragma once

#include "detail/category.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {
struct ruler;
} // namespace detail

/// How the facade reaches an iterator's primitives. Befriend it to keep them private.
class iterator_access {
  // Overloads on `int` are preferred, and exist where the iterator has the optional primitive.
  template <class It>
  GAIT_HOST_DEVICE static constexpr auto step_up(It& it, int) -> decltype(it.increment()) {
    it.increment();
  }
  template <class It>
  GAIT_HOST_DEVICE static constexpr void step_up(It& it, long) {
    it.advance(1);
  }

  template <class It>
  GAIT_HOST_DEVICE static constexpr auto step_down(It& it, int) -> decltype(it.decrement()) {
    it.decrement();
  }
  template <class It>
  GAIT_HOST_DEVICE static constexpr void step_down(It& it, long) {
    it.advance(-1);
  }

  template <class It>
  GAIT_HOST_DEVICE static constexpr auto same(const It& a, const It& b, int)
      -> decltype(a.equals(b)) {
    return a.equals(b);
  }
  template <class It>
  GAIT_HOST_DEVICE static constexpr bool same(const It& a, const It& b, long) {
    return a.distance_to(b) == 0;
  }

  // An `advance` that takes 64 bits gets them all, whatever the difference type.
  template <class It, class Offset>
  GAIT_HOST_DEVICE static constexpr auto advance(It& it, Offset n, int)
      -> decltype(void(static_cast<void (It::*)(Offset)>(&It::advance))) {
    it.advance(n);
  }
  template <class It, class Offset>
  GAIT_HOST_DEVICE static constexpr void advance(It& it, Offset n, long) {
    it.advance(static_cast<typename It::difference_type>(n));
  }

  template <class, class, class, class, class>
  friend class iterator_facade;
  friend detail::ruler;

  template <class It>
  GAIT_HOST_DEVICE static constexpr decltype(auto) dereference(const It& it) {
    return it.dereference();
  }
  template <class It>
  GAIT_HOST_DEVICE static constexpr auto distance(const It& from, const It& to)
      -> decltype(from.distance_to(to)) {
    return from.distance_to(to);
  }
};

namespace detail {

/// Measures with 64 bits and a sign, whatever the iterator's difference type.
struct ruler {
  template <class It>
  GAIT_HOST_DEVICE static constexpr auto measure(const It& from, const It& to, int)
      -> decltype(detail::with_sign(iterator_access::distance(from, to))) {
    return detail::with_sign(iterator_access::distance(from, to));
  }
  template <class It>
  GAIT_HOST_DEVICE static constexpr std::int64_t measure(const It& from, const It& to, long) {
    return detail::with_sign(to - from);
  }
};

/// `to - from`.
template <class It>
GAIT_HOST_DEVICE constexpr std::int64_t items_between(const It& from, const It& to) {
  return ruler::measure(from, to, 0);
}

/// What `->` returns when the item is computed: it keeps the item alive for the expression.
template <class Value, class Reference>
struct arrow_proxy {
  using held = std::conditional_t<is_item_proxy<Reference>, Value, Reference>;

  held item;
  GAIT_HOST_DEVICE constexpr const held* operator->() const { return __builtin_addressof(item); }
};

} // namespace detail

/// Derives every operator of an iterator from three members of `Derived`:
///
///     Reference dereference() const;
///     void advance(Difference n);
///     Difference distance_to(const Derived& other) const;   // other - *this
///
/// `increment()`, `decrement()` and `equals(other)` are used where present. An iterator without
/// random access has those instead of the last two, and gets only the operators of its `Category`.
template <class Derived, class Value, class Reference = Value&,
          class Category = std::random_access_iterator_tag, class Difference = std::int64_t>
class iterator_facade {
  template <class Tag>
  using if_bidirectional =
      detail::require<detail::traversal_of<Tag> >= detail::traversal::bidirectional>;
  template <class Tag>
  using if_random_access =
      detail::require<detail::traversal_of<Tag> == detail::traversal::random_access>;

  /// What the operators move by. A narrow or unsigned `Difference` would wrap before it was used.
  using operand = std::conditional_t<std::is_integral_v<Difference> && sizeof(Difference) <= 8,
                                     std::int64_t, Difference>;

public:
  using value_type = Value;           ///< The type of an item.
  using reference = Reference;        ///< What `*it` gives.
  using difference_type = Difference; ///< What `a - b` gives.
  using iterator_category = Category; ///< Which of the operators it has.

  /// What `->` gives. It keeps a computed item alive for the expression.
  using pointer = std::conditional_t<std::is_reference_v<Reference>, std::add_pointer_t<Reference>,
                                     detail::arrow_proxy<Value, Reference>>;

  /// The current item.
  GAIT_HOST_DEVICE constexpr reference operator*() const {
    return iterator_access::dereference(self());
  }

  /// A member of the current item.
  GAIT_HOST_DEVICE constexpr pointer operator->() const {
    if constexpr (std::is_reference_v<Reference>) {
      Reference item = **this;
      return __builtin_addressof(item);
    } else {
      return pointer{**this};
    }
  }

  /// The item `n` further on.
  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE constexpr reference operator[](operand n) const {
    return *(self() + n);
  }

  /// Moves to the next item.
  GAIT_HOST_DEVICE constexpr Derived& operator++() {
    iterator_access::step_up(self(), 0);
    return self();
  }

  /// The same, and gives the iterator as it was.
  GAIT_HOST_DEVICE constexpr Derived operator++(int) {
    Derived before = self();
    ++*this;
    return before;
  }

  /// Moves to the item before.
  template <class Tag = Category, if_bidirectional<Tag> = 0>
  GAIT_HOST_DEVICE constexpr Derived& operator--() {
    iterator_access::step_down(self(), 0);
    return self();
  }

  /// The same, and gives the iterator as it was.
  template <class Tag = Category, if_bidirectional<Tag> = 0>
  GAIT_HOST_DEVICE constexpr Derived operator--(int) {
    Derived before = self();
    --*this;
    return before;
  }

  /// Moves `n` items on.
  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE constexpr Derived& operator+=(operand n) {
    iterator_access::advance(self(), n, 0);
    return self();
  }

  /// Moves `n` items back.
  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE constexpr Derived& operator-=(operand n) {
    return *this += -n;
  }

  ///@{
  /// The arithmetic and the comparisons of a standard iterator.
  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr Derived operator+(const Derived& it, operand n) {
    return iterator_facade::moved_by(it, n);
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr Derived operator+(operand n, const Derived& it) {
    return it + n;
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr Derived operator-(const Derived& it, operand n) {
    return it + -n;
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr Difference operator-(const Derived& a, const Derived& b) {
    return iterator_facade::distance(b, a);
  }

  GAIT_HOST_DEVICE friend constexpr bool operator==(const Derived& a, const Derived& b) {
    return iterator_facade::same(a, b);
  }

  GAIT_HOST_DEVICE friend constexpr bool operator!=(const Derived& a, const Derived& b) {
    return !(a == b);
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr bool operator<(const Derived& a, const Derived& b) {
    return detail::items_between(b, a) < 0;
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr bool operator>(const Derived& a, const Derived& b) {
    return b < a;
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr bool operator<=(const Derived& a, const Derived& b) {
    return !(b < a);
  }

  template <class Tag = Category, if_random_access<Tag> = 0>
  GAIT_HOST_DEVICE friend constexpr bool operator>=(const Derived& a, const Derived& b) {
    return !(a < b);
  }
  ///@}

private:
  GAIT_HOST_DEVICE constexpr Derived& self() { return static_cast<Derived&>(*this); }
  GAIT_HOST_DEVICE constexpr const Derived& self() const {
    return static_cast<const Derived&>(*this);
  }

  // Clang would make any other copy as a number, and then not know where its pointer leads.
  GAIT_HOST_DEVICE static constexpr Derived moved_by(Derived it, operand n) {
    it += n;
    return it;
  }

  // The operators above are friends of this class, not of iterator_access.
  GAIT_HOST_DEVICE static constexpr Difference distance(const Derived& from, const Derived& to) {
    return static_cast<Difference>(iterator_access::distance(from, to));
  }
  GAIT_HOST_DEVICE static constexpr bool same(const Derived& a, const Derived& b) {
    return iterator_access::same(a, b, 0);
  }
};

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
