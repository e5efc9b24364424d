"""The light headers pull in no vendor library. A host compiler can use the status header, and any
other GPU header gives it one error."""

import os
import re
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, COMPILER, INCLUDE, errors_in, finish, must_run, run

VENDOR_HEADER = re.compile(r"\S*/(?:cub|thrust|cuda/std|rocprim|hipcub)/\S*")

HOST_CODE = """#include <gait/status.hpp>
static_assert(!GAIT_HAS_GPU);
#if defined(HIP_VERSION)
static_assert(gait::success == hipSuccess && gait::invalid_value == hipErrorInvalidValue);
gait::status_t finish(gait::stream_t stream) { return hipStreamSynchronize(stream); }
#else
static_assert(gait::success == cudaSuccess && gait::invalid_value == cudaErrorInvalidValue);
gait::status_t finish(gait::stream_t stream) { return cudaStreamSynchronize(stream); }
#endif
"""


def as_host_compiler(toolchain: str) -> list[str]:
    if toolchain == "hip":
        return [*COMPILER, "-x", "c++", "-D__HIP_PLATFORM_AMD__"]
    return ["c++" if word == "cu" else word for word in COMPILER]


def main() -> None:
    problems = []
    light = ["iterator.hpp", "tile.hpp"]
    toolchain, *gpu_only = ARGUMENTS
    if toolchain != "host":
        light.append("texture.hpp")

    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "includer.cpp"
        source.write_text("".join(f"#include <gait/{name}>\n" for name in light))
        needed = must_run(*COMPILER, f"-I{INCLUDE}", "-M", source)
        if "zip_iterator.hpp" not in needed:
            problems.append("the compiler listed no dependencies")
        problems += [f"{light} pull in {path}" for path in VENDOR_HEADER.findall(needed)]

        if toolchain != "host":
            source.write_text(HOST_CODE)
            must_run(*as_host_compiler(toolchain), f"-I{INCLUDE}", "-c", source, "-o", os.devnull)

        for name in gpu_only:
            source.write_text(f"#include <{name}>\n")
            errors = errors_in(run(*COMPILER, f"-I{INCLUDE}", "-fsyntax-only", source)[1])
            if len(errors) != 1 or "needs nvcc or hipcc" not in errors[0]:
                problems.append(f"{name} gives a host compiler {errors}")
    finish(len(light) + len(gpu_only), problems)


main()
