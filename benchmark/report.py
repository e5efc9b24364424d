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
    cell = f"{percent(job.ours)} to {percent(job.best_peer[1])}"
    return f"**{cell}**" if loses(job) else cell


def headline(results: Results) -> list[str]:
    rows: dict[str, dict[int, Job]] = {}
    jobs = (job for job in results.jobs.values() if job.family == "headline")
    for job in sorted(jobs, key=lambda job: [int(part) for part in job.key.split("/")[1:]]):
        rows.setdefault(job.name, {})[job.item_bytes] = job
    cells = [[name, *(beside_peer(row.get(n)) for n in ITEM_BYTES)] for name, row in rows.items()]
    intro = "gait's share, to that of the fastest peer. Bold loses by over 3%."
    return ["### Headline jobs", intro, table(["job", *SIZE_HEADINGS], cells)] if rows else []


def overview(family: str, jobs: list[Job]) -> list[str]:
    theirs = peer_shares(jobs)
    losses = f"{sum(map(loses, jobs))} of {len(theirs)}" if theirs else ""
    return [family, str(len(jobs)), spread_of(our_shares(jobs)), spread_of(theirs), losses]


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
    worst = [job for jobs in found.values() for job in slowest_first(jobs)[:WORST_NAMED]]
    sections = [
        "### Families",
        "Each cell has the median, the tenth percentile and the worst.",
        table(
            ["family", "jobs", "gait", "fastest peer", "losses of over 3%"],
            [overview(*family) for family in found.items()],
        ),
        "gait's figures by the size of an item:",
        table(["family", *SIZE_HEADINGS, "other"], [by_size(*family) for family in found.items()]),
        "### The five slowest jobs of each family",
        table(["number", "job", "gait to peer", "peer"], [job_row(job) for job in worst]),
    ]
    return sections if found else []


def tables(results: Results) -> str:
    context = results.context
    copies = [job.plain_copy for job in results.jobs.values() if job.family != "short"] or [0]
    intro = (
        f"Measured on an {context['device']}, beside {', '.join(results.peers)}.\n"
        f"The types are from seed {context['type seed']}, and the sizes from seed "
        f"{context['size seed']}. Figures are percentages of the plain copy,\n"
        f"which moved {statistics.median(copies):,.0f} GB/s."
    )
    failed = "\n".join(f"- {failure}" for failure in results.peer_failures) or "None."
    sections = [intro, *headline(results), *families(results)]
    return "\n\n".join([*sections, "### Ways of the peers that failed", failed]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the benchmark's JSON files")
    parser.add_argument("--into", required=True, type=Path, help="where to write the results")
    parser.add_argument("--compile-time", type=Path, help="what compile_time.py printed")
    parser.add_argument("--publish", type=Path, help="a page whose results to replace")
    options = parser.parse_args()

    results = Results(options.runs)
    text = tables(results)
    if options.compile_time:
        text += f"\n### Compile time\n\n{options.compile_time.read_text()}"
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
            page[: page.index(BEGIN)] + BEGIN + text + page[page.index(END) :]
        )
        options.publish.with_suffix(".svg").write_text(chart(results))


main()
