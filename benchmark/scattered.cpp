// Inputs that are not read from front to back: other strides, reversal and random permutations.

#include "jobs.hpp"
#include "shuffle.hpp"

namespace bench {

template <class T>
struct reverse_input : pointer_input<T> {
  static std::string name() { return "reverse"; }

  static constexpr std::int64_t length = array_bytes / sizeof(T);

  const T* end() const { return this->first + length; }
  auto ours() const { return gait::make_reverse_iterator(end()); }
  auto theirs() const { return peer::transform(peer::counting(), plain()); }
  auto plain() const { return indexed<T, unchanged, -1>{end() - 1}; }
  template <class Use>
  auto fused(Use use) const {
    return use(plain(), peer::counting());
  }
};

template <class T>
struct permutation_input : pointer_input<T> {
  static std::string name() { return "permutation"; }
  static constexpr int reads = 2;

  struct gather {
    __device__ T operator()(std::int64_t i) const { return values[indices[i]]; }
    const T* values;
    const unsigned* indices;
  };

  auto ours() const { return gait::make_permutation_iterator(this->first, indices); }
  auto theirs() const { return peer::transform(indices, indexed<T>{this->first}); }
  auto plain() const { return gather{this->first, indices}; }
  template <class Use>
  auto fused(Use use) const {
    return use(indexed<T>{this->first}, indices);
  }

  const unsigned* indices = shuffled_indices();
};

template <class... Inputs>
void add_copies() {
  (add_job<copy_job, Inputs>(false), ...);
}

template <class T>
void add_for() {
  add_copies<strided_input<T, 2>, strided_input<T, 4>, strided_input<T, 2, false>,
             strided_input<T, 3, false>, strided_input<T, 4, false>, strided_input<T, 64, false>,
             reverse_input<T>>();
  if constexpr (sizeof(T) == 4) add_copies<permutation_input<T>>();
}

static const registration registered(add_for<BENCH_ITEM>);

} // namespace bench
