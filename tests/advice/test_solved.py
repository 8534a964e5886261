"""Advice on small endings is exact, and says so."""

import json
import random

import pytest

import shithead
from shithead import Game
from shithead.play import judge
from shithead.play.game import boards_of
from shithead.strategies.builtin import Champion

from ..reference import game as reference
from ..reference.cards import without
from ..reference.random_full_tables import random_full_rules
from ..reference.rules import CLASSIC, all_cards
from ..reference.solver import bounds_by_move

FORCED_WIN = {"hand": "4 5 10", "down": 0, "pile": "7", "others": "known=3 6, hand=2, down=0"}


def solved(game):
    boards = boards_of(game)
    method, moves = judge.Judge(Champion()).ending(boards, boards.legal(), judge.Budget(2**18, 0, 0))
    assert method == "solved"
    return moves


def random_ending(seed, size):
    """The same small ending in the engine and in the reference. Ranks repeat, or no four or jump would come up."""
    rng = random.Random(seed)
    rules = random_full_rules(rng)[0] | {"max_turns": 5000}
    ranks = rng.sample(sorted(set(all_cards(rules))), 4)
    cards = rng.sample([card for card in all_cards(rules) if card in ranks], size)
    layers, gone = {"hands": [[], []], "face_up": [[], []], "face_down": [[], []]}, without(all_cards(rules), cards)
    for place, card in enumerate(cards):
        seat = place if place < 2 else rng.randrange(2)
        room = [key for key in ("face_up", "face_down") if len(layers[key][seat]) < rules[key]]
        layers[rng.choice(["hands", "hands", *room])][seat].append(card)
    hands, ups, downs = ([" ".join(layer) for layer in seats] for seats in layers.values())
    game = Game.from_position(hands, known=hands, face_up=ups, face_down=downs, gone=gone, rules=rules)
    return game, reference.Game.at(rules, hands, ups, downs)


@pytest.mark.parametrize(
    ("seeds", "size"), [(range(150), 4), (range(150, 200), 5), pytest.param(range(200, 235), 6, marks=pytest.mark.slow)]
)
def test_the_solver_agrees_with_a_slow_one_under_random_rules(seeds, size):
    values = set()
    for seed in seeds:
        game, plain = random_ending(seed, size)
        found = solved(game)
        expected = bounds_by_move(plain)
        for move, each in zip(game.legal_moves(), found, strict=True):
            assert (each.at_best, each.losing) == pytest.approx(expected[move], abs=1e-6), f"seed {seed}, {move}"
        values |= {*expected.values()}
    assert {(0, 0), (1, 1), (0.5, 0.5), (0, 1)} <= values


def test_a_line_is_legal_and_a_won_ending_is_won_by_it():
    won = 0
    for seed in range(150):
        game, _ = random_ending(seed, 6)
        for move, each in zip(game.legal_moves(), solved(game), strict=True):
            after = game.copy()
            after.apply(move)
            for is_mine, code in each.line:
                assert (after.seat == 0) == is_mine
                after.apply(after.legal_moves()[boards_of(after).legal().tolist().index(code)])
            if after.over and each.losing == each.at_best in (0, 1):
                assert after.finish == [each.losing]
                won += 1
    assert won > 100


def test_a_pickup_that_wins_by_force_is_found(sim):
    advice = shithead.advise(**FORCED_WIN)
    assert (advice.method, advice.best, advice.games) == ("solved", "pickup", 0)
    assert advice.moves.select("move", "loss_rate", "loss_low", "loss_high").rows() == [
        ("pickup", 0, 0, 0),
        ("10", 1, 1, 1),
    ]
    assert json.loads(advice.to_json())["moves"][0]["line"] == advice.best_line["move"].to_list()
    assert "solved" in advice.findings[0]
    assert "they pick up" in advice.findings[2]


def test_under_first_wins_it_gives_the_chance_of_winning():
    moves = shithead.advise(**FORCED_WIN, rules={"end": "first-wins"}).moves
    assert moves.select("move", "win_rate", "loss_rate", "from_best").rows() == [
        ("pickup", 1, None, 0),
        ("10", 0, None, -1),
    ]


@pytest.mark.parametrize("asked", [{"policy": "expert"}, {"to_end": True}, {"others": "known=3, hand=2, down=0"}])
def test_a_named_policy_or_a_hidden_hand_is_played_out(asked):
    advice = shithead.advise(**FORCED_WIN | asked, games=20)
    assert (advice.method, advice.games, advice.moves["line"].to_list()) == ("played out", 20, [None, None])


def test_a_hand_that_the_rival_has_not_seen_is_not_shown_to_them():
    def method(**position):
        return shithead.advise(Game.from_position(["4 5 10", "3 6"], pile="7", **position), games=20).method

    gone = without(all_cards(CLASSIC), ["4", "5", "10", "3", "6", "7"])
    assert (method(known=["", "3 6"]), method(known=["4 5 10", "3 6"])) == ("played out", "solved")
    assert method(gone=gone) == "solved"  # with nothing else unseen, each can work out the other's hand


def test_an_ending_that_does_not_fit_is_searched(monkeypatch):
    monkeypatch.setitem(judge.DEPTHS, "normal", judge.Depth(None, judge.Budget(8, 1000, 16_000)))
    advice = shithead.advise(**FORCED_WIN)
    assert (advice.method, advice.best, advice.games) == ("searched", "pickup", 0)
    assert advice.moves["loss_low"][0] == 0


def test_a_solved_result_is_stored_reported_and_reproduced(tmp_path):
    advice = shithead.advise(**FORCED_WIN, out=tmp_path / "advice", report=tmp_path / "advice.html")
    assert shithead.load(tmp_path / "advice").moves.equals(advice.moves)
    assert shithead.rerun(tmp_path / "advice").reproduced
    assert "Nothing is sampled" in (tmp_path / "advice.html").read_text(encoding="utf-8")
    assert advice.report(tmp_path / "advice.pdf").exists()
