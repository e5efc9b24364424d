// SELECT shop, SUM(price) FROM sales WHERE price >= 10 GROUP BY shop, for a table that is sorted by
// shop. Each step takes its count from the one before, on the device, so the host never waits, and
// the query is one graph.

#include <gait/gait.hpp>

#include "support/example.hpp"

#include <algorithm>
#include <map>

struct costs_at_least {
  GAIT_HOST_DEVICE bool operator()(const gait::tuple<int, int>& sale) const {
    return gait::get<1>(sale) >= least;
  }
  int least;
};

class query {
public:
  static constexpr int rows = 100'000;

  /// With no scratch memory, it only finds how much it needs.
  void start(void* scratch, std::size_t& bytes, gait::stream_t stream) const {
    std::size_t for_groups = bytes;
    gpu::check(gait::select_if(scratch, bytes,
                               gait::make_zip_iterator(shops.begin(), prices.begin()),
                               gait::make_zip_iterator(kept_shops_.begin(), kept_prices_.begin()),
                               kept_.begin(), rows, costs_at_least{10}, stream));
    gpu::check(gait::reduce_by_key(scratch, for_groups, kept_shops_.begin(), kept_prices_.begin(),
                                   each_shop_.begin(), sums_.begin(), groups_.begin(),
                                   gait::device_count(kept_.begin(), rows), gait::equal_to{},
                                   gait::plus{}, 0, stream));
    bytes = std::max(bytes, for_groups);
  }

  std::map<int, std::int64_t> result() const {
    const auto keys = each_shop_.to_host();
    const auto sums = sums_.to_host();
    std::map<int, std::int64_t> by_shop;
    for (std::size_t i = groups_.to_host()[0]; i-- > 0;) by_shop[keys[i]] = sums[i];
    return by_shop;
  }

  gpu::buffer<int> shops{rows};
  gpu::buffer<int> prices{rows};

private:
  gpu::buffer<int> kept_shops_{rows};
  gpu::buffer<int> kept_prices_{rows};
  gpu::buffer<int> kept_{1};
  gpu::buffer<int> each_shop_{rows};
  gpu::buffer<std::int64_t> sums_{rows};
  gpu::buffer<std::size_t> groups_{1};
};

/// Fills the table, and gives the right result.
static std::map<int, std::int64_t> load_sales(const query& sales, int day) {
  std::vector<int> shops;
  std::vector<int> prices;
  std::map<int, std::int64_t> by_shop;
  for (int row = 0; row < query::rows; ++row) {
    shops.push_back(row / (3 + 100 * day));
    prices.push_back(row * 7 % (10 + 15 * day));
    if (prices.back() >= 10) by_shop[shops.back()] += prices.back();
  }
  gpu::copy_bytes(sales.shops.begin(), shops.data(), sales.shops.bytes());
  gpu::copy_bytes(sales.prices.begin(), prices.data(), sales.prices.bytes());
  return by_shop;
}

static bool example() {
  const query sales;
  gait::stream_t stream{};
  gpu::check(GPU(StreamCreate)(&stream));
  std::size_t bytes = 0;
  sales.start(nullptr, bytes, stream);
  const gpu::buffer<char> scratch(static_cast<std::int64_t>(bytes));

  GPU(Graph_t) graph{};
  GPU(GraphExec_t) runnable{};
  gpu::check(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
  sales.start(scratch.begin(), bytes, stream);
  gpu::check(GPU(StreamEndCapture)(stream, &graph));
  gpu::check(GPU(GraphInstantiateWithFlags)(&runnable, graph, 0));

  bool right = true;
  for (const int day : {2, 0, 1}) { // On day 0 no sale is kept.
    const auto wanted = load_sales(sales, day);
    gpu::check(GPU(GraphLaunch)(runnable, stream));
    gpu::check(GPU(StreamSynchronize)(stream));
    right = right && sales.result() == wanted;
  }
  gpu::check(GPU(GraphExecDestroy)(runnable));
  gpu::check(GPU(GraphDestroy)(graph));
  gpu::check(GPU(StreamDestroy)(stream));
  return right;
}

int main() { return run_example(example); }
