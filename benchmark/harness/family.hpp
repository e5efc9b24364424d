#pragma once

// A family is a list of kinds of job. A kind is a struct with:
//
//   cases           how many sets of types are drawn for it, when it is compiled
//   sizes           how many jobs each of those draws, when it runs
//   run<Draw>(job)  one job
//
// The build compiles a family's file in several parts, which take the cases in turn.

#include "main.hpp"

#include <tuple>

namespace bench {

template <std::size_t Index, class... Ts>
using nth_t = std::tuple_element_t<Index, std::tuple<Ts...>>;

/// The draws of one case. `Salt` is any number that tells a case's draws apart.
template <u64 KindSeed, int Case>
struct type_draw {
  static constexpr int number_of_case = Case;

  template <int Salt>
  static constexpr std::size_t below(std::size_t limit) {
    return scrambled(Salt, scrambled(Case, KindSeed)) % limit;
  }

  template <int Salt, class... Ts>
  using one_of = nth_t<below<Salt>(sizeof...(Ts)), Ts...>;

  template <int Salt, int... Values>
  static constexpr int value = one_of<Salt, std::integral_constant<int, Values>...>::value;

  /// Consecutive cases take these in turn, from a random start.
  template <int Salt, class... Ts>
  using in_turn = nth_t<(scrambled(Salt, KindSeed) / 2 + Case) % sizeof...(Ts), Ts...>;

  /// Four cases have numbers of every size.
  using integer = in_turn<-1, u8, u16, u32, u64>;
  using real = in_turn<-1, half, half, float, double>;
  using number = std::conditional_t<sizeof(integer) == 1, integer, one_of<-2, integer, real>>;

  /// Every fifth case has a struct.
  using item = std::conditional_t<
      Case % 5 != 4, number,
      one_of<-3, record<u8, 3>, record<u8, 4>, record<u16, 3>, record<float, 2>, record<float, 3>>>;
};

// These differ from part to part, so the linker must not take one part's for another's.
namespace { // NOLINT(misc-anonymous-namespace-in-header)

template <int Kind, int First, class Type, int... Case>
void add_kind(const char* family, std::integer_sequence<int, Case...>) {
  const auto add = [family](auto each) {
    constexpr int number = First + decltype(each)::value;
    if constexpr (number % BENCH_PARTS + 1 == BENCH_PART) {
      using draw = type_draw<scrambled(Kind, scrambled(BENCH_SEED, 0)), number - First>;
      add_case(family, number, Type::sizes, sizeof(typename draw::item), Type::template run<draw>);
    }
  };
  (add(std::integral_constant<int, Case>{}), ...);
}

template <int Kind, int First, class Type, class... Others>
void add_kinds(const char* family) {
  add_kind<Kind, First, Type>(family, std::make_integer_sequence<int, Type::cases>{});
  if constexpr (sizeof...(Others) > 0) add_kinds<Kind + 1, First + Type::cases, Others...>(family);
}

/// Registers the jobs of this part. Families with different `Salt`s draw independently.
template <int Salt, class... Kinds>
struct family {
  explicit family(const char* name) { add_kinds<100 * Salt, 0, Kinds...>(name); }
};

} // namespace
} // namespace bench
