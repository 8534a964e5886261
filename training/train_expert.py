"""Train the expert from nothing: `python training/train_expert.py FOLDER`. The same command carries on after a kill.

It leaves `expert.safetensors` in the folder, for `shithead/data/`.
"""

import argparse
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

from schooling import draw_seating, named_rules, seated, train
from tables import table_of_odd_powers, training_table

from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.learned.trainer import untrained_values

SEED = 1
RANDOM_TABLES = 3000
LAST_RATE = 1e-5
PAST_SELVES = 6
CROWDED_TABLES, ODD_TABLES = 1400, 700


def draw_table(rng, past, *, named_only):
    shares = [22, 12, 12, 0, 0] if named_only else [22, 12, 12, 12, 42]
    kind = rng.choices(["classic", "online", "preset", "house rule", "random"], shares)[0]
    if kind == "random":  # each keeps its seating, since setting a table takes as long as playing at it
        number = rng.randrange(RANDOM_TABLES)
        seating = draw_seating(random.Random(number), training_table(number))
    elif kind == "house rule":
        base = rng.choice(["classic", "classic", "online"])
        seating = draw_seating(rng, named_rules(base, rng.choice(list(house_rules()))))
    else:
        seating = draw_seating(rng, named_rules(rng.choice(list(presets())) if kind == "preset" else kind))
    return replace(seated(*seating), rival=rng.choice(past)) if seating[-1] == "past" else seated(*seating)


def often_among_lowest(number, rules_from):
    rng = random.Random(number)
    rules, players, *_ = draw_seating(rng, rules_from(rng))
    return seated(rules, players, 1 if rng.random() < 0.35 else players, "lowest")


def crowded(rng, past):
    number = rng.randrange(CROWDED_TABLES)
    return often_among_lowest(number, lambda own: training_table(RANDOM_TABLES + number, more=own.randint(1, 5)))


def odd_powers(rng, past):
    number = rng.randrange(ODD_TABLES)
    return often_among_lowest(number, lambda own: table_of_odd_powers(number))


def heads_up_with_lowest(rng, past):
    return seated(named_rules("classic"), 2, 1, "lowest")


usual, preset = partial(draw_table, named_only=False), partial(draw_table, named_only=True)
# Rounds, the first rate of learning, and the tables of each round. Random tables seldom have rare rules together, or
# high cards with powers, so the later courses do; games with `lowest` teach it to punish a weak player.
COURSES = [
    (900, 6e-4, [usual] * 48),
    (250, 3e-4, [crowded] * 28 + [heads_up_with_lowest] * 2 + [preset] * 18),
    (150, 2.5e-4, [odd_powers] * 22 + [crowded] * 5 + [heads_up_with_lowest] + [preset] * 20),
]


def draw_tables(draws, rng, past):
    return [draw(rng, past) for draw in draws]


def main(folder):
    rounds = [
        (LAST_RATE + (first_rate - LAST_RATE) * (1 - number / length) ** 2, partial(draw_tables, draws))
        for length, first_rate, draws in COURSES
        for number in range(1, length + 1)
    ]
    train(folder / "expert.safetensors", untrained_values(SEED), SEED, rounds, PAST_SELVES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
