"""instantiations.cpp uses every adaptor, device algorithm and block primitive."""

import re

from toolchain import CHECKS, INCLUDE, finish

DECLARED = {
    "iterator": r"\b(make_\w+_iterator)\(",
    "device": r"\[\[nodiscard\]\] status_t\s+(\w+)\(",
    "block": r"^class (block_\w+)|^(?:__device__|GAIT_)[^;{]*?\b(block_\w+)\(",
}


def main() -> None:
    code = re.sub(r"//.*", "", (CHECKS / "instantiations.cpp").read_text())
    used = set(re.findall(r"gait::(\w+)", code))
    problems = []
    checked = 0
    for directory, pattern in DECLARED.items():
        text = "".join(
            header.read_text() for header in (INCLUDE / "gait" / directory).glob("*.hpp")
        )
        names = {"".join(found) for found in re.findall(pattern, text, re.MULTILINE)}
        checked += len(names)
        problems += [f"nothing instantiates gait::{name}" for name in sorted(names - used)]
        problems += [] if names else [f"no name was found in {directory}/"]
    finish(checked, problems)


main()
