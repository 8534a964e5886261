"""What the actors of some games are being asked: as arrays for a model, as a view and moves, or in words."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..errors import IllegalMoveError
from ..sim.actions import Actions, actions_of
from ..sim.boards import Boards, Observations
from ..sim.core import PLAYER_COLUMNS, TABLE_COLUMNS, Array, Move
from ..sim.records.notation import write_move
from ..sim.words import counted, quoted
from .view import View, view_of

_MOVES_SHOWN = 20


def observation_width(players: int) -> int:
    return sum(TABLE_COLUMNS.values()) + players * sum(PLAYER_COLUMNS.values())


class Questions:
    """`boards` are games at one table, a `place` is one among them, and `name_of` it says which game that is."""

    def __init__(self, boards: Boards, players: int, name_of: Callable[[int], str]) -> None:
        self.rules, self.pack, self.name_of, self._boards = boards.rules, boards.pack, name_of, boards
        self._width = observation_width(players)

    @cached_property
    def actions(self) -> Actions:
        return actions_of(self.rules)

    def blank_observations(self, rows: int) -> Observations:
        words, legal = np.zeros((rows, self._width // 8), np.int64), np.zeros((rows, len(self.actions.names)), np.bool_)
        return Observations(words, legal, self.actions.slots)

    def arrays(self, which: Array, observers: Array) -> tuple[Array, Array]:
        """An observation and a mask of legal actions for each."""
        shown = self.blank_observations(len(which))
        self._boards.observe(which, observers, shown)
        return shown.words.view(np.uint8), shown.legal

    def view(self, place: int) -> View:
        return view_of(self._boards.knowledge(self._boards.array[place]["game"]["seat"], place), self.pack)

    def moves(self, place: int) -> dict[str, Move]:
        """The legal ones, by how they are written, in the order of `Game.legal_moves`."""
        return {write_move(move, self.pack): move for move in self._boards.legal(place).tolist()}

    def in_words(self, place: int) -> str:
        view, moves = self.view(place), list(self.moves(place))
        mine, turns = view.seats[view.seat], counted(int(self._boards.array[place]["game"]["turns"]), "turn")
        hand, face_up, pile = (" ".join(cards) or "none" for cards in (view.hand, mine.face_up, view.pile))
        legal = ", ".join(moves[:_MOVES_SHOWN]) + (", ..." if moves[_MOVES_SHOWN:] else "")
        return (
            f"{self.name_of(place)} under {self.rules.name}, after {turns}: seat {view.seat} is asked for its "
            f"{view.phase}, with hand {hand}, face up {face_up}, {mine.face_down_size} face down, pile {pile} and a "
            f"stock of {view.stock_size} (legal: {legal})"
        )

    def read_actions(self, given: object, count: int) -> Array:
        """A whole number for each of so many games. Any of them may still be illegal."""
        try:
            actions = np.asarray(given)
        except (ValueError, TypeError, RuntimeError):  # ragged, or a tensor that numpy cannot reach
            actions = np.asarray(None)
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            found = f"{actions.dtype} values in the shape {actions.shape}" if actions.ndim else quoted(given)
            raise IllegalMoveError(
                f"expected one action, a whole number, for each of {counted(count, 'game')}, not {found}"
            )
        return actions

    def moves_for(self, which: Array, actions: Array) -> Array:
        if (unknown := (actions < 0) | (actions >= len(self.actions.names))).any():
            raise self.refusal(which[unknown.argmax()], actions[unknown.argmax()])
        return self.actions.moves[actions]

    def refusal(self, place: int, action: int) -> IllegalMoveError:
        names = self.actions.names
        meaning = names[action] if 0 <= action < len(names) else f"they run from 0 to {len(names) - 1}"
        return IllegalMoveError(f"action {action} ({meaning}) is illegal in {self.in_words(place)}")
