"""Reads the benchmark's JSON. Every ratio is taken within one run."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

JOBS = ["difference", "block", "copy", "sum"]
INPUTS = ["pointer", "transform", "zip", "stride3", "misaligned", "texture"]
WIDTHS = [1, 2, 4, 8]


class Case(NamedTuple):
    job: str
    input: str
    width: int
    size: str


class Score(NamedTuple):
    """Speeds, as fractions of the plain copy's."""

    ours: float
    theirs: float | None

    @property
    def against_peer(self) -> float | None:
        return None if self.theirs is None else self.ours / self.theirs


class Run:
    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_text())
        self.device: str = data["context"]["device"]
        self.peer: str = data["context"]["peer"]
        self.rates: dict[Case, dict[str, float]] = defaultdict(dict)
        for entry in data["benchmarks"]:
            job, source, width, size, way = entry["name"].split("/")[:5]
            if not entry.get("error_occurred"):
                self.rates[Case(job, source, int(width), size)][way] = entry["GB/s"]
            elif way.startswith("peer"):
                print(f"left out {entry['name']}: {entry['error_message']}", file=sys.stderr)
            else:
                sys.exit(f"{entry['name']}: {entry['error_message']}")
        self.plain_copies = self.rates.pop(Case("plain-copy", "pointer", 16, "full"))

    def score(self, case: Case) -> Score:
        yardstick = max(self.plain_copies.values())
        ways = self.rates[case]
        peers = [rate / yardstick for way, rate in ways.items() if way.startswith("peer")]
        # The form that allocates its own scratch memory is the slower one, and the one reported.
        ours = [
            rate for way, rate in ways.items() if way.startswith("gait") and "scratch" not in way
        ]
        return Score(max(ours) / yardstick, max(peers, default=None))


def scores(runs: list[Run], job: str, source: str, width: int, sizes: list[str]) -> list[Score]:
    cases = [Case(job, source, width, size) for size in sizes]
    return [run.score(case) for run in runs for case in cases if case in run.rates]
