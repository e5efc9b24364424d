#pragma once

#include "../tuple.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

namespace detail {

template <class Value, class... Columns>
inline constexpr std::size_t arity<zip_reference<Value, Columns...>> = sizeof...(Columns);

template <class Value, class... Columns, class Tuple>
inline constexpr bool stands_for<zip_reference<Value, Columns...>, Tuple> =
    std::is_same_v<Value, Tuple>;

template <class T>
inline constexpr bool is_zip_reference = false;
template <class Value, class... Columns>
inline constexpr bool is_zip_reference<zip_reference<Value, Columns...>> = true;

/// How a column is held and written: the item of a move iterator as an lvalue.
template <class Column>
using held_t = std::conditional_t<std::is_reference_v<Column>, Column&, Column>;

template <class Source, class... Columns, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr bool columns_accept(std::index_sequence<Nth...>) {
  if constexpr (has_items<Source, sizeof...(Columns)>) {
    return (std::is_assignable_v<held_t<Columns>, get_t<Nth, Source>> && ...);
  } else {
    return false;
  }
}

GAIT_DETAIL_HOST_CLEANUP
template <class Value, class Column>
GAIT_HOST_DEVICE constexpr void swap_items(Column&& a, Column&& b) {
  if constexpr (is_zip_reference<remove_cvref_t<Column>>) {
    swap(a, b);
  } else {
    // A swap moves from lvalues too, and then assigns to them, which may be proxies.
    // NOLINTBEGIN(bugprone-move-forwarding-reference, bugprone-use-after-move)
    Value spare = std::move(a);
    a = std::move(b);
    b = std::move(spare);
    // NOLINTEND(bugprone-move-forwarding-reference, bugprone-use-after-move)
  }
}

/// The parameter of a member that cannot be a template, where that member must not exist.
template <int>
struct unavailable {
  unavailable() = delete;
};

} // namespace detail

/// What a zip iterator points to: one item of each column, where it lies. It is to `Value` what
/// `T&` is to `T`. Assignment writes through, even to a const one, and never rebinds.
/// `Value` is void if a column's is.
template <class Value, class... Columns>
class zip_reference {
  using indices = std::index_sequence_for<Columns...>;
  using readable = std::conditional_t<std::is_void_v<Value>, detail::unavailable<0>, Value>;

  template <class Source>
  static constexpr bool accepts = detail::columns_accept<Source, Columns...>(indices{});

  using own_kind =
      std::conditional_t<(std::is_assignable_v<detail::held_t<Columns>, Columns> && ...),
                         zip_reference, detail::unavailable<1>>;
  using own_value = std::conditional_t<accepts<const readable&>, readable, detail::unavailable<2>>;

public:
  /// What it converts to.
  using value_type = Value;

  /// From what each column's iterator points to.
  GAIT_HOST_DEVICE constexpr explicit zip_reference(Columns... columns) : columns_(columns...) {}
  /// The copy refers to the same items.
  zip_reference(const zip_reference&) = default;

  /// Reads the items.
  GAIT_HOST_DEVICE constexpr operator readable() const { return read(indices{}); }

  /// To another library's tuple or pair, of values or of references.
  template <class Foreign, detail::require<detail::exports<zip_reference, Foreign>> = 0>
  GAIT_HOST_DEVICE constexpr operator Foreign() const {
    return detail::exported<Foreign>(*this, indices{});
  }

  /// Writes the items of `other` to the columns.
  GAIT_HOST_DEVICE constexpr const zip_reference& operator=(const own_kind& other) const {
    return write(other, indices{});
  }

  /// Writes the items of `value` to the columns.
  GAIT_HOST_DEVICE constexpr const zip_reference& operator=(const own_value& value) const {
    return write(value, indices{});
  }

  /// From a zip, or any library's tuple or pair, whose items the columns accept. The items of an
  /// rvalue tuple are moved.
  template <class Source, detail::require<accepts<Source>> = 0>
  GAIT_HOST_DEVICE constexpr const zip_reference& operator=(Source&& source) const {
    return write(std::forward<Source>(source), indices{});
  }

  /// Swaps the items. By value, since `*it` is a temporary.
  template <class = void> // A template may be constexpr whether or not its columns are.
  GAIT_HOST_DEVICE friend constexpr void swap(zip_reference a, zip_reference b) {
    a.exchange(b, indices{});
  }

  /// The implementation of `gait::get`.
  template <std::size_t Nth>
  GAIT_HOST_DEVICE static constexpr detail::type_at<Nth, Columns...>
  item_of(const zip_reference& self) {
    return static_cast<detail::type_at<Nth, Columns...>>(self.column<Nth>());
  }

private:
  template <std::size_t Nth>
  GAIT_HOST_DEVICE constexpr detail::held_t<detail::type_at<Nth, Columns...>> column() const {
    return gait::get<Nth>(columns_);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <std::size_t... Nth>
  GAIT_HOST_DEVICE constexpr readable read(std::index_sequence<Nth...>) const {
    constexpr bool copyable =
        (std::is_convertible_v<Columns, detail::element_t<Nth, Value>> && ...);
    static_assert(copyable,
                  "An item of this zip cannot be copied. To move it out of its column, as "
                  "sorting does, wrap that column in std::make_move_iterator.");
    if constexpr (copyable) {
      GAIT_DETAIL_BEFORE_USER_CALL();
      return readable(static_cast<detail::element_t<Nth, Value>>(item_of<Nth>(*this))...);
    } else {
      return {};
    }
  }

  template <class Source, std::size_t... Nth>
  GAIT_HOST_DEVICE constexpr const zip_reference& write(Source&& source,
                                                        std::index_sequence<Nth...>) const {
    // NOLINTNEXTLINE(bugprone-use-after-move): each `get` moves another item.
    (detail::assign(column<Nth>(), get<Nth>(std::forward<Source>(source))), ...);
    return *this;
  }

  template <std::size_t... Nth>
  GAIT_HOST_DEVICE constexpr void exchange(const zip_reference& other,
                                           std::index_sequence<Nth...>) const {
    (detail::swap_items<detail::element_t<Nth, Value>>(column<Nth>(), other.column<Nth>()), ...);
  }

  // Const, so that a zip of read-only columns gets no implicit assignment that goes nowhere.
  const tuple<detail::held_t<Columns>...> columns_;
};

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
