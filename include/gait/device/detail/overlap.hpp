#pragma once

#include "launch.hpp"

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

/// False only if no memory that `count > 0` items of `in` come from is memory that `out` writes.
template <class In, class Out>
bool may_overlap(const In& in, const Out& out, std::int64_t count) {
  bool overlap = source_t<In>::leaves().hides_memory || sink_t<Out>::leaves().hides_memory;
  const auto sink = detail::lower<use::writing>(out);
  auto compare_with_sink = [&](const auto& read_layout) {
    const byte_range read = detail::bytes_under(read_layout, count);
    auto compare = [&](const auto& written_layout) {
      const byte_range written = detail::bytes_under(written_layout, count);
      overlap = overlap || (read.begin < written.end && written.begin < read.end);
    };
    sink.visit_memory(compare);
  };
  detail::lower<use::reading>(in).visit_memory(compare_with_sink);
  return overlap;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
