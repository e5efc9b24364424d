#pragma once

#include "../../detail/call.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The ways to keep a functor so that its iterator is default constructible and assignable, which
/// a lambda is not.
enum class keeping {
  nothing, ///< It has no state, and is made again for each call.
  member,  ///< It is default constructible and assignable itself.
  bytes,   ///< Copying its bytes copies it.
  object,  ///< It is destroyed and constructed again on assignment.
};

// GCC stops calling a lambda trivially copyable once anything has asked whether it is assignable.
// So the choice does not rest on that trait, and each bit cast asks the compiler afresh.
template <class F>
inline constexpr bool is_plain_bytes =
    std::is_trivially_copy_constructible_v<F> && std::is_trivially_destructible_v<F>;

template <class F>
inline constexpr keeping keeping_of =
    is_annotated_lambda<F>                    ? keeping::object
    : std::is_empty_v<F> && is_plain_bytes<F> ? keeping::nothing
    : std::conjunction_v<std::is_default_constructible<F>, std::is_copy_assignable<F>>
        ? keeping::member
    : is_plain_bytes<F> ? keeping::bytes
                        : keeping::object;

template <class F>
struct alignas(F) room_for {
  unsigned char bytes[sizeof(F)];
};

template <class F>
GAIT_HOST_DEVICE constexpr room_for<F> to_bytes(const F& f) {
  if constexpr (__is_trivially_copyable(F)) {
    return __builtin_bit_cast(room_for<F>, f);
  } else {
    room_for<F> room{};
    ::new (static_cast<void*>(room.bytes)) F(f);
    return room;
  }
}

template <class F>
GAIT_HOST_DEVICE constexpr F from_bytes(const room_for<F>& room) {
  if constexpr (__is_trivially_copyable(F)) {
    return __builtin_bit_cast(F, room);
  } else {
    return *reinterpret_cast<const F*>(room.bytes);
  }
}

template <class F, class Owner, keeping>
class basic_function_box {
public:
  basic_function_box() = default;
  GAIT_HOST_DEVICE constexpr explicit basic_function_box(const F&) {}
  template <class Other>
  GAIT_HOST_DEVICE constexpr explicit basic_function_box(
      const basic_function_box<F, Other, keeping::nothing>&) {}

  template <class Result, class... Args>
  GAIT_HOST_DEVICE constexpr Result call(Args&&... args) const {
    if constexpr (std::is_trivially_default_constructible_v<F>) {
      return detail::call_as<Result>(F(), std::forward<Args>(args)...);
    } else {
      return detail::call_as<Result>(detail::from_bytes(room_for<F>{}),
                                     std::forward<Args>(args)...);
    }
  }
};

template <class F>
class basic_function_box<F, void, keeping::member> {
public:
  basic_function_box() = default;
  GAIT_HOST_DEVICE constexpr explicit basic_function_box(const F& f) : function_(f) {}

  template <class Result, class... Args>
  GAIT_HOST_DEVICE constexpr Result call(Args&&... args) const {
    return detail::call_as<Result>(function_, std::forward<Args>(args)...);
  }

private:
  F function_ = F();
};

/// Room for a functor. A struct that holds one of nvcc's annotated lambdas can be kept as `bytes`
/// on the device and as an `object` on the host, so the two share this layout.
template <class F>
class function_storage {
public:
  template <class Result, class... Args>
  GAIT_HOST_DEVICE constexpr Result call(Args&&... args) const {
    if constexpr (keeping_of<F> == keeping::bytes) {
      if (__builtin_is_constant_evaluated()) {
        return detail::call_as<Result>(detail::from_bytes(room_), std::forward<Args>(args)...);
      }
    }
    return detail::call_as<Result>(function(), std::forward<Args>(args)...);
  }

protected:
  function_storage() = default;
  GAIT_HOST_DEVICE constexpr explicit function_storage(room_for<F> room)
      : room_(room), filled_(true) {}

  GAIT_HOST_DEVICE const F& function() const { return *reinterpret_cast<const F*>(room_.bytes); }

  GAIT_HOST_DEVICE void fill(const F& f) {
    ::new (static_cast<void*>(room_.bytes)) F(f);
    filled_ = true;
  }

  GAIT_HOST_DEVICE void fill_from(const function_storage& other) {
    if (other.filled_) fill(other.function());
  }

  GAIT_HOST_DEVICE void clear() {
    if (filled_) function().~F();
    filled_ = false;
  }

private:
  room_for<F> room_{};
  bool filled_ = false;
};

template <class F>
class basic_function_box<F, void, keeping::bytes> : public function_storage<F> {
public:
  basic_function_box() = default;
  GAIT_HOST_DEVICE constexpr explicit basic_function_box(const F& f)
      : function_storage<F>(detail::to_bytes(f)) {}
};

template <class F>
class basic_function_box<F, void, keeping::object> : public function_storage<F> {
public:
  basic_function_box() = default;
  GAIT_HOST_DEVICE explicit basic_function_box(const F& f) { this->fill(f); }
  GAIT_HOST_DEVICE basic_function_box(const basic_function_box& other) : function_storage<F>() {
    this->fill_from(other);
  }
  GAIT_HOST_DEVICE ~basic_function_box() { this->clear(); }

  GAIT_HOST_DEVICE basic_function_box& operator=(const basic_function_box& other) {
    if (this != &other) {
      this->clear();
      this->fill_from(other);
    }
    return *this;
  }
};

/// Holds a functor for `Owner`, which derives from it, and can be made from another owner's. Naming
/// the owner keeps two empty boxes of one functor distinct types, so that nested adaptors need no
/// padding between them.
template <class F, class Owner, keeping Keeping = keeping_of<F>>
using function_box =
    basic_function_box<F, std::conditional_t<Keeping == keeping::nothing, Owner, void>, Keeping>;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
