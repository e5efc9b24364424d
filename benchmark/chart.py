"""Draws each family at each size of item, as an SVG bar chart."""

import math

from results import ITEM_BYTES, Job, Results, our_shares, peer_shares, summarise

OURS, OUR_TENTH, THEIRS = "#7fb2e0", "#1f5f9f", "#b8b8b8"
COLUMNS, PANEL_WIDTH, PANEL_HEIGHT, LABEL_WIDTH, FULL_BAR = 3, 290, 165, 52, 190
LEGEND = {OURS: "gait's median", OUR_TENTH: "gait's tenth percentile", THEIRS: "the peer's median"}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="11" fill="{colour}"/>'


def bar(x: float, y: float, share: float, colour: str) -> str:
    figure = text(x + FULL_BAR * share + 4, y + 10, f"{share:.0%}", 'font-size="11"')
    return box(x, y, FULL_BAR * share, colour) + figure


def panel(family: str, jobs: list[Job], left: int, top: int) -> list[str]:
    groups = {f"{size} B": [job for job in jobs if job.item_bytes == size] for size in ITEM_BYTES}
    if 2 * sum(map(len, groups.values())) < len(jobs):
        groups = {"all": jobs}
    shapes = [text(left, top, family.replace("_", " "), 'font-weight="bold"')]
    for row, (label, group) in enumerate(each for each in groups.items() if each[1]):
        x, y = left + LABEL_WIDTH, top + 12 + 30 * row
        ours = summarise(our_shares(group))
        shapes.append(text(x - 8, y + 16, label, 'text-anchor="end"'))
        shapes.append(bar(x, y, ours.median, OURS) + box(x, y, FULL_BAR * ours.tenth, OUR_TENTH))
        if theirs := peer_shares(group):
            shapes.append(bar(x, y + 12, summarise(theirs).median, THEIRS))
    return shapes


def chart(results: Results) -> str:
    # A short job is measured against a copy that is mostly launch time.
    families = {name: jobs for name, jobs in results.families().items() if name != "short"}
    width = COLUMNS * PANEL_WIDTH + 20
    height = math.ceil(len(families) / COLUMNS) * PANEL_HEIGHT + 60
    heading = (
        f"Random jobs, as percentages of a plain copy's bandwidth ({results.context['device']})"
    )
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(15, 24, heading, 'font-size="15"'),
    ]
    for index, (colour, meaning) in enumerate(LEGEND.items()):
        shapes.append(box(15 + 200 * index, 37, 11, colour) + text(32 + 200 * index, 47, meaning))
    for index, (family, jobs) in enumerate(families.items()):
        row, column = divmod(index, COLUMNS)
        shapes += panel(family, jobs, 15 + column * PANEL_WIDTH, 82 + row * PANEL_HEIGHT)
    return "\n".join([*shapes, "</svg>\n"])
