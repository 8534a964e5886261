"""Chances over the course of a game, as a line for each player."""

from itertools import pairwise

from ..blocks import Timeline
from .canvas import Canvas, wrapped
from .numbers import ticks
from .theme import GRID, MUTED, SMALL, colour_and_shape, text_width

GRID_LINES = (0, 25, 50, 75, 100)
KEY_LINE, KEY_GAP = 16, 14


def _draw_key(canvas: Canvas, top: float, colours: dict[str, str]) -> float:
    x, bottom = 0.0, top
    for label, colour in colours.items():
        lines = wrapped(label, canvas.width - KEY_LINE - 5, SMALL)
        width = KEY_LINE + 5 + max((text_width(line, SMALL) for line in lines), default=0)
        if x and x + width > canvas.width:
            x, top = 0, bottom + 2
        canvas.strokes([(x, top + 7, x + KEY_LINE, top + 7)], colour, 2.5)
        bottom = max(bottom, canvas.lines(x + KEY_LINE + 5, top, lines, SMALL))
        x += width + KEY_GAP
    return bottom


def draw_timeline(canvas: Canvas, top: float, chart: Timeline) -> float:
    labels = [course.label for course in chart.courses]
    colours = {label: colour_and_shape(label, labels)[0] for label in labels}
    ceiling = canvas.paragraph(_draw_key(canvas, top, colours) + 6, chart.scale, SMALL, MUTED) + 10
    left, right, floor = text_width("100%", SMALL) + 10, canvas.width - 14, ceiling + 110 + canvas.width / 8
    last = max(1, *(step for course in chart.courses for step, _ in course.points))

    def place(step: float, percent: float) -> tuple[float, float]:
        return left + (right - left) * step / last, floor - (floor - ceiling) * percent / 100

    for percent in GRID_LINES:
        canvas.strokes([(*place(0, percent), *place(last, percent))], GRID if percent else MUTED)
        canvas.text(left - 8, place(0, percent)[1], f"{percent}%", SMALL, MUTED, "right")
    for step, label in ticks(0, last, right - left, least_step=1).items():
        if step <= last:
            canvas.text(place(step, 0)[0], floor + 13, label, SMALL, MUTED, "center")
    for course in chart.courses:
        ends = [(*place(*start), *place(*end)) for start, end in pairwise(course.points)]
        canvas.strokes(ends, colours[course.label], 1.8)
        for point in course.marked:
            canvas.mark(*place(*point), colours[course.label], "o", hollow=True)
    return canvas.lines((left + right) / 2, floor + 23, [chart.axis], SMALL, MUTED, "center")
