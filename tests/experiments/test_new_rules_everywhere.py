"""Stand-ins, chosen directions, other counts for a burn and attacks on nobody work wherever rules do."""

import json
import re
from pathlib import Path

import pytest

import shithead
from shithead import Game, InputError, load_rules
from shithead.strategies.tips import habits, option_tips
from tests.experiments.kinds import figures_of
from tests.marks import slow
from tests.own_code.tables import RULEBOOK

EFFORT = {"games": 200, "seed": 1}
LAST_CARD = {"up": "", "down": 0, "others": {"known": "K", "hand": 1, "up": "", "down": 0}, **EFFORT}
NEW_MOVES = (
    "^joker=",
    r"^\w+ joker=",
    r"^call [\dJQKA]",
    "call back",
    "at nobody",
    "answer 2",
    "^(6 7 8|7 8 9|8 9 10)",
)


@pytest.mark.parametrize(
    "experiment",
    [
        lambda **options: shithead.run(per_game=True, **options),
        *slow(lambda **options: shithead.swap("3 3 8 K A joker", **options)),
        lambda **options: shithead.tune(**options),
        *slow(lambda **options: shithead.guide(**options)),
        lambda **options: shithead.advise(hand="4 9 joker", pile="5 joker=9", **options),
        lambda **options: shithead.advise(hand="4", pile="K", phase="name", **options),
    ],
)
def test_every_experiment_plays_reports_and_reruns(experiment, tmp_path):
    result = experiment(rules=RULEBOOK, out=tmp_path / "out", **EFFORT)
    assert "None" not in repr(result)
    assert figures_of(shithead.rerun(tmp_path / "out")) == figures_of(result)
    assert "four of a kind" not in shithead.report(result, output=tmp_path / "report.html").read_text().lower()


def test_records_and_rows_hold_every_new_move(sim):
    result = shithead.run(
        rules=RULEBOOK, strategies=["lowest", "random"], games=60, seed=1, records="all.jsonl", per_move=True, out="all"
    )
    assert "60 records checked: all legal under rulebook" in sim("replay", "all.jsonl", "--check").out
    records = list(map(json.loads, Path("all.jsonl").read_text().splitlines()))
    for written in [move for record in records for _, move in record["moves"]], result.per_move["move"]:
        assert [each for each in NEW_MOVES if not any(re.search(each, move) for move in written)] == []
    assert "None" not in repr(shithead.review("all.jsonl", game=1))


def test_every_new_question_of_a_game_is_advised():
    advised = set()
    for seed in range(20):
        game = Game.deal(seed=seed, rules=RULEBOOK, strategies="random")
        while not game.over:
            found = {each for each in NEW_MOVES for move in game.legal_moves() if re.search(each, move)}
            if found - advised and not game.view().seats[game.seat].out:
                advised |= found
                assert sorted(shithead.advise(game, games=20, seed=1).moves["move"]) == sorted(game.legal_moves())
            game.play()
    assert advised == set(NEW_MOVES)


def test_a_function_plays_them():
    def last(view, moves):
        return moves[-1]

    assert shithead.run(rules=RULEBOOK, strategies=[last, "lowest"], games=10, seed=1).games == 10


def test_a_typed_position_has_stand_ins():
    game = Game.from_position(["4 9", "5"], pile="5 joker=9", with_="joker-any")
    assert (game.view().top, game.legal_moves()) == ("9", ["9", "pickup"])
    game.apply("pickup")
    assert game.view(0).hand == ("4", "5", "9", "joker")
    advice = shithead.advise(hand="4 joker", pile="9", with_="joker-any", **LAST_CARD)
    assert {move for move, loses in advice.moves.select("move", "loss_rate").rows() if not loses} == {
        "joker=10",
        "joker=A",
    }


@pytest.mark.parametrize(
    ("question", "moves"),
    [
        ({"phase": "name", "pile": "K"}, {"call 2", "call 3", "call 10", "call K", "call A"}),
        ({"phase": "direction", "pile": "5 8"}, {"call onward", "call back"}),
        ({"phase": "call", "pile": "8", "rules": {"powers": {"8": "choose-direction"}}}, {"call onward", "call back"}),
        ({"phase": "target", "pile": "5 A", "players": 2}, {"at 1", "at nobody"}),
        ({"phase": "answer", "pile": "5 A"}, {"answer 2", "pass"}),
    ],
)
def test_typed_questions(question, moves):
    assert set(shithead.advise(**{"hand": "2 4 6", "rules": RULEBOOK, **EFFORT} | question).moves["move"]) == moves


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"pile": "5 joker"}, "as in joker=9"),
        ({"pile": "5 5 joker=5", "rules": {"jokers": 1, "powers": {"joker": "any"}, "burn_count": 3}}, "three cards"),
        ({"phase": "direction", "pile": "8", "players": 2}, "only two players"),
        ({"phase": "call", "pile": "8"}, "say which"),
        ({"phase": "target", "pile": "8"}, "the card that has just been laid"),
        ({"phase": "name", "rules": "classic"}, "has the power any"),
        ({"phase": "name", "rules": load_rules(with_="joker-any")}, "a card that you have flipped"),
    ],
)
def test_questions_that_nobody_is_asked(question, message):
    with pytest.raises(InputError, match=message):
        shithead.advise(**{"hand": "2 4 6", "rules": RULEBOOK} | question)


def test_impact_tells_a_rule_that_is_used_from_one_that_is_not():
    attack = {"powers": {"A": "wild give-pile"}, "attack": {"target": "chosen"}}
    nobody = attack | {"name": "nobody", "attack": {"target": "chosen-or-nobody"}}
    cancels = attack | {"name": "cancels", "attack": {"target": "chosen", "cancels": "2"}}
    changes = "joker-any", "three-of-a-kind", "fours-go-anywhere", "any-run", nobody, cancels
    result = shithead.impact(*changes, rules=attack, strategies="lowest,answer=never", **EFFORT)
    assert result.changes["status"].to_list() == ["measured"] * 4 + ["unused"] * 2
    assert "ever answers an attack" in result.changes["note"][-1]


def test_the_guide_has_tips_for_the_new_choices():
    options = option_tips(RULEBOOK)
    assert {"joker_as", "joker_with", "fours", "direction", "nobody"} <= {tips[0].key for tips in options}
    words = " ".join(f"{tip.topic} {tip.words}" for tips in (*options, habits(RULEBOOK, 4)) for tip in tips)
    assert "three of a kind" in words and "four" not in words


@pytest.mark.parametrize(
    "table",
    [
        *({"with_": name} for name in ("joker-any", "three-of-a-kind", "fours-go-anywhere", "any-run")),
        {"rules": {"most_in_lay": 2}},
        {"rules": {"burn_count": 5}},
        {"rules": RULEBOOK},
    ],
)
def test_expert_plays_them_well(table):
    result = shithead.run(strategies=["expert", "steady"], games=600, seed=1, **table)
    assert result.strategies.filter(name="expert")["loss_high"][0] < 0.25
