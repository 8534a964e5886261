"""Playing every legal move out on imagined deals, in the form that a session plays and tallies."""

import random
from collections.abc import Sequence
from itertools import islice

from ....errors import InputError
from ....play.arm import Arm
from ....play.judge import Judge
from ....sim.core import AT_OPENING, IN_PLAY
from ....sim.records.positions import Layers, Position, Question, load_position
from ....sim.rules.ranks import pack_of
from ....strategies.strategy import Strategy
from ...study import Row
from ..choices import Trials
from .situation import Situation

_MOST_MOVES = 256
REMEMBERED_OF_PLAYERS = ("passed_over", "lacking", "dealt_up", "chosen_up")  # beside what a typed position can say


def _filled_in(situation: Situation, asked: Row | None, order: Sequence[int] = ()) -> Position:
    """The unseen cards go in the hidden places. Any `order` will do for playouts, which deal those again."""
    unseen = iter(order or situation.unseen)

    def some(count: int) -> list[int]:
        return list(islice(unseen, count))

    seats = [
        Layers(each.known + some(each.hand - len(each.known)), each.up + some(each.unnamed_up), some(each.down))
        for each in situation.holdings
    ]
    for seat, holding in zip(seats[1:], situation.holdings[1:], strict=True):
        seat.known = holding.known
    seats[0].known = pack_of(situation.rules).read(asked.get("known", "")) if asked else []
    table = some(situation.stock), situation.pile, situation.gone
    if not asked:
        return Position(seats, *table)
    by_seat = dict(zip(asked["seats"], seats, strict=True))  # the question may name seats, so they are the real ones
    seats = [by_seat.get(seat, Layers([], [], [])) for seat in range(asked["players"])]
    return Position(seats, *table, asked["seats"][0], asked["clockwise"], Question(**asked["question"]))


class MoveTrials:
    """The legal moves of a situation, and the means to try them."""

    def __init__(self, situation: Situation, asked: Row | None, *, opening: bool, is_typed: bool) -> None:
        self._situation = situation
        self.boards = load_position(
            _filled_in(situation, asked), situation.rules, AT_OPENING if opening else IN_PLAY, strictly=is_typed
        )
        state, seats = self.boards.state, asked["seats"] if asked else range(len(situation.holdings))
        state["players"]["unnamed_up"][list(seats)] = [holding.unnamed_up > 0 for holding in situation.holdings]
        if asked and "memory" in asked:
            state["positions"][: len(asked["positions"])] = asked["positions"]
            for name in asked["memory"].keys() & REMEMBERED_OF_PLAYERS:
                state["players"][name][: asked["players"]] = asked["memory"][name]
        self.moves = self.boards.legal()
        if len(self.moves) > _MOST_MOVES:
            raise InputError(
                f"there are {len(self.moves)} ways to exchange these cards, over the limit of {_MOST_MOVES}"
            )

    def imagined(self) -> Row:
        situation, written = self._situation, pack_of(self._situation.rules).written
        order = random.sample(situation.unseen, len(situation.unseen))
        position = _filled_in(situation, None, order)
        layers = {"hands": "hand", "face_up": "face_up", "face_down": "face_down", "known": "known"}
        unplaced = order[sum(each.hidden for each in situation.holdings) + situation.stock :]
        table = {"pile": position.pile, "stock": position.stock, "gone": position.gone + unplaced}
        seats = {key: [written(getattr(seat, name)) for seat in position.seats] for key, name in layers.items()}
        return seats | {key: written(cards) for key, cards in table.items()}

    def trials(self, player: Strategy, others: Strategy, choices: Sequence[int], *, infers: bool = False) -> Trials:
        rules, moves = self._situation.rules, self.moves[list(choices)]
        tables = [Arm.one_among(rules, player, others, len(self._situation.holdings))] * len(moves)
        return Trials(rules, tables, Judge(player).playouts(self.boards, moves, others, infers=infers))
