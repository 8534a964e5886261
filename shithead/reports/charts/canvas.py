"""A figure to draw on in points from its top left corner, as tall as its content turns out to be.

Charts lay themselves out from measured text. Matplotlib's layout engines cannot wrap a label or grow a figure, and
squeeze the data to nothing when names are long.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal

from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.typing import ColorType

from ..text import wrap
from .theme import FONT, INK, LEADING, PAPER, TEXT, text_width

Align = Literal["left", "center", "right"]
Corners = tuple[float, float, float, float]  # left, top, right, bottom

POINTS_PER_INCH = 72
MIDDLE_TO_BASELINE = 0.36  # ems: half the height of a digit


class ChartFigure(Figure):
    """Shows itself in a notebook, which a plain Figure does only once pyplot has set up a backend."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=2 * POINTS_PER_INCH)
        return picture.getvalue(), {"width": round(self.get_figwidth() * POINTS_PER_INCH)}


def wrapped(text: str, room: float, size: float = TEXT, bold: bool = False) -> list[str]:
    return wrap(text, room + 0.01, lambda line: text_width(line, size, bold)) if text else []


class Canvas:
    def __init__(self, width: float) -> None:
        self.width = width
        self._figure = ChartFigure(facecolor=PAPER)
        self._axes = self._figure.add_axes((0, 0, 1, 1))
        self._axes.set_axis_off()

    def text(
        self,
        x: float,
        middle: float,
        text: str,
        size: float = TEXT,
        colour: str = INK,
        align: Align = "left",
        bold: bool = False,
        vertical: bool = False,
    ) -> None:
        """One line. SVG keeps the anchor only of single lines, and needs it where another font stands in."""
        shift = size * MIDDLE_TO_BASELINE
        label = Text(
            x + shift if vertical else x,
            middle if vertical else middle + shift,
            text,
            color=colour,
            horizontalalignment=align,
            fontfamily=FONT,
            fontsize=size,
            fontweight="bold" if bold else "normal",
            rotation=90 if vertical else 0,
            rotation_mode="anchor",
            parse_math=False,
            clip_on=False,
        )
        self._axes.add_artist(label)

    def lines(
        self,
        x: float,
        top: float,
        lines: Sequence[str],
        size: float = TEXT,
        colour: str = INK,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        """Write downwards from `top`, and say where the writing ends."""
        for index, line in enumerate(lines):
            self.text(x, top + (index + 0.5) * size * LEADING, line, size, colour, align, bold)
        return top + len(lines) * size * LEADING

    def paragraph(self, top: float, text: str, size: float = TEXT, colour: str = INK, bold: bool = False) -> float:
        return self.lines(0, top, wrapped(text, self.width, size, bold), size, colour, bold=bold)

    def strokes(self, ends: Sequence[Corners], colour: str, weight: float = 1) -> None:
        segments = [[(x0, y0), (x1, y1)] for x0, y0, x1, y1 in ends]
        self._add(LineCollection(segments, colors=colour, linewidths=weight, capstyle="butt"))

    def boxes(self, boxes: Sequence[Corners], fill: ColorType | Sequence[ColorType], edge: str = "none") -> None:
        outlines = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, y0, x1, y1 in boxes]
        self._add(PolyCollection(outlines, facecolors=fill, edgecolors=edge, linewidths=2, joinstyle="miter"))

    def mark(self, x: float, y: float, colour: str, shape: str, hollow: bool = False) -> None:
        mark = Line2D(
            [x],
            [y],
            marker=shape,
            markersize=7 if shape in "o^" else 6,
            markeredgewidth=1.5,
            markeredgecolor=colour,
            markerfacecolor=PAPER if hollow else colour,
            clip_on=False,
        )
        self._axes.add_artist(mark)

    def _add(self, collection: LineCollection | PolyCollection) -> None:
        collection.set(zorder=1, clip_on=False)  # one layer, so that what is drawn later lies on top
        self._axes.add_collection(collection, autolim=False)

    def finish(self, bottom: float, margin: float) -> Figure:
        self._axes.set(xlim=(-margin, self.width + margin), ylim=(bottom + margin, -margin))
        width, height = self.width + 2 * margin, bottom + 2 * margin
        self._figure.set_size_inches(width / POINTS_PER_INCH, height / POINTS_PER_INCH)
        return self._figure
