"""Putting a game's questions to a Python function, and naming the game when it fails."""

import traceback
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..errors import IllegalMoveError, InputError, located
from ..sim.core import Array, Move
from ..sim.records.notation import read_move
from ..sim.words import quoted
from ..strategies.functions import extras_taken
from ..strategies.strategy import Strategy
from .questions import Questions

_FAILURES = (Exception, SystemExit)


class Caller:
    def __init__(self, strategy: Strategy, questions: Questions) -> None:
        self._who, self._questions, self._is_batched = f"strategy {strategy.name}", questions, strategy.function.batched
        with located(self._who):
            self._call = strategy.function.required()
        offered = {"moves": questions.actions.names} if self._is_batched else {}
        self._extras = extras_taken(self._call, rules=questions.rules, **offered)

    def moves(self, which: Array, seats: Array) -> Array:
        """Its decision in each of these games, in which these seats are asked. All are legal."""
        if self._is_batched:
            return self._batch(which, seats)
        return np.array([self._one(place) for place in which.tolist()], np.int64)

    def _one(self, place: int) -> Move:
        legal = self._questions.moves(place)
        try:
            answer = self._call(self._questions.view(place), list(legal), **self._extras)
        except _FAILURES as error:
            raise self._failure(error, self._questions.in_words(place)) from error
        if str(answer) in legal:
            return legal[str(answer)]
        with suppress(InputError):
            if (move := read_move(str(answer), self._questions.pack)) in legal.values():
                return move
        raise IllegalMoveError(
            f"{self._who} returned {quoted(answer)}, which is no legal move in {self._questions.in_words(place)}"
        )

    def _batch(self, which: Array, seats: Array) -> Array:
        observations, legal = self._questions.arrays(which, seats)
        try:
            answer = self._call(observations, legal.copy(), **self._extras)
        except _FAILURES as error:
            raise self._failure(error, self._culprit(which, seats)) from error
        with located(self._who):
            actions = self._questions.read_actions(answer, len(which))
            moves = self._questions.moves_for(which, actions)
            if not (allowed := legal[np.arange(len(which)), actions]).all():
                raise self._questions.refusal(which[allowed.argmin()], actions[allowed.argmin()])
        return moves

    def _culprit(self, which: Array, seats: Array) -> str:
        """The first game of a batch on which it fails when asked about that game alone."""
        for row in range(len(which)):
            try:
                self._call(*self._questions.arrays(which[row : row + 1], seats[row : row + 1]), **self._extras)
            except _FAILURES:
                return self._questions.in_words(which[row])
        return f"a batch of {len(which):,}, of which the first is {self._questions.in_words(which[0])}"

    def _failure(self, error: BaseException, where: str) -> InputError:
        package = Path(__file__).parents[1]
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(package)]
        last = [frame for frame in theirs if frame.filename == theirs[0].filename][-1:]  # not deep in a library
        line = "".join(f" at line {frame.lineno} of {Path(frame.filename).name}" for frame in last)
        cause = f"{type(error).__name__} ({error})" if str(error) else type(error).__name__
        return InputError(f"{self._who} raised {cause}{line}, in {where}")
