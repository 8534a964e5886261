import re
from dataclasses import replace

import pytest

from shithead.reports.blocks import DataTable
from shithead.reports.render.html import to_html, to_html_fragment
from tests.reports import samples
from tests.reports.browser import CHROMIUM, chromium
from tests.reports.reading import cells_of, html_charts, html_elements, html_tables, html_text
from tests.reports.samples import AWKWARD, LONG

NAMES = AWKWARD + LONG
REPORT = replace(samples.run_report(NAMES), title='</title><script>"Palace"')
TABLES = [block for section in REPORT.sections for block in section.blocks if isinstance(block, DataTable)]

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def html():
    return to_html(REPORT)


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


def test_tables_read_back(html):
    assert html_tables(html) == [cells_of(table) for table in TABLES]


def test_warnings_come_first_then_findings_and_the_appendix_last(html):
    order = [REPORT.title, *REPORT.warnings, *REPORT.findings, "By strategy", "sim run --games"]
    places = [html_text(html).index(text) for text in order]
    assert places == sorted(places)


def test_awkward_names_stay_text_in_charts_and_their_descriptions(html):
    assert html_elements(html, "script") == []
    assert set(AWKWARD) <= set(html_charts(html)[0])
    assert "<script>" in html_elements(html, "img")[0]["alt"]


def test_a_fragment_has_the_main_tables_and_keeps_its_styles_to_itself():
    detail = DataTable("Detail", ("a",), (("b",),), detail=True)
    fragment = to_html_fragment(replace(REPORT, sections=REPORT.sections + samples.report_of(detail).sections))
    assert html_tables(fragment) == [cells_of(table) for table in TABLES]
    assert all(text in html_text(fragment) for text in REPORT.warnings + REPORT.findings)
    assert html_elements(fragment, "img") == html_elements(fragment, "script") == []
    selectors = ",".join(re.findall(r"^(.*?)\{", fragment, re.MULTILINE)).split(",")
    assert all(selector.strip().startswith(".shithead-report") for selector in selectors)


@needs_chromium
@pytest.mark.parametrize(("width", "drawing"), [(1200, 682), (360, 352)])
def test_a_browser_sees_no_error_and_makes_no_request(tab, html, tmp_path, width, drawing):
    page = tmp_path / "report.html"
    page.write_text(html, encoding="utf-8")
    tab.open(page, width)
    assert tab.errors() == []
    assert tab.requests() == []
    assert tab.evaluate("document.title") == REPORT.title
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    # An SVG's size is in points, and the browser gives it in pixels.
    drawn = tab.evaluate("[...document.images].map(image => image.naturalWidth * 72 / 96)")
    assert drawn == pytest.approx([drawing] * 3, abs=1)


@needs_chromium
def test_the_browser_would_notice_an_error_and_a_request(tab, tmp_path):
    page = tmp_path / "broken.html"
    page.write_text('<img src="missing.png"><script>noSuchFunction()</script>')
    tab.open(page, 1200)
    assert tab.requests() == [(tmp_path / "missing.png").as_uri()]
    assert any("noSuchFunction" in error for error in tab.errors())
