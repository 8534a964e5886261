"""A grid shaded from better to worse, with each figure in its cell wherever it can be read."""

import math
import re
from dataclasses import replace
from itertools import accumulate

import numpy as np

from ..blocks import HeatMap
from ..text import format_number
from .canvas import Canvas, Corners, wrapped
from .theme import BETTER_TO_WORSE, INK, LEADING, MUTED, PAPER, SMALL, TEXT, WIDE, text_width

LABEL_SHARE = 0.34  # of the width, at most
WIDEST_CELL = 130
KEY_WIDTH = 250
LEAST_TEXT = 9.0
MOST_FIGURES = 450  # more are a blur that hides the shading
DARK = 0.78  # from this depth of shade on, white figures are easier to read than black
NUMBER = re.compile(r"[-−+]?[\d.,]+")

Values = dict[tuple[int, int], float]


def draw_heat_map(canvas: Canvas, top: float, chart: HeatMap) -> float:
    if len(chart.rows) == 1 and _crowded(chart, canvas.width):
        chart = _transposed(chart)
    figures = values_of(chart)
    max_distance = max(abs(value - chart.centre) for value in figures.values()) or 1
    top = _draw_key(canvas, top, chart, max_distance) + 14

    size = 10 if len(chart.rows) > 12 else TEXT if canvas.width >= WIDE else SMALL
    left = _indent(chart, canvas.width, size)
    # Where the columns repeat the rows and their names do not fit, the rows' numbers stand for them.
    cramped = not _fit_across(chart.columns, (canvas.width - left) / len(chart.columns))
    rows_are_numbers = all(map(NUMBER.fullmatch, chart.rows))
    numbered = cramped and chart.rows == chart.columns and not rows_are_numbers
    number_width = text_width(str(len(chart.rows)), size, bold=True) + 6 if numbered else 0
    labels = [wrapped(row, left - 8, size) for row in chart.rows]
    left += number_width
    width = min((canvas.width - left) / len(chart.columns), WIDEST_CELL * (2 if len(chart.columns) == 1 else 1))

    columns = tuple(str(number + 1) for number in range(len(chart.columns))) if numbered else chart.columns
    axis = f"{chart.column_axis} (numbered as the rows)".strip() if numbered else chart.column_axis
    row_axis = wrapped(chart.row_axis, left - 8, SMALL, bold=True)
    below = canvas.lines(left, top, wrapped(axis, canvas.width - left, SMALL, bold=True), SMALL, bold=True) + 3
    below = _draw_columns(canvas, below, columns, left, width, top + len(row_axis) * SMALL * LEADING)
    canvas.lines(0, below - len(row_axis) * SMALL * LEADING, row_axis, SMALL, bold=True)

    least_height = min(max(width * 0.8, 15), 34 if len(labels) <= 12 else 19)
    tops = list(accumulate((max(least_height, len(lines) * size * LEADING + 2) for lines in labels), initial=below + 4))
    for row, lines in enumerate(labels):
        start = (tops[row] + tops[row + 1] - len(lines) * size * LEADING) / 2
        if rows_are_numbers:
            canvas.lines(left - 8, start, lines, size, align="right")
        else:
            canvas.lines(number_width, start, lines, size)
        if numbered:
            canvas.lines(number_width - 6, start, [columns[row]], size, MUTED, "right")
    gap = 0.75 if width > 20 else 0.4
    cells = {
        (row, column): (
            left + column * width + gap,
            tops[row] + gap,
            left + (column + 1) * width - gap,
            tops[row + 1] - gap,
        )
        for row, column in figures
    }
    _draw_cells(canvas, chart, cells, max_distance, width)
    if chart.best not in figures:
        return tops[-1]
    canvas.boxes([cells[chart.best]], "none", edge=INK)
    return canvas.paragraph(tops[-1] + 8, f"Outlined: {cell_in_words(chart, chart.best)}.", SMALL, MUTED)


def values_of(chart: HeatMap) -> Values:
    return {
        (row, column): value
        for row, values in enumerate(chart.cells)
        for column, value in enumerate(values)
        if value is not None and math.isfinite(value)
    }


def cell_in_words(chart: HeatMap, cell: tuple[int, int]) -> str:
    row, column = cell
    places = (f"{chart.row_axis} {chart.rows[row]}".strip(), f"{chart.column_axis} {chart.columns[column]}".strip())
    return f"{format_number(values_of(chart)[cell], chart.decimals, chart.unit)} ({', '.join(filter(None, places))})"


def _indent(chart: HeatMap, width: float, size: float) -> float:
    wanted = [text_width(row, size) for row in chart.rows]
    wanted += [text_width(word, SMALL, bold=True) for word in chart.row_axis.split()]
    wanted.append(min(text_width(chart.row_axis, SMALL, bold=True), width * 0.12))
    share = LABEL_SHARE if len(chart.columns) > 2 else 0.45
    return min(max(wanted) + 8, width * share) if any(wanted) else 0


def _fit_across(labels: tuple[str, ...], width: float) -> bool:
    """Whether the labels can be written level over their columns, with no word chopped."""
    pieces = [piece for label in labels for piece in re.split(r"(?<=[ ,_-])", label)]
    return all(text_width(piece.strip(), SMALL) <= width - 5 for piece in pieces) and all(
        len(wrapped(label, width - 5, SMALL)) <= 4 for label in labels
    )


def _crowded(chart: HeatMap, width: float) -> bool:
    each = (width - _indent(chart, width, TEXT)) / len(chart.columns)
    figures = tuple(format_number(value, chart.decimals, chart.unit) for value in values_of(chart).values())
    return not _fit_across(chart.columns + figures, each)


def _transposed(chart: HeatMap) -> HeatMap:
    return replace(
        chart,
        row_axis=chart.column_axis,
        column_axis=chart.row_axis,
        rows=chart.columns,
        columns=chart.rows,
        cells=tuple(zip(*chart.cells, strict=True)),
        best=chart.best and (chart.best[1], chart.best[0]),
    )


def _shade(chart: HeatMap, depth: float) -> tuple[float, float, float, float]:
    """`depth` runs from -1, the furthest below the centre, to 1."""
    return BETTER_TO_WORSE(0.5 + (depth if chart.lower_is_better else -depth) / 2)


def _draw_key(canvas: Canvas, top: float, chart: HeatMap, max_distance: float) -> float:
    top = canvas.paragraph(top, chart.scale, SMALL, MUTED) + 4
    values = [chart.centre, *values_of(chart).values()]  # a key that went further could show a rate below zero
    low, high = (min(values), max(values)) if len(set(values)) > 1 else (chart.centre, chart.centre + max_distance)
    depths = (np.linspace(low, high, 21) - chart.centre) / max_distance
    below, above = chart.ends or (("better", "worse") if chart.lower_is_better else ("worse", "better"))
    ends = below if low < chart.centre else "level", above if high > chart.centre else "level"
    left = text_width(ends[0], SMALL) + 6
    each = KEY_WIDTH / len(depths)
    swatches = [(left + index * each, top, left + (index + 1) * each + 0.5, top + 10) for index in range(len(depths))]
    canvas.boxes(swatches, [_shade(chart, depth) for depth in depths])
    canvas.text(0, top + 5, ends[0], SMALL, MUTED)
    canvas.text(left + KEY_WIDTH + 6, top + 5, ends[1], SMALL, MUTED)
    first, centre, last = (format_number(value, chart.decimals, chart.unit) for value in (low, chart.centre, high))
    canvas.text(left, top + 20, first, SMALL, MUTED)
    canvas.text(left + KEY_WIDTH, top + 20, last, SMALL, MUTED, "right")
    across, clear = KEY_WIDTH * (chart.centre - low) / (high - low), text_width(centre, SMALL) / 2 + 4
    if text_width(first, SMALL) + clear < across < KEY_WIDTH - text_width(last, SMALL) - clear:
        canvas.text(left + across, top + 20, centre, SMALL, MUTED, "center")
    return top + 27


def _draw_columns(
    canvas: Canvas, top: float, labels: tuple[str, ...], left: float, width: float, least_bottom: float
) -> float:
    """Label the columns in whichever way fits, ending no higher than `least_bottom`."""
    middles = [left + (index + 0.5) * width for index in range(len(labels))]
    if _fit_across(labels, width):
        stacks = [wrapped(label, width - 5, SMALL) for label in labels]
        bottom = max(top + max(map(len, stacks)) * SMALL * LEADING, least_bottom)
        for x, lines in zip(middles, stacks, strict=True):
            canvas.lines(x, bottom - len(lines) * SMALL * LEADING, lines, SMALL, align="center")
    elif all(map(NUMBER.fullmatch, labels)):  # the reader can count on between them
        size: float = 10
        widest = max(text_width(label, size) for label in labels)
        bottom = max(top + size * LEADING + 2, least_bottom)
        every = math.ceil((widest + 4) / width)
        shown = [(x, label) for x, label in zip(middles, labels, strict=True) if x + widest / 2 <= canvas.width + 1]
        for x, label in shown[::every]:
            canvas.text(x, bottom - 8, label, size, align="center")
        if every > 1:
            canvas.strokes([(x, bottom - 1, x, bottom + 3) for x, _ in shown[::every]], MUTED)
    else:
        size = min(SMALL, width / 1.1)
        longest = max(text_width(label, size) for label in labels)
        depth = max(int(width / (size * LEADING)), 1)
        stacks = [wrapped(label, max(longest / depth * 1.5, 110), size) for label in labels]
        if max(map(len, stacks)) > depth:
            stacks = [[label] for label in labels]
        bottom = max(
            top + 2 + max((text_width(line, size) for lines in stacks for line in lines), default=0), least_bottom
        )
        for x, lines in zip(middles, stacks, strict=True):
            for index, line in enumerate(lines):
                canvas.text(x + (index - (len(lines) - 1) / 2) * size * LEADING, bottom, line, size, vertical=True)
    return bottom


def _draw_cells(
    canvas: Canvas, chart: HeatMap, cells: dict[tuple[int, int], Corners], max_distance: float, width: float
) -> None:
    figures = values_of(chart)
    depths = {cell: (value - chart.centre) / max_distance for cell, value in figures.items()}
    canvas.boxes(list(cells.values()), [_shade(chart, depths[cell]) for cell in cells])
    if len(cells) > MOST_FIGURES:
        return
    forms = [(chart.decimals, chart.unit), (chart.decimals, "")]
    if max_distance >= 5:  # whole numbers still tell such cells apart
        forms.append((0, ""))
    for decimals, unit in forms:
        labels = {cell: format_number(value, decimals, unit) for cell, value in figures.items()}
        size = min(
            TEXT if width > 30 else 10, (width * 0.85 - 2) / max(text_width(label, 1) for label in labels.values())
        )
        if size >= (SMALL if unit else LEAST_TEXT):
            for cell, (left, top, right, bottom) in cells.items():
                colour = PAPER if abs(depths[cell]) >= DARK else INK
                canvas.text((left + right) / 2, (top + bottom) / 2, labels[cell], size, colour, "center")
            return
