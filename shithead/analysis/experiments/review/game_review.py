"""One recorded game, with each decision judged by what its player knew."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ....play.game import Game, boards_of
from ....play.judge import Judge, Judged, cost_of, surely_worse
from ....play.reasons import why_not
from ....play.view import View
from ....sim.cards import packed
from ....sim.core import exchange_for
from ....sim.records.notation import read_move, write_move
from ....sim.records.notes import is_unseen_in
from ....sim.records.record import Record
from ....sim.records.referee import Referee
from ....sim.rules.ranks import has_exchange
from ...rates import names_losers
from ...study import Row
from .deal import before_exchange, chances_as_dealt, is_dealt_in_full
from .luck import luck_of_deal, shared_out

SLIP, BLUNDER = 0.02, 0.05  # the least cost of each


@dataclass(frozen=True)
class Verdict:
    """A move among those that were open."""

    played: str
    moves: dict[str, Judged]  # each legal one, best first
    method: str | None  # None at a glance
    glance: dict[str, Judged]  # the network's first look, which is quick enough to measure luck and the levels by
    why: str | None  # the best move is better than a slip or a blunder. None at a glance, or if no reason was found

    @classmethod
    def on(cls, game: Game, played: str, judge: Judge, depth: str | None, **more: Any) -> Self:
        glance = judge.of_written(boards_of(game), None)
        method, moves = judge.of_written(boards_of(game), depth) if depth else glance
        verdict = cls(played, moves, method, glance[1], None, **more)
        return replace(verdict, why=why_not(boards_of(game), moves, played)) if depth and verdict.mark else verdict

    @property
    def chance(self) -> float:
        return self.moves[self.played].losing

    @cached_property
    def cost(self) -> float:
        return cost_of(self.moves[self.played], next(iter(self.moves.values())))

    @property
    def glance_cost(self) -> float:
        return cost_of(self.glance[self.played], next(iter(self.glance.values())))

    @property
    def best(self) -> str:
        return next(iter(self.moves)) if self.cost else self.played

    @property
    def mark(self) -> str | None:
        """A cost that the judge's own error could explain is not marked."""
        if not surely_worse(self.moves[self.played], self.moves[self.best]):
            return None
        return "blunder" if self.cost >= BLUNDER else "slip" if self.cost >= SLIP else None

    @property
    def was_choice(self) -> bool:
        return len(self.moves) > 1


@dataclass(frozen=True)
class SeatVerdict(Verdict):
    number: int  # of the record's move that it is in or before; 0 for the exchange
    seat: int
    view: View | None = None  # kept only for a slip or a blunder


class GameReview:
    """The decisions of some `seats`, in order, and everyone's luck. A wrong move raises IllegalMoveError.

    A game that `shares` its deal, some seats' `exchanges` and its first `moves` with another leaves those to that one.
    """

    def __init__(
        self, record: Record, seats: Collection[int], judge: Judge, depth: str | None, shares: Row | None = None
    ) -> None:
        self._shared_moves = shares["moves"] if shares else -1
        self.record, self.seats, self._judge, self._depth = record, seats, judge, depth
        self.decisions: list[SeatVerdict] = []
        self.unjudged: Counter[int] = Counter()  # by seat, the decisions made with a `?` in the hand
        self._referee = referee = Referee(record)
        self._game = game = Game(referee.boards)
        self._chances = chances_as_dealt(record, judge)  # each player's latest
        self.luck = [0.0 if shares else each for each in luck_of_deal(self._chances)]
        for seat in (seat for seat in seats if not (shares and seat in shares["exchanges"])):
            dealt = record.position.seats[seat]
            if record.turns and has_exchange(record.rules) and is_dealt_in_full(dealt, record.rules):
                self._weigh(Game(before_exchange(referee.record, seat)), 0, exchange_for(packed(dealt.face_up)))
        referee.follow(self._step)
        still_in = True if game.over else None  # a record may stop early
        self.lost = [False if seat in game.finish else still_in for seat in range(len(self.luck))]

    def _weigh(self, game: Game, number: int, move: int) -> None:
        played, depth = write_move(move, self._referee.boards.pack), self._depth if game.seat in self.seats else None
        verdict = SeatVerdict.on(game, played, self._judge, depth, number=number, seat=game.seat)
        self._chances[game.seat] = verdict.glance[played].losing
        if game.seat in self.seats:
            self.decisions.append(replace(verdict, view=game.view()) if verdict.mark else verdict)

    def _step(self, decision: str) -> None:
        game, seat, boards, state = self._game, self._game.seat, self._referee.boards, self._referee.boards.state
        knew_hand = not is_unseen_in(state["players"][seat]["hand"])
        game.apply(decision)  # first, so that an illegal move is refused for its own reason
        shown = int(state["event"]["drawn"]) | int(state["event"]["turned"])
        if self._referee.number <= self._shared_moves:
            return
        if not knew_hand:
            self.unjudged[seat] += seat in self.seats
            return
        move = read_move(decision, boards.pack)
        game.undo()
        self._weigh(game, self._referee.number, move)
        if shown and not is_unseen_in(shown):
            for each, share in shared_out(self._judge.luck(boards, move), seat, self._stakes()).items():
                self.luck[each] += share
        game.apply(decision)

    def _stakes(self) -> dict[int, float]:
        """The chance of each player still in to be the one who loses, or under `first-wins` the one who wins."""
        out, loses = self._game.finish, names_losers(self.record.rules)
        return {seat: chance if loses else 1 - chance for seat, chance in enumerate(self._chances) if seat not in out}
