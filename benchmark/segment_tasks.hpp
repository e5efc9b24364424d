#pragma once

// Sums of rows and of segments.

#include "task.hpp"

namespace bench {

template <class Item>
using sum_of = std::conditional_t<std::is_integral_v<Item>, sum_job::total<Item>, Item>;

struct row_start {
  __host__ __device__ int operator()(int row) const { return row * width; }
  int width;
};

struct stored_start {
  __host__ __device__ int operator()(int segment) const { return offsets[segment]; }
  const int* offsets;
};

/// The sum of a segment, by one plain thread.
template <class Sum, class Items, class Start>
struct plain_sum {
  template <class Index>
  __host__ __device__ Sum operator()(Index segment) const {
    Sum sum = 0;
    const int end = start(static_cast<int>(segment) + 1);
    for (int i = start(static_cast<int>(segment)); i < end; ++i) sum += items(i);
    return sum;
  }
  Items items;
  Start start;
};

/// The setting is the width, or 0 for one row.
template <class Input>
struct rows_task {
  using input = Input;
  using sum = sum_of<typename Input::item>;

  rows_task(int count, int setting) : width(setting > 0 ? setting : count), rows(count / width) {}

  auto by_row() const {
    return plain_sum<sum, decltype(in.plain()), row_start>{in.plain(), {width}};
  }

  std::int64_t traffic() const {
    return bytes_in<typename Input::item>(rows) * width * Input::reads + bytes_in<sum>(rows);
  }
  bool is_right() const {
    if constexpr (std::is_integral_v<sum>) {
      if (rows == 1) return is_sum(in.plain(), output<sum>(), width);
    }
    return holds(output<sum>(), rows, by_row());
  }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::reduce_rows(scratch..., in.ours(), output<sum>(), rows, width, gait::plus{},
                             sum{});
  }
  run theirs() const {
    if (rows > 1) return peer::sum_rows(in.theirs(), output<sum>(), rows, width, row_start{width});
    return in.fused([this](auto f, auto... from) -> run {
      return peer::transform_sum(output<sum>(), width, f, from...);
    });
  }

  Input in;
  int width;
  int rows;
};

/// For narrow rows, the peer also gets a thread for each.
template <class Input>
void add_rows(const std::string& size, int count, int width) {
  using task = rows_task<Input>;
  const std::string job = width > 0 ? "rows-" + std::to_string(width) : "one-row";
  const std::string prefix = add_task<task>(job, size, count, width);
  if (width == 0 || width > 128) return;
  add_way<task>(prefix + "peer-transform", count, width, [](const task& rows) -> run {
    return [&rows] {
      peer::map(output<typename task::sum>(), rows.rows, rows.by_row(), peer::counting());
    };
  });
}

enum segment_kind { equal_16, equal_1000, heavy_tailed, mostly_empty };

struct segment_length {
  static constexpr int mean(int kind) {
    return kind == equal_1000 ? 1000 : kind == heavy_tailed ? 32 : 16;
  }

  __host__ __device__ int operator()(std::int64_t segment) const {
    const float draw = static_cast<float>((scrambled(segment, 7) >> 40) + 1) / (1 << 24);
    if (kind == heavy_tailed) return static_cast<int>(fminf(5.8F * powf(draw, -1 / 1.2F), 1 << 19));
    if (kind == mostly_empty) return draw < 0.1F ? static_cast<int>(3200 * draw) + 1 : 0;
    return kind == equal_16 ? 16 : 1000;
  }
  int kind;
};

struct at_most {
  __host__ __device__ int operator()(int offset) const { return offset < limit ? offset : limit; }
  int limit;
};

/// The setting is a `segment_kind`.
template <class Input>
struct segments_task {
  using input = Input;
  using sum = sum_of<typename Input::item>;

  segments_task(int count, int kind) : segments(count / segment_length::mean(kind)) {
    const auto lengths =
        gait::make_transform_iterator(gait::make_counting_iterator(0), segment_length{kind});
    gpu::check(gait::exclusive_scan(lengths,
                                    gait::make_transform_output_iterator(offsets, at_most{count}),
                                    segments + 1, gait::plus{}, 0));
  }

  std::int64_t traffic() const {
    return bytes_in<typename Input::item>(from_device(offsets + segments)) * Input::reads +
           bytes_in<int>(segments) + bytes_in<sum>(segments);
  }
  bool is_right() const {
    return holds(output<sum>(), segments,
                 plain_sum<sum, decltype(in.plain()), stored_start>{in.plain(), {offsets}});
  }

  template <class... Scratch>
  gait::status_t ours(Scratch&... scratch) const {
    return gait::reduce_segments(scratch..., in.ours(), output<sum>(), segments, offsets,
                                 gait::plus{}, sum{});
  }
  run theirs() const { return peer::sum_segments(in.theirs(), output<sum>(), segments, offsets); }

  Input in;
  int segments;
  int* offsets = static_cast<int*>(spare_arrays().first);
};

} // namespace bench
