"""NVRTC or hipRTC compiles the kernels of machine_code.cpp, and NVRTC's code is what they state.

The arguments are run_time_compiler and its options.
"""

import tempfile
from pathlib import Path

from disassembly import nvidia_kernels_in
from expected_kernels import problems_in
from machine_code import SOURCE
from toolchain import ARGUMENTS, finish, must_run


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        code = Path(work) / "code"
        must_run(ARGUMENTS[0], SOURCE, code, *ARGUMENTS[1:])
        if "-arch=sm_90" not in ARGUMENTS:
            finish(1, [] if b"wide_1_1_pointer" in code.read_bytes() else ["a kernel is missing"])
        kernels = nvidia_kernels_in(code)
    without_host = SOURCE.read_text().split("\n#if GAIT_HAS_HOST")[0]
    finish(len(kernels), problems_in(kernels, "sm_90", without_host))


main()
