"""The benchmark's report outlives a way that fails, and names it. Only one of gait's fails it."""

import json
import sys
import tempfile
from pathlib import Path

from toolchain import ROOT, finish, run

# Made-up rates in GB/s, or errors.
RESULTS: dict[str, float | str] = {
    "plain-copy/pointer/16/full/kernel": 1000,
    "plain-copy/pointer/16/full/runtime": 900,
    "copy/pointer/1/full/gait": 750,
    "copy/pointer/1/full/peer": 500,
    "copy/texture/1/full/gait": 500,
    "copy/texture/1/full/peer": "no texture unit",
    "scan/pointer/1/2^10/gait": 1,
    "scan/pointer/1/2^10/peer": "wrong result",
}
IN_THE_REPORT = [
    "| copy | pointer | **75%**, 1.50x |",
    "| copy | texture | **50%** |",
    "`copy/texture/1/full/peer`, with a peer: no texture unit",
    "`scan/pointer/1/2^10/peer`, with a peer: wrong result",
]
OUR_FAILURES: dict[str, float | str] = {
    "sum/zip/1/full/gait": "wrong result",
    "sum/zip/1/full/peer": 500,
    "sum/zip/2/full/gait": "out of memory",
}


def problems_with(results: dict[str, float | str], succeeds: bool, lines: list[str]) -> list[str]:
    entries = [
        {"name": name, "error_occurred": True, "error_message": result}
        if isinstance(result, str)
        else {"name": name, "GB/s": result, "spread": 0}
        for name, result in results.items()
    ]
    context = {"device": "device", "peer": "a peer"}
    with tempfile.TemporaryDirectory() as work:
        path = Path(work) / "run.json"
        path.write_text(json.dumps({"context": context, "benchmarks": entries}))
        script = ROOT / "benchmark/report.py"
        succeeded, output = run(sys.executable, "-B", script, "--into", work, path)
    problems = [f"the report lacks '{line}'" for line in lines if line not in output]
    return problems if succeeded == succeeds else [*problems, f"it ended wrongly:\n{output}"]


def main() -> None:
    failures = [f"{name}: {error}" for name, error in OUR_FAILURES.items() if "gait" in name]
    finish(
        len(IN_THE_REPORT) + len(failures),
        problems_with(RESULTS, True, IN_THE_REPORT)
        + problems_with(RESULTS | OUR_FAILURES, False, IN_THE_REPORT + failures),
    )


main()
