"""The entry point that writes down every decision of many games."""

from ...codes import CHANCE, FLIP, OVER
from ..bits import at, either, lowest_if_any, size
from ..game.decisions import apply_and_note
from ..game.layers import actor, stock_size
from ..game.legality import refusal
from ..layout import (
    REAL,
    ArmCodes,
    Board,
    ChartRow,
    GameState,
    Ints,
    IntTable,
    LoggedMove,
    Move,
    NetCodes,
    Plan,
    RuleCodes,
    Workspace,
)
from ..moves import kind_of, without_reason
from ..policies.dispatch import asks_outside, decide
from ..policies.loop import plan_of_actor
from .numbered_deal import deal_numbered

ANSWER_MISSING = -1


def _make_and_log(game: GameState, rules: RuleCodes, move: Move, row: LoggedMove) -> None:
    me, event, kind = actor(game), game.event, kind_of(move)
    row.move, row.kind, row.seat, row.turn, row.top = move, kind, game.seat, game.turns, game.top
    row.pile_size, row.stock_size, row.hand, row.hand_size = game.pile_size, stock_size(game), me.hand, me.hand_size
    row.face_up, row.face_up_size, row.face_down_size = me.face_up, size(me.face_up), me.face_down_size
    apply_and_note(game, rules, move)
    row.turned = lowest_if_any(either((kind == FLIP) | (kind == CHANCE), event.turned, 0))  # not a starter card
    row.taken, row.given_to = event.taken, event.given_to
    row.burned, row.reversed, row.went_out = event.burned, event.reversed, event.went_out


def log(
    work: Workspace,
    arm: ArmCodes,
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    seed: int,
    first: int,
    answers: IntTable,
    rows: list[LoggedMove],
    boards: list[Board],
    ends: Ints,
) -> int:
    """Play deals `first` onward, and keep each one's last board and where it ends in `rows`. Returns how many fitted.

    `answers` has the deal and the move of each decision that Python made when these were first played.
    """
    rules, board, logged, answered = arm.rules, work.boards[REAL], 0, 0
    for index in range(len(boards)):
        deal_numbered(work, arm, seed, first + index)
        start = logged
        while board.game.phase != OVER:
            if logged == len(rows):
                return index
            if not asks_outside(board, plans):
                move = without_reason(decide(work, rules, plans, charts, nets, plan_of_actor(board, plans)))
            elif answered < len(answers) and answers[answered, 0] == first + index:
                move, answered = answers[answered, 1], answered + 1
                if refusal(board.game, rules, move):
                    return ANSWER_MISSING
            else:
                return ANSWER_MISSING
            _make_and_log(board.game, rules, move, rows[at(logged)])
            logged += 1
        for row in rows[start:logged]:
            row.chair, row.place = board.bots[at(row.seat)].chair, board.game.players[at(row.seat)].place
        boards[index], ends[index] = board, logged
    return len(boards)
