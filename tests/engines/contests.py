"""Contests that every engine must tally alike, and the means to compare them."""

import json
from itertools import combinations

import numpy as np

from shithead import load_rules, load_strategy
from shithead.analysis.design import Link, design
from shithead.play.arm import Arm
from shithead.sim.codes import BIN_LENGTH, BIN_STRONG_CARDS, MAX_ROW, MEASURES, Measure
from shithead.sim.engines.contest import Tally, play_deals
from shithead.strategies import Playouts, Strategy

SEED, FIRST = 2**63 - 1, 2**40 + 5


def _table(rules, *names):
    return Arm.mixed(load_rules(rules), [load_strategy(name) for name in names])


def with_outcomes():
    arm = _table("online", "counter", "random", "miser", "lowest")
    links = [Link([0], pair) for pair in combinations(range(Measure.LOST + 2), 2)]
    return design([arm], links, BIN_LENGTH, arm.rules.max_turns + 1, outcomes=True).contest


def many_arms():
    arms = [
        _table("classic", "lowest", "blocker"),
        _table("idiot", "hasty", "hoarder", "counter"),
        _table("backpacker", "miser", "random", "lowest", "hasty", "blocker"),
    ]
    links = [Link(range(3), [measure]) for measure in range(MEASURES)]
    return design(arms, links, BIN_STRONG_CARDS, 2 * (2 * MAX_ROW + 1) * (MAX_ROW + 1)).contest


def at_the_pub():
    rules = load_rules({"powers": {"red 3": "skip"}}, ["jump-in", "joker-duel", "stacking", "seven-calls"])
    thinker = Strategy(name="thinker", playouts=Playouts(deals=2, when="stock.size == 0"))
    searcher = Strategy(name="searcher", network={"look_ahead": 2})
    arm = Arm.mixed(rules, [thinker, *map(load_strategy, ("random", "sharp", "easy")), searcher])
    return design([arm], [Link([0], [Measure.TURNS, Measure.LOST])]).contest


CONTESTS = with_outcomes, many_arms, at_the_pub


def assert_same_tally(contest, chunks, deals):
    """The chunks add up to what one thread makes of the same deals in one go."""
    expected, total = play_deals(contest, SEED, FIRST, deals), sum(chunks, Tally.empty(contest))
    assert total.deals == deals
    assert expected.products.any()
    for sums in ("products", "counts", "bins"):
        np.testing.assert_array_equal(getattr(total, sums), getattr(expected, sums), sums, strict=True)
    if contest.keeps_outcomes:
        np.testing.assert_array_equal(np.concatenate([chunk.outcomes for chunk in chunks]), expected.outcomes)
    else:
        assert all(chunk.outcomes is None for chunk in chunks)


def assert_plays_like_one_thread(engine, contest, deals):
    engine.prepare(contest)
    chunks = list(engine.play(contest, SEED, FIRST, deals))
    assert_same_tally(contest, chunks, deals)
    return chunks


def figures(printed):
    """What `--format json` printed, less the speed."""
    return {key: value for key, value in json.loads(printed).items() if key != "games_per_second"}
