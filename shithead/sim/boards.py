"""Games in the kernel's memory, and all that it can be asked of them. `Game`, `Games` and the referee stand on this."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .codes import MAX_EXCHANGES, NO_MOVE, NOBODY
from .encoding import encode_rules
from .kernel import entries
from .kernel.entries.many_games import ALL_ALLOWED
from .kernel.layout import COUNTS, REAL, WORKSPACE, Array, Board, Move
from .library.loader import bound, native
from .rules.ranks import pack_of
from .rules.schema import Rules

NO_CARDS = np.zeros(0, np.int64)


class Tables(NamedTuple):
    """Who plays, as the kernel reads it."""

    arms: Array
    plans: Array
    charts: Array
    nets: Array


class Observations(NamedTuple):
    """Rows of observations and of legal actions, which start at zero."""

    words: Array
    legal: Array
    slots: Array  # see `slot_of`


_UNOBSERVED = Observations(np.zeros((0, 0), np.int64), np.zeros((0, 0), np.bool_), np.zeros((0, 0), np.int64))


class Boards:
    """A `place` is one of the games, by default the first, and `which` is an array of places."""

    def __init__(self, rules: Rules, size: int = 1) -> None:
        self.rules, self.pack, self._encoded = rules, pack_of(rules), encode_rules(rules)
        self.array: Array = np.zeros(size, Board.dtype)
        self.state = self.array[0]["game"]
        self.seats = np.full(size, NOBODY)  # who is asked in each, after `advance`
        self.counts: Array = np.zeros(1, COUNTS)
        self._work: Array = np.zeros(1, WORKSPACE)
        self._listed, self._pair = np.empty(MAX_EXCHANGES, np.int64), np.zeros(2, np.int64)
        self._choosers: dict[int, Callable[[], int]] = {}

    def deal(self, arms: Array, which: Array, seed: int, numbers: Array) -> None:
        native(entries.deal)(self._work, arms, self.array, which, seed, numbers)

    def legal(self, place: int = 0) -> Array:
        count = native(entries.legal)(self.array[place:], self._encoded, self._listed) if place else self._legal()
        return self._listed[:count].copy()

    def apply(self, move: Move) -> int:
        """Returns the reason for refusing it, if there is one."""
        self._pair[0], self._pair[1] = NOBODY, move
        return self._apply_pair()

    def knowledge(self, seat: int, place: int = 0) -> Array:
        """It holds until the next call."""
        self._pair[0], self._pair[1] = place, seat
        self._know()
        return self._work[0]["knowledge"]

    def choose(self, plans: Array, charts: Array, nets: Array) -> Move:
        if id(plans) not in self._choosers:  # the call keeps the plans, and so their id, alive
            self._choosers[id(plans)] = bound(
                entries.choose, self._work, self.array, self._encoded, plans, charts, nets
            )
        return self._choosers[id(plans)]()

    def scores(self, net: Array, moves: Array, cards: Array = NO_CARDS) -> Array:
        """As `entries.evaluate` gives them."""
        scores = np.empty(len(cards) + len(moves), np.int64)
        native(entries.evaluate)(self._work, self.array, self._encoded, net, moves, cards, scores)
        return scores

    def play_out(self, tables: Tables, moves: Array, horizon: int, seed: int, first: int, chances: Array) -> None:
        """As `entries.play_out` does. Many threads may call it at once."""
        work: Array = np.zeros(1, WORKSPACE)
        work["boards"][0, REAL] = self.array[0]
        native(entries.play_out)(work, *tables, moves, horizon, seed, first, chances)

    def observe(self, which: Array, observers: Array, shown: Observations) -> None:
        native(entries.observe)(self._work, self._encoded, self.array, which, observers, *shown, self._listed)

    def advance(
        self, tables: Tables, which: Array, moves: Array | None = None, shown: Observations = _UNOBSERVED
    ) -> int | None:
        """Make a move in each, if any are given, let the bots play on, and fill these games' rows of `shown`.

        If one is illegal, nothing changes and its place in `moves` is returned.
        """
        games = self.array, which, np.full(len(which), NO_MOVE) if moves is None else moves, self.seats
        refused = native(entries.advance)(self._work, *tables, self.counts, *games, *shown, self._listed)
        return None if refused == ALL_ALLOWED else refused

    @cached_property
    def apply_written(self) -> Callable[..., int]:
        """As `entries.apply` does."""
        return bound(entries.apply, self.array, self._encoded)

    @cached_property
    def set_up(self) -> Callable[..., int]:
        """As `entries.set_up` does."""
        return bound(entries.set_up, self.array, self._encoded)

    @cached_property
    def _apply_pair(self) -> Callable[..., int]:
        return bound(entries.apply, self.array, self._encoded, self._pair[None])

    @cached_property
    def _legal(self) -> Callable[..., int]:
        return bound(entries.legal, self.array, self._encoded, self._listed)

    @cached_property
    def _know(self) -> Callable[..., int]:
        place, seat = self._pair[:1], self._pair[1:]
        return bound(entries.observe, self._work, self._encoded, self.array, place, seat, *_UNOBSERVED, self._listed)
