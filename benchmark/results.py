"""Reads the runs of the benchmark, and joins what they say of each job."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

ITEM_BYTES = [1, 2, 4, 8]

# gait ties with a peer that is faster by no more than this.
TIE = 0.03


@dataclass
class Job:
    """Speeds are shares of the plain copy's, which each program measures for itself."""

    key: str
    family: str
    name: str
    item_bytes: int
    traffic: float
    plain_copy: float
    for_pytorch: str | None
    ours: float | None = None
    theirs: dict[str, float] = field(default_factory=dict)

    @property
    def best_peer(self) -> tuple[str, float] | None:
        return max(self.theirs.items(), key=lambda variant: variant[1], default=None)


class Summary(NamedTuple):
    median: float
    tenth: float
    worst: float


def summarise(shares: Iterable[float]) -> Summary:
    """Each figure is that of a real job, and the lower of two."""
    rising = sorted(shares)
    return Summary(*(rising[max(math.ceil(part * len(rising)) - 1, 0)] for part in (0.5, 0.1, 0)))


def our_shares(jobs: Iterable[Job]) -> list[float]:
    return [job.ours for job in jobs if job.ours is not None]


def peer_shares(jobs: Iterable[Job]) -> list[float]:
    return [best[1] for job in jobs if (best := job.best_peer)]


def loses(job: Job) -> bool:
    best = job.best_peer
    return job.ours is not None and best is not None and job.ours < (1 - TIE) * best[1]


class Results:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.jobs: dict[str, Job] = {}
        self.context: dict[str, str] = {}
        self.peers: list[str] = []
        self.our_failures: list[str] = []
        self.peer_failures: list[str] = []
        for path in paths:
            run = json.loads(path.read_text())
            self.context = run["context"] | self.context
            peer = run["context"]["peer"]
            self.peers += [] if peer in self.peers else [peer]
            names = Counter(entry["name"] for entry in run["benchmarks"])
            self.our_failures += [f"`{name}` ran twice" for name in names if names[name] > 1]
            for entry in run["benchmarks"]:
                self.add(entry, peer)

    def add(self, entry: dict[str, Any], peer: str) -> None:
        key = "/".join(entry["name"].split("/")[:3])
        if entry.get("error_occurred"):
            self.our_failures.append(f"`{key}` could not be set up: {entry['error_message']}")
            return
        label = dict(part.split(": ", 1) for part in entry["label"].split("; "))
        if key not in self.jobs:
            self.jobs[key] = Job(
                key,
                label["family"],
                label["name"],
                int(entry["item bytes"]),
                entry["traffic"],
                entry["plain copy"],
                label.get("pytorch"),
            )
        job = self.jobs[key]
        for counter, rate in entry.items():
            if counter == "variant gait":
                job.ours = rate / entry["plain copy"]
            elif counter.startswith("variant "):
                job.theirs[f"{counter.removeprefix('variant ')} ({peer})"] = (
                    rate / entry["plain copy"]
                )
        for what, error in label.items():
            if what == "failed gait":
                self.our_failures.append(f"`{key}`, {job.name}: {error}")
            elif what.startswith("failed "):
                variant = what.removeprefix("failed ")
                self.peer_failures.append(f"`{key}`, {job.name}, by {variant} ({peer}): {error}")

    def families(self) -> dict[str, list[Job]]:
        """Without the headline jobs, which are not drawn."""
        found: dict[str, list[Job]] = {}
        for job in self.jobs.values():
            if job.family != "headline" and job.ours is not None:
                found.setdefault(job.family, []).append(job)
        return dict(sorted(found.items()))
