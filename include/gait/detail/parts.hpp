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

template <template <class> class Test, template <class, std::int64_t> class Template, class Part,
          std::int64_t Number>
inline constexpr bool has_part<Test, Template<Part, Number>> =
    Test<Template<Part, Number>>::value || has_part<Test, Part>;

template <template <class> class Test, template <class, class, std::int64_t> class Template,
          class First, class Second, std::int64_t Number>
inline constexpr bool has_part<Test, Template<First, Second, Number>> =
    Test<Template<First, Second, Number>>::value || has_part<Test, First> || has_part<Test, Second>;
// NOLINTEND(modernize-type-traits)

} // namespace gait::detail
