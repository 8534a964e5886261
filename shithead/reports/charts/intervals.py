"""Estimates as dots with whiskers, a row each, with the figure at the end of the row."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from matplotlib.colors import to_rgba

from ..blocks import Intervals, Panel, Point
from .canvas import Canvas, wrapped
from .numbers import format_briefly, format_for, ticks
from .theme import GRID, INK, LEADING, MUTED, SMALL, TEXT, colour_and_shape, text_width

LEAST_PLOT = 90  # a panel's axis, without its figures
LABEL_SHARE = 0.36  # of the width, at most
GUTTER = 22
BAND_GAP = 26
LINE = TEXT * LEADING


@dataclass(frozen=True)
class Strip:
    """The height that a point's marks may use."""

    top: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def draw_intervals(canvas: Canvas, top: float, chart: Intervals, strategies: Sequence[str]) -> float:
    panels = [panel for panel in chart.panels if panel.points]
    groups = [list(group) for _, group in groupby(panels, key=_labels)]
    half = (canvas.width - 2 * GUTTER) / 2
    band = partial(Band, canvas, panels, strategies)
    if len(groups) == 2 and all(_label_width(group[0]) + _least_width(group) <= half for group in groups):
        return max(band(groups[0], 0, half).draw(top), band(groups[1], canvas.width - half, half).draw(top))
    for group in groups:
        for abreast in _bands(group, canvas.width):
            top = band(abreast, 0, canvas.width).draw(top) + BAND_GAP
    return top - BAND_GAP


def holds_zero(point: Point) -> bool:
    return not (point.low > 0 or point.high < 0)


def _labels(panel: Panel) -> list[str]:
    return [point.label for point in panel.points]


def _reference_label(panel: Panel) -> str:
    """The label with its figure, which seldom falls on a tick, unless that is zero or already in the label."""
    if panel.reference and panel.reference_label and not any(map(str.isdigit, panel.reference_label)):
        return f"{panel.reference_label}: {format_briefly(panel.reference, panel.unit)}"
    return panel.reference_label


def _label_width(panel: Panel) -> float:
    return max(map(text_width, _labels(panel))) + 10


def _figure_width(panel: Panel) -> float:
    return max(text_width(format_for(panel, point.value), bold=True) for point in panel.points) + 4


def _least_width(panels: Sequence[Panel]) -> float:
    return len(panels) * (LEAST_PLOT + max(map(_figure_width, panels)) + GUTTER) - GUTTER


def _bands(panels: list[Panel], width: float) -> list[list[Panel]]:
    """Panels with the same labels, shared evenly among as few bands as will hold them."""
    most = max(
        count for count in (1, 2, 3) if count == 1 or _least_width([max(panels, key=_figure_width)] * count) <= width
    )
    each = math.ceil(len(panels) / math.ceil(len(panels) / most))
    return [panels[start : start + each] for start in range(0, len(panels), each)]


def _extent(panel: Panel, panels: Sequence[Panel]) -> tuple[float, float]:
    """Panels that measure the same thing get the same scale, so that the eye can compare them."""
    values = [] if panel.reference is None else [panel.reference]
    for other in panels:
        if (other.axis, other.unit, other.differences) == (panel.axis, panel.unit, panel.differences):
            values += [value for point in other.points for value in (point.low, point.value, point.high)]
    if panel.differences:
        values.append(0.0)
    finite = [value for value in values if math.isfinite(value)]
    return min(finite, default=0), max(finite, default=0)


@dataclass(frozen=True)
class Band:
    """Panels side by side that share one set of labels."""

    canvas: Canvas
    all_panels: list[Panel]
    strategies: Sequence[str]
    panels: list[Panel]
    left: float
    width: float

    def draw(self, top: float) -> float:
        wanted = _label_width(self.panels[0])
        indent = min(wanted, self.width * LABEL_SHARE, self.width - _least_width(self.panels))
        if indent < min(wanted, 150):  # too narrow to wrap in, so labels go above their rows
            indent = 0
        each = (self.width - indent + GUTTER) / len(self.panels) - GUTTER
        lefts = [self.left + indent + index * (each + GUTTER) for index in range(len(self.panels))]
        top = self._draw_titles(top, lefts, each)
        top += SMALL * LEADING * max(len(wrapped(_reference_label(panel), each, SMALL)) for panel in self.panels) + 4
        rows = self._draw_labels(top, indent)
        return max(self._draw_panel(panel, x, each, top, rows) for panel, x in zip(self.panels, lefts, strict=True))

    def _draw_titles(self, top: float, lefts: list[float], each: float) -> float:
        if len(self.panels) == 1:
            lefts, each = [self.left], self.width
        bottom = max(
            self.canvas.lines(left, top, wrapped(panel.title, each, bold=True), bold=True)
            for panel, left in zip(self.panels, lefts, strict=True)
        )
        return bottom + 6 if bottom > top else top

    def _draw_labels(self, top: float, indent: float) -> list[Strip]:
        labels = [wrapped(label, indent - 10 if indent else self.width) for label in _labels(self.panels[0])]
        padding = 13 if len(labels) <= 8 else 7
        rows = []
        for lines in labels:
            if indent:
                self.canvas.lines(self.left, top + padding / 2, lines)
                rows.append(Strip(top, top + max(len(lines), 1) * LINE + padding))
            else:
                top = self.canvas.lines(self.left, top + 4, lines)
                rows.append(Strip(top, top + 20))
            top = rows[-1].bottom
        self.canvas.strokes([(self.left, row.bottom, self.left + self.width, row.bottom) for row in rows], GRID, 0.6)
        return rows

    def _draw_panel(self, panel: Panel, left: float, width: float, top: float, rows: list[Strip]) -> float:
        canvas = self.canvas
        figure_width = max(map(_figure_width, self.all_panels if len(self.panels) == 1 else [panel]))
        # A word would crowd the ticks, and the axis's name already gives it.
        unit = panel.unit if len(panel.unit) == 1 else ""
        low, high = _extent(panel, self.all_panels)
        scale = ticks(low, high, width - figure_width - 26, unit, panel.differences)
        low, high = min(low, *scale), max(high, *scale)
        start = left + max(text_width(scale[min(scale)], SMALL) / 2, 6)
        end = left + width - figure_width - 14

        def place(value: float) -> float:
            return start + (end - start) * (min(max(value, low), high) - low) / (high - low)

        bottom = rows[-1].bottom
        touching = rows[0].top == top
        strips = [Strip(top, bottom)] if touching else rows  # no line is to cross a label that sits above its row
        canvas.strokes([(place(tick), row.top, place(tick), row.bottom) for tick in scale for row in strips], GRID)
        for tick, label in scale.items():
            canvas.text(place(tick), bottom + 11, label, SMALL, MUTED, "center")

        reference = 0 if panel.reference is None and panel.differences else panel.reference
        if reference is not None:
            x = place(reference)
            canvas.strokes([(x, row.top, x, row.bottom) for row in [Strip(top - 3, top + 2), *strips]], INK)
            lines = wrapped(_reference_label(panel), width, SMALL)
            self._centre(x, top - 4 - len(lines) * SMALL * LEADING, lines, left, width, INK)

        for point, row in zip(panel.points, rows, strict=True):
            unsure = panel.differences and holds_zero(point)
            figure = format_for(panel, point.value)
            canvas.text(left + width, row.middle, figure, TEXT, MUTED if unsure else INK, "right", bold=not unsure)
            if math.isfinite(point.value):
                self._draw_point(point, row.middle, place, reference, hollow=unsure)
        return self._centre((start + end) / 2, bottom + 21, wrapped(panel.axis, width, SMALL), left, width, MUTED)

    def _draw_point(
        self, point: Point, y: float, place: Callable[[float], float], reference: float | None, hollow: bool
    ) -> None:
        colour, shape = colour_and_shape(point.strategy, self.strategies)
        if reference is not None:
            self.canvas.boxes([(place(reference), y - 6, place(point.value), y + 6)], to_rgba(colour, 0.2))
        if point.low < point.high:
            caps = [(place(end), y - 3.5, place(end), y + 3.5) for end in (point.low, point.high) if math.isfinite(end)]
            self.canvas.strokes([(place(point.low), y, place(point.high), y), *caps], colour, 1.5)
        self.canvas.mark(place(point.value), y, colour, shape, hollow)

    def _centre(self, x: float, top: float, lines: list[str], left: float, width: float, colour: str) -> float:
        """Write as near to `x` as the panel's edges allow."""
        reach = max((text_width(line, SMALL) for line in lines), default=0) / 2
        return self.canvas.lines(min(max(x, left + reach), left + width - reach), top, lines, SMALL, colour, "center")
