"""The engine for tables with a Python function. The kernel plays the other seats, and tallies as it always does."""

from collections.abc import Callable, Generator

import numpy as np

from ..play.arm import Arm
from ..play.callers import Caller
from ..play.questions import Questions
from ..sim.boards import Boards
from ..sim.codes import MEASURES, NOBODY
from ..sim.core import Array, Board
from ..sim.engines.contest import Contest, Tally, play_deals
from .design import Design

Listener = Callable[[int, Array], None]  # a block's first deal, and the deal and move of each answer, by deal

BATCH, MIXED_BATCH = 1024, 32  # deals in a block where all the functions are batched, and where some are
_MOST_VALUES = 2**24


class _ArmBoards:
    """One arm, played a block of deals at a time."""

    def __init__(self, arm: Arm, encoded: Array, contest: Contest, size: int) -> None:
        self.boards = Boards(arm.rules, size)
        self._tables, self._seed, self._first = contest.tables._replace(arms=encoded), 0, 0
        questions = Questions(self.boards, len(arm.chairs), self._name_of)
        functions = list(dict.fromkeys(each for each in arm.chairs if each.function))
        self._callers = [Caller(each, questions) for each in functions]
        self._caller_by_chair = np.array([functions.index(each) if each.function else -1 for each in arm.chairs])
        self._chairs = self.boards.array["bots"]["chair"]

    def _name_of(self, place: int) -> str:
        return f"game {self._first + place + 1} of seed {self._seed}"

    def play(self, seed: int, first: int, deals: int) -> list[tuple[Array, Array]]:
        """Returns the games and the moves of each round of answers."""
        boards, which, answers = self.boards, np.arange(deals), []
        self._seed, self._first, boards.counts[...] = seed, first, 0
        boards.deal(self._tables.arms, which, seed, which + first)
        boards.advance(self._tables, which)
        while len(which := which[boards.seats[which] != NOBODY]):
            moves = self._ask(which, boards.seats[which])
            boards.advance(self._tables, which, moves)
            answers.append((which, moves))
        return answers

    def _ask(self, which: Array, seats: Array) -> Array:
        if len(self._callers) == 1:
            return self._callers[0].moves(which, seats)
        moves, asked = np.empty_like(which), self._caller_by_chair[self._chairs[which, seats]]
        for number, caller in enumerate(self._callers):
            if (theirs := asked == number).any():
                moves[theirs] = caller.moves(which[theirs], seats[theirs])
        return moves


class FunctionEngine:
    """It calls from one thread, in an order that no clock decides. A plain function sees one game at a time."""

    def __init__(self, design: Design, listener: Listener | None = None) -> None:
        contest, self._listener = design.contest, listener
        arms = dict(zip(reversed(design.played_as), reversed(design.arms), strict=True))
        are_batched = [each.function.batched for each in design.functions]
        wanted = BATCH if all(are_batched) else MIXED_BATCH if any(are_batched) else 1
        self._block = max(1, min(wanted, _MOST_VALUES // (len(arms) * MEASURES)))
        self._tables = [
            _ArmBoards(arms[at], contest.arms[at : at + 1], contest, self._block) for at in range(len(arms))
        ]

    def prepare(self, contest: Contest) -> None:
        self._play_block(contest, 0, 0, 0)

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        for start in range(first, first + deals, self._block):
            yield self._play_block(contest, seed, start, min(self._block, first + deals - start))

    def close(self) -> None:
        pass

    def _play_block(self, contest: Contest, seed: int, first: int, deals: int) -> Tally:
        for table in self._tables:
            answers = table.play(seed, first, deals)
            if self._listener and answers:
                games, moves = np.concatenate(answers, axis=1)
                self._listener(first, np.column_stack([first + games, moves])[games.argsort(kind="stable")])
        ended = np.concatenate([table.boards.array[:deals].view(np.uint8) for table in self._tables])
        tally = play_deals(contest, seed, first, deals, ended.view(Board.dtype))
        tally.counts[:] = [table.boards.counts[0]["by_chair"] for table in self._tables]
        return tally
