#pragma once

namespace gait {

/// The customisation point that gives an iterator of your own wide tiles. Specialise it with a
/// function `unwrap` that returns an equivalent iterator, made of pointers and gait's adaptors.
/// Tile loads and stores, at every level and inside any composition, then go through that one.
///
///     template <> struct gait::tile_traits<negating_iterator> {
///       GAIT_HOST_DEVICE static auto unwrap(const negating_iterator& it) {
///         return gait::make_transform_iterator(it.pointer(), negate{});
///       }
///     };
template <class It, class Enable = void>
struct tile_traits {};

} // namespace gait
