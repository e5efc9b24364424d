#pragma once

// The input of a job: a functor over columns.

#include "columns.hpp"

#include <gait/tuple.hpp>

namespace bench {

/// `f(picks(items)...)`.
template <class F, class... Picks>
struct composed {
  template <class... Items>
  __host__ __device__ auto operator()(const Items&... items) const {
    return call(std::index_sequence_for<Picks...>{}, items...);
  }

  template <std::size_t... I, class... Items>
  __host__ __device__ auto call(std::index_sequence<I...>, const Items&... items) const {
    return f(gait::get<I>(picks)(items)...);
  }

  F f;
  gait::tuple<Picks...> picks;
};

/// A functor, or the one of gait's own that it stands for.
template <class F>
auto known_to_gait(const F& /*f*/, int) -> decltype(F::ours()) {
  return F::ours();
}
template <class F>
F known_to_gait(const F& f, long) {
  return f;
}

template <class F, class... Columns>
class source {
  static constexpr bool is_bare = std::is_same_v<F, unchanged>;

public:
  using value = std::invoke_result_t<F, std::invoke_result_t<Columns, int>...>;
  static constexpr double bytes = (Columns::bytes + ...);

  static std::string name() {
    std::string all = text(", " + Columns::name()...).substr(2);
    if constexpr (is_bare) {
      return all;
    } else {
      return text(F::name, '(', all, ')');
    }
  }

  source(F f, Columns... columns) : plain_{f, {columns...}} {}

  // The braces fix the order of the draws.
  source(job& each, shape size) : source{F::drawn(each.roll), Columns(each, size)...} {}

  /// By plain indexing.
  __host__ __device__ value operator()(int i) const {
    return plain_((static_cast<void>(sizeof(Columns)), i)...);
  }

  auto ours() const {
    return with_columns([f = plain_.f](const auto&... columns) {
      if constexpr (sizeof...(columns) > 1) {
        return gait::make_zip_transform_iterator(known_to_gait(f, 0), columns.ours()...);
      } else {
        return transformed(columns.ours()..., f);
      }
    });
  }

  /// Calls `use(f, iterators...)` with one functor, and raw pointers wherever the items allow it.
  template <class Use>
  auto fused(Use use) const {
    return with_columns([&](const auto&... columns) {
      if constexpr (is_bare) {
        return use(columns.pick()..., columns.raw()...);
      } else {
        return use(composed<F, decltype(columns.pick())...>{plain_.f, {columns.pick()...}},
                   columns.raw()...);
      }
    });
  }

  /// The peer's iterator, for its algorithms that take no functor.
  auto theirs() const {
    return fused([](auto f, auto... raw) { return their_iterator(f, raw...); });
  }

  template <std::size_t I = 0>
  const auto& column() const {
    return gait::get<I>(plain_.picks);
  }

private:
  template <class Use>
  auto with_columns(Use use) const {
    return with_columns(use, std::index_sequence_for<Columns...>{});
  }

  template <class Use, std::size_t... I>
  auto with_columns(Use use, std::index_sequence<I...>) const {
    return use(column<I>()...);
  }

  template <class It>
  static auto transformed(It it, [[maybe_unused]] F f) {
    if constexpr (is_bare) {
      return it;
    } else {
      return gait::make_transform_iterator(it, f);
    }
  }

  template <class G, class It, class... Its>
  static auto their_iterator([[maybe_unused]] G g, It it, Its... others) {
    if constexpr (std::is_same_v<G, unchanged>) {
      return it;
    } else {
      return peer::transform(g, it, others...);
    }
  }

  composed<F, Columns...> plain_;
};

template <class Column>
using bare = source<unchanged, Column>;

template <class T>
using pointer = bare<dense<T>>;

/// Draws a source of `T`s. Consecutive cases take the adaptors in turn.
template <class Draw, class T>
struct source_draw {
  using unary = typename Draw::template one_of<-10, affine<T>, clamp<T>, shrink<T>>;
  using binary = typename Draw::template one_of<-11, product<T>, axpy<T>, larger<T>>;
  using perhaps = typename Draw::template one_of<-12, unchanged, unary>;

  static constexpr int stride = Draw::template value<-13, 2, 3, 4>;
  static constexpr auto spelling = static_cast<stride_as>(Draw::template below<-14>(3));
  using other = typename Draw::template one_of<-15, reversed<T>, pitched<T>, textured<T>>;

  using type = typename Draw::template in_turn<
      -16, pointer<T>, source<unary, dense<T>>, source<binary, dense<T>, dense<T>>,
      source<perhaps, strided<T, stride, spelling>>, source<perhaps, other>>;
};

template <class Draw, class T>
using any_source = typename source_draw<Draw, T>::type;

/// The size of a job that reads a `Source`, and moves `more_bytes` for each item.
template <class Source>
shape draw_shape(job& each, double more_bytes) {
  return {each.count(Source::bytes + more_bytes), each.roll.extent(2, 8192)};
}

} // namespace bench
