"""How good a move is. Advice, hints, reviews and the guide's examples all ask here.

Every answer is a probability of losing, or under `first-wins` of not winning, and rests on what the actor knows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..errors import InputError
from ..sim.boards import NO_CARDS, Boards, Tables
from ..sim.cards import unpacked
from ..sim.codes import ALL_RANKS, EXACTLY_CERTAIN, EXCHANGE, NO_MOVE, SAFE, SCORE_BITS, STACK
from ..sim.core import ARM, Array, Move, stacked_nets
from ..sim.encoding import encode_rules
from ..strategies.learned.folding import fold
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy

# Fills chances[deal, choice], in parts of CERTAIN, for a horizon, a seed and a first deal.
Fill = Callable[[int, int, int, Array], None]

# By the most cards in play, the positions that the solver looks at: 300 MB at most. Large endings seldom fit any limit.
MOST_POSITIONS = {16: 2**21, 24: 2**17}
_TURNS_TO_SPARE = 500  # the solver knows no limit on turns


@dataclass(frozen=True)
class Solved:
    """A move under best play on both sides."""

    losing: float  # with a game that stalls counted as lost, as the rules have it
    at_best: float  # and counted as not lost
    line: list[tuple[bool, Move]]  # the best play after it, up to a flip, and whether each move is the actor's


def _cards_in_open_ending(boards: Boards, *, is_hand_shown: bool) -> int | None:
    """If two players are left, with no stock, and each knows the other's hand or can work it out."""
    knowledge = boards.knowledge(boards.state["seat"])
    state, unseen = knowledge["game"], len(unpacked(knowledge["unseen"]))
    if state["players_in"] != 2 or state["stock_at"] != state["stock_end"] or state["phase"] in (EXCHANGE, STACK):
        return None
    both = state["players"][[state["seat"], state["players"][state["seat"]]["ahead"]]]
    mine, theirs = (each["hand_size"] - len(unpacked(each["known"])) for each in both)
    are_hands_known = theirs == unseen or (not theirs and (is_hand_shown or not mine))
    if both["unnamed_up"].any() or not are_hands_known:
        return None
    rows = sum(len(unpacked(row)) for row in both["face_up"])
    return int(state["pile_size"] + rows + both["hand_size"].sum() + both["face_down_size"].sum())


def solved(boards: Boards, moves: Array, *, is_hand_shown: bool = False) -> list[Solved] | None:
    """Each of some legal moves, if this is an ending that can be solved. The rival may be taken to know the hand."""
    cards = _cards_in_open_ending(boards, is_hand_shown=is_hand_shown)
    if cards is None or boards.state["turns"] + _TURNS_TO_SPARE > boards.rules.max_turns:
        return None
    room = next((positions for most, positions in MOST_POSITIONS.items() if cards <= most), None)
    if not (found := room and boards.solve(moves, room)):
        return None
    return [
        Solved(
            high / EXACTLY_CERTAIN,
            low / EXACTLY_CERTAIN,
            [(bool(each & 1), each >> 1) for each in line if each != NO_MOVE],
        )
        for (low, high), line in zip(found[0].tolist(), found[1].tolist(), strict=True)
    ]


@dataclass(frozen=True)
class Judge:
    strategy: Strategy

    def chances(self, boards: Boards, moves: Array, cards: Array = NO_CARDS) -> Array:
        """At a glance, after each of some legal moves, among good players."""
        if not self.strategy.network:
            name = self.strategy.name
            raise InputError(f"{name} has no network to judge moves with; name expert, or a file of `sim learn`")
        scores = boards.scores(fold(self.strategy.network.weights, boards.rules), moves, cards)
        return np.where(scores == SAFE, 0, 1 / (1 + np.exp(-scores / (1 << SCORE_BITS))))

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

    def playouts(self, boards: Boards, moves: Sequence[Move], others: Strategy) -> Fill:
        """Each move played out on the same imagined deals, by this strategy among `others`."""
        library, made = PlanLibrary(), np.array(moves)
        arms: Array = np.zeros(len(moves), ARM)
        arms["rules"] = encode_rules(boards.rules)
        arms["plans"][:, :3] = [library.add(lower(each, boards.rules)) for each in (self.strategy, others, Strategy())]
        plans, charts, networks = library.contents()
        return partial(boards.play_out, Tables(arms, plans, charts, stacked_nets(networks)), made)
