"""Small endings in which the judge, and not the course of a game, says what every legal move is worth."""

import random
from collections import defaultdict

import joblib
import numpy as np

from shithead import Game, load_rules, load_strategy
from shithead.play.game import boards_of
from shithead.play.judge import Budget, Judge
from shithead.sim.codes import SAFE
from shithead.sim.core import Sample
from shithead.sim.rules.loader import presets
from shithead.strategies.learned.folding import fold
from shithead.strategies.learned.trainer import Played
from shithead.strategies.learned.traits import recipe_for

SEED, GAMES_A_JOB = 3, 500
MOST_CARDS, LONGEST_GAME = 15, 400
WALKS, STEPS, DARING = 4, 10, 0.35  # from each ending that is reached; the share of moves that are made at random
BUDGET = Budget(2**12, 2**10, 0)
SUREST = 0.998  # so that a won ending still shows which way leads on
JUDGE = Judge(load_strategy("champion"))


def is_small_ending(game):
    state = boards_of(game).state
    if state["players_in"] != 2 or state["stock_at"] != state["stock_end"]:
        return False
    view = game.view()
    return len(view.pile) + sum(s.hand_size + len(s.face_up) + s.face_down_size for s in view.seats) <= MOST_CARDS


def judged(boards, moves):
    """A sample for each move that leaves the player in, if the choice matters."""
    found = JUDGE.ending(boards, moves, BUDGET)
    targets = np.array([(each.losing + each.at_best) / 2 for each in found.moves] if found else [0])
    if np.ptp(targets) < 0.001:
        return
    net, samples = fold(JUDGE.strategy.network.weights, boards.rules), np.zeros(len(moves), Sample.dtype)
    for index, sample in enumerate(samples):
        [sample["score"]], seen = boards.scores(net, moves[index : index + 1]), boards._work["accumulator"][0]
        sample["words"], sample["stage"] = seen["words"], seen["stage"]
    samples["target"] = np.clip(targets, 1 - SUREST, SUREST)
    yield samples[samples["score"] != SAFE]


def walks_from(start, rng):
    met = set()
    for _ in range(WALKS):
        game = start.copy()
        for _ in range(STEPS):
            if game.over:
                break
            boards = boards_of(game)
            moves = boards.legal()
            if len(moves) > 1 and (look := JUDGE.chances(boards, moves).tobytes()) not in met:
                met.add(look)
                yield from judged(boards, moves)
            game.apply(rng.choice(game.legal_moves())) if rng.random() < DARING else game.play("champion")


def of_games(numbers):
    found = defaultdict(list)
    for number in numbers:
        rng = random.Random(f"lesson {number}")
        rules, player = (
            rng.choice(["classic", rng.choice(list(presets()))]),
            rng.choice(["champion", "expert", "medium"]),
        )
        game = Game.deal(seed=SEED, game=number + 1, rules=rules, players=rng.choice([2, 3, 4]), strategies=player)
        while not game.over and game.turns < LONGEST_GAME and not is_small_ending(game):
            game.play()
        if not game.over and is_small_ending(game):
            found[rules] += walks_from(game, rng)
    return {rules: np.concatenate(samples) for rules, samples in found.items() if samples}


def lessons(folder, games):
    """The samples of each preset, from so many games. They are kept in the folder."""
    paths = {start: folder / f"lessons-{start}.npz" for start in range(0, games, GAMES_A_JOB)}
    missing = [start for start, path in paths.items() if not path.exists()]
    jobs = (joblib.delayed(of_games)(range(start, start + GAMES_A_JOB)) for start in missing)
    for start, found in zip(missing, joblib.Parallel(-1, return_as="generator")(jobs), strict=True):
        np.savez(paths[start], **found)
    kept = [dict(np.load(path)) for path in paths.values()]
    return [
        Played(recipe_for(load_rules(name), 2), np.concatenate([each[name] for each in kept if name in each]), 0)
        for name in presets()
    ]
