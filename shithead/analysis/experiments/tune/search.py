"""Searching for a strategy with CMA-ES."""

import time
from collections.abc import Callable

import numpy as np

from ....strategies.strategy import Strategy
from ....strategies.tuner.search_space import SearchSpace
from ...session import Session
from .arena import Arena

POPULATION = 32
FIRST_GAMES, MORE_GAMES_A_GENERATION = 1500, 100  # early differences are large, and late ones small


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


def search(arena: Arena, space: SearchSpace, is_spent: Callable[[int], bool], most: int) -> tuple[Strategy, int]:
    """The centre of the search when `is_spent(games)` first says so, and the games of the generations begun by then.

    The centre averages over many deals, so unlike the best candidate seen it owes little to luck. No generation plays
    much more than `most` games.
    """
    from cmaes import SepCMA

    optimiser = SepCMA(np.zeros(space.size), 0.7, seed=arena.session.seed % 2**32, population_size=POPULATION)
    centre, played = np.zeros(space.size), 0
    while not (played and is_spent(played)):
        points = [optimiser.ask() for _ in range(POPULATION)]
        usual = arena.scaled(FIRST_GAMES + MORE_GAMES_A_GENERATION * optimiser.generation)
        deals = max(1, min(usual, arena.deals_within(most, POPULATION)))
        trial = arena.play([space.strategy_at(point.tolist()) for point in points], deals, "Searching")
        played += arena.games_in(deals, POPULATION)
        if arena.session.interrupted:
            break
        optimiser.tell([(point, trial.cost(number).value) for number, point in enumerate(points)])
        centre = optimiser.mean
    return space.strategy_at(centre.tolist()), played
