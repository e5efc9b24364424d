"""The machine-code check can fail: each wide path, disabled in a copy of the headers, shows.

A mutation's guard is the function in machine_code.cpp that passes before it, and fails after it.
"""

import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from expected_kernels import problems_in
from machine_code import SOURCE, nvidia_kernels
from toolchain import INCLUDE, finish, plant

UNUSED = {"KERNEL": "template <class> __global__ void ", "HOST": "template <class> bool "}


class Mutation(NamedTuple):
    path: str
    guard: str
    header: str
    right: str
    wrong: str


MUTATIONS = [
    Mutation(
        "texture words",
        "texture_2_tile",
        "texture/texture_iterator.hpp",
        "word_bytes == max_word_bytes",
        "word_bytes == 0",
    ),
    Mutation(
        "the wait for a texture",
        "overwrite_a_texture",
        "texture/texture_iterator.hpp",
        "may_read_late = true",
        "may_read_late = false",
    ),
    Mutation(
        "a permutation's wide indices",
        "wide_1_1_gather",
        "lowering/lower_adaptors.hpp",
        "if constexpr (Use == use::reading) {\n      return indexed",
        "if constexpr (false) {\n      return indexed",
    ),
    Mutation(
        "the tiles within a border",
        "wide_1_1_border",
        "lowering/padded_node.hpp",
        "is_consecutive && N > 1",
        "false && N > 1",
    ),
    Mutation(
        "the tiles within a part",
        "wide_2_2_concatenation",
        "lowering/concat_node.hpp",
        "is_consecutive && N > 1 && N <= 32",
        "false",
    ),
    Mutation(
        "records as words",
        "transform_records",
        "device/detail/dispatch/copy_flat.hpp",
        "staging<source, sink>::is_worth_it",
        "false",
    ),
    Mutation(
        "bits as cells",
        "use_bitmaps",
        "device/detail/dispatch/copy_flat.hpp",
        "is_bit_logic<In> && is_bitmap<Out>",
        "false",
    ),
    Mutation(
        "the skew",
        "aligned_by_the_skew",
        "lowering/skew.hpp",
        "  return skew;",
        "  return 0 * skew;",
    ),
    Mutation(
        "what the skew makes sure of",
        "copy_to_one_array",
        "tile/detail/write_span.hpp",
        "Team::is_aligned ? 0",
        "false ? 0",
    ),
    Mutation(
        "an opaque address for a word",
        "copy_to_one_array",
        "tile/detail/write_span.hpp",
        "opaque(static_cast<unsigned>(shift))",
        "static_cast<unsigned>(shift)",
    ),
    Mutation(
        "transforms of copies",
        "wide_1_1_transform",
        "lowering/lowering.hpp",
        "return is_callable<F, const item&>;",
        "return false;",
    ),
    Mutation(
        "words under a stride",
        "wide_2_1_stride",
        "tile/detail/span.hpp",
        "spacing > item_bytes && spacing < word_bytes",
        "false",
    ),
    Mutation(
        "words under a run-time stride",
        "wide_4_1_run_time_stride",
        "tile/detail/read_span.hpp",
        "max_wide_factor = 4;",
        "max_wide_factor = 1;",
    ),
    Mutation(
        "reversed words",
        "wide_1_1_reverse",
        "tile/detail/span.hpp",
        "alignment, magnitude(Spacing))",
        "alignment, Spacing)",
    ),
    Mutation(
        "words across rows",
        "wide_4_1_across_rows",
        "lowering/pending_rows.hpp",
        "!find_rest(low, first, above, inner)",
        "true",
    ),
    Mutation(
        "words in the rows of a shape",
        "wide_1_1_layout",
        "lowering/pending_rows.hpp",
        "if (start_words(inner)) return;",
        "",
    ),
    Mutation(
        "stores in the rows of a shape",
        "wide_1_1_rows",
        "lowering/shaped_node.hpp",
        "if (N > 1 && magnitude(walk.stride()) == 1",
        "if (N < 0 && magnitude(walk.stride()) == 1",
    ),
    Mutation(
        "words of packed items",
        "loads_6_packed",
        "lowering/packed_node.hpp",
        "is_consecutive && !is_dynamic &&",
        "false && !is_dynamic &&",
    ),
    Mutation(
        "one read of a repeated item",
        "loads_2_repeat",
        "lowering/lower_shaped.hpp",
        "else if constexpr (Use == use::reading)",
        "else if constexpr (false)",
    ),
    Mutation(
        "records",
        "wide_2_2_records",
        "lowering/records.hpp",
        "shape.columns > 1",
        "shape.columns > 9",
    ),
    Mutation(
        "a counter's lack of memory",
        "sum_with_a_counter",
        "lowering/nodes.hpp",
        "leaves() { return {}; }",
        "leaves() { return unknown_memory(8); }",
    ),
    Mutation(
        "pairs of halves",
        "wide_1_1_half_pairs",
        "config.hpp",
        "is_pair_of_halves<__half2> = true",
        "is_pair_of_halves<__half2> = false",
    ),
    Mutation(
        "the warp in a partial store",
        "shuffled_partial_block_store",
        "block/store.hpp",
        "detail::team_among<Threads>(rank, items / N)",
        "detail::alone{}",
    ),
    Mutation(
        "stores in pairs",
        "shuffled_two_words",
        "collective/warp_team.hpp",
        "has_pairs = true",
        "has_pairs = false",
    ),
    Mutation(
        "a reader for idle registers",
        "no_idle_lane_stride_4",
        "tile/detail/read_span.hpp",
        "shift_ % 2 != 0",
        "false",
    ),
    Mutation(
        "the transposing kernel",
        "transpose_and_pack",
        "device/detail/dispatch/copy.hpp",
        "if constexpr (may_copy_boxes<In, Out> && !is_on_device<Count>)",
        "if constexpr (false)",
    ),
    Mutation(
        "tiles from an image",
        "scan_columns",
        "device/detail/schedule/output_image.hpp",
        "write<Threads, tile_items>(target());",
        "write<Threads, 1>(target());",
    ),
]


def problem_with(mutation: Mutation) -> str | None:
    # A template that nothing uses makes no code, which leaves only the guard to compile.
    others = rf"^(KERNEL|HOST) (?!{mutation.guard}\()"
    guard = re.sub(others, lambda found: UNUSED[found[1]], SOURCE.read_text(), flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as directory:
        work = Path(directory)
        plant(mutation.header, mutation.right, mutation.wrong, work)
        (work / "guard.cpp").write_text(guard)
        before, after = (
            problems_in(nvidia_kernels(work, include, work / "guard.cpp"), "sm_90", guard)
            for include in (INCLUDE, work)
        )
    if before:
        return f"{mutation.guard} fails by itself: {before}"
    return None if after else f"{mutation.guard} still passes without {mutation.path}"


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        problems = list(pool.map(problem_with, MUTATIONS))
    finish(len(MUTATIONS), [problem for problem in problems if problem])


if __name__ == "__main__":
    main()
