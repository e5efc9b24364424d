"""gait builds after the macros of common headers."""

import os
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, COMPILER, INCLUDE, errors_in, finish, run

C_HEADERS = ["complex.h", "termios.h", "sys/sysmacros.h", "sys/param.h", "signal.h"]

# What <windows.h> and <X11/Xlib.h> define, other than `min` and `max`.
MACROS = {
    **dict.fromkeys(["near", "far", "pascal", "IN", "OUT", "OPTIONAL"], ""),
    **{"small": "char", "hyper": "long", "interface": "struct", "CONST": "const", "VOID": "void"},
    **dict.fromkeys(["Status", "Bool"], "int"),
    **dict.fromkeys(["ERROR", "DELETE", "None", "True", "False", "Success", "Always"], "0"),
    **dict.fromkeys(["Above", "Below", "Complex", "Convex", "Opposite", "Unsorted"], "0"),
}
FUNCTION_MACROS = ["min", "max"]

# The vendors' headers are not gait's to mend, so they come before these macros.
VENDORS = {
    "host": [],
    "cuda": ["cub/cub.cuh", "thrust/reduce.h", "thrust/iterator/iterator_traits.h"],
    # The rocPRIM of ROCm 7.2 needs <cstring>, and does not include it.
    "hip": ["cstring", "hip/hip_runtime.h", "rocprim/rocprim.hpp"],
}
ROCTHRUST = "#if __has_include(<thrust/device_ptr.h>)\n#include <thrust/device_ptr.h>\n#endif\n"
STANDARD = ["algorithm", "array", "iterator", "limits", "memory", "mutex", "optional", "tuple"]


def includes(headers: list[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def sources() -> dict[str, str]:
    macros = "".join(f"#define {name} {value}\n" for name, value in MACROS.items())
    macros += "".join(f"#define {name}(a, b) (a)\n" for name in FUNCTION_MACROS)
    ours = includes(["gait/gait.hpp", "gait/compat.hpp"])
    vendors = includes(VENDORS[ARGUMENTS[0]]) + (ROCTHRUST if ARGUMENTS[0] == "hip" else "")
    found = {
        "after the C library": includes(C_HEADERS) + ours,
        "after Windows and X11": vendors + includes(STANDARD) + macros + ours,
    }
    if ARGUMENTS[0] == "cuda":
        found["the shim after <complex.h>"] = includes(
            ["complex.h", "cub/cub.cuh", "gait/thrust.hpp"]
        )
    return found


def main() -> None:
    # The C library has more macros in the dialect that compilers choose when they are not told.
    compiler = [word for word in COMPILER if not word.startswith("-std=")]
    compiler += ["-ptx"] if ARGUMENTS[0] == "cuda" else ["-std=gnu++17", "-fsyntax-only"]
    problems = []
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "after_macros.cpp"
        for case, text in sources().items():
            source.write_text(text)
            shim = [f"-I{INCLUDE}/gait/compat/shim"] if "shim" in case else []
            command = [compiler[0], *shim, *compiler[1:], f"-I{INCLUDE}"]
            compiled, output = run(*command, source, "-o", os.devnull)
            problems += [] if compiled else ["\n".join([case, *errors_in(output)[:5]])]
    finish(len(sources()), problems)


main()
