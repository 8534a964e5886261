"""Advice that rests on a network, and what it says of weak opponents."""

import pytest

import shithead
from shithead import Game

POSITION = {"hand": "4 4 10", "up": "K A 2", "pile": "3", "seed": 1}


def test_naming_lowest_gives_the_figures_of_the_first_release():
    advice = shithead.advise(**POSITION, policy="lowest", games=2000)
    assert advice.moves.select("move", "loss_rate").rows() == [
        ("4 4", 0.2015),
        ("4", 0.2505),
        ("10", 0.2775),
        ("pickup", 0.3045),
    ]
    swap = shithead.swap("3 3 7 K A 10", strategy="lowest", against="lowest", games=2000, seed=1)
    assert swap.choices.select("face_up", "loss_rate", "win_rate").rows()[:2] == [
        ("10 K A", 0.139, 0.3705),
        ("7 10 A", 0.1515, 0.369),
    ]
    assert (advice.horizon, swap.horizon, len(advice.against_weak)) == (None, None, 0)


def test_judged_playouts_are_near_whole_ones_and_far_tighter():
    judged, whole = (
        shithead.advise(**POSITION, policy="expert", games=1500, to_end=to_end).moves.sort("move")
        for to_end in (False, True)
    )
    assert judged["loss_rate"].to_list() == pytest.approx(whole["loss_rate"].to_list(), abs=0.05)
    widths = [(each["from_best_high"] - each["from_best_low"]).max() for each in (judged, whole)]
    assert 0 < 3 * widths[0] < widths[1]


def test_once_the_stock_is_gone_games_are_played_to_the_end():
    game = Game.from_position(["3 10", "4"], known=["3 10", "4"], pile="3")
    advice = shithead.advise(game, games=200, seed=1)
    assert dict(advice.moves.select("move", "loss_rate").rows()) == {"10": 0, "3": 1, "pickup": 1}
    assert (advice.horizon, shithead.advise(**POSITION, games=20).horizon) == (None, 4)


def test_the_swap_rests_on_the_champion_but_the_chart_does_not():
    swap = shithead.swap("3 3 7 K A 10", games=200, seed=1)
    assert (swap.strategy, swap.against, swap.horizon, swap.unfinished) == ("champion", "champion", 3, None)
    assert "3" not in swap.best.split()
    chart = shithead.swap(chart=True, rules={"hand": 1, "face_up": 1}, games=100, seed=1)
    assert (chart.strategy, chart.against) == ("lowest", "lowest")


def test_it_says_when_weak_opponents_change_the_answer():
    game = Game.deal(seed=1, game=3, players=2, strategies="lowest")
    while game.turns < 50:
        game.play()
    advice = shithead.advise(game, policy="expert", games=1000, seed=1)
    assert advice.against_weak["move"][0] != advice.best
    assert advice.findings[-1].startswith("Against weak opponents")
    assert "weak" not in " ".join(shithead.advise(hand="3 10", up="", down=0, pile="K", games=200, seed=1).findings)


def test_games_with_a_lower_level_are_played_out_since_the_network_judges_for_experts():
    among_easy = shithead.swap("3 3 7 K A 10", against="easy", games=300, seed=1)
    assert among_easy.horizon is None and among_easy.choices["loss_rate"][0] < 0.08
    assert shithead.advise(**POSITION, policy="hard", games=20).horizon is None


def test_the_networks_estimates_are_not_passed_off_as_played_games(sim):
    for asked in (
        ["advise", "--hand", "4 5 5", "--up", "K A 2", "--pile", 3, "--policy", "champion"],
        ["swap", "3 3 7 K A 10"],
    ):
        assert "the network's estimates" in sim(*asked, "--games", 50, "--seed", 1).out
        assert "the network's estimates" not in sim(*asked, "--games", 50, "--seed", 1, "--to-end").out
