"""Compiles machine_code.cpp for the targets given, in one binary, and checks what it states.

On NVIDIA it then shows that it can fail, by disabling each wide path in a copy of the headers.
"""

import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from mutations import MUTATIONS, Mutation
from toolchain import ARGUMENTS, CHECKS, COMPILER, INCLUDE, finish, must_run, plant

SOURCE = CHECKS / "machine_code.cpp"

# How many instructions longer than its twin by hand an adapted kernel may be.
MARGIN = 2

# How often a kernel may wait for memory on AMD, on all its paths together.
MOST_WAITS = 8

# These make a pointer from a number, so the compiler cannot know which memory it points to.
MAY_BE_FLAT = {"shuffled_two_words", "aligned_by_the_skew"}

# Only the ROCm releases whose rocPRIM has a safe cross-lane reduction know these.
WITH_CROSS_LANE = {"gfx942", "gfx1100", "gfx1201"}

WITHOUT_TEXTURE_UNIT = {"gfx942", "gfx1201"}

# In a mangled name: a tile that is never whole, the stride of 64, whose items share no word, and
# the copy of an input that has no memory.
WITHOUT_WORDS = r"^short_|Ll64E|even_cutILi\d+ELi\d+EEENS_\d+(constant|shuffle)_iterator"

# In a mangled name: a copy from ints to ints.
TO_ONE_ARRAY = r"map_kernel.*EEEPKiPiNS\d_8copy_job"

# In a mangled name: a copy from bytes to ints.
WIDENING = r"map_kernel.*EEEPKhPiNS\d_8copy_job"

UNUSED = {"KERNEL": "template <class> __global__ void ", "HOST": "template <class> bool "}

WIDE_LOAD = r"LDG\S*\.128|global_load_(dwordx4|b128)"
WIDE_STORE = r"STG\S*\.128|global_store_(dwordx4|b128)"
LOAD = r"LDG?\.|LDG$|(global|flat)_load"
STORE = r"STG?\.|(global|flat)_store"
TEXTURE = r"TLD|image_load|buffer_load_format"
SHUFFLE = r"SHFL|ds_bpermute"
CROSS_LANE = r"v_\w+_dpp"
PREFETCH = r"CCTL\S*\.PF2"
NOT_OVER_PCIE = r"(global|flat)_atomic_(and|or|xor)"
DIVISION = r"MUFU\.RCP|CALL|v_rcp|s_swappc"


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


def kernels_in(cubin: Path) -> dict[str, Kernel]:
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


def nvidia_kernels(
    work: Path, include: Path = INCLUDE, source: Path = SOURCE
) -> dict[str, dict[str, Kernel]]:
    must_run(*COMPILER, f"-I{include}", "-cubin", source, "-o", work / "code.cubin")
    return {"sm_90": kernels_in(work / "code.cubin")}


def amd_kernels(work: Path) -> dict[str, dict[str, Kernel]]:
    targets = [f"--offload-arch={target}" for target in ARGUMENTS]
    must_run(
        *COMPILER, *targets, "-O3", f"-I{INCLUDE}", "--save-temps", "-c", SOURCE, directory=work
    )
    pattern = re.compile(
        r"^(\w+): +; @\1$(.*?)^\.Lfunc_end.*?; ScratchSize: (\d+)", re.MULTILINE | re.DOTALL
    )
    opcode = re.compile(r"^\t([a-z]+_\w+)", re.MULTILINE)
    return {
        target: {
            name: Kernel(opcode.findall(body), scratch != "0", waits=waits_in(body))
            for name, body, scratch in pattern.findall(next(work.glob(f"*{target}*.s")).read_text())
        }
        for target in ARGUMENTS
    }


def problem_with(name: str, kernels: dict[str, Kernel], target: str) -> str | None:
    kernel = kernels[name]
    loads, stores = kernel.uses(WIDE_LOAD), kernel.uses(WIDE_STORE)
    if kernel.spills:
        return "spills"
    if kernel.uses("flat_") and name not in MAY_BE_FLAT:
        return f"has {kernel.uses('flat_')} flat accesses"
    if kernel.uses(NOT_OVER_PCIE):
        return "has an atomic operation that the host's memory may drop"
    if "in_place_kernel" in name and kernel.late_reads > 0:
        return f"has {kernel.late_reads} reads of a texture after its barrier"
    if re.search(TO_ONE_ARRAY, name) and (stores, kernel.uses(STORE)) != (2, 3):
        return f"has {kernel.uses(STORE)} stores, of which {stores} are wide"
    if "reduce_kernel" in name and target in WITH_CROSS_LANE and not kernel.uses(CROSS_LANE):
        return "has no cross-lane instruction"
    if re.search(WIDENING, name):
        if stores == 0:
            return "has no wide store"
        if target == "sm_90" and not kernel.uses(PREFETCH):
            return "does not prefetch"
    elif wide := re.match(r"wide_(\d+)_(\d+)", name):
        if loads < int(wide[1]) or stores < int(wide[2]):
            return f"has only {loads} wide loads and {stores} wide stores"
    elif texture := re.match(r"texture_(\d+)", name):
        reads = kernel.uses(TEXTURE)
        if (reads > 0) == (target in WITHOUT_TEXTURE_UNIT) or reads > int(texture[1]):
            return f"has {reads} texture instructions"
    elif most := re.match(r"loads_(\d+)", name):
        if kernel.uses(LOAD) > int(most[1]):
            return f"has {kernel.uses(LOAD)} loads"
    elif name.startswith("shuffled_"):
        if kernel.uses(SHUFFLE) == 0:
            return "has no shuffle"
    elif name.startswith("aligned_"):
        if kernel.uses(STORE) != 1:
            return f"has {kernel.uses(STORE)} stores"
    elif name.startswith("adapted_"):
        by_hand = len(kernels[name.replace("adapted", "by_hand")].opcodes)
        if len(kernel.opcodes) > by_hand + MARGIN:
            return f"has {len(kernel.opcodes)} instructions, against {by_hand} by hand"
    elif name.startswith("undivided_"):
        if kernel.uses(DIVISION):
            return "divides"
    elif name.startswith("no_idle_lane_"):
        if loads == 0 or kernel.idle_lanes > 0:
            return f"has {kernel.idle_lanes} idle lanes in {loads} wide loads"
    elif re.search("(ordered|segment|patch|pack)_kernel", name):
        if loads == 0 or (stores == 0 and "segment" not in name):
            return f"has only {loads} wide loads and {stores} wide stores"
        if "run_length" in name and target in WITH_CROSS_LANE and not kernel.uses(CROSS_LANE):
            return "has no cross-lane instruction"
    elif re.search("^partial_|^short_|(map|reduce|in_place)_kernel", name):
        if loads == 0 and not re.search(WITHOUT_WORDS, name):
            return "has no wide load"
        if kernel.waits > MOST_WAITS:
            return f"waits for memory {kernel.waits} times"
    return None


def problems_in(kernels: dict[str, Kernel], target: str, source: str) -> list[str]:
    stated = re.findall(r"^KERNEL (\w+)", source, re.MULTILINE)
    found = {name: problem_with(name, kernels, target) for name in kernels}
    found |= {name: "is missing" for name in stated if name not in kernels}
    return [f"{target}: {name} {problem}" for name, problem in found.items() if problem]


def is_caught(mutation: Mutation) -> bool:
    # A template that nothing uses makes no code, which leaves only the guard to compile.
    others = rf"^(KERNEL|HOST) (?!{mutation.guard}\()"
    guard = re.sub(others, lambda found: UNUSED[found[1]], SOURCE.read_text(), flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as directory:
        work = Path(directory)
        plant(mutation.header, mutation.right, mutation.wrong, work)
        (work / "guard.cpp").write_text(guard)
        kernels = nvidia_kernels(work, work, work / "guard.cpp")["sm_90"]
    return any(problem_with(name, kernels, "sm_90") for name in kernels)


def main() -> None:
    # The compiler's own tools come first: a newer cuobjdump cannot read CUDA 12's code.
    os.environ["PATH"] = os.pathsep.join([str(Path(COMPILER[0]).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as work:
        found = (nvidia_kernels if ARGUMENTS == ["sm_90"] else amd_kernels)(Path(work))
    problems = []
    for target, kernels in found.items():
        problems += problems_in(kernels, target, SOURCE.read_text())
    if ARGUMENTS == ["sm_90"]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            caught = dict(zip(MUTATIONS, pool.map(is_caught, MUTATIONS), strict=True))
        missed = [each for each in MUTATIONS if not caught[each]]
        problems += [f"{each.guard} still passes without {each.path}" for each in missed]
    finish(sum(map(len, found.values())), problems)


if __name__ == "__main__":
    main()
