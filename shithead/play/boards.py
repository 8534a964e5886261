"""Many games at one table, which the kernel plays on until each needs a decision from Python."""

import numpy as np

from ..sim.kernel.builds import build, features_for
from ..sim.kernel.entries import many_games
from ..sim.kernel.entries.many_games import Observations
from ..sim.kernel.layout import COUNTS, WORKSPACE, Array, Board

NO_SEAT = -1
_NO_ROWS = np.zeros((0, 0), np.int64)
_NO_OBSERVATIONS = Observations(_NO_ROWS, _NO_ROWS.astype(np.bool_), _NO_ROWS, _NO_ROWS.ravel())


class Boards:
    """`which` is always an array of places among the games."""

    def __init__(self, size: int, arms: Array, plans: Array, charts: Array, nets: Array) -> None:
        self.array: Array = np.zeros(size, Board.dtype)
        self.seats = np.full(size, NO_SEAT)  # who is asked in each
        self.counts: Array = np.zeros(1, COUNTS)
        self._tables, self._workspace = (arms, plans, charts, nets), np.zeros(1, WORKSPACE)
        self._features = features_for(arms["rules"], plans, watched=True)

    def deal(self, which: Array, seed: int, numbers: Array) -> None:
        """Nobody has moved yet: call `advance`."""
        entry = build(many_games.deal_boards, self._features)
        entry(self._workspace, self._tables[0], self.array, which, seed, numbers)

    def advance(self, which: Array, moves: Array | None = None, shown: Observations = _NO_OBSERVATIONS) -> int | None:
        """Make a move in each, if any are given, let the bots play on, and fill these games' rows of `shown`.

        If one is illegal, nothing changes and its place in `moves` is returned.
        """
        moves = np.full(len(which), many_games.NO_MOVE) if moves is None else moves
        entry = build(many_games.advance_boards, self._features)
        refused = entry(self._workspace, *self._tables, self.counts, self.array, which, moves, self.seats, shown)
        return None if refused == many_games.ALL_ALLOWED else refused
