"""No layer includes one below it, the vendors' names stay in the backend and the glue, and
argument-dependent look-up finds no public function that is not meant for it.
"""

import re
from pathlib import Path

from toolchain import INCLUDE, finish

LIBRARY = INCLUDE / "gait"

# From the top down, by the longest start of a header's path.
LAYERS = [
    {"config", "version", "detail", "array", "tuple", "functional"},
    {"backend", "status"},
    {"iterator"},
    {"range"},
    {"tile/detail", "tile/bitwise_copyable", "tile/tile_traits"},
    {"lowering"},
    {"tile"},
    {"texture"},
    {"collective"},
    {"block"},
    {"device/count"},
    {"device/detail/policy"},
    {"device/detail/plan"},
    {"device/detail/schedule"},
    {"device/detail/agent"},
    {"device/detail/dispatch"},
    {"device"},
    {"gait"},
    {"thrust", "compat"},
]
MAY_NAME_VENDORS = {"config", "backend", "thrust", "compat"}
KNOW_COMPILERS = {LIBRARY / "detail/std.hpp", LIBRARY / "detail/linkage.hpp"}
VENDOR_NAME = re.compile(
    r"\b(?:cuda|hip)[A-Z_]\w*|\b(?:cub|rocprim|hipcub|thrust)::|<(?:cuda|hip|cub|rocprim|thrust)\b"
    r"|\b(?:CUB|ROCPRIM|THRUST|GAIT_BACKEND)_\w+|__(?:CUDA|HIP|NVCC|AMD|nv_|shfl|ballot|ldg)\w*"
    r"|tex1Dfetch|warpSize|<<<"
)

NOT_FOUND_BY_ADL = re.compile(
    r"^namespace (\S*detail\S*|\S*no_adl|views|std) \{.*?^\} // namespace \1$",
    re.MULTILINE | re.DOTALL,
)
FREE_FUNCTION = re.compile(
    r"^(?:GAIT_HOST_DEVICE|__device__|\[\[nodiscard\]\]|inline|auto)[^(;=]*?(\w+)\(", re.MULTILINE
)
MEANT_FOR_ADL = {"get", "swap", "decltype"}


def part_of(header: Path) -> str:
    return header.relative_to(LIBRARY).parts[0].removesuffix(".hpp")


def depth_of(header: Path) -> int:
    path = header.relative_to(LIBRARY).with_suffix("")
    depths = {start: depth for depth, starts in enumerate(LAYERS) for start in starts}
    return next(depths[str(start)] for start in [path, *path.parents] if str(start) in depths)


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
        if part_of(header) not in {"backend", "compat"}:
            functions = (
                set(FREE_FUNCTION.findall(NOT_FOUND_BY_ADL.sub("", header.read_text())))
                - MEANT_FOR_ADL
            )
            problems += [f"{header} has {name} outside no_adl" for name in functions]
        if part_of(header) not in MAY_NAME_VENDORS and header not in KNOW_COMPILERS:
            without_messages = re.sub(r'".*"', "", code)
            problems += [f"{header} names {name}" for name in VENDOR_NAME.findall(without_messages)]
    finish(len(headers), problems)


main()
