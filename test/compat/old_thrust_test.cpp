// A use of each name of Thrust's that the shim supplies. As with CUB's, an old toolkit tests its
// own.

#include "../support/testing.hpp"

#if GAIT_BACKEND_CUDA
#include <thrust/count.h>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/sort.h>
#include <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#include <thrust/type_traits/is_operator_plus_function_object.h>
#include <thrust/type_traits/logical_metafunctions.h>
#include <thrust/type_traits/remove_cvref.h>
#include <thrust/type_traits/void_t.h>

namespace test {
namespace {

struct is_even : thrust::unary_function<int, bool> {
  GAIT_HOST_DEVICE result_type operator()(argument_type x) const { return x % 2 == 0; }
};

struct comes_first : thrust::binary_function<int, int, bool> {
  GAIT_HOST_DEVICE result_type operator()(first_argument_type a, second_argument_type b) const {
    return a <= b;
  }
};

TEST(OldThrust, Functors) {
  list<int> numbers{2, 300, 5, 0};
  EXPECT_EQ(thrust::count_if(numbers.begin(), numbers.end(), thrust::not1(is_even())), 1);
  EXPECT_EQ(thrust::count_if(numbers.begin(), numbers.end(), thrust::identity<bool>()), 3);
  thrust::sort(numbers.begin(), numbers.end(), thrust::not2(comes_first()));
  EXPECT_EQ(numbers, (list<int>{300, 5, 2, 0}));
  EXPECT_TRUE(thrust::unary_negate<is_even>(is_even())(1));
  EXPECT_TRUE(thrust::binary_negate<comes_first>(comes_first())(2, 1));

  EXPECT_EQ(thrust::make_transform_iterator(numbers.data(), thrust::identity<double>())[1] / 2,
            2.5);
  EXPECT_EQ(&thrust::identity<>()(numbers[0]), numbers.data());
}

GAIT_HOST_DEVICE thrust::optional<int> half_of(int x) {
  if (x % 2 != 0) return thrust::nullopt;
  return thrust::make_optional(x / 2);
}

TEST(OldThrust, Optional) {
  EXPECT_EQ(half_of(6).value_or(0), 3);
  EXPECT_FALSE(half_of(7).has_value());
  EXPECT_EQ(*thrust::optional<int>(thrust::in_place, 4), 4);
}

static_assert(thrust::numeric_limits<short>::max() == 32767);
static_assert(
    // NOLINTNEXTLINE(modernize-type-traits): both forms are under test.
    std::is_same_v<thrust::remove_cvref<const int&>::type, thrust::remove_cvref_t<int&&>>);
static_assert(std::is_void_v<thrust::void_t<int>>);
static_assert(!thrust::conjunction_value<true, false>::value && thrust::conjunction_value_v<true>);
static_assert(thrust::disjunction_value<true, false>::value && !thrust::disjunction_value_v<false>);
static_assert(thrust::negation_value<false>::value && !thrust::negation_value_v<true>);
static_assert(thrust::is_operator_plus_function_object<std::plus<int>>::value &&
              !thrust::is_operator_plus_function_object_v<thrust::less<int>>);
static_assert(thrust::is_operator_less_or_greater_function_object_v<thrust::greater<int>> &&
              thrust::is_operator_less_function_object<thrust::less<int>>::value &&
              !thrust::is_operator_greater_function_object_v<std::less<int>>);

#if THRUST_VERSION >= 300000 // Thrust 2.0 has some of these only on request.
// NOLINTNEXTLINE(readability-static-definition-in-anonymous-namespace): the macro says static.
THRUST_INLINE_CONSTANT is_even even;

struct with_macros {
  THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT int start = 4;
  THRUST_NODISCARD static THRUST_RETOF(is_even, int) check(int x) {
    return [THRUST_MVCAP(x)] { return even(x); }();
  }
};

static_assert(THRUST_IS_DEVICE_CODE == THRUST_INCLUDE_DEVICE_CODE &&
              THRUST_IS_HOST_CODE == THRUST_INCLUDE_HOST_CODE &&
              THRUST_IS_HOST_CODE != GAIT_DETAIL_DEVICE_PASS);
static_assert(THRUST_HOST_COMPILER != THRUST_HOST_COMPILER_MSVC &&
              THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC);

TEST(OldThrust, Macros) { EXPECT_TRUE(with_macros::check(with_macros::start)); }
#endif

} // namespace
} // namespace test
#endif
