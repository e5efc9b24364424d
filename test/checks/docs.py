"""The docs' C++ compiles, their links work, and they show every public name and header."""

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

PRIVATE = {"detail", "backend", "lowering", "collective"}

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


def broken_links(page: Path, text: str) -> list[str]:
    def leads_somewhere(file: str, anchor: str) -> bool:
        target = page.parent / file if file else page
        if not anchor or not target.exists():
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
        return anchor in (re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings)

    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", re.sub(r"(?s)```.*?```|`[^`]*`", "", text))
    return [
        f"{page.name} links to {'#'.join(link)}" for link in links if not leads_somewhere(*link)
    ]


def unlisted_headers(installing: str) -> list[str]:
    problems = []
    for header in sorted([*INCLUDE.glob("gait/*.hpp"), *INCLUDE.glob("gait/*/*.hpp")]):
        directory = header.parent.name
        entry = (
            f"<gait/{header.name}>" if directory == "gait" else f"`{directory}/` .*`{header.stem}`"
        )
        if directory not in PRIVATE and not re.search(entry, installing):
            problems.append(f"installing.md does not list {directory}/{header.name}")
    return problems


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
    problems += unlisted_headers(pages[ROOT / "docs/installing.md"])
    for page in [*pages, ROOT / "CHANGELOG.md"]:
        problems += broken_links(page, page.read_text())
    finish(len(bodies), problems)


main()
