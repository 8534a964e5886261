import re
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest
import typst
from pypdf import PdfReader

from shithead.reports.blocks import Bullets, Code, DataTable, Paragraph, Report, Section
from shithead.reports.charts.alt_text import describe
from shithead.reports.render.pdf import to_pdf
from tests.reports import samples
from tests.reports.reading import cells_of, pdf_alternative_texts, pdf_pages, pdf_tables, pdf_text, squeezed
from tests.reports.samples import AWKWARD, TWENTY, report_of


def test_tables_read_back():
    tables = [samples.rate_table("Rates", "Strategy", AWKWARD), samples.matrix_table(samples.PLAIN)]
    assert pdf_tables(to_pdf(report_of(*tables))) == [cells_of(table) for table in tables]


@pytest.mark.parametrize("place", [Paragraph, Code, lambda text: Bullets(text, (text,))])
def test_awkward_names_stay_text(place):
    text = squeezed(pdf_text(to_pdf(report_of(*map(place, AWKWARD)))))
    assert all(name in text for name in squeezed(AWKWARD))


def test_a_report_opens_with_its_title_warnings_and_findings():
    report = replace(samples.run_report(AWKWARD), title="#x [y] *Palace*")
    opening = [report.title, report.subtitle, "Warning.", *report.warnings, *report.findings]
    assert squeezed(pdf_text(to_pdf(report))).startswith("".join(squeezed(opening)))


def test_charts_are_vectors_with_selectable_text_and_a_description():
    charts = [samples.loss_rates(AWKWARD), samples.grid(3, 3)]
    pdf = to_pdf(report_of(*charts))
    assert not any(page.images for page in PdfReader(BytesIO(pdf)).pages)
    assert all(name in pdf_text(pdf) for name in AWKWARD)
    assert pdf_alternative_texts(pdf) == [describe(chart) for chart in charts]


def test_headers_repeat_and_pages_are_numbered():
    table = DataTable("Long", ("Rule", "Shift"), tuple((f"rule {number}", str(number)) for number in range(120)))
    pdf = to_pdf(report_of(table))
    pages = pdf_pages(pdf)
    assert len(pages) >= 3
    for number, page in enumerate(pages, 1):
        assert "Rule Shift" in page
        assert f"Page {number} of {len(pages)}" in page
    assert pdf_tables(pdf) == [cells_of(table)]


def test_a_wide_table_continues_in_parts_that_repeat_the_names():
    table = samples.matrix_table(TWENTY)
    parts = pdf_tables(to_pdf(report_of(table)))
    assert len(parts) > 1
    assert all(squeezed([row[0] for row in part[1:]]) == squeezed(TWENTY) for part in parts)
    joined = [[cell for row in rows for cell in row[1:]] for rows in zip(*parts, strict=True)]
    assert squeezed(joined) == squeezed([row[1:] for row in cells_of(table)])


def test_no_heading_is_left_at_the_foot_of_a_page():
    sections = []
    for lines in range(30, 46):
        table = DataTable(f"table{lines}", ("Name",), ((f"first{lines}",),) + (("more",),) * 14)
        sections += [Section("", (Paragraph("filler"),) * lines, own_page=True), Section(f"section{lines}", (table,))]
    pages = pdf_pages(to_pdf(Report("Title", "", (), (), tuple(sections))))
    for lines in range(30, 46):
        (page,) = (page for page in pages if f"section{lines}" in page)
        assert f"table{lines}" in page
        assert f"first{lines}" in page


def test_empty_parts_are_no_obstacle():
    blocks = (DataTable("", ("", "Empty"), ()), Bullets("", ()), Code(""), Paragraph(""))
    assert "Empty" in pdf_text(to_pdf(Report("", "", (), (), (Section("", blocks),))))


@pytest.mark.parametrize(("name", "lacking"), [("Ken 大富豪", "大 富 豪"), ("Ken é Ж ♠", "")])
def test_characters_that_no_font_has_are_warned_of_and_spoil_no_others(monkeypatch, caplog, name, lacking):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    pdf = to_pdf(report_of(samples.loss_rates((name, "Ann"))))
    assert "Ken" in pdf_text(pdf)
    assert set(re.findall(rb"/BaseFont ?/\w+\+([A-Za-z]+)", pdf)) == {b"DejaVuSans", b"DejaVuSerif"}
    assert [message.partition(",")[0] for message in caplog.messages] == [f"No font here has {lacking}"] * bool(lacking)


def test_a_tables_note_is_on_the_page_where_the_table_ends():
    table = DataTable("", ("Row",), tuple((f"row {number}",) for number in range(20)), "The note.")
    for lines in range(12, 28):
        pages = PdfReader(BytesIO(to_pdf(report_of(*[Paragraph("A line.")] * lines, table)))).pages
        assert any("row 19" in text and "The note." in text for text in (page.extract_text() for page in pages))
