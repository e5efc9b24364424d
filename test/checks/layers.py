"""No layer includes one below it, and the vendors' names stay in the backend and the glue."""

import re
from pathlib import Path

from toolchain import INCLUDE, finish

LIBRARY = INCLUDE / "gait"

# From the top down, by the first part of a header's path.
LAYERS = [
    {"config", "version", "detail", "array", "tuple", "functional"},
    {"iterator"},
    {"range"},
    {"tile"},
    {"backend", "status"},
    {"texture"},
    {"block"},
    {"device"},
    {"gait"},
    {"thrust", "compat"},
]
MAY_NAME_VENDORS = {"config", "backend", "thrust", "compat"}
VENDOR_NAME = re.compile(
    r"\b(?:cuda|hip)[A-Z_]\w*|\b(?:cub|rocprim|hipcub|thrust)::|<(?:cuda|hip|cub|rocprim|thrust)\b"
    r"|\b(?:CUB|ROCPRIM|THRUST|GAIT_BACKEND)_\w+|__(?:CUDA|HIP|NVCC|AMD|nv_|shfl|ballot|ldg)\w*"
    r"|tex1Dfetch|warpSize|<<<"
)


def part_of(header: Path) -> str:
    return header.relative_to(LIBRARY).parts[0].removesuffix(".hpp")


def depth_of(header: Path) -> int:
    return next(depth for depth, parts in enumerate(LAYERS) if part_of(header) in parts)


def main() -> None:
    problems = []
    headers = [path for path in LIBRARY.rglob("*") if path.is_file()]
    for header in headers:
        code = re.sub(r"//.*", "", header.read_text())
        if "#include <gait/" in code:
            problems.append(f"{header} must include gait's headers by relative path")
        for name in re.findall(r'#include "(.+)"', code):
            if depth_of((header.parent / name).resolve()) > depth_of(header):
                problems.append(f"{header} includes {name}, from a layer below it")
        if part_of(header) not in MAY_NAME_VENDORS and header != LIBRARY / "detail/std.hpp":
            without_messages = re.sub(r'".*"', "", code)
            problems += [f"{header} names {name}" for name in VENDOR_NAME.findall(without_messages)]
    finish(len(headers), problems)


main()
