"""Train the champion from the expert: `python training/train_champion.py FOLDER`. It carries on after a kill.

It leaves `champion.safetensors` in the folder, for `shithead/data/`.
"""

import argparse
import logging
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
from lessons import lessons
from schooling import named_rules, seated, train
from tables import (
    table_of_high_powers,
    table_of_odd_powers,
    table_of_rare_rules,
    table_where_taker_leads,
    training_table,
)

from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.learned.trainer import tensors_of, values_of
from shithead.strategies.learned.weights import SHAPES, Weights, expert_weights, read_weights

SEED, TABLES_A_ROUND, PAST_SELVES = 2, 32, 4
ROUNDS, FIRST_RATE, LAST_RATE = 2000, 3e-4, 1e-5
SIZES = [2] * 13 + [3] * 2 + [4] * 6 + [5, 6]
RIVALS = ["lowest"] * 6 + ["sharp", "hasty", "counter", "past", "past", "past"]
# Where a table's rules come from: how many tables there are, if they are numbered, and the rules of each.
SOURCES = {
    "classic": (None, lambda rng, number: named_rules("classic")),
    "preset": (None, lambda rng, number: named_rules(rng.choice(["online", *presets()]))),
    "first wins": (None, lambda rng, number: named_rules(rng.choice(["classic"] * 6 + [*presets()]), "first-wins")),
    "house rule": (
        1000,
        lambda rng, number: named_rules(rng.choice(["classic", "classic", "online"]), rng.choice(list(house_rules()))),
    ),
    "random": (3000, lambda rng, number: training_table(number)),
    "crowded": (1400, lambda rng, number: training_table(3000 + number, more=rng.randint(1, 5))),
    "odd powers": (700, lambda rng, number: table_of_odd_powers(number)),
    "rare rules": (1000, lambda rng, number: table_of_rare_rules(number)),
    "high powers": (300, lambda rng, number: table_of_high_powers(number)),
    "taker leads": (300, lambda rng, number: table_where_taker_leads(number)),
}
SHARES = 30, 15, 5, 5, 13, 6, 5, 5, 6, 10  # of the sources
# By source, the share of tables with one learner, and among whom. Among its own kind it learns to hoard, and under
# odd rules it would then lose to one who simply plays on.
ALONE = dict.fromkeys(SOURCES, (0.3, "lowest")) | dict.fromkeys(["classic", "preset"], (0.3, "expert"))
ALONE["taker leads"] = 0.6, "lowest"
AMONG_RIVALS = 0.16  # the share of the other tables at which some chairs are not the learner's


def widened(weights):
    """The same player in format 2: each stage starts from the one first layer, and the new inputs count for nothing."""
    first, parts = np.zeros(SHAPES[2]["first"], np.int16), weights.tensors["first"]
    first[:, : len(parts)] = parts
    return Weights(weights.tensors | {"first": first})


def draw_table(rng, past):
    [source] = rng.choices(list(SOURCES), SHARES)
    count, rules_of = SOURCES[source]
    number = count and rng.randrange(count)
    own = random.Random(f"{source} {number}") if count else rng  # each keeps its seating, which is slow to set
    rules = rules_of(own, number)
    players = own.randint(2, 10) if rules.decks > 1 and own.random() < 0.3 else own.choice(SIZES)
    if rules.end == "first-wins" and players == 2 and own.random() < 0.8:  # which is the usual game
        players = own.choice([3, 4, 4, 5])
    if own.random() < ALONE[source][0]:
        return seated(rules, players, 1, ALONE[source][1], 2)
    if own.random() >= AMONG_RIVALS:
        return seated(rules, players, players, "lowest", 2)
    table = seated(rules, players, own.choice([1, max(1, players // 2)]), rival := own.choice(RIVALS), 2)
    return replace(table, rival=rng.choice(past)) if rival == "past" else table


def main(folder, start, rounds, rate, lessons_from):
    logging.getLogger("shithead").setLevel(logging.ERROR)  # house rules drawn at random often disagree
    expert = values_of(widened(expert_weights()))
    first = values_of(read_weights(start)) if start else expert

    def draw_tables(rng, past):
        return [draw_table(rng, [expert, *past]) for _ in range(TABLES_A_ROUND)]

    rates = (LAST_RATE + (rate - LAST_RATE) * (1 - number / rounds) for number in range(1, rounds + 1))
    seed = [SEED, int(Weights(tensors_of(first)).digest, 16)]
    folder.mkdir(exist_ok=True)
    taught, course = lessons(folder, lessons_from) if lessons_from else [], [(each, draw_tables) for each in rates]
    # Lessons cost it strength in whole games, which the mean of the weights before and after them gets back.
    train(folder / "champion.safetensors", first, seed, course, PAST_SELVES, taught, halfway=bool(taught))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="weights of format 2 to go on from, in place of the expert's")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="each takes about four processor seconds")
    parser.add_argument("--rate", type=float, default=FIRST_RATE, help="of learning, in the first round")
    parser.add_argument("--lessons-from", type=int, metavar="GAMES", help="a last run: the judge teaches their endings")
    main(**vars(parser.parse_args()))
