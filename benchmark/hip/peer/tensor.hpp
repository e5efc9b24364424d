#pragma once

#include "../../tasks/tensor.hpp"

namespace bench::peer {

/// rocPRIM has no copy of tensors, so there the peer is only its transform, and PyTorch.
template <int Rank, class T>
void time_tensor_copies(job& /*each*/, const T* /*array*/, const tensor& /*view*/, T* /*out*/) {}

} // namespace bench::peer
