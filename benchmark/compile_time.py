"""Prints how long nvcc takes over a file with one call of each algorithm, by gait and by CUB."""

import os
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNS = 3

# For each job, gait's header and call, and then CUB's.
ALGORITHMS = {
    "copy": (
        ("copy", "copy(in, out, n)"),
        ("transform", "Transform::Transform(in, out, n, add{})"),
    ),
    "difference": (
        ("adjacent_difference", "adjacent_difference(in, out, n, add{})"),
        ("adjacent_difference", "AdjacentDifference::SubtractLeftCopy(SCRATCH, in, out, n, add{})"),
    ),
    "reduce": (
        ("reduce", "reduce(in, out, n, add{}, 0)"),
        ("reduce", "Reduce::Reduce(SCRATCH, in, out, n, add{}, 0)"),
    ),
    "scan": (
        ("scan", "exclusive_scan(in, out, n, add{}, 0)"),
        ("scan", "Scan::ExclusiveScan(SCRATCH, in, out, add{}, 0, n)"),
    ),
    "select": (
        ("select", "select_if(in, out, out, n, add{})"),
        ("select", "Select::If(SCRATCH, in, out, out, n, add{})"),
    ),
    "unique": (
        ("select", "unique(in, out, out, n, gait::equal_to{})"),
        ("select", "Select::Unique(SCRATCH, in, out, out, n)"),
    ),
    "run lengths": (
        ("run_length_encode", "run_length_encode(in, out, out, out, n, gait::equal_to{})"),
        ("run_length_encode", "RunLengthEncode::Encode(SCRATCH, in, out, out, out, n)"),
    ),
    "segments": (
        ("reduce_segments", "reduce_segments(in, out, n, in, add{}, 0)"),
        ("segmented_reduce", "SegmentedReduce::Reduce(SCRATCH, in, out, n, in, in + 1, add{}, 0)"),
    ),
}

PROGRAM = """#include <{header}>
#define SCRATCH scratch, bytes
struct add {{
  __host__ __device__ int operator()(int a, int b = 1) const {{ return a + b; }}
}};
auto call(void* scratch, size_t bytes, const int* in, int* out, int n) {{ return {call}; }}
"""


def sources() -> dict[str, tuple[str, str]]:
    """For each job, a program with gait and one with its peer."""
    jobs = {
        name: (
            PROGRAM.format(header=f"gait/device/{ours[0]}.hpp", call=f"gait::{ours[1]}"),
            PROGRAM.format(header=f"cub/device/device_{cub[0]}.cuh", call=f"cub::Device{cub[1]}"),
        )
        for name, (ours, cub) in ALGORITHMS.items()
    }
    jobs["a kernel over a transform of a zip, beside Thrust's iterators"] = (
        (HERE / "compile_time/with_gait.cpp").read_text(),
        (HERE / "compile_time/with_thrust.cpp").read_text(),
    )
    return jobs


def seconds(program: str) -> float:
    flags = ["-x", "cu", "-std=c++17", "-arch=sm_90", f"-I{HERE.parent / 'include'}"]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as source:
        source.write(program)
        source.flush()
        start = time.perf_counter()
        subprocess.run(["nvcc", *flags, "-c", source.name, "-o", os.devnull], check=True)
        return time.perf_counter() - start


def main() -> None:
    with ThreadPoolExecutor(max((os.cpu_count() or 1) // 2, 1)) as pool:
        times = {
            name: [pool.map(seconds, [program] * RUNS) for program in both]
            for name, both in sources().items()
        }
        print(f"nvcc's seconds over a file with one call on `int`s, as medians of {RUNS}.\n")
        print("| job | gait | CUB |\n| --- | --- | --- |")
        for name, (ours, theirs) in times.items():
            print(f"| {name} | {statistics.median(ours):.1f} | {statistics.median(theirs):.1f} |")


main()
