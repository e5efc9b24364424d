"""Reads kernels from NVIDIA's and AMD's machine code."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from toolchain import COMPILER, must_run


class Kernel(NamedTuple):
    opcodes: list[str]
    spills: bool
    idle_lanes: int = 0
    waits: int = 0
    late_reads: int = 0

    def uses(self, pattern: str) -> int:
        return sum(1 for opcode in self.opcodes if re.match(pattern, opcode))


def idle_lanes_in(sass: str) -> int:
    """How many registers a 16-byte load fills and nothing reads, in code without loops."""
    idle = 0
    for load in re.finditer(r"LDG\S*\.128\S* R(\d+),", sass):
        rest = sass[sass.index(";", load.end()) :]
        for register in range(int(load[1]), int(load[1]) + 4):
            # An instruction names its result first, and what it reads after a comma.
            use = re.search(rf".*\bR{register}\b", rest)
            idle += use is None or "," not in use[0]
    return idle


def late_reads_in(sass: str) -> int:
    """How many reads of a texture, or of other constant memory, can follow a barrier."""
    code = {int(at, 16): text for at, text in re.findall(r"/\*(\w{4,})\*/\s+([^;]*?) ?;", sass)}
    ahead = [at for at, text in code.items() if "BAR.SYNC" in text]
    reached = set()
    while ahead:
        at = ahead.pop()
        if at in reached or at not in code:
            continue
        reached.add(at)
        if branch := re.search(r"\bBRA\b.*0x(\w+)", code[at]):
            ahead.append(int(branch[1], 16))
        if not re.fullmatch(r"BRA 0x\w+|EXIT|BPT\.TRAP.*", code[at]):
            ahead.append(at + 16)
    return sum(1 for at in reached if re.search(r"\bTLD|LDG\S*CONSTANT", code[at]))


def waits_in(assembly: str) -> int:
    """The longest chain of AMD loads in which each starts only after the one before has arrived."""
    waits = 0
    in_flight: list[int] = []
    events = r"^\t(?:(?:global|flat)_load|s_waitcnt.*vmcnt\((\d+)|s_wait_loadcnt (\w+))"
    for event in re.finditer(events, assembly, re.MULTILINE):
        if left := event[1] or event[2]:
            while len(in_flight) > int(left, 0):
                waits = max(waits, in_flight.pop(0))
        else:
            in_flight.append(waits + 1)
    return waits


def nvidia_kernels_in(cubin: Path) -> dict[str, Kernel]:
    # The compiler's own tools come first: a newer cuobjdump cannot read CUDA 12's code.
    os.environ["PATH"] = os.pathsep.join([str(Path(COMPILER[0]).parent), os.environ["PATH"]])
    if not shutil.which("cuobjdump") or not shutil.which("nvdisasm"):
        print("skipped: cuobjdump and nvdisasm are not on the PATH")
        sys.exit(77)
    kernels = {}
    for part in must_run("cuobjdump", "-sass", cubin).split("Function : ")[1:]:
        opcodes = re.findall(r"^\s+/\*\w+\*/\s+(?:@\S+ )?([A-Z][\w.]*)", part, re.MULTILINE)
        opcodes = [opcode for opcode in opcodes if opcode != "NOP"]
        spills = any(opcode.startswith(("LDL", "STL")) for opcode in opcodes)
        kernels[part.split()[0]] = Kernel(
            opcodes, spills, idle_lanes_in(part), late_reads=late_reads_in(part)
        )
    return kernels


def amd_kernels_in(assembly: Path) -> dict[str, Kernel]:
    pattern = re.compile(
        r"^(\w+): +; @\1$(.*?)^\.Lfunc_end.*?; ScratchSize: (\d+)", re.MULTILINE | re.DOTALL
    )
    opcode = re.compile(r"^\t([a-z]+_\w+)", re.MULTILINE)
    return {
        name: Kernel(opcode.findall(body), scratch != "0", waits=waits_in(body))
        for name, body, scratch in pattern.findall(assembly.read_text())
    }
