"""The hot loop: bots decide until the game ends or one of them asks for playouts or its network."""

from ... import codes
from ...codes import EXCHANGE, LAY, MATCH, OVER, PICKUP, SHORT_PATH, THINK
from ..bits import (
    at,
    has,
    one,
    rarely,
)
from ..builds import LEARNED, PLAYOUTS, outlined, unwatched
from ..game.decisions import apply_in_play
from ..game.layers import actor, usable
from ..game.options import legal_cards
from ..game.setup import put_up
from ..layout import Array, Board, Counts, GameState, Move, Plan, RuleCodes
from ..moves import count_in, kind_of, move_of, rank_of
from .clause_policy import choose_by_clauses, lay_by_clauses
from .matters import SWAP, overrules_network
from .short_path import play_plain_turns, play_short_turns
from .swap_policy import choose_face_up
from .term_tests import option_holds


def matters_now(game: GameState, rules: RuleCodes, plan: Plan) -> int:
    """Those that the network decides in this position."""
    if not LEARNED or (plan.network_terms and not option_holds(game, rules, plan, plan.network_terms, one(0))):
        return 0
    return plan.learned


def choose(board: Board, rules: RuleCodes, plan: Plan, counts: Counts) -> Move:
    """The one way in to a policy after the exchange: the actor's decision, or THINK."""
    learned = matters_now(board.game, rules, plan)
    if LEARNED and learned == codes.ALL_MATTERS:
        return move_of(THINK, 0, 0)
    game, bot, me = board.game, board.bots[at(board.game.seat)], actor(board.game)
    may_think = PLAYOUTS and plan.playout_terms != 0 and game.phase <= MATCH and usable(me) != 0
    if PLAYOUTS and may_think and option_holds(game, rules, plan, plan.playout_terms, one(0)):
        return move_of(THINK, 0, 0)
    move = choose_by_clauses(game, rules, plan, bot, me, counts.by_chair[at(bot.chair)])
    if LEARNED and learned & ~SWAP and not overrules_network(game, rules, plan, move):
        bot.declared, move = move, move_of(THINK, 0, 0)
    return move


def count_use(board: Board, rules: RuleCodes, move: Move, counts: Counts) -> None:
    """Count the moves that a rule allows and a player might never make."""
    kind, me, mine = kind_of(move), actor(board.game), counts.by_chair[at(board.bots[at(board.game.seat)].chair)]
    if kind == LAY:
        mine[codes.USED_HAND_WITH_FACE_UP] += has(me.hand, rank_of(move)) and count_in(move) > me.hand_size
    elif kind == PICKUP:
        mine[codes.USED_VOLUNTARY_PICKUP] += legal_cards(board.game, rules, me) != 0
        mine[codes.USED_PICKUP_FOR_FLIP] += not usable(me)
    else:
        mine[at(codes.USED + kind)] += 1


def play_exchanges(board: Board, rules: RuleCodes, plans: Array, charts: Array) -> None:
    """Up to the end of the exchange, or to a network's."""
    while board.game.phase == EXCHANGE:
        bot = board.bots[at(board.game.seat)]
        if LEARNED and matters_now(board.game, rules, plans[at(bot.plan)]) & SWAP:
            return
        put_up(board.game, rules, choose_face_up(rules, plans[at(bot.plan)], charts, bot, actor(board.game)))


@outlined
@unwatched
def play_on(board: Board, rules: RuleCodes, plans: Array, counts: Counts) -> None:
    """Play from after the exchange to the end, or to a THINK."""
    game, is_plain = board.game, True
    for seat in range(game.seats):
        bot = board.bots[at(seat)]
        plan = plans[at(bot.plan)]
        bot.path, bot.first_tier, bot.second_tier = plan.path, plan.tiers[0], plan.tiers[1]
        is_plain &= plan.path == SHORT_PATH
    if is_plain:
        play_plain_turns(board, rules, plans, counts)
    while True:
        terms = play_short_turns(board, rules, plans, counts, True) if board.bots[at(game.seat)].path else 0
        if game.phase == OVER:
            return
        bot, plan = board.bots[at(game.seat)], plan_of_actor(board, plans)
        if terms:
            move = lay_by_clauses(game, rules, plan, bot, terms, counts.by_chair[at(bot.chair)])
        else:
            move = choose(board, rules, plan, counts)
        if (PLAYOUTS or LEARNED) and kind_of(move) == THINK:
            return
        if rarely(kind_of(move) != LAY or rules.hand_with_face_up != 0):
            count_use(board, rules, move, counts)
        apply_in_play(game, rules, actor(game), move)


def play_until_thought(board: Board, rules: RuleCodes, plans: Array, charts: Array, counts: Counts) -> None:
    play_exchanges(board, rules, plans, charts)
    if not LEARNED or board.game.phase != EXCHANGE:
        play_on(board, rules, plans, counts)


def plan_of_actor(board: Board, plans: Array) -> Plan:
    return plans[at(board.bots[at(board.game.seat)].plan)]  # type: ignore[no-any-return]
