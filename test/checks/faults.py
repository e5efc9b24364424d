"""The tests on the CPU stand-in can fail: each fault, planted in a copy of the headers, shows."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from toolchain import ARGUMENTS, COMPILER, ROOT, finish, must_run, plant, run


class Fault(NamedTuple):
    name: str
    header: str
    right: str
    wrong: str
    test: str
    symptom: str
    order: str = "forward"


FAULTS = [
    Fault(
        "valid and predecessor swapped",
        "backend/hip/block_difference.hpp",
        "op, predecessor, static_cast<unsigned>(valid),",
        "op, valid, static_cast<unsigned>(predecessor),",
        "block/difference_test.cpp",
        "[  FAILED  ] BlockDifference",
    ),
    Fault(
        "a missing barrier",
        "backend/hip/block_difference.hpp",
        "#include <rocprim/",
        "#define __syncthreads() __builtin_amdgcn_wave_barrier()\n#include <rocprim/",
        "block/difference_test.cpp",
        "[  FAILED  ] BlockDifference",
    ),
    Fault(
        "a read past the end",
        "tile/load.hpp",
        "valid >= offset + 2 * N",
        "valid >= offset + N",
        "block/load_store_test.cpp",
        "AddressSanitizer",
    ),
    Fault(
        "an overlap that goes unseen",
        "device/detail/dispatch/overlap.hpp",
        "overlap = overlap || (read.begin",
        "overlap = overlap && (read.begin",
        "device/aliasing_test.cpp",
        "[  FAILED  ] Aliasing",
    ),
    Fault(
        "blocks that count on starting in order",
        "device/detail/schedule/ordered.hpp",
        "atomicAdd(plan.counter(), 1U)",
        "blockIdx.x",
        "device/scan_test.cpp",
        "waits for one that has not started",
        "reverse",
    ),
    Fault(
        "successive folds of a row in the same shared memory",
        "collective/allreduce.hpp",
        "of_warp(shared_ + half_)",
        "of_warp(shared_)",
        "device/rows_test.cpp",
        "[  FAILED  ] Rows",
    ),
]


def problem_with(fault: Fault, work: Path) -> str | None:
    plant(fault.header, fault.right, fault.wrong, work)
    program = work / "test"
    flags = ["-fsanitize=address,undefined", "-DNDEBUG", f"-I{work}", f"-I{ROOT}"]
    must_run(*COMPILER, *flags, ROOT / "test" / fault.test, *ARGUMENTS, "-o", program)
    os.environ["HIP_ON_CPU_ORDER"] = fault.order
    passed, output = run(program)
    if passed or fault.symptom not in output:
        return f"{fault.name}: no test caught it\n{output}"
    return None


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        problems = [problem_with(fault, Path(work)) for fault in FAULTS]
    finish(len(FAULTS), [problem for problem in problems if problem])


if __name__ == "__main__":
    main()
