"""Playing every legal move out on imagined deals, in the form that a session plays and tallies."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ....errors import InputError
from ....play.arm import Arm
from ....sim.engines.contest import Contest
from ....sim.kernel.builds import build, features_for
from ....sim.kernel.codes import MAX_EXCHANGES, MAX_MOVES
from ....sim.kernel.entries.single_game import list_moves, open_game
from ....sim.kernel.entries.trials import play_out_moves
from ....sim.kernel.layout import ARM, Array
from ....sim.records.positions import Layers, Position, Question, load_position
from ....sim.rules.encoding import encode_rules
from ....strategies.language.plans import PlanLibrary, lower
from ....strategies.strategy import Strategy
from ...study import Row
from ..choices import Trials
from .situation import Situation


def _stand_in(situation: Situation, asked: Row | None) -> Position:
    """Any cards will do in the hidden places, since the kernel deals those again for each playout."""
    unseen = iter(situation.unseen)

    def some(count: int) -> list[int]:
        return list(islice(unseen, count))

    seats = [
        Layers(each.known + some(each.hand - len(each.known)), each.up + some(each.unnamed_up), some(each.down))
        for each in situation.holdings
    ]
    for seat, holding in zip(seats[1:], situation.holdings[1:], strict=True):
        seat.known = holding.known
    table = some(situation.stock), situation.pile, situation.gone
    if not asked:
        return Position(seats, *table)
    by_seat = dict(zip(asked["seats"], seats, strict=True))  # the question may name seats, so they are the real ones
    seats = [by_seat.get(seat, Layers([], [], [])) for seat in range(asked["players"])]
    return Position(seats, *table, asked["seats"][0], asked["clockwise"], Question(**asked["question"]))


class MoveTrials:
    """The legal moves of a situation, and the means to try them."""

    def __init__(self, situation: Situation, *, opening: bool, asked: Row | None = None) -> None:
        self._situation, self._rules = situation, encode_rules(situation.rules)
        self._seats_without_rows = np.flatnonzero([holding.unnamed_up for holding in situation.holdings])
        self._workspace = load_position(_stand_in(situation, asked), situation.rules)
        features, moves = features_for(self._rules, watched=True), np.zeros(MAX_EXCHANGES, np.int64)
        if opening:
            build(open_game, features)(self._workspace, self._rules, False)
        count = build(list_moves, features)(self._workspace, self._rules, moves)
        if count > MAX_MOVES:
            raise InputError(f"there are {count} ways to exchange these cards, over the limit of {MAX_MOVES}")
        self.moves: Array = moves[:count]

    def trials(self, policy: Strategy, player: Strategy, others: Strategy, choices: Sequence[int]) -> Trials:
        """They are compiled for `policy`, so that those against weak players need no compile of their own."""
        rules, library, moves = self._situation.rules, PlanLibrary(), self.moves[list(choices)]
        roles = np.array([library.add(lower(each, rules)) for each in (player, others, Strategy())])
        entry = build(play_out_moves, features_for(self._rules, lower(policy, rules).plan))

        def fill(contest: Contest, horizon: int, seed: int, first: int, chances: Array) -> None:
            tables = self._workspace.copy(), self._rules, contest.plans, contest.charts, contest.nets
            entry(*tables, roles, moves, self._seats_without_rows, horizon, seed, first, chances)

        tables = [Arm.one_among(rules, player, others, len(self._situation.holdings))] * len(moves)
        return Trials(rules, tables, Contest(np.zeros(len(moves), ARM), *library.contents(), None), fill)
