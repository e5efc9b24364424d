#pragma once

#include "job.hpp"

namespace bench {

/// Has `run` called once for each of `sizes` jobs, which may state other `item_bytes`.
void add_case(const char* family, int number, int sizes, std::size_t item_bytes, void (*run)(job&));

} // namespace bench
