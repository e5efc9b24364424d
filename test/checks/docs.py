"""The C++ in the README and the docs compiles, and the docs mention every public name."""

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


def public_names() -> set[str]:
    names: set[str] = set()
    for header in (INCLUDE / "gait").rglob("*.hpp"):
        if "detail" not in header.relative_to(INCLUDE).parts:
            for found in DECLARED.findall(DETAIL.sub("", header.read_text())):
                names.add("".join(found))
    return {name for name in names if not name.startswith("__")} - {"std", "decltype"}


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
    words = set(re.findall(r"\w+", " ".join(pages.values())))
    problems += [f"no page mentions {name}" for name in sorted(public_names() - words)]
    finish(len(bodies), problems)


main()
