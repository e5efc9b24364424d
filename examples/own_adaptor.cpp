// An adaptor of one's own: the facade gives it every operator, and tile_traits gives it wide loads.

#include <gait/gait.hpp>

#include "support/example.hpp"

struct swap_bytes {
  GAIT_HOST_DEVICE std::uint16_t operator()(std::uint16_t x) const {
    return static_cast<std::uint16_t>(x << 8 | x >> 8);
  }
};

/// Reads samples that are stored with the high byte first.
class big_endian_iterator
    : public gait::iterator_facade<big_endian_iterator, std::uint16_t, std::uint16_t> {
public:
  GAIT_HOST_DEVICE explicit big_endian_iterator(const std::uint16_t* sample = nullptr)
      : sample_(sample) {}
  GAIT_HOST_DEVICE const std::uint16_t* base() const { return sample_; }

private:
  friend gait::iterator_access;

  GAIT_HOST_DEVICE std::uint16_t dereference() const { return swap_bytes{}(*sample_); }
  GAIT_HOST_DEVICE void advance(std::int64_t n) { sample_ += n; }
  GAIT_HOST_DEVICE std::int64_t distance_to(const big_endian_iterator& other) const {
    return other.sample_ - sample_;
  }

  const std::uint16_t* sample_;
};

template <>
struct gait::tile_traits<big_endian_iterator> {
  GAIT_HOST_DEVICE static auto unwrap(const big_endian_iterator& it) {
    return gait::make_transform_iterator(it.base(), swap_bytes{});
  }
};

static bool example() {
  const gpu::buffer<std::uint16_t> samples(std::vector<std::uint16_t>(1000, 0x0300));
  const gpu::buffer<int> sum(1);
  gpu::check(
      gait::reduce(big_endian_iterator(samples.begin()), sum.begin(), 1000, gait::plus{}, 0));
  return sum.to_host()[0] == 3000;
}

int main() { return run_example(example); }
