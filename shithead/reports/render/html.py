"""A report as one web page that needs nothing else, or as a fragment for a notebook."""

from base64 import b64encode
from functools import partial

import jinja2

from ..blocks import Chart, DataTable, Report
from ..text import printable

# Few readers have DejaVu, in which charts are measured. These are all narrower, so whatever fitted still fits.
SANS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', Roboto, sans-serif"

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("shithead.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["kind"] = lambda block: type(block).__name__


def to_html(report: Report) -> str:
    """The whole report as a page that makes no requests."""
    report = printable(report)
    picture_of = partial(_picture, strategies=report.strategies)
    return TEMPLATES.get_template("page.html").render(report=report, picture_of=picture_of, sans=SANS)


def to_html_fragment(report: Report) -> str:
    """The warnings, findings and main tables, to sit inside another page."""
    report = printable(report)
    blocks = [block for section in report.sections for block in section.blocks]
    tables = [block for block in blocks if isinstance(block, DataTable) and not block.detail]
    return TEMPLATES.get_template("fragment.html").render(report=report, tables=tables)


def _picture(chart: Chart, strategies: tuple[str, ...]) -> dict[str, object]:
    from .. import charts  # slow to import, and a fragment has no use for it

    def image(width: int) -> dict[str, object]:
        drawing = charts.to_svg(chart, strategies, width)
        svg = drawing.svg.replace("</style>", f"text{{font-family: {SANS} !important}}</style>", 1)
        return {**vars(drawing), "url": f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"}

    return {"wide": image(charts.WIDE), "narrow": image(charts.NARROW), "alt": charts.describe(chart)}
