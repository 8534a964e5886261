"""`Games`, functions, rows of moves and records, on one core: `python benchmarks/own_code.py [CHECKOUT] [ROUNDS]`.

Everything is timed by the processor time of its process. `Games` is set against OpenSpiel if that is installed, and
records against another checkout if one is named.
"""

import importlib.util
import io
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from measuring import print_table, ratio, side_by_side

import shithead

ROUNDS = 3
GAMES_WITH_MOVES = 40_000
ONE_CORE = {"seed": 1, "jobs": 1, "progress": False}


def rate(count, work):
    start = time.process_time()
    work()
    return count / (time.process_time() - start)


def games_steps(size=2000, steps=200):
    """Random play, with an observation and a mask at every step, and ended games dealt anew. Choosing is not timed."""
    games, liking, seconds = shithead.Games(size, seed=1), np.random.default_rng(1), 0.0
    for _ in range(steps):
        actions = (games.legal * liking.integers(1, 256, len(games.moves), np.uint8)).argmax(axis=1)
        start = time.process_time()
        games.step(actions)
        games.reset(games.done)
        seconds += time.process_time() - start
    return size * steps / seconds


def crazy_eights_steps(games=150):
    """The same from Python, with the actions chosen beforehand. Only players' decisions count, as ours do."""
    import pyspiel

    game, choose = pyspiel.load_game("crazy_eights", {"players": 4}), random.Random(1).choice
    scripts = [[] for _ in range(games)]
    for script in scripts:
        state = game.new_initial_state()
        while not state.is_terminal():
            script.append(choose(state.legal_actions()))
            state.apply_action(script[-1])
    start, decisions = time.process_time(), 0
    for script in scripts:
        state = game.new_initial_state()
        for action in script:
            if state.current_player() >= 0:
                state.observation_tensor(), state.legal_actions_mask()
                decisions += 1
            state.apply_action(action)
    return decisions / (time.process_time() - start)


def first_move(view, moves):
    return moves[0]


def first_action(observations, legal):
    return legal.argmax(axis=1)


def played(games, **table):
    shithead.run(games=1, **ONE_CORE, **table)
    return rate(games, lambda: shithead.run(games=games, **ONE_CORE, **table))


def moves(games, strategies=None):
    speed = played(games, strategies=strategies, per_move=True, out="moves", overwrite=True)
    return speed, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def records(games):
    """Games a second: played and written, and checked."""
    check = partial(shithead.replay, "games.jsonl", check=True, file=io.StringIO())
    played(1, records="games.jsonl", overwrite=True), check()
    return played(games, records="games.jsonl", overwrite=True), rate(games, check)


def apart(checkout, call):
    """In a process of its own, in which polars has one thread."""
    paths = os.pathsep.join([str(checkout), str(Path(__file__).resolve().parent)])
    environment = os.environ | {"PYTHONPATH": paths, "POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", f"import json, own_code; print(json.dumps(own_code.{call}))"]
        return json.loads(
            subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True).stdout
        )


def main(there=None, rounds=ROUNDS):
    here = partial(apart, Path(__file__).resolve().parents[1])
    measures = {
        "games": games_steps,
        "plain": partial(played, 200, strategies=[first_move, "lowest"]),
        "batched": partial(played, 10_000, strategies=[shithead.batched(first_action), "lowest"]),
        "run": partial(played, 300_000),
        "moves": partial(here, f"moves({GAMES_WITH_MOVES})"),
        "run lowest": partial(played, 500_000, strategies="lowest"),
        "moves lowest": partial(here, f"moves({GAMES_WITH_MOVES}, 'lowest')"),
        "records": partial(here, "records(20_000)"),
    }
    if importlib.util.find_spec("pyspiel"):
        measures["peer"] = crazy_eights_steps
    if there:
        measures["old"] = partial(apart, Path(there).resolve(), "records(20_000)")
    values = side_by_side(measures, int(rounds))
    for name in {"moves", "moves lowest", "records", "old"} & values.keys():
        values[name], values[f"{name} 2"] = zip(*values[name], strict=True)

    def figure(name, against=None):
        rounded = f"{float(f'{median(values[name]):.2g}'):,.0f}"
        return f"{rounded}: {ratio(values, name, against):.3g} times" if against in values else rounded

    def share(moves, run):
        return f"{figure(moves)}: 1/{ratio(values, run, moves):.1f}"

    growth = here(f"moves({10 * GAMES_WITH_MOVES})")[1] / median(values["moves 2"])
    print_table(
        [
            ("`Games`, steps a second, and against OpenSpiel's `crazy_eights`", figure("games", "peer"), "20 times"),
            ("a function among three `lowest`, games a second", figure("plain"), ""),
            ("a batched function among three `lowest`", figure("batched"), ""),
            ("`--per-move`, games a second, and against `run`", share("moves", "run"), "1/20"),
            ("the same with four `lowest`", share("moves lowest", "run lowest"), "1/20"),
            (f"its memory at {10 * GAMES_WITH_MOVES:,} games against a tenth of them", f"{growth:.2f}", "1.1"),
            ("records written a second", figure("records", "old"), ""),
            ("records checked a second", figure("records 2", "old 2"), ""),
        ]
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
