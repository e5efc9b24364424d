#pragma once

#include "../array.hpp"
#include "../tuple.hpp"

namespace gait {

/// Whether copying the bytes of a `T` copies it, which lets several move in one access. It holds
/// for trivially copyable types, and for the vendors' pairs of halves. Specialise it for a type of
/// your own whose copy operations are written out, but do nothing more.
///
///     template <> struct gait::is_bitwise_copyable<vec3> : std::true_type {};
template <class T, class Enable = void>
struct is_bitwise_copyable
    : std::bool_constant<std::is_trivially_copyable_v<T> || detail::is_pair_of_halves<T>> {};

template <class T, int N>
struct is_bitwise_copyable<array<T, N>> : is_bitwise_copyable<std::remove_cv_t<T>> {};

template <class... Ts>
struct is_bitwise_copyable<tuple<Ts...>>
    : std::conjunction<is_bitwise_copyable<std::remove_cv_t<Ts>>...> {};

namespace detail {

template <class T>
inline constexpr bool is_bitwise = is_bitwise_copyable<std::remove_cv_t<T>>::value;

/// `bit_cast`, between types that are only bitwise copyable too.
template <class To, class From>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE To copy_bits(const From& from) {
  if constexpr (std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>) {
    return detail::bit_cast<To>(from);
  } else {
    alignas(To) unsigned char bytes[sizeof(To)];
    void* const room = bytes;
    memcpy(room, static_cast<const void*>(__builtin_addressof(from)), sizeof(To));
    return *static_cast<const To*>(room);
  }
}

} // namespace detail
} // namespace gait
