"""The benchmark's report has the right figures, and names each peer that fails.

Only a failure of gait's fails the report.
"""

import json
import sys
import tempfile
from pathlib import Path

from toolchain import ROOT, finish, run

Entry = dict[str, str | float | bool]


def job(key: str, size: int, copy: float, variants: dict[str, float], more: str = "") -> Entry:
    """Made-up rates, in GB/s."""
    family = key.split("/")[0]
    entry: Entry = {"name": f"{key}/iterations:1", "item bytes": size, "traffic": 1e9}
    entry |= {"label": f"family: {family}; name: job {key}{more}", "plain copy": copy}
    return entry | {f"variant {variant}": rate for variant, rate in variants.items()}


# gait has 5% to 100%, on bytes up to 50%. The first peer has 52%, and so beats ten of the jobs.
FIRST = [
    *(
        job(f"scans/{k}/0", 1 if k <= 10 else 4, 1000, {"gait": 50 * k, "a": 520})
        for k in range(1, 21)
    ),
    job("headline/0/0", 2, 1000, {"gait": 900, "a": 920}, "; failed b: wrong result"),
]

# The second peer runs beside a slower copy. It wins one more job, and ties another.
FURTHER = [job("scans/11/0", 4, 500, {"c": 400}), job("scans/20/0", 4, 500, {"c": 510})]

IN_THE_REPORT = [
    "beside old, new.",
    "| job headline/0/0 |  | 90 (92) |  |  |",
    "| `scans` | Scans, also to wider types | 50 | 10 | 52 | 52 | 11 of 20 |",
    "| scans | 25 / 5 / 5 |  | 75 / 55 / 55 |  |  |",
    "| `scans/1/0` | `job scans/1/0` | **5 (52)** | a (old) |",
    "| `scans/5/0` | `job scans/5/0` | **25 (52)** | a (old) |\n\n",
    "`headline/0/0`, job headline/0/0, by b (old): wrong result",
]

OUR_FAILURES: dict[str, Entry] = {
    "`scans/1/0/iterations:1` ran twice": FIRST[0],
    "`scans/30/0`, job scans/30/0: wrong result": job(
        "scans/30/0", 1, 1000, {"a": 1}, "; failed gait: wrong result"
    ),
    "`scans/31/0` could not be set up: out of memory": {
        "name": "scans/31/0",
        "error_occurred": True,
        "error_message": "out of memory",
    },
}


def problems_with(first: list[Entry], succeeds: bool, lines: list[str]) -> list[str]:
    context = {"device": "device", "type seed": "1", "size seed": "1"}
    with tempfile.TemporaryDirectory() as work:
        paths = [Path(work) / peer for peer in ("old", "new")]
        for path, entries in zip(paths, (first, FURTHER), strict=True):
            results = {"context": context | {"peer": path.name}, "benchmarks": entries}
            path.write_text(json.dumps(results))
        script = ROOT / "benchmark/report.py"
        succeeded, output = run(sys.executable, "-B", script, "--into", work, *paths)
    problems = [f"the report lacks '{line}'" for line in lines if line not in output]
    return problems if succeeded == succeeds else [*problems, f"it ended wrongly:\n{output}"]


def main() -> None:
    finish(
        len(IN_THE_REPORT) + len(OUR_FAILURES),
        problems_with(FIRST, True, IN_THE_REPORT)
        + problems_with([*FIRST, *OUR_FAILURES.values()], False, [*IN_THE_REPORT, *OUR_FAILURES]),
    )


main()
