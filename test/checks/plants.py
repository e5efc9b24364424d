"""Each mutation and planted fault still finds its place, although CI has no time to run them."""

from faults import FAULTS
from mutations import MUTATIONS
from toolchain import INCLUDE, finish


def main() -> None:
    places = [(each.header, each.right) for each in MUTATIONS]
    places += [(each.header, each.right) for each in FAULTS]
    problems = [
        f"{header} no longer has `{right}` exactly once"
        for header, right in places
        if (INCLUDE / "gait" / header).read_text().count(right) != 1
    ]
    finish(len(places), problems)


main()
