"""A report as a PDF, set by typst. The text goes in as JSON, so that none of it can be read as markup."""

import json
from dataclasses import asdict, replace
from functools import partial
from importlib.resources import files
from typing import Any

import typst

from .. import charts
from ..blocks import Block, Chart, DataTable, Intervals, Report, Section
from ..charts.theme import text_width
from ..pdf_fonts import fonts_for
from ..text import printable
from .columns import fit_columns

# In points. Tables are fitted here, since typst lets a cell that is too wide run over its neighbour.
TEXT_WIDTH = 480
TABLE_TEXT = 8.2
COLUMN_GAP = 9
TALLEST_CHART = 1.5  # times its width


def to_pdf(report: Report) -> bytes:
    """The whole report on A4 pages."""
    report = printable(report)
    content = {
        **vars(report),
        "sections": [_section(section, report.strategies) for section in report.sections],
        "appendix": [_section(section, report.strategies) for section in report.appendix],
        "text_width": TEXT_WIDTH,
        "table_text": TABLE_TEXT,
        "column_gap": COLUMN_GAP,
    }
    template = files("shithead.reports").joinpath("templates", "report.typ").read_bytes()
    text = json.dumps(content, ensure_ascii=False)
    with fonts_for(text) as fonts:
        return typst.compile(template, font_paths=fonts, sys_inputs={"report": text})


def _section(section: Section, strategies: tuple[str, ...]) -> dict[str, Any]:
    return {**vars(section), "blocks": [part for block in section.blocks for part in _parts(block, strategies)]}


def _parts(block: Block, strategies: tuple[str, ...]) -> list[dict[str, Any]]:
    """A chart that a page could hold only by shrinking it is set a panel at a time."""
    whole = _block(block, strategies)
    if isinstance(block, Intervals) and len(block.panels) > 1 and whole["height"] > TALLEST_CHART * whole["width"]:
        return [_block(replace(block, panels=(panel,)), strategies) for panel in block.panels]
    return [whole]


def _block(block: Block, strategies: tuple[str, ...]) -> dict[str, Any]:
    if isinstance(block, Chart):
        words = {"title": block.title, "caption": block.caption, "alt": charts.describe(block)}
        return {"kind": "Chart", **words, **vars(charts.to_svg(block, strategies))}
    if isinstance(block, DataTable):
        parts = fit_columns(block, TEXT_WIDTH, COLUMN_GAP, partial(text_width, size=TABLE_TEXT))
        columns = [[vars(column) for column in part] for part in parts]
        return {"kind": "DataTable", "title": block.title, "note": block.note, "parts": columns}
    return {"kind": type(block).__name__, **asdict(block)}
