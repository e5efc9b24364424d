"""The light headers pull in no vendor library, and a GPU header gives a host compiler one error."""

import re
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, COMPILER, INCLUDE, errors_in, finish, must_run, run

VENDOR_HEADER = re.compile(r"\S*/(?:cub|thrust|cuda/std|rocprim|hipcub)/\S*")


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

        for name in gpu_only:
            source.write_text(f"#include <{name}>\n")
            errors = errors_in(run(*COMPILER, f"-I{INCLUDE}", "-fsyntax-only", source)[1])
            if len(errors) != 1 or "needs nvcc or hipcc" not in errors[0]:
                problems.append(f"{name} gives a host compiler {errors}")
    finish(len(light) + len(gpu_only), problems)


main()
