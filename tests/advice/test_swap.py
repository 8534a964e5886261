"""`sim swap CARDS`."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chisquare

import shithead
from shithead.analysis.design import design
from shithead.analysis.experiments.swap.swap import Swap
from shithead.sim.cards import packed, read_cards, unpacked
from shithead.sim.engines.contest import play_deals
from shithead.sim.rules.ranks import pack_of

CARDS = "3 3 7 K A 10"


def test_every_distinct_choice_is_ranked(sim):
    choices = json.loads(sim("swap", *CARDS.split(), "-n", 400, "--seed", 1, "--format", "json").out)["choices"]
    assert len({row["face_up"] for row in choices}) == len(choices) == 14
    assert [row["loss_rate"] for row in choices] == sorted(row["loss_rate"] for row in choices)
    assert all(row["loss_low"] < row["loss_rate"] < row["loss_high"] for row in choices)
    assert choices[0]["from_best_low"] == choices[0]["from_best_high"] == 0
    assert choices[-1]["face_up"] == "3 3 7"


def test_the_given_cards_are_dealt_and_the_rest_stay_uniform():
    experiment = Swap(cards=CARDS, players=2, rules="classic", strategy="lowest", against="lowest")
    ranks, row = read_cards(CARDS), packed(read_cards("3 7 A"))
    contest = design([experiment.arm_with([(packed(ranks), row)], ranks)], []).contest
    games = play_deals(replace(contest, keeps_outcomes=True), 1, 0, 4000).outcomes
    seats = {name: games[name][:, :2] for name in ("chair", "hand", "face_up", "face_down")}
    mine = seats["chair"] == 0
    assert set(seats["face_up"][mine]) == {row}
    assert set(seats["hand"][mine]) == {packed(ranks) - row}
    left = np.bincount(pack_of(experiment.rules).cards) - np.bincount(ranks)
    for sets in (seats["face_down"][mine], seats["face_down"][~mine], (seats["hand"] + seats["face_up"])[~mine]):
        seen = Counter(card for cards in sets for card in unpacked(cards))
        assert chisquare([seen[rank] for rank in range(13)], left / left.sum() * seen.total()).pvalue > 0.001


def test_first_wins_ranks_by_the_win_rate():
    choices = shithead.swap(CARDS, with_="first-wins", games=200, seed=1).choices
    assert choices["loss_rate"].null_count() == 14
    assert choices["win_rate"].is_sorted(descending=True)


def test_few_games_are_too_close_to_call_and_one_choice_is_no_contest():
    assert "too close to call" in shithead.swap(CARDS, games=20, to_end=True, seed=1).findings[0]
    assert "no other choice" in shithead.swap([5] * 6, with_="two-decks", precision=5, seed=1).findings[0]


def test_it_is_stored_rerun_and_reported(sim, tmp_path):
    assert sim("swap", CARDS, "-p", 2, "-s", "miser", "-n", 300, "--out", "swap", "--report", "swap.pdf").code == 0
    assert "Every stored figure reproduces" in sim("rerun", "swap").err
    assert (tmp_path / "swap.pdf").stat().st_size


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "add --chart"),
        ("3 3 7 K A", "give 6 cards, not 5"),
        ("3 3 3 3 3 A", "5 cards of rank 3"),
        ("3 3 7 K A joker", "has none"),
        (f"{CARDS} --with no-swap", 'deal = "fixed"'),
        (f"{CARDS} --chart", "not both"),
        (f"{CARDS} -o chart.toml", "add --chart"),
        ("--chart --with no-swap", 'deal = "fixed"'),
        ("--chart --rules big.toml", "limit of 250,000"),
        ("--chart -o chart.pdf", ".toml or .csv"),
        ("--chart -o big.toml", "already exists"),
    ],
)
def test_refusals(sim, tmp_path, arguments, reason):
    (tmp_path / "big.toml").write_text("decks = 2\nhand = 6\nface_up = 6")
    done = sim("swap", *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert reason in done.err
