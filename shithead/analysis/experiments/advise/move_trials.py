"""Playing every legal move out on imagined deals, in the form that a session plays and tallies."""

from dataclasses import replace
from itertools import combinations_with_replacement, islice

import numpy as np

from ....errors import InputError
from ....play.arm import Arm
from ....sim.engines.contest import Contest, Tally
from ....sim.kernel.builds import build, features_for
from ....sim.kernel.codes import MAX_EXCHANGES, MAX_MOVES, MEASURES, Measure
from ....sim.kernel.entries.single_game import list_moves, open_game, play_out_moves
from ....sim.kernel.layout import ARM, Array
from ....sim.records.positions import Layers, Position, Question, load_position
from ....sim.rules.encoding import encode_rules
from ....strategies.language.plans import PlanLibrary, lower
from ....strategies.strategy import Strategy
from ...design import Design
from ...rates import names_losers
from ...study import Row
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
    """A contest whose arms are the legal moves. `measure` is the one that it tallies: losing, or else winning."""

    def __init__(self, situation: Situation, policy: Strategy, *, opening: bool, asked: Row | None = None) -> None:
        rules, library = situation.rules, PlanLibrary()
        self._rules = encode_rules(rules)
        self._seats_without_rows = np.flatnonzero([holding.unnamed_up for holding in situation.holdings])
        self._workspace = load_position(_stand_in(situation, asked), rules)
        features, moves = features_for(self._rules, watched=True), np.zeros(MAX_EXCHANGES, np.int64)
        if opening:
            build(open_game, features)(self._workspace, self._rules, False)
        count = build(list_moves, features)(self._workspace, self._rules, moves)
        if count > MAX_MOVES:
            raise InputError(f"there are {count} ways to exchange these cards, over the limit of {MAX_MOVES}")
        self.moves: Array = moves[:count]
        self.measure = Measure.LOST if names_losers(rules) else Measure.WON

        library.add(lower(policy, rules))
        library.add(lower(Strategy(), rules))  # last, for the usual order of ranks
        columns = [int(Measure.ONE), *(move * MEASURES + self.measure for move in range(count))]
        pairs = list(combinations_with_replacement(columns, 2))
        self.design = Design(
            [Arm.one_among(rules, policy, policy, len(situation.holdings))] * count,
            list(range(count)),
            {pair: number for number, pair in enumerate(pairs)},
            Contest(np.zeros(count, ARM), *library.contents(), np.array(pairs, np.int64)),
        )

    def play_deals(self, contest: Contest, seed: int, first: int, deals: int) -> Tally:
        workspace, failed = self._workspace.copy(), np.zeros((deals, len(self.moves)), np.int64)
        build(play_out_moves, features_for(self._rules, contest.plans))(
            workspace,
            self._rules,
            contest.plans,
            contest.charts,
            contest.nets,
            self.moves,
            self._seats_without_rows,
            seed,
            first,
            failed,
        )
        values = np.column_stack([np.ones(deals, np.int64), failed if self.measure == Measure.LOST else 1 - failed])
        products = (values.T @ values)[np.triu_indices(values.shape[1])]
        return replace(Tally.empty(contest), deals=deals, products=products)
