"""Intervals against scipy, and against figures worked out afresh from one row a game."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import shithead
from shithead.analysis.estimates import proportion
from tests.experiments.kinds import TABLE

GAMES = 2000


def ends(row, stem):
    return pytest.approx((row[f"{stem}_low"], row[f"{stem}_high"]), rel=1e-7, abs=1e-12)


def wilson(hits, count):
    return tuple(stats.binomtest(int(hits), count).proportion_ci(method="wilson"))


def games_of(folder, **arguments):
    result = shithead.run(**{"games": GAMES, "seed": 5, "per_game": True, "out": folder} | arguments)
    return result.to_dict(), result.per_game


def by_seat(games, name, players=4):
    return np.column_stack([games[f"{name}_{seat}"].fill_null(0).to_numpy() for seat in range(players)])


def losses_of(games, name):
    return ((by_seat(games, "strategy") == name) & np.isin(by_seat(games, "place"), (0, 4))).sum(axis=1)


@pytest.mark.parametrize(("hits", "count"), [(0, 1), (1, 1), (0, 50), (1, 1000), (250, 1000), (1000, 1000)])
def test_a_proportion_has_wilsons_interval(hits, count):
    estimate = proportion(hits, count)
    assert (estimate.low, estimate.high) == pytest.approx(wilson(hits, count), abs=1e-12)
    assert type(estimate.low) is type(estimate.high) is float


def test_a_runs_rates_follow_from_its_rows(tmp_path):
    result, games = games_of(tmp_path, strategies=TABLE)
    places = by_seat(games, "place")
    lost = np.isin(places, (0, 4))
    assert games["game"].to_list() == list(range(1, GAMES + 1))
    for row in result["seats"]:
        assert wilson(lost[:, row["seat"]].sum(), GAMES) == ends(row, "loss")
        assert wilson((places[:, row["seat"]] == 1).sum(), GAMES) == ends(row, "win")
    for row in result["from_lead"]:
        seats = (games["lead"].to_numpy() + row["offset"]) % 4
        assert wilson(lost[np.arange(GAMES), seats].sum(), GAMES) == ends(row, "loss")
    for row in result["strategies"]:
        assert row["loss_rate"] == pytest.approx(losses_of(games, row["name"]).mean() / row["seats"])
    assert wilson(losses_of(games, "hasty").sum(), GAMES) == ends(result["strategies"][1], "loss")


@pytest.mark.parametrize("max_turns", [5000, 72])
def test_means_have_students_interval_over_the_finished_games(tmp_path, max_turns):
    result, games = games_of(tmp_path, strategies="lowest", rules={"max_turns": max_turns})
    finished = games.filter("finished")
    assert result["unfinished"] == GAMES - len(finished)
    for name in ("turns", "pickups", "burns"):
        assert tuple(stats.ttest_1samp(finished[name].to_numpy(), 0).confidence_interval()) == ends(
            result, f"mean_{name}"
        )
    assert result["median_turns"] == np.percentile(finished["turns"], 50, method="inverted_cdf")
    assert result["p99_turns"] == np.percentile(finished["turns"], 99, method="inverted_cdf")
    assert {row["turns"]: row["games"] for row in result["lengths"]} == dict(finished["turns"].value_counts().rows())


def test_one_finished_game_gives_a_mean_without_an_interval(tmp_path):
    _, games = games_of(tmp_path, strategies="lowest", games=20)
    result = shithead.run(strategies="lowest", games=20, seed=5, rules={"max_turns": games["turns"].min()})
    assert (result.unfinished, result.mean_turns, result.mean_turns_low) == (19, games["turns"].min(), None)


def test_a_paired_difference_in_rates_is_the_paired_t(tmp_path):
    lineups = {"lowest": {"name": "one"}, "hasty": shithead.load_strategy("hasty", name="one")}
    lost = {
        name: losses_of(games_of(tmp_path / name, strategies=[one, "lowest"])[1], "one")
        for name, one in lineups.items()
    }
    row = shithead.compare("lowest", "hasty", games=GAMES, seed=5).candidates.row(1, named=True)
    paired = stats.ttest_rel(lost["hasty"], lost["lowest"]).confidence_interval()
    assert row["diff"] == pytest.approx(lost["hasty"].mean() - lost["lowest"].mean())
    assert (row["diff_low"], row["diff_high"]) == pytest.approx(tuple(paired), abs=5e-4)  # Wilson's pull to the middle


def test_a_rules_effects_follow_from_the_rows_of_two_runs(tmp_path):
    table = {"strategies": ["hasty", "lowest"], "games": GAMES, "seed": 5}
    base, changed = games_of(tmp_path / "a", **table)[1], games_of(tmp_path / "b", with_="eight-skips", **table)[1]
    assert base["finished"].all() and changed["finished"].all()
    effects = shithead.impact("eight-skips", **table).effects
    rows = {row["measure"]: row for row in effects.filter(pl.col("strategy").is_null()).to_dicts()}

    paired = stats.ttest_rel(changed["turns"].to_numpy(), base["turns"].to_numpy())
    assert tuple(paired.confidence_interval(1 - 0.05 / len(effects))) == ends(rows["mean_turns"], "diff")

    dealt = by_seat(changed, "hand") + " " + by_seat(changed, "face_up") + " " + by_seat(changed, "face_down")
    wild = np.vectorize(lambda cards: sum(card in ("2", "10") for card in cards.split()))(dealt)
    lost = by_seat(changed, "place") == 4
    assert rows["luck"]["value"] == pytest.approx(lost[wild == 0].mean() - lost[wild >= 2].mean())
    assert rows["dealer_loss_rate"]["value"] == pytest.approx(lost[:, 3].mean())
    assert rows["leader_loss_rate"]["value"] == pytest.approx(lost[np.arange(GAMES), changed["lead"]].mean())
    gap = losses_of(changed, "hasty").mean() - losses_of(changed, "lowest").mean() / 3
    assert rows["skill_gap"]["value"] == pytest.approx(gap)
