"""The guide, and the two experiments that only it runs."""

import io
import itertools
import math
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader
from scipy.stats import multinomial

import shithead
from shithead.analysis.experiments.guide.luck import games_to_be_ahead
from shithead.strategies.catalogue import CATALOGUE
from tests.interrupting import ctrl_c_at
from tests.reports.reading import html_text, squeezed


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    shithead.guide(games=20_000, seed=1, out=folder / "result", output=folder / "guide.pdf")
    return folder


def test_its_parts_are_the_experiments_that_users_can_run_alone(folder):
    guide = shithead.load(folder / "result")
    assert guide.swap_candidates.drop("name").equals(
        shithead.compare("swap", games=20_000, seed=1).candidates.drop("name")
    )
    assert guide.run_from_lead.equals(shithead.run(strategies="lowest", games=20_000, seed=1).from_lead)
    assert shithead.rerun(folder / "result").reproduced


def test_how_to_play_fits_one_page(folder):
    pages = [squeezed(page.extract_text()) for page in PdfReader(io.BytesIO((folder / "guide.pdf").read_bytes())).pages]
    (page,) = (page for page in pages if squeezed("How to play, on one page") in page)
    topics = ["It burns the pile", "What to put face up", "When to spend a ten", "When to pick up", "cards run 3 4"]
    assert [topic for topic in topics if squeezed(topic) not in page] == []


def test_each_verdict_on_the_common_advice_follows_its_interval(folder):
    rows = shithead.load(folder / "result").maxims_advice.to_dicts()
    assert len(rows) == 8
    for row in rows:
        unsettled = "too close to call" if row["came_up"] else "never came up"
        assert row["verdict"] == ("holds" if row["diff_high"] < 0 else "wrong" if row["diff_low"] > 0 else unsettled)
    assert rows[0]["diff"] == pytest.approx(-0.059, abs=0.012)  # the swap


def test_strong_cards_lower_the_loss_rate(folder):
    cards = shithead.load(folder / "result").luck_cards
    for layer in ("visible", "face_down"):
        rows = cards.filter(layer=layer)
        assert rows["games"].sum() == 20_000
        assert rows["loss_rate"][:3].is_sorted(descending=True)


@pytest.mark.parametrize(("better", "rival"), [(0.34, 0.66), (0.18, 0.27)])
def test_the_games_needed_to_be_ahead_against_the_exact_chance(better, rival):
    games = games_to_be_ahead(rival - better, rival + better)
    ahead = [
        (mine, theirs, games - mine - theirs) for mine in range(games) for theirs in range(mine + 1, games - mine + 1)
    ]
    chance = multinomial(games, [better, rival, max(0, 1 - better - rival)]).pmf(ahead).sum()
    assert chance == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("house_rule", ["first-wins", "no-swap", "no-voluntary-pickup"])
def test_a_tiny_guide_under_rules_that_remove_a_question(sim, tmp_path, house_rule):
    finished = sim("guide", "-n", 2, "-p", 2, "--with", house_rule, "--seed", 1, "-o", "guide.html")
    text = html_text((tmp_path / "guide.html").read_text(encoding="utf-8"))
    assert finished.code == 0
    assert ("What to put face up" in text) == (house_rule != "no-swap")
    assert not {"nan", "None", "inf"} & set(text.split())


def test_a_guide_tuned_by_the_clock_has_its_minutes_and_reproduces(tmp_path, monkeypatch):
    ticks = itertools.count(step=10)
    monkeypatch.setattr(
        "shithead.analysis.experiments.tune.search.time", SimpleNamespace(perf_counter=lambda: next(ticks))
    )
    result = shithead.guide(games=200, minutes=0.5, players=2, seed=1, out=tmp_path)
    generations = 4  # the first is free, and three more pass the search's 21 seconds
    assert result.parts["tune"]["summary"]["search_games"] == math.ceil(
        32 * sum(range(1500, 1500 + 100 * generations, 100)) / 0.7
    )
    assert shithead.rerun(tmp_path).reproduced


def test_a_stored_guide_outlives_the_choices_and_advice_that_it_tried(tmp_path, monkeypatch):
    stored = shithead.guide(games=50, seed=1, out=tmp_path)
    monkeypatch.delitem(CATALOGUE["tens"], "at-once")
    monkeypatch.setattr("shithead.analysis.experiments.guide.maxims.MAXIMS", ())
    assert shithead.load(tmp_path).findings == stored.findings
    assert shithead.rerun(tmp_path).reproduced


def test_a_tuned_strategy_that_is_worse_is_called_so():
    result = shithead.guide(games=500, search_games=100, against="sharp", players=2, seed=1)
    assert result.luck_skill["edge_high"][0] < 0
    assert any("falls behind sharp" in finding for finding in result.findings)


def test_ctrl_c_gives_a_guide_to_what_was_played(tmp_path, monkeypatch):
    with ctrl_c_at(monkeypatch, "Comparing tens") as stop:
        shithead.guide(games=3000, seed=1, output=tmp_path / "guide.html")
    text = html_text((tmp_path / "guide.html").read_text(encoding="utf-8"))
    assert "interrupted after 1 game of the step “Comparing tens”" in text
    assert "lacks its parts on pickup, maxims, tune and luck" in text
    assert list(stop.value.result.parts) == ["run", "swap", "tens"]


def test_an_open_question_is_never_called_no_difference(tmp_path):
    stored = Path(__file__).parents[1] / "experiments/stored/guide"
    old, again = shithead.load(stored), shithead.rerun(stored)
    assert again.reproduced
    reworded = set(zip(old.maxims_advice["verdict"], again.maxims_advice["verdict"], strict=True))
    assert ("no difference", "too close to call") in reworded
    assert "no difference" not in old.report(tmp_path / "guide.html").read_text(encoding="utf-8").lower()
