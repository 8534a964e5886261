"""A Python function as a strategy."""

import functools
import json
import logging
import random
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import shithead
from shithead import Game, IllegalMoveError, InputError, load_strategy
from shithead.analysis import session
from shithead.analysis.experiments.impact.impact import Impact
from shithead.strategies import Playouts

from .tables import EXAMPLES, PUB

PLAIN, BATCHED = (f"{EXAMPLES / 'lowest_function.py'}:{name}" for name in ("choose", "choose_all"))
FEW = {"games": 8, "seed": 1}
MINE = "open('ran', 'w').close()\ndef choose(view, moves):\n    return moves[0]\n"


def first(view, moves):
    return moves[0]


def figures(frame):
    return frame.drop("name", "field", "strategy", strict=False).rows()


def test_one_that_plays_as_lowest_differs_from_it_by_exactly_nothing():
    result = shithead.compare("lowest", PLAIN, BATCHED, against="sharp", players=[2, 4], games=70, seed=1)
    assert result.candidates["diff"].to_list() == [0] * 6
    assert result.candidates.select("players", "loss_rate", "win_rate").n_unique() == 2
    assert 0 < result.candidates["loss_rate"].min() < result.candidates["loss_rate"].max() < 1


def test_the_compiled_seats_play_and_are_counted_as_in_bulk(tmp_path):
    ours, bulk = (
        shithead.run(
            strategies=["sharp", one, "random", "counter"], games=1100, seed=3, per_game=True, out=tmp_path / out
        )
        for one, out in ((BATCHED, "ours"), ("lowest", "bulk"))
    )
    assert ours.clauses["fired"].sum() > 0
    for table in bulk.tables:
        assert figures(ours.tables[table]) == figures(bulk.tables[table])
    assert ours.per_game.drop("^strategy.*$").equals(bulk.per_game.drop("^strategy.*$"))


def test_tournament_and_impact_give_the_figures_of_the_compiled_twin():
    ours, bulk = (
        shithead.tournament(one, "hasty", "miser", players=3, games=60, seed=1) for one in (BATCHED, "lowest")
    )
    assert figures(ours.matrix) == figures(bulk.matrix) and figures(ours.mixed) == figures(bulk.mixed)
    ours, bulk = (
        shithead.impact("seven-lower", "no-swap", strategies=[one, "hasty"], games=60, seed=1)
        for one in (BATCHED, "lowest")
    )
    assert figures(ours.effects) == figures(bulk.effects)


def test_a_run_asks_just_what_game_asks_and_one_game_at_a_time():
    asked = []

    def last(view, moves, rules):
        asked.append((view, moves, rules))
        return moves[0 if view.phase == "turn" else -1]

    table = {"strategies": [last, "hasty", first], "rules": shithead.load_rules(PUB.to_dict() | {"max_turns": 99})}
    shithead.run(games=4, seed=5, **table)
    in_run, asked[:] = asked[:], []
    for number in range(1, 5):
        game = Game.deal(seed=5, game=number, **table)
        while not game.over:
            game.play()
    assert asked == in_run and {view.phase for view, _, _ in asked} >= {"exchange", "turn", "jump"}


@pytest.mark.parametrize("source", [PLAIN, BATCHED])
def test_game_takes_its_suggestions(source):
    game, function = Game.deal(seed=2, exchanging=[0]), load_strategy(source)
    assert game.suggest(function).reason == f"the function {function.name}"
    while not game.over:
        assert game.suggest(function).move == game.suggest("lowest").move
        game.play(function)


def test_a_declared_swap_makes_the_exchange_and_nothing_else_can_be_declared():
    result = shithead.compare("lowest,swap=none", f"{BATCHED},swap=none", games=200, seed=1)
    assert result.candidates["diff"].to_list() == [0, 0]
    phases = set()
    spy = load_strategy(lambda view, moves: phases.add(view.phase) or moves[0], swap=load_strategy("lowest").swap)
    shithead.run(strategies=[spy, "lowest"], games=1, seed=1)
    assert phases == {"turn"}
    with pytest.raises(InputError, match="tens: the function first decides that"):
        load_strategy(first, tens="at-once")


def test_any_callable_will_do():
    class Model(list):
        def __call__(self, view, moves):
            return moves[0].lower()

    callables = [first, Model(), functools.partial(lambda at, view, moves: moves[at], 0), shithead.batched(np.vdot)]
    assert [load_strategy(each).name for each in callables] == ["first", "Model", "lambda", "vdot"]
    assert shithead.compare(*callables[:3], **FEW).candidates["diff"].to_list() == [0, 0, 0]
    with pytest.raises(InputError, match=r"called as lambda\(view, moves\)"):
        load_strategy(lambda view: None)


def test_a_file_named_twice_is_one_strategy():
    assert shithead.run(strategies=[BATCHED, BATCHED, "hasty"], **FEW).strategies["seats"].to_list() == [2, 2]


def fails_on_big_piles(view, moves):
    return moves[0 if len(view.pile) < 9 else 99]


@shithead.batched
def batch_fails_on_big_piles(observations, legal):
    if (observations[:, 106] >= 9).any():
        raise IndexError("too big")
    return legal.argmax(axis=1)


@pytest.mark.parametrize("function", [fails_on_big_piles, batch_fails_on_big_piles])
def test_an_exception_names_a_game_that_repeats_it(function):
    with pytest.raises(InputError, match=r"raised IndexError .* line \d+ of test_functions.py") as raised:
        shithead.run(strategies=[function, "lowest"], games=50, seed=1)
    assert isinstance(raised.value.__cause__, IndexError)
    number, turns, pile = re.search(
        r"game (\d+) of seed 1 .* after (\d+) .* pile (.*) and a", str(raised.value)
    ).groups()
    game = Game.deal(seed=1, game=number, strategies=[function, "lowest"])
    with pytest.raises(InputError, match=f"game {number} of seed 1"):
        while True:
            game.play()
    assert (game.turns, game.view().pile) == (int(turns), tuple(pile.split())) and len(pile.split()) >= 9


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda view, moves: None, "returned None, which is no legal move in game 1 of seed 1 .* hand .*legal: up"),
        (lambda view, moves: "flip", "returned 'flip', which is no legal move in game 1"),
        (shithead.batched(lambda seen, legal: legal.argmin(1)), r"action 0 \(2\) is illegal in game 1 of seed 1"),
        (shithead.batched(lambda seen, legal: legal.argmax(1) - 526), "they run from 0 to 525"),
        (shithead.batched(lambda seen, legal: legal * 1.0), r"for each of 8 games, not float64 .* \(8, 526\)"),
    ],
)
def test_an_illegal_answer_is_refused(function, words):
    with pytest.raises(IllegalMoveError, match=f"strategy lambda.*{words}"):
        shithead.run(strategies=[function, "lowest"], **FEW)


def test_what_cannot_call_it_refuses_it_by_name(tmp_path):
    with pytest.raises(InputError, match="strategy first: a GPU cannot call a Python function"):
        shithead.run(strategies=first, device="cuda")
    with pytest.raises(InputError, match="first is a Python function"):
        shithead.advise(hand="4 4 10", policy=first, games=1)
    with pytest.raises(InputError, match="first is a Python function"):
        Playouts(policy=load_strategy(first))
    with pytest.raises(InputError, match="first is a Python function"):
        shithead.explain_strategies(first, output=tmp_path / "first.toml")


def test_a_cluster_is_refused_before_it_is_looked_for(monkeypatch):
    monkeypatch.setattr("shithead.api.execution.open_engine", lambda *where: pytest.fail("an engine was opened"))
    with pytest.raises(InputError, match=r"strategy first: .* not sent to a cluster"):
        shithead.compare("lowest", first, cluster="ours")


def test_a_long_run_is_announced_with_its_speed(monkeypatch, caplog):
    monkeypatch.setattr(session, "STEADY_SECONDS", 0)
    monkeypatch.setattr(session, "LONG_WAIT_SECONDS", 0)
    with caplog.at_level(logging.WARNING, "shithead"):
        shithead.run(strategies=[first, "lowest"], **FEW)
    assert re.search(r"With first in Python, this plays [\d,.]+ games a second. Playing: about \d+", caplog.text)


def test_a_stored_result_names_its_function_and_runs_none_unless_it_is_given(sim):
    Path("mine.py").write_text(MINE)
    assert sim("run", "-s", "mine.py:choose", "-s", "lowest", "-n", 5, "--out", "night").code == 0
    Path("ran").unlink()
    stored = json.loads(Path("night/manifest.json").read_text())["arguments"]["strategies"][0]["function"]
    assert (stored["file"], stored["name"], len(stored["sha256"])) == ("mine.py", "choose", 64)

    assert shithead.load("night").games == 5
    assert sim("report", "night", "-o", "night.html").code == 0
    assert "sim rerun night -s mine.py:choose" in Path("night.html").read_text(encoding="utf-8")
    for command in ("rerun", "replay"):
        refused = sim(command, "night")
        assert refused.code == 2 and "--strategy mine.py:choose" in refused.err
    assert not Path("ran").exists()

    shutil.move("mine.py", "moved.py")
    assert sim("rerun", "night", "-s", "moved.py:choose").code == 0
    assert "(the function choose)" in sim("replay", "night", "-s", "moved.py").out
    assert "no function called choose_all" in sim("rerun", "night", "-s", BATCHED).err
    changed = sim("rerun", "night", "-s", PLAIN)
    assert changed.code == 1 and "The source of mine.py:choose differs" in changed.err


def test_functions_of_one_name_each_go_back_to_their_own_seat(tmp_path):
    def picking(end):
        return lambda view, moves: moves[end if view.phase == "exchange" else 0]

    shithead.compare(picking(0), picking(-1), out=tmp_path, **FEW)
    assert shithead.rerun(tmp_path, strategies=[picking(0), picking(-1)]).reproduced
    assert not shithead.rerun(tmp_path, strategies=[picking(-1), picking(0)]).reproduced


def test_rows_and_records_are_of_the_games_played_by_a_function_that_never_repeats_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("shithead.analysis.checkpoints.SAVE_EVERY_SECONDS", 0)
    rng, crashes = random.Random(1), [500]

    def erratic(view, moves):
        crashes[0] -= 1
        return rng.choice(moves[:2]) if crashes[0] else None

    call = {"strategies": [erratic, "lowest"], "rules": {"max_turns": 150}, "games": 30, "seed": 1}
    call |= {"per_game": True, "per_move": True, "out": tmp_path / "out", "records": tmp_path / "games.jsonl"}
    with pytest.raises(IllegalMoveError, match="checkpoint is kept"):
        shithead.run(**call)
    result = shithead.run(**call)
    records = list(map(json.loads, call["records"].read_text().splitlines()))
    assert [len(record["moves"]) for record in records] == result.per_game["turns"].to_list()
    assert (result.per_move.group_by("game", maintain_order=True).len()["len"] - 4).equals(result.per_game["turns"])
    shithead.replay(call["records"], check=True)


def test_a_functions_file_imports_a_module_beside_it(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "model_beside.py").write_text("PLACE = 0")
    (tmp_path / "mine.py").write_text(
        "def choose(view, moves):\n    from model_beside import PLACE\n    return moves[PLACE]"
    )
    assert shithead.compare(first, f"{tmp_path / 'mine.py'}:choose", **FEW).candidates["diff"].to_list() == [0, 0]


def test_a_network_at_its_table_does_not_lift_the_limit_on_its_games():
    assert Impact(changes="seven-lower", strategies=[first, "expert"], players=2, rules="classic").games == 10_000
