"""Prints how long nvcc takes over one kernel, written with gait's iterators and with Thrust's."""

import os
import statistics
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNS = 5


def seconds(library: str) -> float:
    source = HERE / "compile_time" / f"with_{library}.cpp"
    flags = ["-x", "cu", "-std=c++17", "-arch=sm_90", f"-I{HERE.parent / 'include'}"]
    start = time.perf_counter()
    subprocess.run(["nvcc", *flags, "-c", str(source), "-o", os.devnull], check=True)
    return time.perf_counter() - start


def main() -> None:
    pairs = [(seconds("gait"), seconds("thrust")) for _ in range(RUNS)]
    ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"nvcc compiles a kernel over a transform of a zip in {ours:.2f} s with gait's iterators\n"
        f"and in {theirs:.2f} s with Thrust's: a ratio of {ours / theirs:.2f} (medians of {RUNS})."
    )


main()
