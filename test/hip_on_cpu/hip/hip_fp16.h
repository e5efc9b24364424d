#pragma once

/// Storage only: it has no arithmetic.
struct __half {
  unsigned short bits;
};
