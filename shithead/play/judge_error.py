"""How far out the judge may be, 19 times in 20. `training/check_judge.py` measures what these must cover."""

from typing import NamedTuple

import numpy as np

from ..sim.core import Array


class Error(NamedTuple):
    of_chance: Array
    between_moves: Array  # each move's share. Much of an error is common to all the moves of one position


_FOR_DOUBT, _FOR_HASTE = 1.5, 0.01  # the search shades even a sure result, so as to prefer a short win
# As so many times the root of p(1 - p), at a chance p: with a stock, with none, and with none and two players.
_OF_PLAYOUTS = Error(0.06, 0.02), Error(0.1, 0.04), Error(0.3, 0.3)
ONE_SIDED = 0.6  # the share of a margin that an error passes in one given direction only once in 20
_LEAST_SPREAD = 0.1  # a chance near 0 or 1 is not as sure as it looks


def of_search(doubt: float) -> float:
    return _FOR_DOUBT * doubt + _FOR_HASTE


def spread_at(chances: Array) -> Array:
    return np.maximum(np.sqrt(chances * (1 - chances)), _LEAST_SPREAD)


def of_playouts(state: Array, chances: Array) -> Error:
    """Beside the luck of the imagined deals."""
    usual = _OF_PLAYOUTS[0 if state["stock_at"] != state["stock_end"] else 1 + (state["players_in"] == 2)]
    return Error(*(width * spread_at(chances) for width in usual))
