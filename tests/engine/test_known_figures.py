"""The engine against figures and games that were obtained without it.

The outside program is boothj5/shithead (Java, commit f62b70c). Its figures are from 100,000 games a row, with its best
bot in every seat.
"""

import math
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chisquare

import shithead

from ..reference.rules import ORDERED_RANKS

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"
OUTSIDE_GAMES = 100_000
OUTSIDE_BOT = {"order": "3 4 5 6 8 9 J Q K 2 7 A 10"}
OUTSIDE_RULES = {
    "lead_ties": "first-seat",
    "lead_plays_lowest": True,
    "face_up_pickup": "pile-only",
    "powers": {"7": ["wild", "transparent"], "8": ["skip"]},
}


@pytest.mark.skipif(not CASES.is_dir(), reason="the outside games are not beside this checkout")
def test_the_outside_games_are_legal(sim):
    rules = CASES / "boothj5-rules.toml"
    assert shithead.load_rules(rules) == shithead.load_rules(OUTSIDE_RULES)
    done = sim("replay", CASES / "boothj5-games.jsonl", "--check", "--rules", rules)
    assert (done.code, done.out.split(":")[0]) == (0, "53 records checked")


@pytest.mark.parametrize(
    ("players", "turns", "pickups", "leader_loses"),
    [(2, (66.12, 12.1), (4.880, 2.67), 0.514), (4, (84.31, 14.5), (9.466, 3.44), 0.261)],
)
def test_the_outside_programs_table(players, turns, pickups, leader_loses):
    result = shithead.run(games=OUTSIDE_GAMES, players=players, rules=OUTSIDE_RULES, strategies=OUTSIDE_BOT, seed=1)
    margin = 3.5 * math.sqrt(2 / OUTSIDE_GAMES)  # for each unit of standard deviation; both sides are samples
    assert result.mean_turns == pytest.approx(turns[0], abs=margin * turns[1])
    assert result.mean_pickups == pytest.approx(pickups[0], abs=margin * pickups[1])
    assert result.from_lead["loss_rate"][0] == pytest.approx(leader_loses, abs=margin * 0.5)
    assert result.unfinished <= 30


def test_four_lowest_under_classic():
    result = shithead.run(games=300_000, strategies="lowest", seed=1)
    assert result.mean_turns == pytest.approx(90.3, abs=0.2)
    assert result.mean_pickups == pytest.approx(13.0, abs=0.08)
    assert result.from_lead["loss_rate"][0] == pytest.approx(0.257, abs=0.003)


@pytest.fixture(scope="module")
def deals(tmp_path_factory):
    """Layers of one card each, so that every column is one place in the shuffled pack."""
    rules = {"hand": 1, "face_up": 1, "face_down": 1, "deal": "fixed", "lead": "random", "max_turns": 1}
    out, strategies = tmp_path_factory.mktemp("deals") / "out", [{"name": name} for name in "abcd"]
    return shithead.run(games=40_000, rules=rules, strategies=strategies, seed=2, per_game=True, out=out).per_game


def assert_uniform(counts, kinds):
    assert len(counts) == kinds
    assert chisquare(counts).pvalue > 1e-4


def test_every_rank_is_as_likely_in_every_place(deals):
    for layer in ("hand", "face_up", "face_down"):
        for seat in range(4):
            assert_uniform(deals[f"{layer}_{seat}"].value_counts()["count"], len(ORDERED_RANKS))


def test_two_places_hold_a_pair_as_often_as_in_a_fair_shuffle(deals):
    hand, face_up = deals["hand_0"].to_numpy(), deals["face_up_0"].to_numpy()
    assert np.mean(hand == face_up) == pytest.approx(3 / 51, abs=0.004)
    assert np.mean(hand[1:] == hand[:-1]) == pytest.approx(1 / 13, abs=0.005)


def test_every_seating_and_leader_is_as_likely(deals):
    assert_uniform(deals.group_by("lead", *(f"strategy_{seat}" for seat in range(4))).len()["len"], 24 * 4)
