#pragma once

#include "../../../backend/runtime.hpp"
#include "../../../tile/load.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct byte_range {
  std::uintptr_t begin;
  std::uintptr_t end;
};

template <class Layout>
byte_range bytes_under(const Layout& layout, std::int64_t count) {
  const auto bounds = layout.bounds(count);
  return {reinterpret_cast<std::uintptr_t>(bounds.lowest),
          reinterpret_cast<std::uintptr_t>(bounds.highest) + sizeof(typename Layout::item)};
}

constexpr bool touches_memory(profile leaves) { return leaves.traffic > 0 || leaves.hides_memory; }

template <class In, class Out>
inline constexpr bool can_overlap =
    touches_memory(source_t<In>::leaves()) && touches_memory(sink_t<Out>::leaves());

/// Whether `test(read, written)` holds for any two leaves whose bounds overlap. The counts are
/// positive.
template <class In, class Out, class Test>
bool any_overlap(const In& in, std::int64_t in_count, const Out& out, std::int64_t out_count,
                 Test test) {
  bool overlap = false;
  const auto sink = detail::lower<use::writing>(out);
  auto compare_with_sink = [&](const auto& read_layout) {
    const byte_range read = detail::bytes_under(read_layout, in_count);
    auto compare = [&](const auto& written_layout) {
      const byte_range written = detail::bytes_under(written_layout, out_count);
      overlap = overlap || (read.begin < written.end && written.begin < read.end &&
                            test(read_layout, written_layout));
    };
    sink.visit_memory(compare);
  };
  detail::lower<use::reading>(in).visit_memory(compare_with_sink);
  return overlap;
}

/// False only if no memory that `in_count > 0` items of `in` come from is memory that so many of
/// `out` write.
template <class In, class Out>
bool may_overlap(const In& in, std::int64_t in_count, const Out& out, std::int64_t out_count) {
  return source_t<In>::leaves().hides_memory || sink_t<Out>::leaves().hides_memory ||
         detail::any_overlap(in, in_count, out, out_count,
                             [](const auto&, const auto&) { return true; });
}

/// True only if an item of `out` is sure to overwrite one of `in` that has another index.
template <class In, class Out>
bool overwrites_others(const In& in, std::int64_t in_count, const Out& out,
                       std::int64_t out_count) {
  if (sink_t<Out>::leaves().hides_memory || in_count <= 1 || out_count == 0) return false;
  return detail::any_overlap(
      in, in_count, out, out_count, [&](const auto& read, const auto& written) {
        const bool is_in_place =
            in_count == out_count &&
            static_cast<const volatile void*>(read.first()) == written.first() &&
            read.spacing.value() == written.spacing.value();
        return read.is_array() && written.is_array() && !is_in_place;
      });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
