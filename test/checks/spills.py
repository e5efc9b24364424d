"""No kernel of a seeded sample of calls spills, or on AMD takes scratch memory.

Its arguments are a seed, how many times each of the calls is drawn, and the targets.
"""

import random
import tempfile
from pathlib import Path

from machine_code import kernels_by_target
from toolchain import ARGUMENTS, CHECKS, finish

# Each item, and what its sums are kept in.
ITEMS = {
    "u8": "u32",
    "u16": "u32",
    "u32": "u64",
    "u64": "u64",
    "float": "float",
    "double": "double",
    "record<u8, 3>": "record<u8, 3>",
    "record<u16, 4>": "record<u16, 4>",
    "record<float, 2>": "record<float, 2>",
    "record<float, 3>": "record<float, 3>",
    "record<u64, 2>": "record<u64, 2>",
}

BASES = [
    "a.in",
    "gait::make_strided_iterator<3>(a.in)",
    "gait::make_strided_iterator(a.in, a.width)",
    "gait::make_reverse_iterator(a.in)",
    "gait::make_pitched_iterator(a.in, a.width, a.pitch)",
    "a.texture",
]

SOURCES = [
    "{}",
    "gait::make_transform_iterator({}, a.clamp)",
    "gait::make_zip_transform_iterator(a.axpy, {}, a.other)",
    "gait::make_zip_transform_iterator(a.axpy, {}, gait::make_cycle_iterator(a.other, a.width))",
]

CALLS = [
    "copy(in, a.out, a.count)",
    "adjacent_difference(in, a.out, a.count, a.axpy)",
    "reduce(in, a.sums, a.count, gait::plus{}, a.zero)",
    "inclusive_scan(in, a.sums, a.count, gait::plus{}, a.zero)",
    "exclusive_scan(in, a.out, a.count, larger{}, a.least)",
    "select_if(in, a.out, a.ints, a.count, a.between)",
    "select_flagged(gait::make_zip_iterator(in, a.other), a.flags, a.table, a.ints, a.count)",
    "unique(in, a.out, a.ints, a.count, gait::equal_to{})",
    "run_length_encode(in, a.out, a.ints, a.ints, a.count, gait::equal_to{})",
    "reduce_rows(in, a.sums, a.count, a.width, gait::plus{}, a.zero)",
    "reduce_rows(in, a.out, a.count, a.width, larger{}, a.least)",
    "reduce_segments(in, a.sums, a.count, a.ints, gait::plus{}, a.zero)",
    "reduce_segments(in, a.out, a.count, a.ints, larger{}, a.least)",
    "reduce_axes(in, a.sums, {a.count, a.width}, {0}, gait::plus{}, a.zero)",
    "inclusive_scan_axis(in, a.out, {a.count, a.width}, 0, larger{}, a.least)",
    "copy(gait::make_transposed_iterator(in, a.count, a.width), a.out, a.count)",
    "transform_rows(in, a.out, a.count, a.width, add_largest{})",
    "reduce_by_key(a.ints, in, a.ints, a.sums, a.ints, a.count, a.equal, gait::plus{}, a.zero)",
    "reduce_by_key(a.other, in, a.out, a.out, a.ints, a.count, a.equal, larger{}, a.least)",
    "inclusive_scan_by_key(in, a.other, a.sums, a.count, a.equal, gait::plus{}, a.zero)",
    "exclusive_scan_segments(in, a.out, a.count, a.ints, larger{}, a.least)",
    "expand(in, a.out, a.count, a.ints, a.width)",
    "run_length_decode(in, a.ints, a.out, a.ints, gait::device_count(a.ints, a.count), a.width)",
]


def function(number: int, dice: random.Random) -> str:
    item, sums = dice.choice(list(ITEMS.items()))
    source = dice.choice(SOURCES).format(dice.choice(BASES))
    return (
        f"gait::status_t call_{number}(const arguments<{item}, {sums}>& a) {{\n"
        f"  const auto in = {source};\n"
        f"  return gait::{CALLS[number % len(CALLS)]};\n}}\n"
    )


def main() -> None:
    seed, rounds, *targets = ARGUMENTS
    dice = random.Random(int(seed))
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "sample.cpp"
        functions = "".join(function(number, dice) for number in range(int(rounds) * len(CALLS)))
        source.write_text(f'#include "{CHECKS / "spills.hpp"}"\n{functions}')
        found = kernels_by_target(Path(work), targets, source)
    problems = [
        f"{target}: {name} spills"
        for target, kernels in found.items()
        for name, kernel in kernels.items()
        if kernel.spills
    ]
    finish(sum(map(len, found.values())), problems)


main()
