"""The public `Games`: thousands of games stepped at once, as arrays."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError, flag, located
from ..sim.actions import actions_of
from ..sim.boards import Boards, Observations
from ..sim.codes import EVERYTHING, KNOWN_CARDS, NOBODY
from ..sim.core import PLAYER_COLUMNS, TABLE_COLUMNS, Board
from ..sim.rules.conflicts import load_rules
from ..sim.rules.loader import HouseRules, RulesLike
from ..sim.words import quoted, read_count
from ..strategies.functions import Function
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy
from .arm import Arm, tables_of
from .game import Game
from .lineup import USUAL_PLAYERS, Count, read_players, read_seed, some_seed
from .questions import Questions, observation_width

BySeat = Mapping[int, StrategyLike | None] | Sequence[StrategyLike | None]

MOST_GAMES = 1_000_000
_OPEN_SEAT = Function("step")


def read_seats(strategies: BySeat | None, players: int) -> list[Strategy | None]:
    """A compiled strategy for each seat, or None where the caller decides."""
    with located(flag("strategies")):
        if isinstance(strategies, list | tuple) and len(strategies) == players:
            strategies = dict(enumerate(strategies))
        if not isinstance(strategies, Mapping | None):
            raise InputError(
                f'give them by seat, as in {{1: "sharp"}}, or list all {players} seats with None for your own; '
                f"not {quoted(strategies)}"
            )
        seats: list[Strategy | None] = [None] * players
        for seat, given in (strategies or {}).items():
            with located(f"seat {seat}"):
                seats[read_count(seat, 0, players - 1)] = strategy = None if given is None else load_strategy(given)
                if strategy and strategy.function:
                    raise InputError(f"{strategy.name} is a Python function; leave the seat open, and call it yourself")
    return seats


def _check_memory(games: int, players: int, actions: int) -> None:
    row = observation_width(players) + actions
    each = Board.dtype.itemsize + 4 * row  # in a step: the old rows and the new, as kept and as handed out
    try:
        np.empty((games, each), np.uint8)  # never touched, so it only asks the system
    except MemoryError:
        need = f"{games:,} games need {games * each / 1e9:,.1f} GB of memory, at {each / 1e3:,.0f} kB each"
        raise InputError(f"n: {need}, which is more than this machine allows; step fewer at once") from None


class Games:
    """`n` games, which start as games 1 to `n` of the seed. Each `step` makes one decision in every one of them.

    `strategies` play their seats in the kernel, as in `{1: "sharp"}`, and only the other seats are ever asked.
    Every step and reset makes new arrays, which are the caller's to keep or to write to.
    """

    seat: NDArray[np.int64]  # who is asked; -1 once it is done
    observations: NDArray[np.uint8]  # what that seat knows, a row for each game; see `columns`
    legal: NDArray[np.bool_]  # by game and action; see `moves`
    done: NDArray[np.bool_]
    numbers: NDArray[np.int64]  # of each game among the seed's, from 1

    def __init__(
        self,
        n: Count,
        rules: RulesLike = "classic",
        players: Count = USUAL_PLAYERS,
        seed: Count | None = None,
        *,
        with_: HouseRules = (),
        strategies: BySeat | None = None,
    ) -> None:
        with located("n"):
            size = read_count(n, 1, MOST_GAMES)
        self.rules, self.seed = load_rules(rules, with_), some_seed(read_seed(seed))
        self.players = read_players(players, self.rules)
        self.moves = actions_of(self.rules).names
        _check_memory(size, self.players, len(self.moves))
        self._numbers = np.zeros(size, np.int64)

        seated = [each or Strategy(function=_OPEN_SEAT) for each in read_seats(strategies, self.players)]
        tables = tables_of([Arm.mixed(self.rules, seated)], takes_functions=True)
        tables.arms["remembers"] |= KNOWN_CARDS
        self._plans_by_seat, self._all = tables.arms[0]["plans"], np.arange(size)
        self._boards, self._tables = Boards(self.rules, size), tables
        self._questions = Questions(self._boards, self.players, self._name_of)
        self._shown = self._questions.blank_observations(size)
        self.reset()

    def __len__(self) -> int:
        return len(self._all)

    def __repr__(self) -> str:
        return f"<{len(self):,} Games of {self.players} under {self.rules.name}, {self._done.sum():,} done>"

    @property
    def columns(self) -> dict[str, slice]:
        """Where each field lies in an observation. `known_2` is of the player two seats clockwise from the observer."""
        by_player = {f"{name}_{place}": size for place in range(self.players) for name, size in PLAYER_COLUMNS.items()}
        widths = TABLE_COLUMNS | by_player
        edges = pairwise(accumulate(widths.values(), initial=0))
        return {name: slice(start, end) for name, (start, end) in zip(widths, edges, strict=True)}

    @property
    def places(self) -> NDArray[np.int64]:
        """By game and seat: 1 for the first out, and so on, and 0 for whoever still holds cards."""
        places: NDArray[np.int64] = self._boards.array["game"]["players"]["place"][:, : self.players].copy()
        return places

    @property
    def lost(self) -> NDArray[np.bool_]:
        """By game and seat: whoever holds cards when a `last-loses` game is done."""
        lost: NDArray[np.bool_] = (self.places == 0) & self._done[:, None] & (self.rules.end == "last-loses")
        return lost

    @property
    def unfinished(self) -> NDArray[np.bool_]:
        """The games that were cut off at `max_turns`."""
        out = np.count_nonzero(self.places, axis=1)
        unfinished: NDArray[np.bool_] = self._done & (out < (1 if self.rules.end == "first-wins" else self.players - 1))
        return unfinished

    def step(self, actions: ArrayLike) -> None:
        """Make an action in each game; that of one which is done is ignored.

        An illegal one raises IllegalMoveError, and then no game has changed.
        """
        questions, which = self._questions, np.flatnonzero(~self._done)
        made, shown = questions.read_actions(actions, len(self))[which], questions.blank_observations(len(self))
        if (refused := self._boards.advance(self._tables, which, questions.moves_for(which, made), shown)) is not None:
            raise questions.refusal(which[refused], made[refused])
        self._show(shown)

    def reset(self, where: ArrayLike | None = None) -> None:
        """Deal the seed's next games in the place of all these, or where a mask such as `done` is true."""
        mask = np.ones(len(self), np.bool_) if where is None else np.asarray(where)
        if mask.shape != (len(self),) or mask.dtype != np.bool_:
            raise InputError(f"where: expected True or False for each of the {len(self):,} games, as in `done`")
        if not len(which := np.flatnonzero(mask)):
            return
        self._numbers[which] = self._numbers.max() + 1 + np.arange(len(which))
        self._boards.deal(self._tables.arms, which, self.seed, self._numbers[which] - 1)
        self._boards.array["bots"]["plan"][which] = self._plans_by_seat
        self._shown.words[which], self._shown.legal[which] = 0, False
        self._boards.advance(self._tables, which, None, self._shown)
        self._show(self._shown)

    def observe(self, seat: int) -> NDArray[np.uint8]:
        """What one seat knows in each game, whoever is asked."""
        with located("seat"):
            observers = np.full(len(self), read_count(seat, 0, self.players - 1))
        observations: NDArray[np.uint8] = self._questions.arrays(self._all, observers)[0]
        return observations

    def game(self, index: int) -> Game:
        """A copy of one game's position, to view, to get advice on or to play on from."""
        one = Boards(self.rules)
        with located("index"):
            one.array[0] = self._boards.array[read_count(index, 0, len(self) - 1)]
        one.state["remembers"] = EVERYTHING
        return Game(one)

    def _name_of(self, index: int) -> str:
        return f"row {index}, game {self._numbers[index]} of seed {self.seed}"

    def _show(self, shown: Observations) -> None:
        """The public arrays are copies that nothing here reads again."""
        self._shown, self._done = shown, self._boards.seats == NOBODY
        self.observations, self.legal = shown.words.view(np.uint8).copy(), shown.legal.copy()
        self.seat, self.done, self.numbers = self._boards.seats.copy(), self._done.copy(), self._numbers.copy()
