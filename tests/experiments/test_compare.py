import polars as pl
import pytest

import shithead
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.language.decisions import DECISIONS
from tests.language.test_contract import EVERY_QUESTION
from tests.own_code.tables import RULEBOOK


@pytest.mark.parametrize("name", ["lowest", "random"])
def test_a_strategy_differs_from_itself_by_exactly_nothing(name):
    result = shithead.compare(name, name, games=500, seed=1)
    assert result.candidates.select("diff", "diff_low", "diff_high").rows() == [(0, 0, 0)] * 2
    assert "exactly alike" in result.findings[0]


def test_what_not_swapping_costs():
    rows = shithead.compare("lowest", "lowest,swap=none", players=(2, 4), games=60_000, seed=1).candidates
    cost = dict(rows.filter(name="lowest,swap=none").select("players", "diff").rows())
    assert cost == pytest.approx({2: 0.10, 4: 0.059}, abs=0.007)


@pytest.mark.parametrize("axis", CATALOGUE)
def test_an_axis_tries_every_choice_best_first(axis):
    rules = "classic"
    if axis in DECISIONS:
        rules = EVERY_QUESTION if DECISIONS[axis].arises(EVERY_QUESTION) else RULEBOOK
    result = shithead.compare(axis, rules=rules, games=200, seed=1)
    assert (result.baseline, len(result.candidates)) == ("lowest", len(CATALOGUE[axis]))
    assert result.candidates["loss_rate"].is_sorted()


def test_under_first_wins_the_ranking_is_by_wins():
    result = shithead.compare("random", "lowest", with_="first-wins", games=500, seed=1)
    assert result.candidates["name"].to_list() == ["lowest", "random"]
    assert result.findings[0].startswith("Play lowest: it wins")
    assert "more than random" in result.findings[0]


def test_a_dead_clause_stands_out():
    dead = {"name": "dead", "tens": [{"do": "spend", "when": "pile.size >= 60"}]}
    result = shithead.compare("lowest,tens=at-once", dead, games=200, seed=1)
    assert [fired > 0 for fired in result.clauses["fired"]] == [True, False]
    assert repr(result).count("NEVER") == 1


def test_a_grid_confirms_its_best_cell_on_fresh_deals():
    result = shithead.compare(grid=["tens=1,12", "pickup=0..2"], games=3000, seed=1)
    assert result.cells.select("x", "y").rows() == [(x, y) for x in (1, 12) for y in (0, 1, 2)]
    best = result.cells.sort("diff", maintain_order=True).row(0, named=True)
    assert (result.best, best["x"], result.fresh_games) == (best["name"], 12, 3000)
    assert result.candidates["name"].to_list() == ["lowest", result.best]
    assert result.candidates["win_rate"][1] != best["win_rate"]


def test_a_cell_is_the_strategy_with_that_number():
    cell = shithead.compare(grid="tens=7,8", games=500, seed=1).cells.filter(x=8)
    named = shithead.compare("lowest", "lowest,tens=large-pile", games=500, seed=1).candidates
    assert cell["loss_rate"].item() == named.filter(pl.col("name") != "lowest")["loss_rate"].item()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lowest"], "two or more strategies"),
        (["swop"], "Did you mean 'swap'"),
        (["swap", "--with", "no-swap"], "nobody chooses their face-up cards"),
        (["--grid", "tens=2..4", "-p", "2,3"], "one table size"),
        (["--grid", "tens=1..50", "--grid", "pickup=1..50"], "over the limit"),
    ],
)
def test_bad_comparisons_are_refused(sim, arguments, message):
    refused = sim("compare", *arguments)
    assert refused.code == 2
    assert message in refused.err
