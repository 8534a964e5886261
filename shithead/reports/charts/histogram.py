"""The spread of a whole number. A long thin tail is put in words, so that it does not squash the rest."""

import math

import numpy as np

from ..blocks import Histogram
from .canvas import Canvas, Corners, wrapped
from .numbers import format_briefly, round_numbers, ticks
from .theme import GRID, INK, MUTED, NEUTRAL, SMALL, text_width

SHARE_DRAWN = 0.995  # at least
LEAST_BAR = 5


def draw_histogram(canvas: Canvas, top: float, chart: Histogram) -> float:
    seen = sorted((value, count) for value, count in zip(chart.values, chart.counts, strict=True) if count)
    values, counts = np.array(seen, dtype=np.int64).T
    shares = counts / counts.sum()
    marks = sorted((mark for mark in chart.marks if math.isfinite(mark[1])), key=lambda mark: mark[1])
    places = [values[0], values[np.searchsorted(shares.cumsum(), SHARE_DRAWN)], *(value for _, value in marks)]
    scale = ticks(min(0, *places), max(places), canvas.width - 60, least_step=1)
    low, high = math.floor(min(*places, *scale)), math.ceil(max(max(places) + 1, *scale))

    # Values may come in steps already; bars that held unequal numbers of them would look like a comb.
    spacing = int(np.gcd.reduce(np.diff(values))) if len(values) > 2 else 1
    step = spacing * int(next(round_numbers(max((high - low) / spacing * LEAST_BAR / canvas.width, 1))))
    high += -(high - low) % step  # the last bar is as wide as the others
    drawn = values < high
    bars = 100 * np.bincount((values[drawn] - low) // step, shares[drawn])
    heights = ticks(0, bars.max(), 190, "%")
    tallest = max(float(bars.max()), *heights)

    left = max(text_width(label, SMALL) for label in heights.values()) + 8
    right = canvas.width - max(text_width(scale[max(scale)], SMALL) / 2, 30 if marks else 0)  # room for a last flag
    first, last = low - 0.5, high - 0.5

    def place(value: float) -> float:
        return left + (right - left) * (value - first) / (last - first)

    steps = f", in steps of {step:,}" if step > 1 else ""
    top = canvas.paragraph(top, f"Share of games{steps}", SMALL, MUTED) + 6
    flags = [(f"{label}: {format_briefly(value)}", place(value)) for label, value in marks]
    ceiling, poles = _draw_flags(canvas, top, flags)
    floor = ceiling + 110 + canvas.width / 8

    def level(share: float) -> float:
        return floor - (floor - ceiling) * share / tallest

    canvas.strokes([(left, level(share), canvas.width, level(share)) for share in heights], GRID)
    for share, label in heights.items():
        canvas.text(left - 6, level(share), label, SMALL, MUTED, "right")
    edges = [place(first + index * step) for index in range(len(bars) + 1)]
    boxes = [(edges[index] + 0.4, level(share), edges[index + 1] - 0.4, floor) for index, share in enumerate(bars)]
    canvas.boxes(boxes, (NEUTRAL, 0.55))
    canvas.strokes([(x, y, x, floor) for x, y in poles], INK)
    notches: list[Corners] = [(place(tick), floor, place(tick), floor + 4) for tick in scale]
    canvas.strokes([(left, floor, canvas.width, floor), *notches], MUTED)
    for tick, label in scale.items():
        canvas.text(place(tick), floor + 13, label, SMALL, MUTED, "center")
    bottom = canvas.lines(
        (left + right) / 2, floor + 23, wrapped(chart.axis, right - left, SMALL), SMALL, MUTED, "center"
    )
    if drawn.all():
        return bottom
    beyond = f"{counts[~drawn].sum():,} of {counts.sum():,} games, reaching {values[-1]:,}"
    return canvas.paragraph(bottom + 6, f"Off the scale: {beyond}.", SMALL, MUTED)


def _draw_flags(canvas: Canvas, top: float, flags: list[tuple[str, float]]) -> tuple[float, list[tuple[float, float]]]:
    """Label the marks, stepping down past any label in the way. Returns the labels' bottom, and each line's top."""
    poles: list[tuple[float, float]] = []
    reached = -math.inf
    bottom = top
    for label, x in flags:
        after, before = canvas.width - x - 4, x - (poles[-1][0] if poles else 0) - 8
        rightwards = after >= min(text_width(label, SMALL), before)
        lines = wrapped(label, after if rightwards else before, SMALL)
        width = max(text_width(line, SMALL) for line in lines) + 4
        y = top if (x if rightwards else x - width) > reached + 6 else bottom
        end = canvas.lines(x + 4 if rightwards else x - 4, y, lines, SMALL, align="left" if rightwards else "right")
        poles.append((x, y + 2))
        reached, bottom = max(reached, x + width if rightwards else x), max(bottom, end + 2)
    return bottom + 6, poles
