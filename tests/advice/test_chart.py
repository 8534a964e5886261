"""`sim swap --chart`."""

import csv

import pytest

import shithead
from shithead.analysis.experiments.swap.choices import Choices, count_deals
from shithead.analysis.experiments.swap.rules_of_thumb import Habits
from shithead.strategies.language.swaps import chart_rows
from tests.interrupting import ctrl_c_at

SMALL = {"name": "small", "hand": 2, "face_up": 2}


@pytest.mark.slow
def test_the_classic_chart_beats_lowest_and_plays_from_its_file(tmp_path):
    path = tmp_path / "chart.toml"
    result = shithead.swap(chart=True, players=2, games=30_000, seed=1, output=path)
    assert result.deals == len(result.chart) == len(chart_rows(shithead.load_strategy(path).swap, None)) == 18_395
    assert result.candidates["diff_high"][1] < 0
    assert len(repr(result).splitlines()) < 30
    rows = shithead.compare(path, f"lowest,swap={path}", players=2, games=500, seed=2).to_dict()["candidates"]
    assert [(row["diff_low"], row["diff_high"]) for row in rows] == [(0, 0), (0, 0)]


@pytest.mark.parametrize("changes", [{}, {"jokers": 2}, {"decks": 2}, {"hand": 1, "face_up": 4}])
def test_every_deal_is_listed_with_choices_from_its_own_cards(changes):
    rules = shithead.load_rules(changes or "classic")
    choices = Choices(rules)
    assert len(choices.deals) == count_deals(rules)
    assert choices.chances.sum() == pytest.approx(1)
    for chosen in choices.cheapest(choices.row_of, 4):
        held = choices.rows.cards[choices.row_of[chosen]] + choices.hands.cards[choices.hand_of[chosen]]
        assert (held == choices.deals).all()


def test_rules_of_thumb_are_true_of_a_known_chart():
    choices = Choices(shithead.load_rules("classic"))
    (highest_up,) = choices.cheapest(-(choices.rows.copies @ range(13))[choices.row_of], 1)
    habits = Habits(choices, highest_up)
    shares = {row["note"]: row["share"] for row in habits.rules_of_thumb()}
    assert shares["Keep your lowest card in your hand."] == 1
    assert shares["With two or more wild cards, put one or more face up."] == 1
    assert "With two or more wild cards, keep one in your hand." not in shares
    lone = {row["rank"]: row["face_up_share"] for row in habits.by_rank() if row["copies"] == 1}
    assert (lone["3"], lone["10"]) == (0, 1)


def test_the_whole_chart_is_stored_and_exported_but_not_reported(sim, tmp_path):
    arguments = {"rules": SMALL, "with_": ["jokers-reverse", "first-wins"], "games": 500, "seed": 1, "jobs": 2}
    result = shithead.swap(chart=True, **arguments, out="chart", output="chart.csv")
    with (tmp_path / "chart.csv").open() as file:
        assert list(csv.DictReader(file)) == shithead.load("chart").chart.to_dicts() == result.chart.to_dicts()
    assert "Every stored figure reproduces" in sim("rerun", "chart", "-j", 1).err
    assert sim("report", "chart", "-o", "chart.html").code == 0
    page = (tmp_path / "chart.html").read_text()
    assert "Rules of thumb" in page
    assert result.chart["cards"][100] not in page


def test_ctrl_c_leaves_a_usable_chart_and_the_same_command_carries_on(tmp_path, monkeypatch):
    arguments = {"chart": True, "rules": SMALL, "games": 2000, "seed": 1}
    kept = {"out": tmp_path / "chart", "output": tmp_path / "chart.toml"}
    with ctrl_c_at(monkeypatch, "Learning, round 2 of 5") as stop:
        shithead.swap(**arguments, **kept)
    assert "has not been checked" in stop.value.result.findings[0]
    assert len(chart_rows(shithead.load_strategy(kept["output"]).swap, None)) == stop.value.result.deals
    assert shithead.rerun(kept["out"]).reproduced
    assert shithead.swap(**arguments, **kept).chart.equals(shithead.swap(**arguments).chart)
