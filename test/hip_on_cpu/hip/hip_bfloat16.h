#pragma once

/// Storage only: it has no arithmetic.
struct hip_bfloat16 {
  unsigned short bits;
};
