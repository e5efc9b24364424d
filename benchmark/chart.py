"""Draws some jobs on 1-byte items, where the libraries differ most, as an SVG bar chart."""

import math

from results import INPUTS, Run, scores

OURS, THEIRS = "#1f6fb5", "#b8b8b8"
PANEL_WIDTH, PANEL_HEIGHT, LABEL_WIDTH, FULL_BAR = 400, 215, 85, 255
TITLES = {
    "scan": "scan",
    "select-50": "select, keeping half",
    "runs-32": "run lengths, of mean 32",
    "rows-128": "sums of rows of 128",
    "difference": "adjacent difference",
    "block": "a kernel of block load, difference and store",
    "copy": "copy",
    "sum": "sum",
}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, fraction: float, colour: str) -> str:
    width = FULL_BAR * fraction
    percent = (math.floor if colour == OURS else math.ceil)(100 * fraction)
    shape = f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="11" fill="{colour}"/>'
    return shape + text(x + width + 4, y + 10, f"{percent}%", 'font-size="11"')


def panel(runs: list[Run], job: str, left: int, top: int) -> list[str]:
    shapes = [text(left, top, TITLES[job], 'font-weight="bold"')]
    for row, source in enumerate(INPUTS):
        found = scores(runs, job, source, 1, ["full", "odd"])
        if not found:
            continue
        x, y = left + LABEL_WIDTH, top + 12 + 30 * row
        shapes.append(text(x - 8, y + 16, source, 'text-anchor="end"'))
        shapes.append(bar(x, y, min(score.ours for score in found), OURS))
        shapes.append(bar(x, y + 12, max(score.theirs or 0 for score in found), THEIRS))
    return shapes


def chart(runs: list[Run]) -> str:
    width, height = 2 * PANEL_WIDTH + 20, len(TITLES) // 2 * PANEL_HEIGHT + 70
    peers = " and ".join(run.peer for run in runs)
    heading = f"Bandwidth on 1-byte items, as a share of a plain copy's ({runs[0].device})"
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(15, 24, heading, 'font-size="15"'),
        f'<rect x="15" y="36" width="12" height="12" fill="{OURS}"/>' + text(32, 47, "gait"),
        f'<rect x="80" y="36" width="12" height="12" fill="{THEIRS}"/>',
        text(97, 47, f"the fastest of {peers}"),
    ]
    for index, job in enumerate(TITLES):
        shapes += panel(runs, job, 15 + index % 2 * PANEL_WIDTH, 78 + index // 2 * PANEL_HEIGHT)
    return "\n".join([*shapes, "</svg>\n"])
