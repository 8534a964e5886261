"""Train the expert from nothing: `python training/train_expert.py FOLDER`. The same command carries on after a kill.

It leaves `expert.safetensors` in the folder, for `shithead/data/`.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

import joblib
import numpy as np
from tables import table_of_odd_powers, training_table

from shithead import InputError, load_rules, load_strategy
from shithead.play.practice import LEARNER, PAST_SELF, practice_table
from shithead.sim.codes import SAFE, SCORE_BITS, STAGES, WEIGHT_BITS
from shithead.sim.files import replacing
from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.learned.trainer import Trainer, tensors_of, untrained_values
from shithead.strategies.learned.weights import Weights, write_weights

SEED, LANES = 1, 4
SAMPLES_A_TABLE, RANDOM_TABLES = 8192, 3000
LAST_RATE = 1e-5
ROUNDS_A_SAVE, PAST_SELVES = 50, 6
CROWDED_TABLES, ODD_TABLES = 1400, 700
CALIBRATION_TABLES = 400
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
# Rounds, the first rate of learning, and the tables of each round. The first course leaves it weak where rare rules
# meet and where high cards have powers, and it half forgets how to punish a weak player.
COURSES = [
    (900, 6e-4, [usual] * 48),
    (250, 3e-4, [crowded] * 28 + [heads_up_with_lowest] * 2 + [preset] * 18),
    (150, 2.5e-4, [odd_powers] * 22 + [crowded] * 5 + [heads_up_with_lowest] + [preset] * 20),
]
ROUNDS = [
    (draws, LAST_RATE + (first_rate - LAST_RATE) * (1 - number / rounds) ** 2)
    for rounds, first_rate, draws in COURSES
    for number in range(1, rounds + 1)
]


def calibrated(trainer, threads):
    """Weak fields make it hopeful. Shift each stage's scores to fit how self-play ends, which changes no decision."""

    def scores_and_ends(number):
        rng = random.Random(number)
        rules, players, *_ = draw_seating(rng, named_rules(rng.choice(["classic", "online", *presets()])))
        samples = trainer.play(seated(rules, players, players, "lowest"), number, SAMPLES_A_TABLE).samples
        last = np.where(samples["next"] < 0, np.arange(len(samples)), samples["next"])
        for _ in range(len(samples).bit_length()):
            last = last[last]
        known = (abs(samples["end"][last]) == -SAFE) & (samples["score"] != SAFE)
        return np.stack([samples["stage"], samples["score"] / 2**SCORE_BITS, samples["end"][last] > 0])[:, known]

    stages, scores, lost = np.hstack(list(threads.map(scores_and_ends, range(CALIBRATION_TABLES))))
    tensors, stages, shifts = tensors_of(trainer.values), stages.astype(int), np.zeros(STAGES)
    for _ in range(5):  # Newton's method
        chances = 1 / (1 + np.exp(-scores - shifts[stages]))
        shifts += np.bincount(stages, lost - chances) / np.bincount(stages, chances * (1 - chances))
    tensors["last_bias"] += np.rint(shifts * 2**WEIGHT_BITS).astype(np.int16)
    return Weights(tensors)


def main(folder):
    folder.mkdir(exist_ok=True)
    checkpoint, first = folder / "checkpoint.npz", untrained_values(SEED)
    saved = dict(np.load(checkpoint)) if checkpoint.exists() else {"values": first, "past": [first.copy()]}
    done, games, past = int(saved.get("done", 0)), int(saved.get("games", 0)), list(saved["past"])
    started = time.process_time() - saved.get("seconds", 0)
    with ThreadPoolExecutor(joblib.cpu_count()) as threads:
        trainer = Trainer(saved["values"], threads, LANES, SAMPLES_A_TABLE, saved.get("moments"))
        for number, (draws, rate) in enumerate(ROUNDS[done:], done + 1):
            rng = random.Random(f"{SEED} {number}")
            tables = [draw(rng, past) for draw in draws]
            played, error = trainer.round(tables, rate, np.random.default_rng([SEED, number]))
            games += played
            if number % ROUNDS_A_SAVE == 0:
                past, seconds = [*past[1 - PAST_SELVES :], trainer.values.copy()], time.process_time() - started
                state = {"values": trainer.values, "moments": trainer.moments, "past": past}
                with replacing(checkpoint) as temporary, temporary.open("wb") as file:
                    np.savez(file, **state, done=number, games=games, seconds=seconds)
                print(f"round {number}: {games:,} games, {seconds:,.0f} CPU seconds, error {error:.5f}", flush=True)
        write_weights(calibrated(trainer, threads), folder / "expert.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
