"""Handing each decision to the policy that makes it."""

from ..bits import at
from ..builds import PLAYOUTS
from ..codes import BY_OPTION, EXCHANGE, OVER, THINK
from ..game.decisions import apply
from ..game.layers import actor
from ..layout import REAL, Array, Counts, Move, Plan, RuleCodes, Workspace
from ..moves import exchange_for, kind_of, with_reason
from .loop import count_use, play_exchanges, play_on
from .playout_policy import best_by_playouts, choose_apart
from .swap_policy import choose_face_up


def decide(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, plan: Plan) -> Move:
    """The decision that a plan would make for the actor of the real game, in any phase."""
    board = work.boards[REAL]
    if board.game.phase == EXCHANGE:
        row = choose_face_up(rules, plan, charts, board.bots[at(board.game.seat)], actor(board.game))
        return with_reason(exchange_for(row), BY_OPTION)
    move = choose_apart(board, rules, plan, work.uncounted)
    if PLAYOUTS and kind_of(move) == THINK:
        return best_by_playouts(work, rules, plans, charts, plan)
    return move


def play_to_end(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, counts: Counts) -> None:
    board = work.boards[REAL]
    play_exchanges(board, rules, plans, charts)
    play_on(board, rules, plans, counts)
    while PLAYOUTS and board.game.phase != OVER:
        move = best_by_playouts(work, rules, plans, charts, plans[at(board.bots[at(board.game.seat)].plan)])
        count_use(board, rules, move, counts)
        apply(board.game, rules, move)
        play_on(board, rules, plans, counts)
