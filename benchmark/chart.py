"""Draws some jobs on 1-byte items, where the libraries differ most, as an SVG bar chart."""

import math

from results import INPUTS, Run, scores

OURS, THEIRS = "#1f6fb5", "#b8b8b8"
PANEL_WIDTH, PANEL_HEIGHT, LABEL_WIDTH, FULL_BAR = 400, 215, 100, 245


def through_inputs(job: str) -> dict[str, tuple[str, str]]:
    return {source: (job, source) for source in INPUTS}


# For each panel's title, the label of each pair of bars, and its job and input.
PANELS = {
    "scan": through_inputs("scan"),
    "select, keeping half": through_inputs("select-50"),
    "run lengths, of mean 32": through_inputs("runs-32"),
    "sums of rows of 128": through_inputs("rows-128"),
    "copies of tensors": {
        "transpose": ("shaped", "transposed-input"),
        "RGB to planes": ("shaped", "to-nchw-3"),
        "crop": ("shaped", "crop-3d"),
        "flip": ("shaped", "flip"),
        "row gather": ("shaped", "gather-1-kib"),
        "bias": ("shaped", "cycled-bias"),
    },
    "copies of packed items": {
        f"{way} {bits}-bit": ("packed", f"{way}-{bits}-bit")
        for bits in [1, 4, 5]
        for way in ["unpack", "pack"]
    },
    "adjacent difference": through_inputs("difference"),
    "a kernel of block load, difference and store": through_inputs("block"),
    "copy": through_inputs("copy"),
    "sum": through_inputs("sum"),
}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, fraction: float, colour: str) -> str:
    width = FULL_BAR * fraction
    percent = (math.floor if colour == OURS else math.ceil)(100 * fraction)
    shape = f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="11" fill="{colour}"/>'
    return shape + text(x + width + 4, y + 10, f"{percent}%", 'font-size="11"')


def panel(runs: list[Run], title: str, left: int, top: int) -> list[str]:
    shapes = [text(left, top, title, 'font-weight="bold"')]
    for row, (label, (job, source)) in enumerate(PANELS[title].items()):
        found = scores(runs, job, source, 1, ["full", "odd"])
        if not found:
            continue
        x, y = left + LABEL_WIDTH, top + 12 + 30 * row
        shapes.append(text(x - 8, y + 16, label, 'text-anchor="end"'))
        shapes.append(bar(x, y, min(score.ours for score in found), OURS))
        shapes.append(bar(x, y + 12, max(score.theirs or 0 for score in found), THEIRS))
    return shapes


def chart(runs: list[Run]) -> str:
    width, height = 2 * PANEL_WIDTH + 20, len(PANELS) // 2 * PANEL_HEIGHT + 70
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
    for index, title in enumerate(PANELS):
        shapes += panel(runs, title, 15 + index % 2 * PANEL_WIDTH, 78 + index // 2 * PANEL_HEIGHT)
    return "\n".join([*shapes, "</svg>\n"])
