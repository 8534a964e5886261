"""How good a move is. Advice, hints, the tutor, reviews and the guide's examples all ask here.

Every answer is a probability of losing, or under `first-wins` of not winning, and rests on what the actor knows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import hypot
from typing import NamedTuple

import numpy as np

from ..errors import InputError, flag, located
from ..sim import codes
from ..sim.boards import NO_CARDS, Boards, Tables
from ..sim.cards import unpacked
from ..sim.codes import ALL_RANKS, CERTAIN, EXACTLY_CERTAIN, MOST_TRIED, NO_MOVE, SAFE, SCORE_BITS
from ..sim.core import ARM, Array, Effort, Move, stacked_nets
from ..sim.encoding import encode_rules
from ..sim.records.notation import write_move
from ..sim.rules.schema import Rules
from ..sim.words import read_name
from ..strategies.learned.folding import fold
from ..strategies.learned.network import USUAL_LOOK_AHEAD, USUAL_SEARCH, Network
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy
from .judge_error import ONE_SIDED, of_playouts, of_search

# Fills chances[deal, choice], in parts of CERTAIN, for a horizon, a seed and a first deal.
Fill = Callable[[int, int, int, Array], None]

SOLVED, SEARCHED, PLAYED_OUT = "solved", "searched", "played out"
_METHODS = {codes.SOLVED: SOLVED, codes.SEARCHED: SEARCHED}
HORIZON = 4  # the player's own choices in a playout, after which the network judges
_CLOSE = 0.06  # of a move's chance to the best one's, for it to be played out
SOLVED_PLACES = 6  # beyond them, the solver's integers would part moves that are equal


class Budget(NamedTuple):
    """Positions and deals, never seconds, so that an answer is the same on every machine."""

    solved: int
    searched: int
    deals: int
    if_tiny: int = 0  # the solver's room with at most 12 cards in play. With more, time spent in trying is often lost


class Depth(NamedTuple):
    in_passing: Budget  # for one decision of many, as in a hint or a review
    on_its_own: Budget  # for advice, whose deals are shared among the moves


_SOLVED_IN_PLAY = codes.SOLVED_IN_PLAY * USUAL_SEARCH
_OF_GRANDMASTER = Budget(_SOLVED_IN_PLAY, USUAL_SEARCH, USUAL_LOOK_AHEAD, codes.SOLVED_IN_PLAY * _SOLVED_IN_PLAY)
DEPTHS = {
    "quick": Depth(Budget(2**12, 2**9, 12), Budget(2**16, 2**13, 2000, 2**18)),
    "normal": Depth(_OF_GRANDMASTER, Budget(2**19, 2**16, 8000, 2**21)),
    "deep": Depth(Budget(2**18, 2**15, 400), Budget(2**20, 2**20, 80_000, 2**22)),
}
USUAL_DEPTH = "normal"


def read_depth(depth: object) -> str | None:
    with located(flag("depth")):
        return None if depth is None else read_name(depth, DEPTHS, "depth")


@dataclass(frozen=True)
class Judged:
    losing: float  # with a game that stalls counted as lost, as the rules have it
    at_best: float  # and, if it was solved, counted as not lost
    error: float = 0  # the half-width of a 95% interval, for comparing it with the other moves
    line: list[tuple[bool, Move]] = field(default_factory=list)  # the best play after it, and if each is the actor's
    is_solved: bool = False

    @property
    def order(self) -> tuple[float, float, int]:
        """Among equals, the move with the shorter line comes first."""
        return round(self.losing, SOLVED_PLACES) if self.is_solved else self.losing, self.at_best, len(self.line)


class Judgement(NamedTuple):
    method: str
    moves: list[Judged]


def cost_of(move: Judged, best: Judged) -> float:
    return 0.0 if move.order[0] == best.order[0] else move.losing - best.losing


def surely_worse(move: Judged, best: Judged) -> bool:
    return move.losing - best.losing > ONE_SIDED * hypot(move.error, best.error)


@lru_cache(maxsize=8)
def _table(player: Strategy, others: Strategy, rules: Rules) -> Tables:
    library = PlanLibrary()
    arm: Array = np.zeros(1, ARM)
    arm["rules"] = encode_rules(rules)
    arm["plans"][:, :3] = [library.add(lower(each, rules)) for each in (player, others, Strategy())]
    plans, charts, networks = library.contents()
    return Tables(arm, plans, charts, stacked_nets(networks))


@lru_cache(maxsize=8)
def _plain(network: Network) -> Strategy:
    return Strategy(network=Network(network.weights))


@dataclass(frozen=True)
class Judge:
    strategy: Strategy

    @property
    def _network(self) -> Network:
        if not self.strategy.network:
            name = self.strategy.name
            raise InputError(f"{name} has no network to judge moves with; name champion, or a file of `sim learn`")
        network: Network = self.strategy.network
        return network

    def chances(self, boards: Boards, moves: Array, cards: Array = NO_CARDS) -> Array:
        """At a glance, after each of some legal moves, among good players."""
        scores = boards.scores(fold(self._network.weights, boards.rules), moves, cards)
        return np.where(scores == SAFE, 0, 1 / (1 + np.exp(-scores / (1 << SCORE_BITS))))

    def ending(self, boards: Boards, moves: Array, budget: Budget, *, is_hand_shown: bool = False) -> Judgement | None:
        """If two are left who know each other's hands. The rival may be taken to know the actor's."""
        effort = np.array([(budget.solved, budget.if_tiny, budget.searched, True, is_hand_shown)], Effort.dtype)
        method, verdicts = boards.judge(fold(self._network.weights, boards.rules), effort, moves)
        if method == codes.NOT_JUDGED:
            return None
        judged = [
            Judged(
                losing / EXACTLY_CERTAIN,
                at_best / EXACTLY_CERTAIN,
                of_search(doubt / EXACTLY_CERTAIN) if method == codes.SEARCHED else 0,
                [(bool(each & 1), each >> 1) for each in line.tolist() if each != NO_MOVE],
                method == codes.SOLVED,
            )
            for losing, at_best, doubt, line in verdicts.tolist()
        ]
        return Judgement(_METHODS[method], judged)

    def weigh(self, boards: Boards, moves: Array, depth: str) -> Judgement:
        """One decision of many. A move that is forced needs no more than a quick look."""
        budget = DEPTHS[depth if len(moves) > 1 else "quick"].in_passing
        return self.ending(boards, moves, budget) or self._tried(boards, moves, budget.deals)

    def of_written(self, boards: Boards, depth: str | None) -> tuple[str | None, dict[str, Judged]]:
        """The method, and every legal move as it is written, best first. With no depth it is a glance."""
        moves = boards.legal()
        if depth:
            method, found = self.weigh(boards, moves, depth)
        else:
            method, found = None, [Judged(each, each) for each in self.chances(boards, moves).tolist()]
        named = zip((write_move(move, boards.pack) for move in moves.tolist()), found, strict=True)
        return method, dict(sorted(named, key=lambda pair: pair[1].order))

    def _tried(self, boards: Boards, moves: Array, deals: int) -> Judgement:
        """The network's chances, corrected by playing the close ones out. The rest move with the best of those."""
        chances, state = self.chances(boards, moves), boards.state
        errors = of_playouts(state, chances).between_moves * (chances > 0)
        close = np.argsort(chances, kind="stable")[:MOST_TRIED]
        close = close[chances[close] <= chances.min() + _CLOSE]
        if len(close) > 1 and chances.min() > 0:
            plain, found = _plain(self._network), np.zeros((deals, len(close)), np.int64)
            Judge(plain).playouts(boards, moves[close], plain, infers=True)(HORIZON, 0, 0, found)
            trust = codes.TRUST_WITH_STOCK if state["stock_at"] != state["stock_end"] else codes.TRUST_WITHOUT
            weight, played = deals / (deals + trust), found / CERTAIN
            tried = chances[close] + weight * (played.mean(axis=0) - chances[close])
            chances = np.clip(chances + (tried - chances[close]).mean(), 0, 1)
            chances[close] = tried
        return Judgement(
            PLAYED_OUT,
            [Judged(each, each, error) for each, error in zip(chances.tolist(), errors.tolist(), strict=True)],
        )

    def luck(self, boards: Boards, move: Move) -> float:
        """By how much the cards that a legal move will draw or turn are better than the mean of all that could come.

        Each is tried as the first, which is exact for one card. Any more follow at random.
        """
        state = boards.state
        held = state["players"][: state["seats"]][["hand", "face_up"]].tolist()
        placed = sum((hand & ALL_RANKS) + row for hand, row in held) + state["pile"] + state["gone"] + state["unnamed"]
        to_come = int(encode_rules(boards.rules)[0]["pack"] - placed)
        cards = np.random.default_rng([to_come, int(state["turns"])]).permutation(unpacked(to_come))
        chances = self.chances(boards, np.array([move]), cards)
        return float(chances[:-1].mean() - chances[-1])

    def playouts(self, boards: Boards, moves: Sequence[Move], others: Strategy, *, infers: bool = False) -> Fill:
        """Each move played out on the same imagined deals, by this strategy among `others`.

        If it `infers`, a player who was seen to pick up is likely to be dealt no card that would have gone.
        """
        table = _table(self.strategy, others, boards.rules)
        return partial(boards.play_out, table._replace(arms=table.arms.repeat(len(moves))), np.array(moves), infers)
