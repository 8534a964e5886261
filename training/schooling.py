"""What the training of the expert and of the champion share: seating a table, the rounds, and correcting the odds."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

import joblib
import numpy as np

from shithead import InputError, load_rules, load_strategy
from shithead.play.practice import LEARNER, PAST_SELF, practice_table
from shithead.sim.codes import SAFE, SCORE_BITS, STAGES, WEIGHT_BITS
from shithead.sim.files import replacing
from shithead.sim.rules.loader import presets
from shithead.strategies.learned.trainer import Trainer, tensors_of, values_of
from shithead.strategies.learned.weights import Weights, write_weights

SAMPLES_A_TABLE, CALIBRATION_TABLES = 8192, 400
LANES, ROUNDS_A_SAVE, LESSON_SHARE = 4, 50, 10
SIZES = [2] * 8 + [3] * 3 + [4] * 6 + [5] * 2 + [6]
RIVALS = ["lowest"] * 4 + ["sharp", "sharp", "hasty", "counter", "past", "past", "past"]


@cache
def named_rules(preset, house_rule=()):
    with suppress(InputError):
        return load_rules(preset, house_rule)
    return load_rules(preset)


@lru_cache(maxsize=20_000)
def seated(rules, players, learners, rival, version=1):
    other = PAST_SELF if rival == "past" else load_strategy(rival)
    try:
        return practice_table(rules, [LEARNER] * learners + [other] * (players - learners), version)
    except InputError:  # too many players for the pack
        return seated(rules, players - 1, min(learners, players - 1), rival, version)


def draw_seating(rng, rules):
    players = rng.randint(2, 10) if rules.decks > 1 and rng.random() < 0.3 else rng.choice(SIZES)
    if rng.random() < 0.78:
        return rules, players, players, "lowest"
    return rules, players, rng.choice([1, max(1, players // 2)]), rng.choice(RIVALS)


def calibrated(trainer, threads):
    """Weak fields make it hopeful. Shift each stage's scores to fit how self-play ends, which changes no decision."""

    def scores_and_ends(number):
        rng = random.Random(number)
        rules, players, *_ = draw_seating(rng, named_rules(rng.choice(["classic", "online", *presets()])))
        table = seated(rules, players, players, "lowest", trainer.version)
        samples = trainer.play(table, number, SAMPLES_A_TABLE).samples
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


def train(path, first, seed, rounds, past_selves, lessons=(), halfway=False):
    """Write the weights to `path`, with a checkpoint beside it.

    Each of `rounds` is its rate of learning, and a function of a random source and the past selves that gives tables.
    Each round is also taught a random share of the `lessons`. With `halfway`, it writes the mean of the first weights
    and the last.
    """
    path.parent.mkdir(exist_ok=True)
    checkpoint = path.with_name("checkpoint.npz")
    saved = dict(np.load(checkpoint)) if checkpoint.exists() else {"values": first, "past": [first.copy()]}
    done, games, past = int(saved.get("done", 0)), int(saved.get("games", 0)), list(saved["past"])
    started = time.process_time() - saved.get("seconds", 0)
    with ThreadPoolExecutor(joblib.cpu_count()) as threads:
        trainer = Trainer(saved["values"], threads, LANES, SAMPLES_A_TABLE, saved.get("moments"))
        for number, (rate, draw_tables) in enumerate(rounds[done:], done + 1):
            tables = draw_tables(random.Random(f"{seed} {number}"), past)
            rng = np.random.default_rng([*np.ravel(seed), number])
            taught = [
                replace(each, samples=rng.choice(each.samples, len(each.samples) // LESSON_SHARE)) for each in lessons
            ]
            played, error = trainer.round(tables, rate, rng, taught)
            games += played
            if number % ROUNDS_A_SAVE == 0:
                past, seconds = [*past[1 - past_selves :], trainer.values.copy()], time.process_time() - started
                state = {"values": trainer.values, "moments": trainer.moments, "past": past}
                with replacing(checkpoint) as temporary, temporary.open("wb") as file:
                    np.savez(file, **state, done=number, games=games, seconds=seconds)
                write_weights(Weights(tensors_of(trainer.values)), path.with_name("so-far.safetensors"))
                print(f"round {number}: {games:,} games, {seconds:,.0f} CPU seconds, error {error:.5f}", flush=True)
        learnt = values_of(calibrated(trainer, threads))
        write_weights(Weights(tensors_of((first + learnt) / 2 if halfway else learnt)), path)
