"""The hot loop: bots decide until the game ends or one of them asks for playouts or its network."""

from ... import codes
from ...codes import EXCHANGE, LAY, MATCH, OVER, PICKUP, THINK, TURN
from ..bits import at, copies, count_of, earliest, has, one, rarely, usually
from ..builds import LEARNED, PLAYOUTS, outlined
from ..game.decisions import apply_in_play
from ..game.layers import actor, draw_up, show_from_hand, turn_face_down_card, usable
from ..game.options import legal_cards
from ..game.pile import put_on_pile
from ..game.setup import put_up
from ..game.turn import end_lay, pick_up, pick_up_from_row, play_turned_card
from ..layout import Array, Board, Bot, Cards, Counts, GameState, Move, Plan, Player, RuleCodes
from ..moves import count_in, kind_of, move_of, rank_of
from .clause_policy import choose_by_clauses, pickup_by
from .matters import SWAP, overrules_network
from .swap_policy import choose_face_up
from .term_tests import option_holds


def _earliest_lay(plan: Plan, legal: Cards) -> tuple[int, int]:
    rank = earliest(legal, plan.tiers)
    return rank, min(count_of(legal, rank), plan.usual_copies[at(rank)])


def _play_plain_turn(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, me: Player) -> None:
    """The short path for a plan with nothing to weigh: the same moves as the long one, without encoding them."""
    if usually(me.hand & game.allowed != 0):
        rank, count = _earliest_lay(plan, me.hand & game.allowed)
        show_from_hand(game, me, rank, count)
        draw_up(game, rules, me)
        put_on_pile(game, rules, rank, count)
        end_lay(game, rules, me, rank, count)
    elif me.hand:
        pick_up(game, rules, me, 0, 0)
    elif me.face_up & game.allowed:
        rank, count = _earliest_lay(plan, me.face_up & game.allowed)
        me.face_up -= copies(rank, count)
        put_on_pile(game, rules, rank, count)
        end_lay(game, rules, me, rank, count)
    elif me.face_up:
        move = pickup_by(rules, plan, bot, me)
        pick_up_from_row(game, rules, me, rank_of(move), count_in(move))
    else:
        play_turned_card(game, rules, me, turn_face_down_card(game, me))


def _play_plain_turns(board: Board, rules: RuleCodes, plans: Array) -> None:
    game = board.game
    while game.phase == TURN:
        bot = board.bots[at(game.seat)]
        plan = plans[at(bot.plan)]
        if not plan.plain:
            return
        _play_plain_turn(game, rules, plan, bot, actor(game))


def choose(board: Board, rules: RuleCodes, plan: Plan, counts: Counts) -> Move:
    """The one way in to a policy after the exchange: the actor's decision, or THINK."""
    if LEARNED and plan.learned == codes.ALL_MATTERS:
        return move_of(THINK, 0, 0)
    game, bot, me = board.game, board.bots[at(board.game.seat)], actor(board.game)
    may_think = PLAYOUTS and plan.playout_terms != 0 and game.phase <= MATCH and usable(me) != 0
    if PLAYOUTS and may_think and option_holds(game, rules, plan, plan.playout_terms, one(0)):
        return move_of(THINK, 0, 0)
    move = choose_by_clauses(game, rules, plan, bot, me, counts.by_chair[at(bot.chair)])
    if LEARNED and plan.learned & ~SWAP and not overrules_network(game, rules, plan, move):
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
        if LEARNED and plans[at(bot.plan)].learned & SWAP:
            return
        put_up(board.game, rules, choose_face_up(rules, plans[at(bot.plan)], charts, bot, actor(board.game)))


@outlined
def play_on(board: Board, rules: RuleCodes, plans: Array, counts: Counts) -> None:
    """Play from after the exchange to the end, or to a THINK."""
    game = board.game
    while game.phase != OVER:
        plan = plans[at(board.bots[at(game.seat)].plan)]
        if plan.plain and game.phase == TURN:
            _play_plain_turns(board, rules, plans)
            continue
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
