"""One judge stands behind advice, chances and reviews, and thinks as hard as it is asked to."""

import json

import pytest

import shithead
from shithead import Game, InputError
from shithead.play.hints import hints
from shithead.play.judge import Judge
from shithead.sim.records.notation import read_move
from shithead.strategies.builtin import Champion

from ..learned.test_champion import ending_of
from ..learned.test_players import QUICK_GRANDMASTER, QUICK_MASTER
from .test_solved import FORCED_WIN

MIDDLE_GAME = {"hand": "4 9 K", "pile": "5", "players": 2, "seed": 1}


def width(advice):
    return advice.moves["loss_high"][0] - advice.moves["loss_low"][0]


def test_a_large_ending_is_searched_with_a_legal_line_and_an_interval(tmp_path):
    game = ending_of(20, 3)
    advice = shithead.advise(game, depth="quick", out=tmp_path / "advice", report=tmp_path / "advice.html")
    assert (advice.method, advice.depth, advice.games) == ("searched", "quick", 0)
    assert width(advice) > 0
    assert advice.best_line.height
    assert any(each.startswith("Best play from there begins") for each in advice.findings)
    for row in json.loads(advice.to_json())["moves"]:
        after = game.copy()
        for move in (row["move"], *row["line"]):
            after.apply(move)
    assert "too large to solve" in (tmp_path / "advice.html").read_text(encoding="utf-8")
    assert shithead.rerun(tmp_path / "advice").reproduced


def test_depth_sets_the_playouts():
    quick, normal = (shithead.advise(**MIDDLE_GAME, depth=depth) for depth in ("quick", "normal"))
    assert quick.games == pytest.approx(normal.games / 4, abs=50)


def test_the_judges_interval_does_not_shrink_to_nothing_but_a_policys_covers_only_the_deals():
    judged, named = (shithead.advise(**MIDDLE_GAME, games=3000, **more) for more in ({}, {"policy": "champion"}))
    assert judged.moves["loss_rate"].to_list() == named.moves["loss_rate"].to_list()
    assert width(judged) > 2 * width(named)
    assert (judged.depth, named.depth) == ("normal", None)


@pytest.mark.parametrize(("policy", "wins"), [(QUICK_MASTER, None), (QUICK_GRANDMASTER, 0), ("playout", None)])
def test_a_policy_that_looks_ahead_plays_each_deal_to_its_end(policy, wins):
    game = Game.from_position(["4 5 10", "3 6"], known=["4 5 10", "3 6"], pile="7")
    advice = shithead.advise(game, policy=policy, games=4, seed=1, jobs=1)
    assert (advice.method, advice.games) == ("played out", 4)
    assert advice.moves.equals(shithead.advise(game, policy=policy, games=4, seed=1, jobs=2).moves)
    assert wins is None or advice.moves.row(0, named=True)["loss_rate"] == wins


def test_chances_at_a_depth_and_a_review_are_exact_in_a_small_ending():
    game = Game.from_position(["4 5 10", "3 6"], known=["4 5 10", "3 6"], pile="7")
    assert game.chances(depth="normal") == game.chances("grandmaster") == {"pickup": 0, "10": 1}
    assert 0 < game.chances()["pickup"] < 1


def test_following_hints_does_not_go_round_in_circles():
    judge = Judge(Champion())
    for number in range(1, 5):
        game = Game.deal(seed=1, game=number, players=2, strategies="lowest")
        while not game.over and game.turns < 600:
            game.play() if game.seat else game.apply(next(iter(hints(game, judge, "quick")[1])))
        assert game.over


def test_a_hint_does_not_repeat_a_move_that_led_back_here():
    game, judge = Game.from_position(["5 9 K", "3 3 3"], known=["5 9 K", "3 3 3"]), Judge(Champion())
    game.apply("5"), game.apply("pickup")
    first = next(iter(hints(game, judge, "quick")[1]))
    game._steps.append(
        game.copy()._steps[-1]._replace(board_before=bytes(game._board), move=read_move(first, game._pack))
    )
    moves = hints(game, judge, "quick")[1]
    assert next(iter(moves)) != first
    assert next(iter(moves.values())).losing == moves[first].losing == 0


def test_a_review_says_how_each_move_was_judged(tmp_path):
    game = Game.deal(seed=4, players=2, strategies="lowest")
    while not game.over:
        game.play()
    review = shithead.review(game, depth="quick", out=tmp_path / "review")
    assert review.depth == "quick"
    assert set(review.moves["method"]) == {"solved", "searched", "played out"}
    assert shithead.rerun(tmp_path / "review").reproduced


@pytest.mark.parametrize(
    "ask", [lambda **depth: shithead.advise(**FORCED_WIN, **depth), lambda **depth: Game.deal(seed=1).chances(**depth)]
)
def test_an_unknown_depth_is_refused(ask):
    with pytest.raises(InputError, match=r"depth.*deep"):
        ask(depth="deeep")


def test_hints_do_not_stall_a_game_in_which_the_player_is_behind():
    hands = ["4 4 5 5 J Q K K K", "3 3 5 7 7 J"]
    layers = {"face_up": ["3 4", "4 10 J"], "face_down": ["7 7 9", "10 J K"]}
    gone = "2 2 2 2 3 5 6 6 6 6 8 8 8 8 9 9 9 10 10 Q Q Q A A A A"
    for seed in range(3):
        game = shithead.Game.from_position(hands, known=hands, **layers, gone=gone, seed=seed)
        while not game.over and game.turns < 900:
            if game.seat:
                game.play("random")
            else:
                game.apply(next(iter(hints(game, Judge(shithead.load_strategy("champion")), "quick")[1])))
        assert game.over
