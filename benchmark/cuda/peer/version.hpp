#pragma once

// This directory has CCCL and cuBLAS behind the interface that ../../hip/peer gives rocPRIM. A
// function that needs scratch memory returns a call of the form that `job::time` takes.

#include "../../harness/items.hpp"

#include <cub/version.cuh>

namespace bench::peer {

inline std::string version() {
  return text("CCCL ", CUB_MAJOR_VERSION, '.', CUB_MINOR_VERSION, '.', CUB_SUBMINOR_VERSION);
}

} // namespace bench::peer
