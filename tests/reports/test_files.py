import subprocess
import sys

import pytest

from shithead.errors import InputError
from shithead.reports.blocks import Paragraph
from shithead.reports.render.report_file import check_report_path, write_report
from tests.reports.samples import report_of


@pytest.mark.parametrize(("name", "start"), [("a.html", b"<!DOCTYPE"), ("a.HTM", b"<!DOCTYPE"), ("a.Pdf", b"%PDF")])
def test_the_ending_chooses_the_format(tmp_path, name, start):
    check_report_path(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
    write_report(report_of(Paragraph("Vändtia ♠")), tmp_path / name)
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["report.docx", "report", "folder.pdf", "file/report.html"])
def test_a_bad_path_is_refused_by_name(tmp_path, name):
    (tmp_path / "folder.pdf").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=name.split("/")[0]):
        check_report_path(tmp_path / name)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "folder.pdf"]


def test_only_charts_need_anything_slow_to_import():
    script = """
import sys
from shithead.reports import blocks
from shithead.reports.render import html, report_file, terminal
chart = blocks.Histogram("", "", "", (1,), (1,))
html.to_html_fragment(blocks.Report("", "", (), (), (blocks.Section("", (chart,)),)))
assert not {"matplotlib", "numba", "polars", "typst"} & sys.modules.keys()
from shithead.reports import charts
charts.draw(chart)._repr_png_()
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
