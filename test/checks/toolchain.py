"""What the checks share. Each is called as `check.py [arguments] -- compiler [flags]`."""

import subprocess
import sys
from pathlib import Path
from typing import NoReturn

CHECKS = Path(__file__).resolve().parent
ROOT = CHECKS.parent.parent
INCLUDE = ROOT / "include"

ARGUMENTS = sys.argv[1 : sys.argv.index("--")]
COMPILER = sys.argv[sys.argv.index("--") + 1 :]


def run(*command: str | Path, directory: Path | None = None) -> tuple[bool, str]:
    """Whether the command succeeded, and all that it printed."""
    done = subprocess.run(
        command,
        cwd=directory,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.returncode == 0, done.stdout


def must_run(*command: str | Path, directory: Path | None = None) -> str:
    succeeded, output = run(*command, directory=directory)
    if not succeeded:
        sys.exit(output)
    return output


def errors_in(output: str) -> list[str]:
    return [line for line in output.splitlines() if "error:" in line or "error #" in line]


def finish(checked: int, problems: list[str]) -> NoReturn:
    print(*problems, f"{checked} checked, {len(problems)} wrong", sep="\n")
    sys.exit(1 if problems or checked == 0 else 0)
