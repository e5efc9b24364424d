#pragma once

// This directory has rocPRIM behind the interface that ../../cuda/peer gives CCCL.

#include "../../harness/items.hpp"

#include <rocprim/rocprim_version.hpp>

namespace bench::peer {

inline std::string version() {
  return text("rocPRIM ", ROCPRIM_VERSION_MAJOR, '.', ROCPRIM_VERSION_MINOR, '.',
              ROCPRIM_VERSION_PATCH);
}

} // namespace bench::peer
