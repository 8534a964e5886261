"""A pub table works wherever rules do."""

import json
from pathlib import Path

import pytest

import shithead
from shithead import Game, InputError, load_rules
from tests.experiments.kinds import figures_of
from tests.marks import slow

PUB = load_rules(
    {"name": "pub", "rank_order": "3 4 5 6 7 8 9 10 J Q K A 2", "powers": {"red 3": ["wild", "transparent"]}},
    ["jump-in-fours", "joker-duel", "stacking", "seven-calls", "layer-leads"],
)
EFFORT = {"games": 200, "seed": 1}
SMALL = {"hand": 2, "face_up": 1, "powers": {"red 3": "skip"}}


@pytest.mark.parametrize(
    "experiment",
    [
        lambda **options: shithead.run(rules=PUB, per_game=True, **options),
        lambda **options: shithead.run(rules={"hand": 10, "face_up": 0, "face_down": 0}, per_game=True, **options),
        lambda **options: shithead.impact("no-wild-finish", "singly", "three-mimics", rules=PUB, **options),
        lambda **options: shithead.tournament("lowest", "random", rules=PUB, **options),
        lambda **options: shithead.swap("3r 3b 7 K A joker", rules=PUB, **options),
        lambda **options: shithead.swap(chart=True, rules=SMALL, **options),
        lambda **options: shithead.tune(rules=PUB, **options),
        *slow(lambda **options: shithead.guide(rules=PUB, **options)),
        *slow(lambda **options: shithead.guide(rules={"hand": 8, "face_up": 0}, **options)),
        lambda **options: shithead.advise(hand="3r 3b 9", pile="7", called_lower=True, rules=PUB, **options),
    ],
)
def test_every_experiment_plays_reports_and_reruns(experiment, tmp_path):
    result = experiment(out=tmp_path / "out", **EFFORT)
    assert "None" not in repr(result)
    assert figures_of(shithead.rerun(tmp_path / "out")) == figures_of(result)
    assert shithead.report(result, output=tmp_path / "report.html").stat().st_size


def test_playouts_play_it():
    result = shithead.run(strategies=[{"name": "thinker", "playouts": {"deals": 10}}, "lowest"], rules=PUB, **EFFORT)
    assert result.strategies["loss_high"][0] < 0.25


def test_records_carry_their_rules(sim):
    shithead.run(rules=PUB, strategies=["random", "lowest"], games=30, seed=1, records="pub.jsonl")
    assert "30 records checked: all legal under pub + " in sim("replay", "pub.jsonl", "--check").out
    assert sim("replay", "pub.jsonl", "--check", "--rules", "classic").code == 1
    told = sim("replay", "pub.jsonl").out
    assert all(words in told for words in ("stacks", "calls lower", "attacks seat", "answers with", "jumps in with"))
    records = map(json.loads, Path("pub.jsonl").read_text().splitlines())
    game, move, played = next(
        (game, move, words)
        for game, record in enumerate(records, 1)
        for move, (_, words) in enumerate(record["moves"], 1)
        if words.startswith("jump")
    )
    advice = shithead.advise("pub.jsonl", game=game, move=move, **EFFORT)
    assert (advice.played, advice.rules) == (played, PUB)
    assert {"pass", played} <= set(advice.moves["move"])


def test_another_programs_rules_key_is_ignored():
    record = Game.deal(seed=1).record() | {"rules": "house v2"}
    assert Game.from_record(record).rules == load_rules()


def test_every_phase_of_a_game_is_advised():
    advised = set()
    for seed in range(30):
        game = Game.deal(seed=seed, rules=PUB, strategies="random")
        while not game.over:
            if game.phase not in advised and not game.view().seats[game.seat].out:
                advised.add(game.phase)
                assert sorted(shithead.advise(game, **EFFORT).moves["move"]) == sorted(game.legal_moves())
            game.play()
    assert advised == {"stack", "turn", "call", "target", "answer", "jump"}


def test_typed_questions_have_the_right_answers():
    ending = {"up": "", "down": 0, "rules": PUB, **EFFORT}
    last_card = {"known": "K", "hand": 1, "up": "", "down": 0}
    jump = shithead.advise(hand="6", pile="6 6 6", phase="jump", others=last_card | {"known": "9"}, **ending)
    assert jump.moves.select("move", "loss_rate").rows() == [("jump 6", 0), ("pass", 1)]
    call = shithead.advise(
        hand="4", pile="7", phase="call", others=last_card, **ending | {"rules": {"powers": {"7": "call"}}}
    )
    assert call.moves.select("move", "loss_rate").rows() == [("call lower", 0), ("call higher", 1)]
    with pytest.raises(InputError, match="you would not be asked"):
        shithead.advise(hand="5", pile="6", phase="jump", others=last_card, **ending)
    with pytest.raises(InputError, match="nobody is asked `jump` under classic"):
        shithead.advise(hand="5", pile="5", phase="jump")
