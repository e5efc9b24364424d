"""Each misuse in misuse.cases stops at one error, whose sentence says what to change."""

import os
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, CHECKS, COMPILER, INCLUDE, errors_in, finish, run

PROLOGUE = """#include <gait/gait.hpp>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>
struct opaque {};
struct host_only {
  GAIT_HOST_DEVICE host_only(int = 0) {}
  int operator()(const int& x) const { return x; }
  host_only operator+(const host_only&) const { return {}; }
  operator long() const { return 1; }
};
int add_one(int x);
int add(int x, int y);
#if GAIT_HAS_GPU
template <class It> __global__ void read_in_kernel(It it, int* out) { *out = *it; }
template <class F> struct writes_rows {
  template <class Row> __device__ void operator()(const Row& row) const { row.write(F{}); }
};
struct to_opaque { __device__ opaque operator()(int) const { return {}; } };
struct of_opaque { __device__ int operator()(opaque) const { return 1; } };
struct host_rows {
  template <class Row> void operator()(const Row& row) const { row.write([](int x) { return x; }); }
};
#endif
#if GAIT_BACKEND_CUDA
#include <cuda_fp16.h>
#endif
void misuse(int* p, std::vector<int>& vector, std::list<int>& list, std::unique_ptr<int>* owners) {
"""


def main() -> None:
    common = {"nvcc": ["--extended-lambda"], "hipcc": []}.get(ARGUMENTS[0], ["-fsyntax-only"])
    problems = []
    checked = 0
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "misuse.cpp"
        for case in (CHECKS / "misuse.cases").read_text().strip().split("\n\n")[1:]:
            heading, code = case.split("\n", 1)
            compilers, sentence = heading.split(": ", 1)
            if ARGUMENTS[0] not in compilers.split():
                continue
            if "constexpr" in compilers.split() and "--expt-relaxed-constexpr" in COMPILER:
                continue
            checked += 1
            flags = common + [word for word in compilers.split() if word.startswith("-")]
            source.write_text(f"{PROLOGUE}{code}\n}}\n")
            # A case for nvcc's assembler is spared the host's pass.
            stage = "-cubin" if sentence.startswith("Mark_its") else "-c"
            _, output = run(*COMPILER, *flags, f"-I{INCLUDE}", stage, source, "-o", os.devnull)
            errors = list(dict.fromkeys(errors_in(output)))  # Clang repeats one for each kernel.
            if len(errors) != 1 or sentence not in errors[0]:
                problems.append("\n".join([f"{code}\nwanted '{sentence}', got:", *errors]))
    finish(checked, problems)


main()
