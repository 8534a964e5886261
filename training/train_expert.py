"""Train the expert from nothing: `python training/train_expert.py FOLDER`. The same command carries on after a kill.

It leaves `expert.safetensors` in the folder, for `shithead/data/`.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import joblib
import numpy as np
from tables import training_table

from shithead import InputError, load_rules, load_strategy
from shithead.play.practice import LEARNER, PAST_SELF, practice_table
from shithead.sim.files import replacing
from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.learned.trainer import Trainer, tensors_of, untrained_values
from shithead.strategies.learned.weights import Weights, write_weights

SEED, LANES = 1, 4
TABLES_A_ROUND, LESSONS_A_TABLE, RANDOM_TABLES = 48, 8192, 3000
FIRST_RATE, LAST_RATE = 6e-4, 1e-5
ROUNDS_A_SAVE, PAST_SELVES = 50, 6
SIZES = [2] * 8 + [3] * 3 + [4] * 6 + [5] * 2 + [6]
RIVALS = ["lowest"] * 4 + ["sharp", "sharp", "hasty", "counter", "past", "past", "past"]


@cache
def named_rules(preset, house_rule=()):
    with suppress(InputError):
        return load_rules(preset, house_rule)
    return load_rules(preset)


@lru_cache(maxsize=8000)
def seated(rules, players, learners, rival):
    other = PAST_SELF if rival == "past" else load_strategy(rival)
    try:
        return practice_table(rules, [LEARNER] * learners + [other] * (players - learners))
    except InputError:  # too many players for the pack
        return seated(rules, players - 1, min(learners, players - 1), rival)


def draw_seating(rng, rules):
    players = rng.randint(2, 10) if rules.decks > 1 and rng.random() < 0.3 else rng.choice(SIZES)
    if rng.random() < 0.78:
        return rules, players, players, "lowest"
    return rules, players, rng.choice([1, max(1, players // 2)]), rng.choice(RIVALS)


def draw_table(rng, past):
    kind = rng.choices(["classic", "online", "preset", "house rule", "random"], [22, 12, 12, 12, 42])[0]
    if kind == "random":  # each keeps its seating, since setting a table takes as long as playing at it
        number = rng.randrange(RANDOM_TABLES)
        seating = draw_seating(random.Random(number), training_table(number))
    elif kind == "house rule":
        base = rng.choice(["classic", "classic", "online"])
        seating = draw_seating(rng, named_rules(base, rng.choice(list(house_rules()))))
    else:
        seating = draw_seating(rng, named_rules(rng.choice(list(presets())) if kind == "preset" else kind))
    return replace(seated(*seating), rival=rng.choice(past)) if seating[-1] == "past" else seated(*seating)


def main(folder, rounds):
    folder.mkdir(exist_ok=True)
    checkpoint, first = folder / "checkpoint.npz", untrained_values(SEED)
    saved = dict(np.load(checkpoint)) if checkpoint.exists() else {"values": first, "past": [first.copy()]}
    done, games, past = int(saved.get("done", 0)), int(saved.get("games", 0)), list(saved["past"])
    started = time.process_time() - saved.get("seconds", 0)
    with ThreadPoolExecutor(joblib.cpu_count()) as threads:
        trainer = Trainer(saved["values"], threads, LANES, LESSONS_A_TABLE, saved.get("moments"))
        for number in range(done + 1, rounds + 1):
            rng = random.Random(f"{SEED} {number}")
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - number / rounds) ** 2
            tables = [draw_table(rng, past) for _ in range(TABLES_A_ROUND)]
            played, error = trainer.round(tables, rate, np.random.default_rng([SEED, number]))
            games += played
            if number % ROUNDS_A_SAVE == 0 or number == rounds:
                past, seconds = [*past[1 - PAST_SELVES :], trainer.values.copy()], time.process_time() - started
                state = {"values": trainer.values, "moments": trainer.moments, "past": past}
                with replacing(checkpoint) as temporary, temporary.open("wb") as file:
                    np.savez(file, **state, done=number, games=games, seconds=seconds)
                write_weights(Weights(tensors_of(trainer.values)), folder / "expert.safetensors")
                print(f"round {number}: {games:,} games, {seconds:,.0f} CPU seconds, error {error:.5f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=1200)
    main(**vars(parser.parse_args()))
