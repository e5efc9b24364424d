"""Turns runs of the benchmark into tables and a chart."""

import argparse
import math
from pathlib import Path

from chart import chart
from results import INPUTS, JOBS, WIDTHS, Run, Score, scores

BEGIN, END = "<!-- results -->\n", "<!-- end of results -->"
LARGE = ["full", "odd"]
SCATTERED = ["runtime-stride64", "permutation", "permuted-output", "stride2-output"]

# The share of the plain copy to reach, unless a task computes much or reads sectors only in part.
COPY_TARGET = 0.95
OTHER_TARGETS = dict.fromkeys(
    ["arg-max", "arg-max-long-index", "arg-max-by-key", "stencil", "crop"], 0.85
)
OTHER_TARGETS |= dict.fromkeys(SCATTERED, 0)
PEER_TARGET = 0.98


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def flagged(text: str, missed: bool) -> str:
    return f"**{text}**" if missed else text


def cell(found: list[Score], of_copy: float, of_peer: float = PEER_TARGET) -> str:
    """The worst of the scores, rounded down, in bold where it is under its target."""
    if not found:
        return ""
    ours = min(score.ours for score in found)
    text = flagged(f"{math.floor(100 * ours)}%", ours < of_copy)
    if ratios := [score.against_peer for score in found if score.against_peer]:
        text += ", " + flagged(f"{math.floor(100 * min(ratios)) / 100:.2f}x", min(ratios) < of_peer)
    return text


def spread(cells: list[list[Score]]) -> str:
    widest = max(score.spread for found in cells for score in found)
    return f"{math.ceil(1000 * widest) / 10:.1f}%"


def by_width(runs: list[Run], tasks: list[tuple[str, str]]) -> str:
    rows = []
    for job, source in tasks:
        found = [scores(runs, job, source, width, LARGE) for width in WIDTHS]
        target = OTHER_TARGETS.get(source, COPY_TARGET)
        rows.append([job, source, *(cell(each, target) for each in found), spread(found)])
    return table(["job", "input", *(f"{width}-byte" for width in WIDTHS), "spread"], rows)


def short_time(found: list[Score]) -> str:
    ratio = max(1 / score.against_peer for score in found if score.against_peer)
    return flagged(f"{math.ceil(100 * ratio) / 100:.2f}", ratio > 1.05)


def by_size(runs: list[Run], mark: str) -> str:
    cases = [case for case in runs[0].rates if mark in case.size]
    sizes = list(dict.fromkeys(case.size for case in cases))
    rows = []
    for job, source, width in dict.fromkeys((case.job, case.input, case.width) for case in cases):
        found = [scores(runs, job, source, width, [size]) for size in sizes]
        cells = [short_time(each) if mark == "^" else cell(each, 0, 0) for each in found]
        rows.append([job, f"{source}, {width}-byte", *cells, spread(found)])
    return table(["job", "input", *sizes, "spread"], rows)


def tables(runs: list[Run]) -> str:
    grid = [(job, source) for job in JOBS for source in INPUTS]
    large = sorted({(case.job, case.input) for case in runs[0].rates if case.size in LARGE})
    scattered = [row for row in large if row[1] in SCATTERED]
    others = [row for row in large if row not in grid + scattered]
    copies = runs[0].plain_copies
    return "\n\n".join(
        [
            f"Measured on one {runs[0].device}, beside {' and '.join(run.peer for run in runs)}.\n"
            f"The plain copy kernel moved {copies['kernel'].rate:,.0f} GB/s, "
            f"and the runtime's copy {copies['runtime'].rate:,.0f} GB/s.",
            "### The four jobs\n\nTargets: 95% of the plain copy, and 0.98x the fastest peer.",
            by_width(runs, grid),
            "### Other compositions\n\nThe same targets, but 85% for arg-max, crop and stencil.",
            by_width(runs, others),
            "### Scattered reads and writes\n\nTarget: 0.98x the fastest peer.",
            by_width(runs, scattered),
            "### Short ranges\n\nTime as a multiple of the fastest peer's, by item count. "
            "Target: at most 1.05.",
            by_size(runs, "^"),
            "### Long ranges\n\nTarget: time in proportion to size, which is a steady share.",
            by_size(runs, "MiB"),
            "### Ways of the peer that failed",
            "\n".join(f"- {failure}" for run in runs for failure in run.failures) or "None.",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the benchmark's JSON files")
    parser.add_argument("--into", required=True, type=Path, help="where to write the results")
    parser.add_argument("--compile-time", type=Path, help="what compile_time.py printed")
    parser.add_argument("--publish", type=Path, help="a page whose results to replace")
    options = parser.parse_args()

    runs = [Run(path) for path in options.runs]
    text = tables(runs) + "\n"
    if options.compile_time:
        text += f"\n### Compile time\n\nTarget: at most 0.5.\n\n{options.compile_time.read_text()}"
    (options.into / "results.md").write_text(text)
    (options.into / "results.svg").write_text(chart(runs))
    print(f"{text}\nWritten to {options.into}/results.md and results.svg")

    if options.publish:
        page = options.publish.read_text()
        options.publish.write_text(
            page[: page.index(BEGIN)] + BEGIN + text + page[page.index(END) :]
        )
        options.publish.with_suffix(".svg").write_text(chart(runs))


main()
