"""Any chart as a figure that stands alone, or as a drawing for a page that sets the title itself."""

import threading
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO

import matplotlib.style
from matplotlib.figure import Figure

from ..blocks import Chart, HeatMap, Histogram, Intervals, Timeline
from ..text import printable
from .canvas import POINTS_PER_INCH, Canvas
from .heat_map import draw_heat_map, values_of
from .histogram import draw_histogram
from .intervals import draw_intervals
from .theme import MUTED, WIDE
from .timeline import draw_timeline

# Text stays text, to be selected and searched; a fixed salt and no date make the same chart the same bytes.
SVG_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "shithead"}
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and the warning filters belong to the whole process


@dataclass(frozen=True)
class Drawing:
    svg: str
    width: int
    height: int


def draw(chart: Chart, strategies: Sequence[str] = (), width: float = WIDE) -> Figure:
    """The chart under its title and caption. A strategy's place in `strategies` gives its colour."""
    chart = printable(chart)
    with _ONE_AT_A_TIME, matplotlib.style.context("default"):
        canvas = Canvas(width)
        top = canvas.paragraph(0, chart.title, size=16, bold=True)
        top = canvas.paragraph(top + 3, chart.caption, colour=MUTED)
        return canvas.finish(_draw_body(canvas, top + 14, chart, strategies), margin=16)


def to_svg(chart: Chart, strategies: Sequence[str] = (), width: float = WIDE) -> Drawing:
    """The chart without its title and caption."""
    svg = StringIO()
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", SVG_SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")  # the reader's own fonts supply it
        canvas = Canvas(width)
        figure = canvas.finish(_draw_body(canvas, 0, printable(chart), strategies), margin=1)
        figure.savefig(svg, format="svg", metadata=NO_METADATA)
    across, down = figure.get_size_inches() * POINTS_PER_INCH
    return Drawing(svg.getvalue(), round(across), round(down))


def _draw_body(canvas: Canvas, top: float, chart: Chart, strategies: Sequence[str]) -> float:
    match chart:
        case Intervals() if any(panel.points for panel in chart.panels):
            return draw_intervals(canvas, top, chart, printable(strategies))
        case Histogram() if any(chart.counts):
            return draw_histogram(canvas, top, chart)
        case HeatMap() if values_of(chart):
            return draw_heat_map(canvas, top, chart)
        case Timeline() if chart.courses:
            return draw_timeline(canvas, top, chart)
    return canvas.paragraph(top, "Nothing to show.", colour=MUTED)
