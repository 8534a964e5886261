"""Searching for a strategy with CMA-ES, and trimming what it finds. Every step plays deals of its own."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ....play.arm import Arm
from ....sim.rules.schema import Rules
from ....strategies.strategy import Strategy
from ....strategies.tuner.parts import all_parts, without
from ....strategies.tuner.search_space import SearchSpace
from ...design import design
from ...estimates import Statistic, Sums, total
from ...rates import as_cost, entrant_links, headline_rate
from ...session import Session

POPULATION = 32
FIRST_GAMES, MORE_GAMES_A_GENERATION = 1500, 100  # early differences are large, and late ones small
TRIMMING_ROUNDS = 3
PLAYOUTS_SLOWER = 200
NEGLIGIBLE = 0.0007  # of the headline rate: less than this does not pay for a line of text


@dataclass(frozen=True)
class Arena:
    """One player against a field, at one or more table sizes."""

    session: Session
    rules: Rules
    field: Strategy
    sizes: Sequence[int]

    def scaled(self, games: int) -> int:
        return games // PLAYOUTS_SLOWER if self.field.playouts else games

    def play(self, candidates: Sequence[Strategy], games: int, label: str) -> Sums:
        """Arm `size * len(candidates) + candidate`, each paired with the first candidate at every size."""
        arms = [Arm.one_among(self.rules, one, self.field, size) for size in self.sizes for one in candidates]
        firsts = range(0, len(arms), len(candidates))
        groups = ([first + each for first in firsts for each in (0, number)] for number in range(len(candidates)))
        links = [link for group in groups for link in entrant_links(group)]
        return self.session.play(design(arms, links), games, fresh=True, label=label)

    def costs(self, sums: Sums) -> list[Statistic]:
        """How much worse than the first each candidate does, on average over the sizes."""
        count = len(sums.design.arms) // len(self.sizes)
        firsts, weight = range(0, len(sums.design.arms), count), as_cost(self.rules, 1 / len(self.sizes))
        return [
            total(headline_rate(sums, first + number) - headline_rate(sums, first) for first in firsts) * weight
            for number in range(count)
        ]


class Clock:
    """Times a search by its generations. One that carries on from a checkpoint recalls the time already spent."""

    def __init__(self, session: Session, seconds: float) -> None:
        self._kept, self._allowed = session.kept.setdefault("search", {"games": 0, "seconds": 0.0}), seconds
        self._last: float | None = None  # the first generation is free, since it may include compiling

    def is_spent(self, played: int) -> bool:
        kept, now = self._kept, time.perf_counter()
        if played > kept["games"]:
            kept["games"] = played
            kept["seconds"] += 0 if self._last is None else now - self._last
        self._last = now
        return bool(played >= kept["games"] and kept["seconds"] >= self._allowed)


def search(arena: Arena, is_spent: Callable[[int], bool], most: int) -> tuple[Strategy, int]:
    """The centre of the search when `is_spent(games)` first says so, and the games of the generations begun by then.

    The centre averages over many deals, so unlike the best candidate seen it owes little to luck. No generation plays
    more than `most` games.
    """
    from cmaes import SepCMA

    space = SearchSpace(arena.rules)
    optimiser = SepCMA(np.zeros(space.size), 0.7, seed=arena.session.seed % 2**32, population_size=POPULATION)
    centre, played = np.zeros(space.size), 0
    while not (played and is_spent(played)):
        points = [optimiser.ask() for _ in range(POPULATION)]
        usual = arena.scaled(FIRST_GAMES + MORE_GAMES_A_GENERATION * optimiser.generation)
        arms = POPULATION * len(arena.sizes)
        games = max(1, min(usual, most // arms))
        sums = arena.play([space.strategy_at(point.tolist()) for point in points], games, "Searching")
        played += games * arms
        if arena.session.interrupted:
            break
        optimiser.tell([(point, cost.value) for point, cost in zip(points, arena.costs(sums), strict=True)])
        centre = optimiser.mean
    return space.strategy_at(centre.tolist()), played


def _harmless(arena: Arena, strategy: Strategy, trimmed: list[Strategy], budget: int) -> dict[int, float]:
    """The cost of each of `trimmed` that is negligible, or within one standard error of nothing."""
    sums = arena.play([strategy, *trimmed], max(1, budget // len(arena.sizes) // (len(trimmed) + 1)), "Trimming")
    return {
        number: cost.value
        for number, cost in enumerate(arena.costs(sums)[1:])
        if cost.value < max(NEGLIGIBLE, math.sqrt(sums.variance(cost) / sums.deals)) and not arena.session.interrupted
    }


def trim(arena: Arena, strategy: Strategy, budget: int) -> Strategy:
    """Drop the clauses and conditions that earn nothing."""
    share = budget // (2 * TRIMMING_ROUNDS)
    for _ in range(TRIMMING_ROUNDS):
        if arena.session.interrupted or not (parts := all_parts(strategy)):
            break
        alone = _harmless(arena, strategy, [without(strategy, [part]) for part in parts], share)
        if not alone:
            break
        # Two parts may each be spare only because of the other, so they are dropped one after another, clauses first.
        spare = [parts[number] for number in sorted(alone, key=lambda n: (parts[n].condition is not None, alone[n]))]
        steps = [without(strategy, spare[: count + 1]) for count in range(len(spare))]
        if together := _harmless(arena, strategy, steps, share):
            strategy = steps[max(together)]
    return strategy
