"""The shim's names come with any one header, give way to a user's own, and can be switched off."""

import os
import tempfile
from pathlib import Path

from toolchain import COMPILER, INCLUDE, finish, run

USES = """
__global__ void use(float* x) {
  cub::CTA_SYNC();
  *x = cub::Sum()(cub::FpLimits<float>::Max(), CUB_MIN(cub::min(1, 2), cub::Int2Type<1>::VALUE));
}
"""

# What a file that has already made its own way to CCCL 3 looks like.
OWN = """
#include <cub/block/block_reduce.cuh>
#if CUB_VERSION >= 300000
namespace cub {
struct Max { static constexpr bool own = true; };
__device__ inline int CTA_SYNC() { return 1; }
}
static_assert(cub::Max::own);
__global__ void use(int* x) { *x = cub::CTA_SYNC() + cub::Sum()(1, 2); }
#endif
"""

SWITCHED_OFF = """
#define GAIT_SHIM_NO_FUNCTIONS
#define GAIT_SHIM_NO_ITERATORS
#define GAIT_SHIM_NO_MACROS
#define GAIT_SHIM_NO_OPERATORS
#define GAIT_SHIM_NO_PTX
#define GAIT_SHIM_NO_THRUST
#define GAIT_SHIM_NO_TYPES
#include <cub/cub.cuh>
#if CUB_VERSION >= 300000
#if defined(CUB_MIN) || defined(THRUST_NODISCARD)
#error "A macro is still there."
#endif
enum { Swap, AliasTemporaries, ConstantInputIterator, Max, LaneId, Int2Type, not1 };
int own() {
  using namespace cub;
  using namespace thrust;
  return Swap + AliasTemporaries + ConstantInputIterator + Max + LaneId + Int2Type + not1;
}
#endif
"""

SOURCES = [
    "#include <cub/util_macro.cuh>\nstatic_assert(CUB_MAX(1, cub::max(2, 3)) == 3);",
    # The original of this header had no operators.
    "#include <cub/util_ptx.cuh>\n#if CUB_VERSION >= 300000" + USES + "#endif",
    "#include <cub/block/block_reduce.cuh>" + USES,
    "#include <thrust/reduce.h>\n#include <cub/device/device_reduce.cuh>\n"
    "cub::ConstantInputIterator<int> ones(thrust::identity<int>()(1));" + USES,
    OWN,
    SWITCHED_OFF,
]


def main() -> None:
    problems = []
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "old.cpp"
        for text in SOURCES:
            source.write_text(text + "\n")
            shim = f"-I{INCLUDE}/gait/compat/shim"
            command = [COMPILER[0], shim, *COMPILER[1:]]
            compiled, output = run(*command, "-ptx", source, "-o", os.devnull)
            if not compiled:
                problems.append(f"{text}\n{output}")
    finish(len(SOURCES), problems)


main()
