from dataclasses import replace
from io import StringIO

import pytest
from rich.cells import cell_len
from rich.console import Console

from shithead.reports.blocks import Bullets, Code, DataTable, Paragraph
from shithead.reports.render.terminal import print_report
from tests.reports import samples
from tests.reports.samples import AWKWARD, TWENTY, report_of


def printed(report, width=80):
    console = Console(file=StringIO(), width=width, force_terminal=False)
    print_report(report, console)
    return console.file.getvalue()


def test_a_run_fits_a_screen_without_its_warnings_charts_details_or_appendix():
    detail = report_of(DataTable("Small print", ("a",), (("b",),), detail=True))
    text = printed(samples.run_report(more=detail.sections))
    assert len(text.splitlines()) <= 30
    assert all(part in text for part in ("miser loses least", "By seat", "102.4 turns"))
    assert not any(part in text for part in ("cut off", "Who loses most often", "Small print", "sim run"))


def test_awkward_names_stay_text():
    table = samples.rate_table("Rates", "Strategy", AWKWARD)
    text = printed(report_of(table, Bullets("", AWKWARD), *map(Paragraph, AWKWARD), *map(Code, AWKWARD)))
    assert [text.count(name) for name in AWKWARD] == [4] * len(AWKWARD)


def test_control_characters_never_reach_the_terminal():
    name = "a\x1b[2J\x9b\x07\r\u202e\udc80b"
    report = report_of(DataTable(name, (name,), ((name,),), name), Bullets(name, (name,)), Paragraph(name), Code(name))
    text = printed(replace(report, title=name, subtitle=name, findings=(name,)))
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("width", [40, 80, 200])
@pytest.mark.parametrize(
    "table", [samples.rate_table("Rates", "Name", (*TWENTY, "大富豪")), samples.matrix_table(TWENTY)]
)
def test_figures_stay_whole_and_lines_fit(table, width):
    text = printed(report_of(table, table), width)
    assert all(cell in text for row in table.rows for cell in row[1:])
    assert all(cell_len(line) <= width and line == line.rstrip() for line in text.splitlines())


def test_narrow_tables_sit_side_by_side_when_they_fit():
    report = report_of(*(DataTable(title, ("Seat", "Loses"), (("1", "25.0%"),)) for title in ("Left", "Right")))
    assert "Seat  Loses     Seat  Loses\n1     25.0%     1     25.0%\n" in printed(report)
    assert "\nRight\n" in printed(report, width=20)


def test_stacked_tables_line_up_their_figures():
    assert len({line.index("Loses") for line in printed(samples.run_report()).splitlines() if "Loses" in line}) == 1


def test_a_command_stays_on_one_line_to_be_copied():
    command = "sim run" + " --with seven-or-lower" * 8
    assert command in printed(report_of(Code(command)))
