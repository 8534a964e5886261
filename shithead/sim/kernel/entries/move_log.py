"""The entry point that writes down every decision of many games."""

from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from ..bits import at, either, lowest_if_any, size
from ..codes import CHANCE, FLIP, OVER
from ..game.decisions import apply, apply_and_note
from ..game.layers import actor, stock_size
from ..game.legality import refusal
from ..layout import REAL, Array, Board, GameState, Move, RuleCodes
from ..moves import kind_of, without_reason
from ..policies.dispatch import asks_outside, decide
from ..policies.loop import plan_of_actor
from .numbered_deal import deal

ANSWER_MISSING = -1
_FOR_RECORDS = ("move", "kind", "seat")

Small: TypeAlias = Annotated[Array, np.int16]
Code: TypeAlias = Annotated[Array, np.uint8]
Flag: TypeAlias = Annotated[Array, np.bool_]


class MoveColumns(NamedTuple):
    """Decisions, with the actor's cards and the table before each, what it did, and how the actor ended."""

    move: Annotated[Array, np.int64]
    hand: Annotated[Array, np.int64]
    face_up: Annotated[Array, np.int64]
    turn: Annotated[Array, np.int32]
    seat: Small
    pile_size: Small
    stock_size: Small
    hand_size: Small
    face_up_size: Small
    face_down_size: Small
    taken: Small
    given_to: Small
    top: Code
    turned: Code
    kind: Code
    chair: Code
    place: Code
    burned: Flag
    reversed: Flag
    went_out: Flag


def empty_columns(rows: int, *, in_full: bool) -> MoveColumns:
    """Unless `in_full`, only the columns that a record needs have any rows."""
    kinds = {name: hint.__metadata__[0] for name, hint in MoveColumns.__annotations__.items()}
    return MoveColumns(*(np.empty(rows if in_full or name in _FOR_RECORDS else 0, kinds[name]) for name in kinds))


def _make_and_log(game: GameState, rules: RuleCodes, move: Move, log: MoveColumns, row: int) -> None:
    me, event, kind = actor(game), game.event, kind_of(move)
    log.move[row], log.kind[row], log.seat[row] = move, kind, game.seat
    if not len(log.turn):
        apply(game, rules, move)
        return
    log.turn[row], log.top[row] = game.turns, game.top
    log.pile_size[row], log.stock_size[row] = game.pile_size, stock_size(game)
    log.hand[row], log.hand_size[row] = me.hand, me.hand_size
    log.face_up[row], log.face_up_size[row], log.face_down_size[row] = me.face_up, size(me.face_up), me.face_down_size
    apply_and_note(game, rules, move)
    log.turned[row] = lowest_if_any(either((kind == FLIP) | (kind == CHANCE), event.turned, 0))  # not a starter card
    log.taken[row], log.given_to[row] = event.taken, event.given_to
    log.burned[row], log.reversed[row], log.went_out[row] = event.burned, event.reversed, event.went_out


def _log_ending(board: Board, log: MoveColumns, start: int, end: int) -> None:
    for row in range(start, min(end, len(log.chair))):
        seat = at(log.seat[at(row)])
        log.chair[at(row)], log.place[at(row)] = board.bots[seat].chair, board.game.players[seat].place


def log_games(
    workspace: Array,
    arms: Array,
    plans: Array,
    charts: Array,
    nets: Array,
    seed: int,
    first: int,
    answers: Array,
    log: MoveColumns,
    boards: Array,
    ends: Array,
) -> int:
    """Play deals `first` onward, and keep each one's last board and where it ends in `log`. Returns how many fitted.

    `answers` has the deal and the move of each decision that Python made when these were first played.
    """
    work, rules = workspace[0], arms[0].rules
    board, logged, answered = work.boards[REAL], 0, 0
    for index in range(len(boards)):
        deal(work, arms[0], seed, first + index)
        start = logged
        while board.game.phase != OVER:
            if logged == len(log.move):
                return index
            if not asks_outside(board, plans):
                move = without_reason(decide(work, rules, plans, charts, nets, plan_of_actor(board, plans)))
            elif answered < len(answers) and answers[answered, 0] == first + index:
                move, answered = answers[answered, 1], answered + 1
                if refusal(board.game, rules, move):
                    return ANSWER_MISSING
            else:
                return ANSWER_MISSING
            _make_and_log(board.game, rules, move, log, at(logged))
            logged += 1
        _log_ending(board, log, start, logged)
        boards[index], ends[index] = board, logged
    return len(boards)
