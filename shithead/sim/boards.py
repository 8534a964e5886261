"""Games in the kernel's memory, and all that it can be asked of them. `Game`, `Games` and the referee stand on this."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from .codes import LINKS_IF_SEARCHED, LINKS_IF_SOLVED, MAX_EXCHANGES, MAX_MOVES, NO_MOVE, NOBODY
from .encoding import encode_rules
from .kernel import entries
from .kernel.builds import IMAGINING, features_for
from .kernel.entries.many_games import ALL_ALLOWED
from .kernel.layout import (
    COUNTS,
    REAL,
    Array,
    Board,
    Ending,
    Knowledge,
    Link,
    Move,
    Outlook,
    Solving,
    Verdict,
    new_workspace,
    workspace_for,
)
from .library.loader import bound, native
from .rules.ranks import pack_of
from .rules.schema import Rules

NO_CARDS = np.zeros(0, np.int64)
OTHER_VERSION = "this game was pickled by another version of shithead-sim; to keep a game, store its `record()`"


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
        self._work = new_workspace()
        self._listed, self._written = np.empty(MAX_EXCHANGES, np.int64), np.full((1, 2), NOBODY)
        self._calls: dict[object, Callable[..., int]] = {}

    def deal(self, arms: Array, which: Array, seed: int, numbers: Array) -> None:
        native(entries.deal)(self._work, arms, self.array, which, seed, numbers)

    def legal(self, place: int = 0) -> Array:
        moves = np.empty(MAX_EXCHANGES, np.int64)
        return moves[: self._about(entries.legal, place)(moves)]

    def set_up(self, seats: Array, cards: Array, pile: Array, moment: int) -> int:
        """As `entries.set_up` does."""
        return self._about(entries.set_up)(seats, cards, pile, moment)

    def apply(self, move: Move) -> int:
        """Returns the reason for refusing it, if there is one."""
        self._written[0, 1] = move
        return self._bound("apply", entries.apply, self.array, self._encoded, self._written)()

    def apply_written(self, written: Array) -> int:
        """As `entries.apply` does."""
        return self._about(entries.apply)(written)

    def knowledge(self, seat: int, place: int = 0) -> Array:
        knowledge: Array = np.zeros(1, Knowledge.dtype)
        self._about(entries.know, place)(seat, knowledge)
        return knowledge[0]

    def choose(self, plans: Array, charts: Array, nets: Array) -> Move:
        work = self._work if id(plans) in self._calls else self._work_for(plans)
        return self._bound(id(plans), entries.choose, work, self.array, self._encoded, plans, charts, nets)()

    def rethink(self, plans: Array, charts: Array, nets: Array, written: Array, seat: int) -> None:
        """As `entries.rethink` does."""
        asked = self._work_for(plans), self.array, self._encoded, plans, charts, nets
        native(entries.rethink)(*asked, written, seat)

    def scores(self, net: Array, moves: Array, cards: Array = NO_CARDS) -> Array:
        """As `entries.evaluate` gives them."""
        scores = np.empty(len(cards) + len(moves), np.int64)
        native(entries.evaluate)(self._work, self.array, self._encoded, net, moves, cards, scores)
        return scores

    def play_out(
        self, tables: Tables, moves: Array, infers: bool, horizon: int, seed: int, first: int, chances: Array
    ) -> None:
        """As `entries.play_out` does. Many threads may call it at once."""
        work = workspace_for(tables.plans)
        work["boards"][0, REAL] = self.array[0]
        if len(moves) and features_for(self._encoded, tables.plans) & IMAGINING:
            boards = self.array, np.empty(1, Board.dtype)
            native(entries.play_out_for_real)(work, *boards, *tables, moves, seed, first, chances)
            return
        native(entries.play_out)(work, *tables, moves, horizon, infers, seed, first, chances)

    def judge(self, net: Array, effort: Array, moves: Array) -> tuple[int, Array]:
        """The method and the verdicts of `entries.judge`. A position takes about 130 bytes, once it is used."""
        solved, searched = int(max(effort[0]["solved"], effort[0]["if_tiny"])), int(effort[0]["searched"])
        room, guesses = max(solved, searched, 4), np.empty(LINKS_IF_SEARCHED * searched + 2 * MAX_MOVES, Outlook.dtype)
        links = np.empty(max(LINKS_IF_SOLVED * solved, len(guesses)), Link.dtype)
        slots, unclosed = np.empty(2 << (room - 1).bit_length(), np.int32), np.empty(room, np.int32)
        verdicts, endings = np.empty(len(moves), Verdict.dtype), np.empty(room, Ending.dtype)
        memory = np.zeros(1, Solving.dtype), endings, links, slots, unclosed, np.empty(searched, Outlook.dtype), guesses
        asked = self._work, self.array, self._encoded, net, effort, moves
        return native(entries.judge)(*asked, verdicts, *memory), verdicts

    def observe(self, which: Array, observers: Array, shown: Observations) -> None:
        native(entries.observe)(self._work, self._encoded, self.array, which, observers, *shown, self._listed)

    def advance(
        self, tables: Tables, which: Array, moves: Array | None = None, shown: Observations = _UNOBSERVED
    ) -> int | None:
        """Make a move in each, if any are given, let the bots play on, and fill these games' rows of `shown`.

        If one is illegal, nothing changes and its place in `moves` is returned.
        """
        games = self.array, which, np.full(len(which), NO_MOVE) if moves is None else moves, self.seats
        refused = native(entries.advance)(
            self._work_for(tables.plans), *tables, self.counts, *games, *shown, self._listed
        )
        return None if refused == ALL_ALLOWED else refused

    def _work_for(self, plans: Array) -> Array:
        if plans["search"].any() and not self._work["has_study"][0]:
            self._work = new_workspace(with_study=True)
        return self._work

    def _bound(self, key: object, entry: Callable[..., Any], *arguments: Array) -> Callable[..., int]:
        """Finding an array's address takes longer than a move, so it is done once. The call keeps the arrays alive."""
        if key not in self._calls:
            self._calls[key] = bound(entry, *arguments)
        return self._calls[key]

    def _about(self, entry: Callable[..., Any], place: int = 0) -> Callable[..., int]:
        if place:
            return partial(native(entry), self.array[place:], self._encoded)
        return self._bound(entry, entry, self.array, self._encoded)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.rules, self.array, self.seats, self.counts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Boards.__init__(self, state[0], len(state[1]))
        if state[1].dtype != Board.dtype:
            raise InputError(OTHER_VERSION)
        self.array[:], self.seats[:], self.counts[:] = state[1:]
