"""Prints how long nvcc takes over one kernel, written with gait's iterators and with Thrust's."""

import os
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNS = 3


def seconds(library: str) -> float:
    source = HERE / "compile_time" / f"with_{library}.cpp"
    flags = ["-x", "cu", "-std=c++17", "-arch=sm_90", f"-I{HERE.parent / 'include'}"]
    start = time.perf_counter()
    subprocess.run(["nvcc", *flags, "-c", str(source), "-o", os.devnull], check=True)
    return time.perf_counter() - start


def main() -> None:
    with ThreadPoolExecutor(max((os.cpu_count() or 1) // 2, 1)) as pool:
        times = list(pool.map(seconds, ["gait", "thrust"] * RUNS))
    ours, theirs = statistics.median(times[::2]), statistics.median(times[1::2])
    print(
        f"nvcc compiles a kernel over a transform of a zip in {ours:.2f} s with gait's iterators\n"
        f"and in {theirs:.2f} s with Thrust's: a ratio of {ours / theirs:.2f} (medians of {RUNS})."
    )


main()
