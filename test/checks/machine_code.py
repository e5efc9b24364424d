"""Compiles machine_code.cpp for the targets given, in one binary, and checks what it states."""

import tempfile
from pathlib import Path

from disassembly import Kernel, amd_kernels_in, nvidia_kernels_in
from expected_kernels import KINDS, kind_of, problems_in
from toolchain import ARGUMENTS, CHECKS, COMPILER, INCLUDE, finish, must_run

SOURCE = CHECKS / "machine_code.cpp"


def nvidia_kernels(work: Path, include: Path = INCLUDE, source: Path = SOURCE) -> dict[str, Kernel]:
    must_run(*COMPILER, f"-I{include}", "-cubin", source, "-o", work / "code.cubin")
    return nvidia_kernels_in(work / "code.cubin")


def kernels_by_target(
    work: Path, targets: list[str], source: Path = SOURCE
) -> dict[str, dict[str, Kernel]]:
    if targets == ["sm_90"]:
        return {"sm_90": nvidia_kernels(work, source=source)}
    flags = [f"--offload-arch={target}" for target in targets]
    must_run(*COMPILER, *flags, "-O3", f"-I{INCLUDE}", "--save-temps", "-c", source, directory=work)
    return {target: amd_kernels_in(next(work.glob(f"*{target}*.s"))) for target in targets}


def blind_spots(kernels: dict[str, Kernel], target: str, source: str) -> list[str]:
    """The check must fail without any one kernel, and with one more."""
    bare = {name: Kernel([], spills=False) for name in kernels}

    def is_seen(changed: dict[str, Kernel]) -> bool:
        return bool(set(problems_in(changed, target, source)) - usual)

    usual = set(problems_in(bare, target, source))
    counted = [name for name in bare if not ((kind := kind_of(name)) and KINDS[kind].is_shared)]
    changes = {
        f"without {name}": {other: bare[other] for other in bare if other != name}
        for name in counted
    }
    changes["with a kernel of an unknown name"] = bare | {"renamed": Kernel([], spills=False)}
    return [
        f"{target}: it passes {how}" for how, changed in changes.items() if not is_seen(changed)
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        found = kernels_by_target(Path(work), ARGUMENTS)
    problems = []
    for target, kernels in found.items():
        problems += problems_in(kernels, target, SOURCE.read_text())
        problems += blind_spots(kernels, target, SOURCE.read_text())
    finish(sum(map(len, found.values())), problems)


if __name__ == "__main__":
    main()
