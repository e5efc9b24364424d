"""Which kernels machine_code.cpp must make, and what must hold for each.

A kernel that is missing is a fault, and so is one that has no rule.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from disassembly import Kernel

# How many instructions longer than its twin by hand an adapted kernel may be.
MARGIN = 2

# How often a kernel may wait for memory on AMD, on all its paths together.
MOST_WAITS = 8

# These make a pointer from a number, so the compiler cannot know which memory it points to.
MAY_BE_FLAT = {"shuffled_two_words", "aligned_by_the_skew"}

# Only the ROCm releases whose rocPRIM has a safe cross-lane reduction know these.
WITH_CROSS_LANE = {"gfx942", "gfx1100", "gfx1201"}

WITHOUT_TEXTURE_UNIT = {"gfx942", "gfx1201"}

WIDE_LOAD = r"LDG\S*\.128|global_load_(dwordx4|b128)"
WIDE_STORE = r"STG\S*\.128|global_store_(dwordx4|b128)"
LOAD = r"LDG?\.|LDG$|(global|flat)_load"
STORE = r"STG?\.|(global|flat)_store"
TEXTURE = r"TLD|image_load|buffer_load_format"
SHUFFLE = r"SHFL|ds_bpermute"
CROSS_LANE = r"v_\w+_dpp"
NOT_OVER_PCIE = r"(global|flat)_atomic_(and|or|xor)"
DIVISION = r"MUFU\.RCP|CALL|v_rcp|s_swappc"


# What is wrong with a kernel for a target, or else something false.
Rule = Callable[[Kernel, str], str | bool]


def has_wide_loads(kernel: Kernel, _: str) -> str | bool:
    return not kernel.uses(WIDE_LOAD) and "has no wide load"


def has_wide_stores(kernel: Kernel, _: str) -> str | bool:
    return not kernel.uses(WIDE_STORE) and "has no wide store"


def seldom_waits(kernel: Kernel, _: str) -> str | bool:
    return kernel.waits > MOST_WAITS and f"waits for memory {kernel.waits} times"


def crosses_lanes(kernel: Kernel, target: str) -> str | bool:
    lacks = target in WITH_CROSS_LANE and not kernel.uses(CROSS_LANE)
    return lacks and "has no cross-lane instruction"


def reads_before_its_barrier(kernel: Kernel, target: str) -> str | bool:
    # The reads may come in time by luck. Only the branch to a trap makes sure of it.
    if target == "sm_90" and kernel.uses(TEXTURE) and not kernel.uses(r"BPT\.TRAP"):
        return "does not wait for its reads of a texture"
    return kernel.late_reads > 0 and f"has {kernel.late_reads} reads of a texture after its barrier"


def stores_two_tiles_and_an_item(kernel: Kernel, _: str) -> str | bool:
    stores, wide = kernel.uses(STORE), kernel.uses(WIDE_STORE)
    return (stores, wide) != (3, 2) and f"has {stores} stores, of which {wide} are wide"


class Kind(NamedTuple):
    """One of the device algorithms' kernels."""

    pattern: str  # In its mangled name.
    rules: list[Rule]
    is_shared: bool = False  # Several calls may use the same one, so it is not counted.


STREAMS: list[Rule] = [has_wide_loads, seldom_waits]
FILLS: list[Rule] = [has_wide_stores, seldom_waits]
MOVES_WORDS: list[Rule] = [has_wide_loads, has_wide_stores]

# A kernel is of the first kind that it matches.
KINDS = {
    "int copy": Kind(
        r"10map_kernel.*ILi4EPKiPiNS\d_10copy_agent",
        [*STREAMS, stores_two_tiles_and_an_item],
        is_shared=True,
    ),
    "widening copy": Kind(r"10map_kernel.*ILi4EPKhPiNS\d_10copy_agent", [has_wide_stores]),
    "copy of cells": Kind("10map_kernel.*copy_bits_agent", MOVES_WORDS),
    "misaligned records": Kind("10map_kernel.*6rotate", []),
    "sparse map": Kind("10map_kernel.*map_policyILi1E", [seldom_waits]),
    "empty rows": Kind("10map_kernel.*constant_iterator", FILLS, is_shared=True),
    "fill": Kind("10map_kernel.*shuffle_iterator", FILLS),
    "difference": Kind("10map_kernel.*difference_agent", [*STREAMS, reads_before_its_barrier]),
    "map": Kind("10map_kernel", STREAMS),
    "map of rows": Kind("15map_rows_kernel", STREAMS),
    "predecessors": Kind("24save_predecessors_kernel", []),
    "transpose": Kind("10box_kernel.*transpose_agent", MOVES_WORDS),
    "fold lines": Kind("10box_kernel.*fold_lines_agent", [has_wide_loads]),
    "scan lines": Kind("10box_kernel.*scan_lines_agent", MOVES_WORDS),
    "short rows": Kind("17short_rows_kernel", MOVES_WORDS),
    "long rows": Kind("16long_rows_kernel", MOVES_WORDS),
    "join chunks": Kind("18join_chunks_kernel", []),
    "pack": Kind("11pack_kernel", MOVES_WORDS),
    "records": Kind("13staged_kernel", MOVES_WORDS),
    "concatenation": Kind("18concatenate_kernel", MOVES_WORDS),
    "split": Kind("12split_kernel", MOVES_WORDS),
    "reduce of partial sums": Kind(
        r"13reduce_kernel.*reduce_policyILi\dEP([ix])\1E", [*STREAMS, crosses_lanes], is_shared=True
    ),
    "reduce": Kind("13reduce_kernel", [*STREAMS, crosses_lanes]),
    "run lengths": Kind("14ordered_kernel.*counted_runs", [*MOVES_WORDS, crosses_lanes]),
    "fold by key": Kind("14ordered_kernel.*folded_runs", MOVES_WORDS),
    "scan of segments": Kind("17open_ended_kernel", MOVES_WORDS),
    "expansion": Kind("13expand_kernel", MOVES_WORDS),
    "scan": Kind("14ordered_kernel.*scan_agent", MOVES_WORDS),
    "select": Kind("14ordered_kernel.*select_agent", MOVES_WORDS),
    "select of indices": Kind("14ordered_kernel.*select_computed_agent", [has_wide_loads]),
    "select of bits": Kind("14ordered_kernel.*select_bits_agent", [has_wide_loads]),
    "slots": Kind("20prepare_slots_kernel", []),
    "segments": Kind("14segment_kernel", [has_wide_loads]),
    "join": Kind("11join_kernel", [], is_shared=True),
}


@cache
def kind_of(name: str) -> str | None:
    return next((kind for kind, each in KINDS.items() if re.search(each.pattern, name)), None)


def problem_by_prefix(name: str, kernels: dict[str, Kernel], target: str) -> str | bool:
    """For a kernel of the source's own, whose name says what must hold."""
    kernel = kernels[name]
    loads, stores = kernel.uses(WIDE_LOAD), kernel.uses(WIDE_STORE)
    if wide := re.match(r"wide_(\d+)_(\d+)_", name):
        is_narrow = loads < int(wide[1]) or stores < int(wide[2])
        return is_narrow and f"has only {loads} wide loads and {stores} wide stores"
    if texture := re.match(r"texture_(\d+)_", name):
        reads = kernel.uses(TEXTURE)
        is_wrong = (reads > 0) == (target in WITHOUT_TEXTURE_UNIT) or reads > int(texture[1])
        return is_wrong and f"has {reads} texture instructions"
    if most := re.match(r"loads_(\d+)_", name):
        return kernel.uses(LOAD) > int(most[1]) and f"has {kernel.uses(LOAD)} loads"
    if name.startswith("shuffled_"):
        return not kernel.uses(SHUFFLE) and "has no shuffle"
    if name.startswith("aligned_"):
        return kernel.uses(STORE) != 1 and f"has {kernel.uses(STORE)} stores"
    if name.startswith("adapted_"):
        twin = kernels.get(name.replace("adapted", "by_hand"))
        length, by_hand = len(kernel.opcodes), len(twin.opcodes) if twin else 0
        return length > by_hand + MARGIN and f"has {length} instructions, against {by_hand} by hand"
    if name.startswith("undivided_"):
        return kernel.uses(DIVISION) > 0 and "divides"
    if name.startswith("no_idle_lane_"):
        is_idle = loads == 0 or kernel.idle_lanes > 0
        return is_idle and f"has {kernel.idle_lanes} idle lanes in {loads} wide loads"
    if name.startswith("partial_"):
        return has_wide_loads(kernel, target) or seldom_waits(kernel, target)
    if name.startswith("short_"):
        return seldom_waits(kernel, target)
    return not name.startswith(("by_hand_", "plain_")) and "has a name that states no rule"


def general_problem(name: str, kernel: Kernel) -> str | bool:
    if kernel.spills:
        return "spills"
    if kernel.uses("flat_") and name not in MAY_BE_FLAT:
        return f"has {kernel.uses('flat_')} flat accesses"
    return kernel.uses(NOT_OVER_PCIE) > 0 and "has an atomic operation that the host may drop"


def stated_kinds(source: str, target: str) -> Counter[str]:
    """From the line above each HOST function."""
    stated: Counter[str] = Counter()
    for line in re.findall(r"^(.*)\nHOST ", source, re.MULTILINE):
        makes = re.fullmatch(r"// Makes( on NVIDIA)?: (.*)\.", line)
        if not makes:
            stated["a line that says what a HOST function makes"] += 1
        elif target == "sm_90" or not makes[1]:
            stated.update(makes[2].split(", "))
    return stated


def problems_in(kernels: dict[str, Kernel], target: str, source: str) -> list[str]:
    own = re.findall(r"^KERNEL (\w+)", source, re.MULTILINE)
    problems = [f"{name} is missing" for name in own if name not in kernels]
    found: Counter[str] = Counter()
    for name, kernel in kernels.items():
        faults = [general_problem(name, kernel)]
        if name in own:
            faults.append(problem_by_prefix(name, kernels, target))
        elif kind := kind_of(name):
            found[kind] += 1
            faults += [rule(kernel, target) for rule in KINDS[kind].rules]
        else:
            faults.append("is of no known kind")
        problems += [f"{name} {fault}" for fault in faults if fault]

    stated = stated_kinds(source, target)
    for kind in stated | found:
        is_enough = kind in KINDS and KINDS[kind].is_shared and stated[kind] and found[kind]
        if found[kind] != stated[kind] and not is_enough:
            problems.append(f"there are {found[kind]} kernels of `{kind}`, not {stated[kind]}")
    return [f"{target}: {problem}" for problem in problems]
