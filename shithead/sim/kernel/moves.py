"""A move is one integer: its kind, a rank and a count; an exchange's row or a lay's stand-in; and why it was chosen."""

from ..codes import UP
from .bits import lowest, one
from .layout import Cards, Move

_ROW, _REASON = 24, 48


def move_of(kind: int, rank: int, count: int) -> Move:
    return kind | rank << 8 | count << 16


def kind_of(move: Move) -> int:
    return move & 255


def rank_of(move: Move) -> int:
    return move >> 8 & 255


def count_in(move: Move) -> int:
    return move >> 16 & 255


def with_stand_in(lay: Move, card: int) -> Move:
    """The lay in which this card takes the place of one of its own."""
    return lay | card + 1 << _ROW


def stand_in_of(lay: Move) -> int:
    """NO_RANK if it has none."""
    return (lay >> _ROW) - 1 & 15


def exchange_for(row: Cards) -> Move:
    ranks = count = 0
    while row:
        ranks, count, row = ranks << 4 | lowest(row), count + 1, row - one(lowest(row))
    return move_of(UP, 0, count) | ranks << _ROW


def row_of(move: Move) -> Cards:
    row = 0
    for place in range(count_in(move)):
        row += one(move >> _ROW + 4 * place & 15)
    return row


def with_reason(move: Move, reason: int) -> Move:
    return move | reason << _REASON


def reason_of(move: Move) -> int:
    return move >> _REASON


def without_reason(move: Move) -> Move:
    return move & (1 << _REASON) - 1
