"""The C++ in the README and the docs compiles, and the docs show every public name in code."""

import os
import re
import tempfile
from pathlib import Path

from toolchain import ARGUMENTS, COMPILER, INCLUDE, ROOT, finish, run

# A block marked `cpp` is for both vendors; one marked `cuda` needs CUB or Thrust.
BLOCK = re.compile(r"^```(cpp|cuda)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# The test suite compiles and runs these.
RECIPES = ROOT / "examples/recipes.hpp"
DETAIL = re.compile(
    r"^namespace (\S*detail\S*|std) \{.*?^\} // namespace \1$", re.MULTILINE | re.DOTALL
)
DECLARED = re.compile(
    r"^(?:class|struct|using) (\w+)|^inline constexpr \S+ (\w+)"
    r"|^(?:GAIT_HOST_DEVICE|__device__|\[\[nodiscard\]\])[^(]*?(\w+)\(",
    re.MULTILINE,
)

SAMPLE = "A `copy` of a range.\n```cpp\nauto texture = gait::load<4>(p); // gait::store\n```\n"


def public_names() -> set[str]:
    names: set[str] = set()
    for header in (INCLUDE / "gait").rglob("*.hpp"):
        if "detail" not in header.relative_to(INCLUDE).parts:
            for found in DECLARED.findall(DETAIL.sub("", header.read_text())):
                names.add("".join(found))
    return {name for name in names if not name.startswith("__")} - {"std", "decltype"}


def names_shown(text: str) -> set[str]:
    """Those in backticks, and those that an example qualifies. Prose does not count."""
    examples = re.sub(r"//.*", "", "\n".join(block[2] for block in BLOCK.finditer(text)))
    prose = re.sub(r"^```.*?^```", "", text, flags=re.MULTILINE | re.DOTALL)
    quoted = " ".join(re.findall(r"`([^`]+)`", prose))
    return {*re.findall(r"\w+", quoted), *re.findall(r"(?:gait|views)::(\w+)", examples)}


def main() -> None:
    pages = {
        page: page.read_text() for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    }
    includes = {"#include <gait/gait.hpp>"}
    bodies: list[str] = []
    problems = []
    for page, text in pages.items():
        for block in BLOCK.finditer(text):
            if page.name == "recipes.md":
                if block[2] not in RECIPES.read_text():
                    problems.append(f"{RECIPES.name} lacks this recipe:\n{block[2]}")
                continue
            if block[1] == "cuda" and ARGUMENTS[0] != "cuda":
                continue
            includes.update(re.findall(r"^#include .*", block[2], re.MULTILINE))
            line = text.count("\n", 0, block.start()) + 2
            bodies.append(f'#line {line} "{page}"\n' + re.sub(r"(?m)^#include .*", "", block[2]))

    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "docs.cpp"
        source.write_text("\n".join([*sorted(includes), *bodies]))
        compiled, output = run(*COMPILER, f"-I{INCLUDE}", "-c", source, "-o", os.devnull)

    problems += [] if compiled else [output]
    if names_shown(SAMPLE) != {"copy", "load"}:
        problems.append(f"the check takes these as shown: {names_shown(SAMPLE)}")
    # The benchmark's results quote the names of jobs, which explain nothing.
    manual = (text for page, text in pages.items() if page.name != "performance.md")
    shown = set().union(*map(names_shown, manual))
    problems += [f"no page shows `{name}`" for name in sorted(public_names() - shown)]
    finish(len(bodies), problems)


main()
