#pragma once

#include <gait/iterator/facade.hpp>

namespace gait {

/// What a `discard_iterator` points to. It accepts any assignment.
struct discard_reference {
  template <class Item>
  GAIT_HOST_DEVICE constexpr const discard_reference& operator=(const Item&) const {
    return *this;
  }
};

/// Drops what is written to it, and keeps count of its position. It cannot be read, so its
/// `value_type` is void, which makes algorithms compute in the type of their input.
///
///     auto nowhere = gait::make_discard_iterator();
///     auto distinct = std::unique_copy(first, last, nowhere) - nowhere;
class discard_iterator : public iterator_facade<discard_iterator, void, discard_reference> {
public:
  discard_iterator() = default;
  GAIT_HOST_DEVICE constexpr explicit discard_iterator(std::int64_t index) : index_(index) {}

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr discard_reference dereference() { return {}; }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const discard_iterator& other) const {
    return other.index_ - index_;
  }

  std::int64_t index_ = 0;
};

GAIT_HOST_DEVICE constexpr discard_iterator make_discard_iterator(std::int64_t index = 0) {
  return discard_iterator(index);
}

} // namespace gait

#if defined(__cpp_lib_ranges)
// C++20 grants random access only to iterators that have a value type. This one's is opaque.
template <>
struct std::indirectly_readable_traits<gait::discard_iterator> {
  using value_type = gait::discard_reference;
};
#endif
