"""Each misuse in misuse.cases stops at one error, whose sentence says what to change."""

import os
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, CHECKS, COMPILER, INCLUDE, errors_in, finish, run

PROLOGUE = """#include <gait/gait.hpp>
#include <list>
#include <memory>
#include <string>
#include <vector>
struct opaque {};
void misuse(int* p, std::vector<int>& vector, std::list<int>& list, std::unique_ptr<int>* owners) {
"""


def main() -> None:
    flags = ["--extended-lambda"] if ARGUMENTS[0] == "nvcc" else ["-fsyntax-only"]
    problems = []
    checked = 0
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "misuse.cpp"
        for case in (CHECKS / "misuse.cases").read_text().strip().split("\n\n")[1:]:
            heading, code = case.split("\n", 1)
            compilers, sentence = heading.split(": ", 1)
            if ARGUMENTS[0] not in compilers.split():
                continue
            checked += 1
            source.write_text(f"{PROLOGUE}{code}\n}}\n")
            _, output = run(*COMPILER, *flags, f"-I{INCLUDE}", "-c", source, "-o", os.devnull)
            errors = errors_in(output)
            if len(errors) != 1 or sentence not in errors[0]:
                problems.append("\n".join([f"{code}\nwanted '{sentence}', got:", *errors]))
    finish(checked, problems)


main()
