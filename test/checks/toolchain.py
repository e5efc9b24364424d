"""What the checks share. Each is called as `check.py [arguments] -- compiler [flags]`."""

import re
import shutil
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


def plant(header: str, right: str, wrong: str, work: Path) -> None:
    """Copies the headers to `work`, with `wrong` in place of `right` in one of them."""
    shutil.copytree(INCLUDE, work, dirs_exist_ok=True)
    path = work / "gait" / header
    text = path.read_text()
    if text.count(right) != 1:
        sys.exit(f"{header} no longer has `{right}` exactly once")
    path.write_text(text.replace(right, wrong))


def errors_in(output: str) -> list[str]:
    return [line for line in output.splitlines() if re.search(r"error *:|error #", line)]


def finish(checked: int, problems: list[str]) -> NoReturn:
    print(*problems, f"{checked} checked, {len(problems)} wrong", sep="\n")
    sys.exit(1 if problems or checked == 0 else 0)
