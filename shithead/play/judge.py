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
from ..sim.codes import ALL_RANKS, SAFE, SCORE_BITS
from ..sim.core import ARM, Array, Move, stacked_nets
from ..sim.encoding import encode_rules
from ..strategies.learned.folding import fold
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy

Fill = Callable[
    [int, int, int, Array], None
]  # chances[deal, choice] in parts of CERTAIN, by horizon, seed and first deal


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
