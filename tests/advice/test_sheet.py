"""The sheet against `steady`, its words, and the pages to pin up."""

from pathlib import Path

import pytest

import shithead
from shithead.analysis.estimates import Estimate
from shithead.analysis.experiments.guide import improving
from shithead.analysis.experiments.guide.playbook import Playbook, moved
from shithead.reports.sections.sheet_words import as_far_as_known
from shithead.sim.rules.loader import presets
from tests.experiments.test_real_tables_everywhere import PUB
from tests.reports.reading import html_text, pdf_pages, squeezed

ODD = [PUB, {"singly": "always"}, {"end": "first-wins"}, {"four_of_a_kind": "off", "voluntary_pickup": False}]


def gain_over_steady(strategy, **table):
    rows = shithead.compare("steady", strategy, seed=5, **table).candidates
    return rows.filter(name="sheet").row(0, named=True)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rules", [*presets(), *ODD], ids=lambda rules: rules if isinstance(rules, str) else None)
def test_the_search_starts_from_a_playbook_that_is_steady(rules, players):
    sheet = Playbook.steady(shithead.load_rules(rules), players).strategy()
    runs = (
        shithead.run(strategies=[one, "lowest"], rules=rules, players=players, games=2000, seed=1)
        for one in (sheet, "steady")
    )
    assert next(runs).lengths.equals(next(runs).lengths)


def test_a_search_that_goes_wrong_falls_back_to_steady(monkeypatch):
    def spoiled(book, *_):
        return [Playbook(book.rules, moved(book.order, book.order[-1], None), book.face_up)]

    monkeypatch.setattr(improving, "_changed", spoiled)
    result = shithead.guide(sheet=True, games=2000, good_games=200, seed=1)
    assert result.sheet_over_steady.is_empty()
    assert gain_over_steady(result.parts["sheet"]["summary"]["strategy"], games=3000)["diff"] == 0
    assert "Nothing was shown to beat" in result.findings[1]


@pytest.mark.slow
def test_the_sheet_beats_steady_in_both_fields_on_deals_that_it_never_saw():
    result = shithead.guide(sheet=True, games=60_000, good_games=60_000, seed=1)
    sheet = result.parts["sheet"]["summary"]["strategy"]
    assert "Pick up on purpose" in result.sheet_lines.filter(kind="ending")["topic"]
    assert gain_over_steady(sheet, games=100_000)["diff_high"] < 0
    assert gain_over_steady(sheet, games=10_000, against="expert")["diff_high"] < 0


@pytest.mark.parametrize(
    ("gain", "words"),
    [
        ((0.021, -0.008, 0.051), "\N{EN DASH}"),
        ((0.021, 0.004, 0.038), "0.4 to 3.8"),
        ((0.057, 0.041, 0.073), "4 to 7"),
        ((0.044, 0.0435, 0.0445), "4.4"),
    ],
)
def test_a_gain_is_stated_no_more_exactly_than_it_is_known(gain, words):
    assert as_far_as_known(Estimate(*gain), " to ") == words


def test_a_headline_claims_no_gain_that_its_interval_does_not_show():
    result = shithead.guide(sheet=True, games=1900, good_games=20, seed=1)
    assert result.sheet_players.filter(name="sheet", field="good")["gain_low"][0] < 0
    assert result.findings[0].endswith("against good players it is too close to call.")


def test_the_sheet_alone_is_one_page_and_writes_nothing_else(sim):
    assert sim("guide", "--sheet", "-n", 20, "--rules", "online", "--out", "kept").code == 0
    [page] = pdf_pages(Path("sheet.pdf").read_bytes())
    assert "The ending" in page
    assert sorted(path.name for path in Path().iterdir()) == ["kept", "sheet.pdf"]
    assert shithead.rerun("kept").reproduced
    assert "--minutes is for the tuned strategy" in sim("guide", "--sheet", "--minutes", 1).err


def test_the_rules_are_one_page_with_every_sentence(sim):
    rules = shithead.load_rules(PUB.to_dict() | {"name": "The #Dog & $Duck$ [back room] " * 2})
    sheet = shithead.explain_rules(rules, output="rules.pdf")
    [page] = pdf_pages(Path("rules.pdf").read_bytes())
    sentences = [item for block in sheet._screen.sections[0].blocks for item in getattr(block, "items", ())]
    assert [each for each in [rules.name, *sentences] if squeezed(each) not in squeezed(page)] == []
    assert sim("rules", "online", "-o", "rules.html").code == 0
    assert "What goes on what" in html_text(Path("rules.html").read_text(encoding="utf-8"))
    assert ".pdf" in sim("rules", "online", "-o", "rules.txt").err
