"""Reports of real results, read back and set against the stored tables."""

import csv
import io
import re

import pytest

import shithead
from tests.experiments.kinds import COMMANDS, play
from tests.reports.reading import html_charts, html_tables, html_text, pdf_tables, pdf_text, squeezed
from tests.reports.samples import AWKWARD

RULES = {"mean_turns": "Turns", "luck": "Luck", "skill_gap": "Skill gap"}


def stored_figures(kind, result):
    """Each as its row's label, its column's heading, the stored row, the figure's name, and its factor."""
    tables = result.to_dict()
    if kind == "run":
        for row in tables["strategies"]:
            yield row["name"] + " (×2)" * (row["seats"] > 1), "Loses", row, "loss_rate", 100
        yield "3, dealer", "Out first", tables["seats"][3], "win_rate", 100
        yield "leader", "Loses", tables["from_lead"][0], "loss_rate", 100
    for row in [*tables.get("candidates", ()), *tables.get("cells", ())]:
        yield row["name"], "Loses", row, "loss_rate", 100
        yield row["name"], "Change, points", row, "diff", 100
    for row in tables.get("effects", ()):
        if row["measure"] in RULES and row["diff"]:
            place = (row["rule"], RULES[row["measure"]]) if kind == "impact" else (RULES[row["measure"]], "Change")
            yield *place, row, "diff", 1 if row["measure"] == "mean_turns" else 100
    for row in tables.get("matrix", ()):
        yield row["name"], row["field"], row, "loss_rate", 100
    for row in tables.get("win_ranking", ()):
        yield row["name"], "Out first", row, "win_rate", 100


def shows(cell, row, name, factor):
    """Whether a cell is the stored figure, rounded, with its interval."""
    value, *interval = map(float, re.findall(r"-?[\d.]+", cell.replace("−", "-").replace(",", "")))
    stem = name.removesuffix("_rate")
    true, low, high = (row[key] * factor for key in (name, f"{stem}_low", f"{stem}_high"))
    wanted = {0: [], 1: [max(true - low, high - true)], 2: [low, high]}[len(interval)]
    has_interval = bool(interval) == (low < high)
    return has_interval and value == pytest.approx(true, abs=0.0501) and interval == pytest.approx(wanted, abs=0.1)


@pytest.mark.parametrize("kind", COMMANDS)
def test_html_and_pdf_show_the_stored_figures(tmp_path, kind):
    play(kind, games=1000, out=tmp_path / "result", report=tmp_path / "result/a.html", title="Palace")
    shithead.report(tmp_path / "result", output=tmp_path / "a.pdf", title="Palace")
    stored = shithead.load(tmp_path / "result")
    html, pdf = (tmp_path / "result/a.html").read_text(encoding="utf-8"), (tmp_path / "a.pdf").read_bytes()
    figures = list(stored_figures(kind, stored))
    assert len(figures) >= 5
    for text, tables in ((html_text(html), html_tables(html)), (pdf_text(pdf), pdf_tables(pdf))):
        assert all(squeezed(words) in squeezed(text) for words in ["Palace", "--seed 1", *stored.findings])
        for label, heading, *figure in figures:
            cells = [
                row[header.index(squeezed(heading))]
                for header, *rows in squeezed(tables)
                for row in rows
                if squeezed(label) in row[:2] and squeezed(heading) in header
            ]
            assert any(shows(cell, *figure) for cell in cells if re.search(r"\d", cell)), (label, heading, cells)


@pytest.mark.parametrize("kind", COMMANDS)
def test_the_field_table_size_and_rules_are_stated_once(tmp_path, kind):
    result = play(kind, rules="pagat")
    scope = r"(4|2 and 4) players, (against lowest|among lowest, hasty and random) ·"
    assert re.search("Rules: pagat · " + scope, html_text(result.report(tmp_path / "a.html").read_text("utf-8")))
    heading = " ".join(repr(result).partition("•")[0].split())
    assert "pagat" in heading and re.search(scope.removesuffix(" ·"), heading)
    assert not [finding for finding in result.findings if "pagat" in finding]


def test_in_a_report_of_several_studies_findings_follow_their_own_scope(tmp_path):
    results = [shithead.compare("lowest", "hasty", players=size, games=500, seed=1) for size in (2, 3)]
    text = squeezed(html_text(shithead.report(results, output=tmp_path / "a.html").read_text("utf-8")))
    order = ["2 players, against lowest", *results[0].findings, "3 players, against lowest", *results[1].findings]
    places = [text.index(squeezed(words)) for words in order]
    assert places == sorted(places)


def test_a_choice_on_an_axis_goes_by_its_own_name():
    (finding,) = shithead.compare("swap", strategy="lowest,swap=reverse", games=500, seed=1).findings
    assert "“by-order”" in finding and "swap=by-order" not in finding


def test_where_the_first_out_wins_a_worse_move_wins_less():
    finding, *_ = shithead.advise(hand="4 4", with_="first-wins", pile="3", games=3000, seed=1).findings
    assert re.search(r"you then win .* wins [\d.]+ points \(±[\d.]+\) less\.$", finding)


def test_a_finding_is_true_to_its_figures():
    result = shithead.compare("lowest", "hasty", games=5000, seed=1)
    assert f"hasty, loses {100 * result.candidates['diff'][1]:.1f} points" in result.findings[0]
    assert "too close to call" in shithead.compare("lowest", "hasty", games=5, seed=1).findings[0]


def test_a_heat_maps_key_shows_no_impossible_rate(tmp_path):
    html = play("tournament").report(tmp_path / "a.html").read_text(encoding="utf-8")
    assert "better" in html_charts(html)[1]
    assert not [line for line in html_charts(html)[1] if line.startswith("−")]


def test_tiny_results_of_every_kind_make_one_report(tmp_path):
    results = [play(kind, games=1, rules={"max_turns": 1}) for kind in COMMANDS]
    pdf = pdf_text(shithead.report(results, output=tmp_path / "a.pdf").read_bytes())
    assert all(squeezed(finding) in squeezed(pdf) for result in results for finding in result.findings)
    assert pdf.index("were unfinished") < pdf.index("too close to call")
    assert not re.search(r"\b(nan|None|inf)\b", pdf)


def test_awkward_names_stay_text(tmp_path):
    result = shithead.compare([{"name": name} for name in AWKWARD], rules={"name": "*ours* $x$"}, games=20, seed=1)
    html = result.report(tmp_path / "a.html").read_text(encoding="utf-8")
    pdf = pdf_text(result.report(tmp_path / "a.pdf").read_bytes())
    for text in (repr(result), html_text(html), html_text(result._repr_html_()), pdf):
        assert all(squeezed(name) in squeezed(text) for name in (*AWKWARD, "*ours* $x$"))
    assert "<script" not in html
    assert set(AWKWARD[1:]) <= set(html_charts(html)[0])
    names = [row["name"] for row in csv.DictReader(io.StringIO(result.to_csv()))]
    assert names == ["'=1+1" if name == "=1+1" else name for name in AWKWARD]
