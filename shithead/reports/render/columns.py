"""Fitting a table to a terminal or a page, neither of which scrolls sideways. Words wrap; figures stay whole."""

from dataclasses import dataclass

from ..blocks import DataTable
from ..text import Width, wrap

WORDS_SHARE = 0.22  # of the room, kept for the columns of words before any figures move to a further table
HEADING_LINES = 3  # about as many as a long heading should take


@dataclass(frozen=True)
class Column:
    """Each cell as its lines, the heading first."""

    cells: list[list[str]]
    width: float
    figures: bool


def fit_columns(table: DataTable, room: float, gap: float, width_of: Width) -> list[list[Column]]:
    """The table in one part or, if its figures are too many for that, in several that repeat its columns of words."""
    columns = list(zip(table.header, *table.rows, strict=True))
    words, figures = columns[: table.text_columns], columns[table.text_columns :]
    for_words = min(sum(max(map(width_of, cells)) + gap for cells in words), room * WORDS_SHARE * min(len(words), 3))
    parts: list[list[tuple[str, ...]]] = [[]]
    used = for_words - gap
    for cells in figures:
        width = _least_width(cells, room, width_of) + gap
        if parts[-1] and used + width > room:
            parts.append([])
            used = for_words - gap
        parts[-1].append(cells)
        used += width
    return [_fit(words, part, room, gap, width_of) for part in parts]


def _least_width(figures: tuple[str, ...], room: float, width_of: Width) -> float:
    heading, *cells = figures
    for_heading = max(*map(width_of, heading.split(" ")), width_of(heading) / HEADING_LINES)
    return max([min(for_heading, room * WORDS_SHARE), *map(width_of, cells)])


def _fit(
    words: list[tuple[str, ...]], figures: list[tuple[str, ...]], room: float, gap: float, width_of: Width
) -> list[Column]:
    columns = words + figures
    widths = [max(map(width_of, cells)) for cells in columns]
    floors = [0.0] * len(words) + [_least_width(cells, room, width_of) for cells in figures]
    step = width_of("0")
    while sum(widths) + gap * (len(columns) - 1) > room:
        shrinkable = [index for index, width in enumerate(widths) if width > max(floors[index], step)]
        if not shrinkable:
            break
        # A wrapped heading costs one line in all, whereas wrapped words can cost one in every row.
        chosen = max(shrinkable, key=lambda index: (index >= len(words), widths[index]))
        widths[chosen] = max(widths[chosen] - step, floors[chosen])
    return [
        Column([wrap(cell, width, width_of) for cell in cells], width, figures=index >= len(words))
        for index, (cells, width) in enumerate(zip(columns, widths, strict=True))
    ]
