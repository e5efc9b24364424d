"""Turns runs of the benchmark into tables and a chart."""

import argparse
import math
import sys
from pathlib import Path

from chart import chart
from results import INPUTS, JOBS, STAGED_INPUTS, STAGED_JOBS, WIDTHS, Run, Score, scores

BEGIN, END = "<!-- results -->\n", "<!-- end of results -->"
LARGE = ["full", "odd"]
WIDTH_HEADING = ["job", "input", *(f"{width}-byte" for width in WIDTHS), "spread"]
SCATTERED = ["runtime-stride64", "permutation", "permuted-output", "stride2-output"]

# The share of the plain copy to reach, unless a task computes much or reads sectors only in part.
COPY_TARGET = 0.95
OTHER_TARGETS = dict.fromkeys(
    ["arg-max", "arg-max-long-index", "arg-max-by-key", "stencil", "crop"], 0.85
)
OTHER_TARGETS |= dict.fromkeys(SCATTERED, 0)
PEER_TARGET = 0.98

# For each width. Those of a select are what a kernel by hand reached on whole, aligned tiles.
STAGED_TARGETS = {
    "-5": [0.54, 0.68, 0.73, 0.73],
    "-50": [0.65, 0.74, 0.79, 0.79],
    "-95": [0.70, 0.78, 0.80, 0.80],
    "runs-32": [0.50, 0.60, 0.70, 0.70],
    "runs-": [0.0] * 4,
    "segments-": [0.75] * 4,
}
SCAN_AND_ROWS_TARGET = 0.88

# By the start of a row's name.
SHAPED_TARGETS = {
    "transposed": 0.88,
    "to-n": 0.85,
    **dict.fromkeys(["crop", "flip", "broadcast"], 0.90),
    **dict.fromkeys(["gather", "cycled", "dequantise"], 0.92),
    **{f"unpack-{bits}-": 0.92 for bits in [1, 2, 4]},
    **{f"pack-{bits}-": 0.88 for bits in [1, 2, 4]},
    "predicate": 0.88,
    "sum": 0.95,
    "select": 0.0,
}
ODD_TRANSPOSE_TARGET = 0.75
ODD_WIDTH_TARGET = 0.80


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
    spreads = [score.spread for found in cells for score in found]
    return f"{math.ceil(1000 * max(spreads)) / 10:.1f}%" if spreads else ""


def by_width(runs: list[Run], tasks: list[tuple[str, str]]) -> str:
    rows = []
    for job, source in tasks:
        found = [scores(runs, job, source, width, LARGE) for width in WIDTHS]
        target = SCAN_AND_ROWS_TARGET if job == "scan" else OTHER_TARGETS.get(source, COPY_TARGET)
        rows.append([job, source, *(cell(each, target) for each in found), spread(found)])
    return table(WIDTH_HEADING, rows)


def by_worst_input(runs: list[Run]) -> str:
    rows = []
    for job in STAGED_JOBS:
        targets = next(
            (
                each
                for key, each in STAGED_TARGETS.items()
                if job.endswith(key) or job.startswith(key)
            ),
            [SCAN_AND_ROWS_TARGET] * 4,
        )
        of_peer = 1 if job.startswith(("runs", "segments")) else 0
        groups = {"pointer": ["pointer"], "worst": STAGED_INPUTS, "floats": ["floats"]}
        for label, sources in groups.items():
            found = [
                [score for source in sources for score in scores(runs, job, source, width, LARGE)]
                for width in WIDTHS
            ]
            cells = [
                cell(each, target, of_peer) for each, target in zip(found, targets, strict=True)
            ]
            if any(found):
                rows.append([job, label, *cells, spread(found)])
    return table(WIDTH_HEADING, rows)


def by_shape(runs: list[Run], job: str) -> str:
    """Round and odd sizes apart for tensors, whose speed depends on that."""
    rows = []
    for source in dict.fromkeys(case.input for case in runs[0].rates if case.job == job):
        targets = (each for key, each in SHAPED_TARGETS.items() if source.startswith(key))
        usual = next(targets, ODD_WIDTH_TARGET)
        groups = {"round": ["full"], "odd": ["odd"]} if job == "shaped" else {"all": LARGE}
        for label, sizes in groups.items():
            found = [scores(runs, job, source, width, sizes) for width in WIDTHS]
            is_eased = label == "odd" and source.startswith("transposed")
            target = ODD_TRANSPOSE_TARGET if is_eased else usual
            if any(found):
                rows.append([source, label, *(cell(each, target) for each in found), spread(found)])
    return table(["job", "sizes", *WIDTH_HEADING[2:]], rows)


def short_time(job: str, found: list[Score]) -> str:
    ratios = [1 / score.against_peer for score in found if score.against_peer]
    if not ratios:
        return ""
    ratio = max(ratios)
    return flagged(f"{math.ceil(100 * ratio) / 100:.2f}", ratio > (1.05 if job in JOBS else 1.1))


def by_size(runs: list[Run], mark: str) -> str:
    cases = [case for case in runs[0].rates if mark in case.size]
    sizes = list(dict.fromkeys(case.size for case in cases))
    rows = []
    for job, source, width in dict.fromkeys((case.job, case.input, case.width) for case in cases):
        found = [scores(runs, job, source, width, [size]) for size in sizes]
        cells = [short_time(job, each) if mark == "^" else cell(each, 0, 0) for each in found]
        rows.append([job, f"{source}, {width}-byte", *cells, spread(found)])
    return table(["job", "input", *sizes, "spread"], rows)


def tables(runs: list[Run]) -> str:
    grid = [(job, source) for job in JOBS for source in INPUTS]
    large = sorted({(case.job, case.input) for case in runs[0].rates if case.size in LARGE})
    scattered = [row for row in large if row[1] in SCATTERED]
    scans = [("scan", source) for source in [*STAGED_INPUTS, "floats"]]
    apart = [*STAGED_JOBS, "shaped", "packed"]
    others = [row for row in large if row not in grid + scattered + scans and row[0] not in apart]
    copies = runs[0].plain_copies
    return "\n\n".join(
        [
            f"Measured on one {runs[0].device}, beside {' and '.join(run.peer for run in runs)}.\n"
            f"The plain copy kernel moved {copies['kernel'].rate:,.0f} GB/s, "
            f"and the runtime's copy {copies['runtime'].rate:,.0f} GB/s.",
            "### Scan\n\nTargets: 88% of the plain copy, and 0.98x the fastest peer.",
            by_width(runs, scans),
            "### Select, run lengths, rows and segments\n\n"
            "Each job through a pointer, and through the worst of the scan's first five inputs.\n"
            "Targets: 54% to 80% for select and unique, by width and share kept; 50% to 70% for\n"
            "runs of 32; 88% for rows; 75% for segments; and 1.00x for runs and segments.",
            by_worst_input(runs),
            "### Tensors\n\n"
            "Targets: 88% for a transpose, or 75% with odd extents; 85% between NCHW and NHWC;\n"
            "90% for a crop, a flip and a broadcast; 92% for the others; and 0.98x the peer.",
            by_shape(runs, "shaped"),
            "### Packed items\n\n"
            "By the width of an unpacked item. Targets: for 1, 2 and 4 bits, 92% to unpack and\n"
            "88% to pack; 80% for other widths; 92% to dequantise; 95% for the sum; and 0.98x.",
            by_shape(runs, "packed"),
            "### Difference, block, copy and sum\n\n"
            "Targets: 95% of the plain copy, and 0.98x the fastest peer.",
            by_width(runs, grid),
            "### Other compositions\n\nThe same targets, but 85% for arg-max, crop and stencil.",
            by_width(runs, others),
            "### Scattered reads and writes\n\nTarget: 0.98x the fastest peer.",
            by_width(runs, scattered),
            "### Short ranges\n\nTime as a multiple of the fastest peer's, by item count. "
            "Target: at most 1.05 for\ncopy, difference and sum, and 1.1 for the others.",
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
    print(f"{text}\nWritten to {options.into}/results.md and results.svg", flush=True)

    if failures := [failure for run in runs for failure in run.our_failures]:
        sys.exit("\n".join(["gait FAILED in these, which the tables leave out:", *failures]))
    if options.publish:
        page = options.publish.read_text()
        options.publish.write_text(
            page[: page.index(BEGIN)] + BEGIN + text + page[page.index(END) :]
        )
        options.publish.with_suffix(".svg").write_text(chart(runs))


main()
