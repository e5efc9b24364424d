#pragma once

// Where the items of any library's mdspan are.

#include "../counting_iterator.hpp"
#include "../transform_iterator.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// libcu++'s relaxed mapping has strides, but does not count as strided, as it also has an offset.
template <class Mapping>
using relaxed_probe = std::void_t<decltype(detail::declval<const Mapping&>().strides()),
                                  decltype(detail::declval<const Mapping&>().offset())>;

template <class Span>
inline constexpr bool has_strides =
    Span::is_always_strided() || is_detected<relaxed_probe, typename Span::mapping_type>;

/// An accessor, less those of libcu++ around it, which only say where the memory is or that it has
/// no alias.
template <class Accessor, class = void>
struct unwrapped_accessor {
  using type = Accessor;
};

// A class has its own name as a member.
template <class Wrapper>
using restrict_probe = require<std::is_same_v<Wrapper, class Wrapper::__restrict_accessor>>;
template <class Wrapper>
using device_probe = require<std::is_same_v<Wrapper, class Wrapper::__device_accessor>>;
template <class Wrapper>
using managed_probe = require<std::is_same_v<Wrapper, class Wrapper::__managed_accessor>>;

template <template <class> class Wrapper, class Inner>
struct unwrapped_accessor<Wrapper<Inner>,
                          std::enable_if_t<is_detected<restrict_probe, Wrapper<Inner>> ||
                                           is_detected<device_probe, Wrapper<Inner>> ||
                                           is_detected<managed_probe, Wrapper<Inner>>>>
    : unwrapped_accessor<Inner> {};

template <class Span>
using accessor_of = typename unwrapped_accessor<typename Span::accessor_type>::type;

template <class Accessor>
using aligned_probe = decltype(Accessor::byte_alignment);

/// Whether `Accessor` is the library's `Default`, or its `aligned_accessor`.
template <class Accessor, class Default>
inline constexpr bool only_indexes =
    std::is_same_v<Accessor, Default> ||
    (is_detected<aligned_probe, Accessor> && !std::is_base_of_v<Default, Accessor> &&
     std::is_same_v<typename Accessor::offset_policy, Default>);

/// Whether item `i` is sure to be `data_handle()[i]`. An accessor's types do not show that.
template <class Span, class = void>
inline constexpr bool has_plain_accessor = false;

template <template <class...> class Span, class Item, class Extents, class... Policies>
inline constexpr bool has_plain_accessor<Span<Item, Extents, Policies...>,
                                         std::void_t<Span<Item, Extents>>> =
    only_indexes<accessor_of<Span<Item, Extents, Policies...>>, accessor_of<Span<Item, Extents>>>;

template <class Handle, class Accessor>
struct through_accessor {
  GAIT_HOST_DEVICE constexpr typename Accessor::reference operator()(std::int64_t i) const {
    return accessor.access(handle, static_cast<std::size_t>(i));
  }
  Handle handle;
  Accessor accessor;
};

/// An iterator to the item whose indices are all 0, over which the mapping's strides hold.
template <class Span, std::size_t... Axis>
GAIT_HOST_DEVICE constexpr auto first_of_span(const Span& span, std::index_sequence<Axis...>) {
  using index = typename Span::index_type;
  const bool is_empty = ((span.extent(Axis) == 0) || ...);
  const auto offset =
      is_empty ? 0 : static_cast<std::int64_t>(span.mapping()(static_cast<index>(0 * Axis)...));
  if constexpr (has_plain_accessor<Span>) {
    typename Span::element_type* const items = span.data_handle();
    return items + offset;
  } else {
    using access = through_accessor<typename Span::data_handle_type, typename Span::accessor_type>;
    return gait::make_transform_iterator(gait::make_counting_iterator(offset),
                                         access{span.data_handle(), span.accessor()});
  }
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
