"""Turns runs of the benchmark into tables and a chart."""

import argparse
import math
import statistics
import sys
from pathlib import Path

from chart import chart
from results import ITEM_BYTES, Job, Results, loses, our_shares, peer_shares, summarise

BEGIN, END = "<!-- results -->\n", "<!-- end of results -->"
SIZE_HEADINGS = [f"{size}-byte" for size in ITEM_BYTES]
WORST_NAMED = 5

# What each family draws, in the order of the published table.
FAMILIES = {
    "flat": "Copies, differences and reductions",
    "records": "Copies of structs of 5 to 256 bytes",
    "scans": "Scans, also to wider types",
    "selects": "Select, unique and run lengths",
    "expansions": "Expansions and run-length decodes",
    "keyed_scans": "Scans by key and of segments",
    "keyed_folds": "Folds by key",
    "segments": "Folds of rows and of segments",
    "tensor_copies": "Permuted, cropped, flipped and broadcast views",
    "tensor_folds": "Sums over some axes",
    "row_scans": "Scans along the last axis",
    "tensor_scans": "Scans along another axis",
    "borders": "Borders, joins and splits",
    "quantise": "Rows to int8, fp8 and int4",
    "norms": "RMS norm, layer norm and softmax",
    "long_softmax": "Softmax of rows of over 32,768",
    "packed": "Items of 1 to 20 bits",
    "dynamic_packed": "The same, with a width at run time",
    "bitmaps": "Bitmaps counted, sliced and combined",
    "bit_selects": "Indices and bits, selected by a bitmap",
    "blocks": "A kernel of block load, difference and store",
    "scattered": "Gathers, scatters and far strides",
    "short": "The headline jobs, on 4 KiB to 16 MiB",
    "device_counts": "A count on the device, beside the host's",
    "low_device_counts": "The same, at a hundredth of `most`",
}


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def percent(share: float) -> str:
    return str(math.floor(100 * share + 0.5))


def spread_of(shares: list[float]) -> str:
    return " / ".join(map(percent, summarise(shares))) if shares else ""


def beside_peer(job: Job | None) -> str:
    if job is None or job.ours is None:
        return ""
    if job.best_peer is None:
        return percent(job.ours)
    cell = f"{percent(job.ours)} ({percent(job.best_peer[1])})"
    return f"**{cell}**" if loses(job) else cell


def headline(results: Results) -> list[str]:
    rows: dict[str, dict[int, Job]] = {}
    jobs = (job for job in results.jobs.values() if job.family == "headline")
    for job in sorted(jobs, key=lambda job: [int(part) for part in job.key.split("/")[1:]]):
        rows.setdefault(job.name, {})[job.item_bytes] = job
    cells = [[name, *(beside_peer(row.get(n)) for n in ITEM_BYTES)] for name, row in rows.items()]
    intro = "gait, with its fastest peer in brackets. Where it is bold, gait loses."
    return ["### Headline jobs", intro, table(["job", *SIZE_HEADINGS], cells)] if rows else []


def overview(family: str, jobs: list[Job]) -> list[str]:
    ours, theirs = summarise(our_shares(jobs)), peer_shares(jobs)
    figures = [ours.median, ours.tenth, *(summarise(theirs)[:2] if theirs else [])]
    losses = f"{sum(map(loses, jobs))} of {len(theirs)}" if theirs else ""
    return [f"`{family}`", FAMILIES[family], *[*map(percent, figures), "", ""][:4], losses]


def by_size(family: str, jobs: list[Job]) -> list[str]:
    groups = [[job for job in jobs if job.item_bytes == size] for size in ITEM_BYTES]
    groups.append([job for job in jobs if job.item_bytes not in ITEM_BYTES])
    return [family, *(spread_of(our_shares(group)) for group in groups)]


def job_row(job: Job) -> list[str]:
    return [f"`{job.key}`", f"`{job.name}`", beside_peer(job), (job.best_peer or [""])[0]]


def slowest_first(jobs: list[Job]) -> list[Job]:
    return sorted(jobs, key=lambda job: job.ours or 0)


def families(results: Results) -> list[str]:
    found = results.families()
    heading = [
        "family",
        "jobs",
        "gait's median",
        "its tenth",
        "peer's median",
        "its tenth",
        "losses",
    ]
    rows = [overview(name, found[name]) for name in sorted(found, key=list(FAMILIES).index)]
    intro = (
        "Half of a family's jobs are slower than its median, and one in ten than its *tenth*. "
        "gait *loses*\na job if a peer is over 3% faster."
    )
    return ["### Families", intro, table(heading, rows)] if found else []


def summary(results: Results) -> list[str]:
    """What is published."""
    context = results.context
    copies = [job.plain_copy for job in results.jobs.values() if job.family != "short"] or [0]
    intro = (
        f"Measured on an {context['device']}, beside {', '.join(results.peers)}.\n"
        f"The types are from seed {context['type seed']}, and the sizes from seed "
        f"{context['size seed']}. Figures are percentages of the bandwidth of a plain copy,\n"
        f"which was {statistics.median(copies):,.0f} GB/s."
    )
    return [intro, *families(results), *headline(results)]


def details(results: Results) -> list[str]:
    found = results.families()
    worst = [job for jobs in found.values() for job in slowest_first(jobs)[:WORST_NAMED]]
    return [
        "### By the size of an item",
        "Each cell has gait's median, its tenth and its worst.",
        table(["family", *SIZE_HEADINGS, "other"], [by_size(*family) for family in found.items()]),
        "### The five slowest jobs of each family",
        table(["number", "job", "gait (peer)", "peer"], [job_row(job) for job in worst]),
        "### Peers that failed",
        "\n".join(f"- {failure}" for failure in results.peer_failures) or "None.",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the benchmark's JSON files")
    parser.add_argument("--into", required=True, type=Path, help="where to write the results")
    parser.add_argument("--compile-time", type=Path, help="what compile_time.py printed")
    parser.add_argument("--publish", type=Path, help="a page whose results to replace")
    options = parser.parse_args()

    results = Results(options.runs)
    published = summary(results)
    if options.compile_time:
        published += ["### Compile time", options.compile_time.read_text().strip()]
    text = "\n\n".join([*published, *details(results)]) + "\n"
    every_job = [job_row(job) for job in slowest_first(list(results.jobs.values()))]
    (options.into / "jobs.md").write_text(table(["number", "job", "gait", "peer"], every_job))
    (options.into / "results.md").write_text(text)
    (options.into / "results.svg").write_text(chart(results))
    print(f"{text}\nWritten to {options.into}: results.md, results.svg and jobs.md", flush=True)

    if results.our_failures:
        sys.exit("\n".join(["These FAILED, and the tables leave them out:", *results.our_failures]))
    if options.publish:
        page = options.publish.read_text()
        options.publish.write_text(
            page[: page.index(BEGIN)]
            + BEGIN
            + "\n\n".join(published)
            + "\n"
            + page[page.index(END) :]
        )
        options.publish.with_suffix(".svg").write_text(chart(results))


main()
