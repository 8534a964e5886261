"""Handing each decision to the policy that makes it."""

from ...codes import BY_OPTION, EXCHANGE, OVER, THINK
from ..bits import at
from ..builds import LEARNED, LOOKS_AHEAD, PLAYOUTS, SEARCHES, outlined
from ..game.decisions import apply
from ..game.layers import actor
from ..layout import REAL, Array, Board, Counts, Move, Plan, RuleCodes, Workspace
from ..moves import exchange_for, kind_of, with_reason
from .judge_policy import NO_OPINION, best_in_ending
from .look_ahead_policy import best_by_look_ahead
from .loop import count_use, matters_now, plan_of_actor, play_until_thought
from .matters import SWAP
from .network_policy import best_by_network
from .playout_policy import best_by_playouts, choose_apart
from .swap_policy import choose_face_up


def _think(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan) -> Move:
    if SEARCHES and plan.search:
        move = best_in_ending(work, rules, nets, plan)
        if move != NO_OPINION:
            return move
    if LOOKS_AHEAD and plan.look_ahead:
        return best_by_look_ahead(work, rules, plans, charts, nets, plan)
    if LEARNED and plan.learned:
        return best_by_network(work, work.boards[REAL], rules, nets, plan)
    return best_by_playouts(work, rules, plans, charts, nets, plan) if PLAYOUTS else 0


def decide(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan) -> Move:
    """The decision that a plan would make for the actor of the real game, in any phase."""
    return decide_and_count(work, rules, plans, charts, nets, plan, work.uncounted)


@outlined
def decide_and_count(
    work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan, counts: Counts
) -> Move:
    board = work.boards[REAL]
    is_exchange = board.game.phase == EXCHANGE
    if is_exchange and not (LEARNED and matters_now(board.game, rules, plan) & SWAP):
        row = choose_face_up(rules, plan, charts, board.bots[at(board.game.seat)], actor(board.game))
        return with_reason(exchange_for(row), BY_OPTION)
    move = THINK if is_exchange else choose_apart(board, rules, plan, counts)
    if (PLAYOUTS or LEARNED) and kind_of(move) == THINK:
        return _think(work, rules, plans, charts, nets, plan)
    return move


def asks_outside(board: Board, plans: Array) -> bool:
    """Whether the decision is for Python to make. `play_to_end` and `decide` never ask."""
    return plan_of_actor(board, plans).asks_outside >> board.game.phase & 1 != 0


def play_to_end(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, counts: Counts) -> None:
    board = work.boards[REAL]
    play_until_thought(board, rules, plans, charts, counts)
    while (PLAYOUTS or LEARNED) and board.game.phase != OVER:
        move = _think(work, rules, plans, charts, nets, plan_of_actor(board, plans))
        count_use(board, rules, move, counts)
        apply(board.game, rules, move)
        play_until_thought(board, rules, plans, charts, counts)
