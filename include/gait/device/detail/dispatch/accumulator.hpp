#pragma once

// The type that a fold works in. It is that of `init`, unless that is a number which would lose
// part of an item, or of a sum of integers, that the output has room for.

#include "../../../functional.hpp"
#include "fold_requirements.hpp"

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The bits of a number's magnitude.
template <class T>
constexpr int digits_of() {
  if constexpr (is_real<T>) {
    return sizeof(T) == 2 ? 8 : sizeof(T) == 4 ? 24 : 53;
  } else {
    return std::is_same_v<T, bool> ? 1 : 8 * int{sizeof(T)} - int{std::is_signed_v<T>};
  }
}

/// Whether every `Value` is a `Holder` too.
template <class Holder, class Value>
constexpr bool holds_all() {
  if constexpr (is_real<Value>) {
    return std::is_same_v<Holder, Value> || (is_real<Holder> && sizeof(Holder) > sizeof(Value));
  } else {
    return digits_of<Holder>() >= digits_of<Value>() &&
           (is_real<Holder> || std::is_signed_v<Holder> || !std::is_signed_v<Value>);
  }
}

/// Whether the bits of a fold of integers are the same with a sign and without.
template <class Op>
inline constexpr bool ignores_signs = std::is_same_v<Op, plus> || std::is_same_v<Op, multiplies>;

/// Gives a null pointer to the type.
template <class Item, class Result, class Op, class Init>
constexpr auto* choose_accumulator() {
  constexpr bool keeps_items = holds_all<Init, Item>();
  constexpr bool only_picks = std::is_same_v<Op, minimum> || std::is_same_v<Op, maximum>;
  constexpr bool are_integers = std::is_integral_v<Item> && std::is_integral_v<Init>;
  constexpr bool wraps_alike = are_integers && std::is_integral_v<Result> && ignores_signs<Op> &&
                               digits_of<Init>() + 1 >= digits_of<Result>() &&
                               sizeof(Init) >= sizeof(Result);

  if constexpr (holds_all<Init, Result>() || wraps_alike ||
                (keeps_items && (only_picks || is_real<Item>))) {
    return static_cast<Init*>(nullptr);
  } else if constexpr (std::is_floating_point_v<Init> && std::is_integral_v<Item> &&
                       !holds_all<double, Result>() && (only_picks || ignores_signs<Op>)) {
    return detail::choose_accumulator<Item, Result, Op, Result>();
  } else if constexpr (is_real<Init> || (is_real<Item> && is_real<Result>)) {
    constexpr bool fits_float = holds_all<float, Result>() && !std::is_same_v<Init, double>;
    return static_cast<std::conditional_t<fits_float, float, double>*>(nullptr);
  } else if constexpr (std::is_integral_v<Result> && holds_all<Result, Init>()) {
    return static_cast<Result*>(nullptr);
  } else if constexpr (std::is_integral_v<Result> && holds_all<int, Result>() &&
                       holds_all<int, Init>()) {
    return static_cast<int*>(nullptr);
  } else { // No integer holds both kinds of 64 bits, so the items decide.
    constexpr bool is_unsigned =
        is_real<Item> ? !holds_all<std::int64_t, Result>()
                      : !holds_all<std::int64_t, Item>() ||
                            (std::is_unsigned_v<Item> && !holds_all<std::int64_t, Init>());
    return static_cast<std::conditional_t<is_unsigned, std::uint64_t, std::int64_t>*>(nullptr);
  }
}

template <class In, class Out, class Op, class Init, class = void>
struct accumulator_of {
  using type = Init;
};

/// An output that does not state its items is taken to have room for the input's.
template <class In, class Out>
using fold_result_t = std::conditional_t<std::is_void_v<value_t<Out>>, value_t<In>, value_t<Out>>;

template <class In, class Out, class Op, class Init>
struct accumulator_of<In, Out, Op, Init,
                      std::enable_if_t<is_number<value_t<In>> && is_number<Init> &&
                                       is_number<fold_result_t<In, Out>>>> {
  using wider = std::remove_pointer_t<
      decltype(detail::choose_accumulator<value_t<In>, fold_result_t<In, Out>, Op, Init>())>;
  using type = std::conditional_t<is_foldable<In, Op, wider> && accepts<Out, wider> &&
                                      std::is_constructible_v<wider, const Init&>,
                                  wider, Init>;
};

template <class In, class Out, class Op, class Init>
using accumulator_t = typename accumulator_of<In, Out, Op, Init>::type;

template <class T, class Op, class Init>
inline constexpr bool may_lose_sign =
    std::is_integral_v<T> && std::is_integral_v<Init> &&
    std::is_signed_v<T> != std::is_signed_v<Init> && !holds_all<T, Init>() && !ignores_signs<Op>;

template <class T, class Op, class Init>
inline constexpr bool always_keeps_its_value =
    !may_lose_sign<T, Op, Init> && !(std::is_integral_v<T> && std::is_floating_point_v<Init>);

/// Whether `init` means the same to `Op` as a `T`.
template <class T, class Op, class Init>
bool keeps_its_value([[maybe_unused]] const Init& init) {
  if constexpr (may_lose_sign<T, Op, Init>) {
    return static_cast<std::int64_t>(init) >= 0;
  } else if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Init>) {
    constexpr auto end = static_cast<Init>(std::is_signed_v<T> ? 0x1p63 : 0x1p64);
    return init >= (std::is_signed_v<T> ? -end : 0) && init < end &&
           static_cast<Init>(static_cast<T>(init)) == init;
  } else {
    return true;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
