#pragma once

#include "detail/binding.hpp"
#include "texture_iterator.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Binds a range of device memory for reading through the texture cache, and owns that binding, not
/// the memory. Any bitwise copyable type reads back bit for bit, from any address aligned for it.
/// Without a texture unit, or past its size limit, the same values come through plain loads.
/// Kernels that read it must have finished before it is unbound, rebound or destroyed.
///
///     gait::texture<float> table;
///     if (gait::status_t error = table.bind(device_floats, count)) return error;
///     look_up<<<1, 256>>>(table.begin(), keys, out);
template <class T>
class texture {
  static_assert(
      detail::is_bitwise<T>,
      "A gait::texture reads its items as bytes, so their type must be trivially "
      "copyable, or marked with gait::is_bitwise_copyable. Read other types through a pointer.");

public:
  ///@{
  /// As in a standard container.
  using value_type = std::remove_cv_t<T>;
  using iterator = texture_iterator<value_type>;
  ///@}

  texture() = default;
  ///@{
  /// A move takes the binding along, and leaves `other` empty.
  texture(texture&& other) noexcept { swap(other); }
  texture& operator=(texture&& other) noexcept {
    texture(std::move(other)).swap(*this);
    return *this;
  }
  ///@}
  ~texture() { static_cast<void>(unbind()); }

  /// Binds `count` items, in place of any bound before. If the new range cannot be bound, the old
  /// one stays. It is `invalid_value` if the count is negative, or the pointer null, misaligned or
  /// out of the current device's reach; a count of zero is always fine.
  [[nodiscard]] status_t bind(const volatile value_type* first, std::int64_t count) {
    texture fresh;
    fresh.first_ = const_cast<const value_type*>(first);
    fresh.count_ = count;
    if (const status_t error = fresh.binding_.bind(fresh.first_, count)) return error;
    swap(fresh);
    return fresh.unbind();
  }

  /// Leaves the texture empty, even if the runtime reports an error.
  [[nodiscard]] status_t unbind() {
    first_ = nullptr;
    count_ = 0;
    return binding_.release();
  }

  ///@{
  /// The items that are bound.
  iterator begin() const { return {first_, binding_}; }
  iterator end() const { return begin() + count_; }
  std::int64_t size() const { return count_; }
  ///@}

  /// Whether reads go through the texture unit.
  bool uses_hardware() const { return binding_.items != detail::backend::texture_handle{}; }

private:
  void swap(texture& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(count_, other.count_);
    std::swap(binding_, other.binding_);
  }

  const value_type* first_ = nullptr;
  std::int64_t count_ = 0;
  detail::texture_binding binding_;
};

} // namespace gait
#endif
