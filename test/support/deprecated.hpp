#pragma once

// For tests that use, on purpose, what the vendors' newer releases deprecate.

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#if defined(__NVCC_DIAG_PRAGMA_SUPPORT__)
#pragma nv_diag_suppress 1215, 1444
#endif
