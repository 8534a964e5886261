"""The start of a recorded game: each player's exchange, and how good their cards were."""

from collections import Counter
from functools import lru_cache
from statistics import fmean

import numpy as np

from ....play.judge import Judge
from ....sim.boards import Boards
from ....sim.cards import packed
from ....sim.codes import NO_RANK
from ....sim.core import exchange_for
from ....sim.records.positions import Layers, Position, Question, load_position
from ....sim.records.record import Record
from ....sim.rules.ranks import has_exchange, pack_of
from ....sim.rules.schema import Rules

_DEALS_FOR_USUAL = 1000


def is_dealt_in_full(seat: Layers, rules: Rules) -> bool:
    """A record may be dealt short, and notes may not name the hand."""
    return (len(seat.hand), len(seat.face_up)) == (rules.hand, rules.face_up) and NO_RANK not in seat.hand


def _at_exchange(rules: Rules, dealt: Position, seat: int, rows: list[list[int]]) -> Boards:
    """The game as `seat` is about to choose, with these `rows` on show."""
    seats = [
        Layers(list((Counter(each.hand + each.face_up) - Counter(row)).elements()), row, each.face_down)
        for each, row in zip(dealt.seats, rows, strict=True)
    ]
    return load_position(Position(seats, dealt.stock, to_move=seat, question=Question("exchange")), rules)


def before_exchange(record: Record, seat: int) -> Boards:
    """A row that the record does not give as it was dealt counts as unseen."""
    rows = [row if row and record.rules.deal == "swap" else [] for row in record.dealt_up]
    return _at_exchange(record.rules, record.position, seat, rows)


def _chance_with_cards(rules: Rules, dealt: Position, seat: int, judge: Judge) -> float:
    """The probability of losing, judged by the player's own cards alone, so that no card counts for two players."""
    boards = _at_exchange(rules, dealt, seat, [[] for _ in dealt.seats])
    moves = boards.legal() if has_exchange(rules) else np.array([exchange_for(packed(dealt.seats[seat].face_up))])
    return float(judge.chances(boards, moves).min())


@lru_cache(maxsize=64)
def _usual_chance(rules: Rules, players: int, judge: Judge) -> float:
    random, ends = np.random.default_rng(0), np.cumsum([rules.hand, rules.face_up, rules.face_down] * players)
    chances: list[float] = []
    while len(chances) < _DEALS_FOR_USUAL:
        *layers, stock = (part.tolist() for part in np.split(random.permutation(pack_of(rules).cards), ends))
        dealt = Position([Layers(*layers[3 * seat : 3 * seat + 3]) for seat in range(players)], stock)
        chances += [_chance_with_cards(rules, dealt, seat, judge) for seat in range(players)]
    return fmean(chances)


def chances_as_dealt(record: Record, judge: Judge) -> list[float]:
    """Each seat's probability of losing as the cards were dealt. Cards that nobody wrote down count as average."""
    rules, dealt = record.rules, record.position
    return [
        _chance_with_cards(rules, dealt, number, judge)
        if is_dealt_in_full(seat, rules)
        else _usual_chance(rules, len(dealt.seats), judge)
        for number, seat in enumerate(dealt.seats)
    ]
