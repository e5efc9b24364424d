"""Reads the benchmark's JSON. Every ratio is taken within one run."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

JOBS = ["difference", "block", "copy", "sum"]
INPUTS = ["pointer", "transform", "zip", "stride3", "misaligned", "texture"]
WIDTHS = [1, 2, 4, 8]

# The jobs that are measured through each of five inputs, and reported by the worst of them.
STAGED_INPUTS = INPUTS[:5]
STAGED_JOBS = [
    *(f"{job}-{percent}" for job in ["select", "unique"] for percent in [5, 50, 95]),
    *(f"runs-{mean}" for mean in [2, 32, 4096]),
    *(f"rows-{width}" for width in [3, 16, 100, 128, 4096, 131072]),
    "one-row",
    *(f"segments-{kind}" for kind in ["16", "1000", "heavy-tailed", "mostly-empty"]),
]


class Case(NamedTuple):
    job: str
    input: str
    width: int
    size: str


PLAIN_COPY = Case("plain-copy", "pointer", 16, "full")


class Score(NamedTuple):
    """Speeds, as fractions of the plain copy's."""

    ours: float
    theirs: float | None
    spread: float  # Of the two sides' timings, the wider.

    @property
    def against_peer(self) -> float | None:
        return None if self.theirs is None else self.ours / self.theirs


class Timing(NamedTuple):
    rate: float
    spread: float  # The interquartile range of the times, over their median.


class Run:
    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_text())
        self.device: str = data["context"]["device"]
        self.peer: str = data["context"]["peer"]
        self.rates: dict[Case, dict[str, Timing]] = defaultdict(dict)
        self.failures: list[str] = []
        self.our_failures: list[str] = []
        failed_cases = set()
        for entry in data["benchmarks"]:
            job, source, width, size, way = entry["name"].split("/")[:5]
            case = Case(job, source, int(width), size)
            if not entry.get("error_occurred"):
                self.rates[case][way] = Timing(entry["GB/s"], entry["spread"])
            elif way.startswith("peer"):
                name = "/".join([job, source, width, size, way])
                self.failures.append(f"`{name}`, with {self.peer}: {entry['error_message']}")
            else:
                self.our_failures.append(f"{entry['name']}: {entry['error_message']}")
                failed_cases.add(case)
        for case in failed_cases:
            self.rates.pop(case, None)
        if PLAIN_COPY not in self.rates:
            sys.exit("\n".join([*self.our_failures, "There is no plain copy to compare with."]))
        self.plain_copies = self.rates.pop(PLAIN_COPY)

    def score(self, case: Case) -> Score:
        yardstick = max(self.plain_copies.values()).rate
        ways = self.rates[case]
        # The form that allocates its own scratch memory is the slower one, and the one reported.
        ours = max(
            timing
            for way, timing in ways.items()
            if way.startswith("gait") and "scratch" not in way
        )
        peer = max((timing for way, timing in ways.items() if way.startswith("peer")), default=None)
        if peer is None:
            return Score(ours.rate / yardstick, None, ours.spread)
        return Score(ours.rate / yardstick, peer.rate / yardstick, max(ours.spread, peer.spread))


def scores(runs: list[Run], job: str, source: str, width: int, sizes: list[str]) -> list[Score]:
    cases = [Case(job, source, width, size) for size in sizes]
    return [run.score(case) for run in runs for case in cases if case in run.rates]
