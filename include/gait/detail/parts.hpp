#pragma once

#include "std.hpp"

namespace gait::detail {

template <template <class...> class Template, class T>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is_instance<Template, Template<Parts...>> = true;

// NOLINTBEGIN(modernize-type-traits): a parameter has no `_v` form.
/// Whether `Test` holds for `T`, or for a type among its template arguments, to any depth.
template <template <class> class Test, class T>
inline constexpr bool has_part = Test<T>::value;

template <template <class> class Test, template <class...> class Template, class... Parts>
inline constexpr bool has_part<Test, Template<Parts...>> =
    Test<Template<Parts...>>::value || (has_part<Test, Parts> || ...);
// NOLINTEND(modernize-type-traits)

template <template <class> class Test, template <class, std::int64_t> class Template, class Part,
          std::int64_t Stride>
inline constexpr bool has_part<Test, Template<Part, Stride>> = has_part<Test, Part>;

} // namespace gait::detail
