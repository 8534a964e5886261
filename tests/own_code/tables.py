"""Rule sets that between them ask for every kind of decision."""

import random
from pathlib import Path

import numpy as np

from shithead import load_rules

from ..reference.random_tables import random_more_rules

EXAMPLES = Path(__file__).parents[2] / "examples"
PUB = load_rules("online", ["jump-in", "joker-duel", "stacking", "seven-calls"])
RULEBOOK = load_rules(
    {"name": "rulebook", "jokers": 2, "starter_card": True, "starter_not": "2 10", "chance": "when-stuck"}
    | {"burn_count": 3, "four_of_a_kind": "counting-transparent", "burn_goes_on_all": True, "most_in_lay": 3}
    | {"sequence": 3, "sequence_with_powers": True, "drawn_match": True, "max_turns": 600}
    | {"powers": {"3": "wild transparent", "8": "choose-direction", "A": "wild give-pile", "joker": "any"}}
    | {"attack": {"target": "chosen-or-nobody", "cards": "taken", "answers": "A", "cancels": "2"}}
)


def random_tables(count):
    for seed in range(count):
        rules, players = random_more_rules(random.Random(seed))
        yield load_rules(rules | {"max_turns": 120}), players


def any_legal(games, rng):
    return (games.legal * rng.uniform(0.1, 1, games.legal.shape)).argmax(axis=1)


def play_out(games, seed=0):
    rng = np.random.default_rng(seed)
    while not games.done.all():
        games.step(any_legal(games, rng))
