"""Over many seeds, do 95% intervals hold 95% of the time? Each bound is about three standard errors from that."""

from collections import defaultdict
from statistics import mean

import pytest

from shithead.analysis.experiments.compare import Compare
from shithead.analysis.experiments.impact.impact import Impact
from shithead.analysis.experiments.run import Run
from shithead.analysis.session import Session
from shithead.sim.engines.threads import Threads

SEEDS, GAMES, LONG_RUN = range(1, 201), 300, 60_000
TABLE = ["hasty", "lowest"]
USUAL = {"rules": "classic", "players": 4}


def measured(experiment, seed):
    with Session(seed, Threads(1)) as session:
        return experiment.measure(session)


def covers(row, name, truth):
    stem = name.removesuffix("_rate")
    return row[f"{stem}_low"] <= truth[name] <= row[f"{stem}_high"]


def test_rates_and_means():
    truth, short = (
        measured(Run(strategies=TABLE, games=LONG_RUN, **USUAL), 0),
        Run(strategies=TABLE, games=GAMES, **USUAL),
    )
    held = defaultdict(list)
    for seed in SEEDS:
        figures = measured(short, seed)
        for name in ("mean_turns", "mean_pickups"):
            held[name].append(covers(figures.summary, name, truth.summary))
        for table, place in (("strategies", 0), ("strategies", 1), ("from_lead", 0)):
            held[table, place].append(covers(figures.tables[table][place], "loss_rate", truth.tables[table][place]))
    assert all(0.9 <= mean(each) <= 0.995 for each in held.values()), {key: mean(held[key]) for key in held}


@pytest.mark.slow
def test_luck_the_skill_gap_and_all_of_a_rules_effects_jointly():
    truth = measured(Impact(changes="no-swap", strategies=TABLE, games=LONG_RUN, **USUAL), 0)
    short, held = Impact(changes="no-swap", strategies=TABLE, games=GAMES, **USUAL), defaultdict(list)
    for seed in SEEDS:
        figures = measured(short, seed)
        pairs = list(zip(figures.tables["effects"], truth.tables["effects"], strict=True))
        if figures.summary["strongest"] == truth.summary["strongest"]:
            held["jointly"].append(all(covers(row, "diff", true) for row, true in pairs))
            for row, true in pairs:
                held[row["measure"]].append(covers(row, "base", true))
    assert 0.9 <= mean(held["luck"]) <= 0.995
    assert 0.9 <= mean(held["skill_gap"]) <= 0.995
    assert 0.9 <= mean(held["jointly"]) < 1


def test_a_paired_difference():
    def difference(games, seed):
        rows = measured(Compare(against="lowest", candidates=["lowest", "hasty"], games=games, **USUAL), seed).tables[
            "candidates"
        ]
        return next(row for row in rows if row["name"] == "hasty")

    truth = difference(LONG_RUN, 0)
    assert 0.9 <= mean(covers(difference(GAMES, seed), "diff", truth) for seed in SEEDS) <= 0.995


def test_equal_candidates_are_seldom_called_different():
    # Four names for one strategy hold different cards in each game, and are equally good.
    twins = [{"name": name} for name in "abcd"]
    experiment = Run(strategies=twins, games=GAMES, **USUAL)
    called = [
        any(row["from_best_low"] > 0 for row in measured(experiment, seed).tables["strategies"]) for seed in SEEDS
    ]
    assert 0 < mean(called) <= 0.09
