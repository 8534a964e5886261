"""The hot loop: strategies move until the game ends or one of them asks for playouts."""

from ..bits import at, copies, count_of, earliest, rarely
from ..codes import LAY, THINK
from ..compiler import compiled, inlined
from ..game.turn import (
    draw_up,
    end_lay,
    make_move,
    pick_up,
    pick_up_with,
    play_turned_card,
    put_on_pile,
    show_from_hand,
    turn_face_down_card,
)
from ..layout import Array, Cards, Move, Record
from .clause_policy import card_to_take, choose_move, count_use


@inlined
def _usual_lay(rules: Record, plan: Record, legal: Cards) -> tuple[int, int]:
    rank = earliest(legal, plan.tiers)
    return rank, min(count_of(legal, rank), rules.usual_copies[at(rank)])


@inlined
def _play_plainly(game: Record, rules: Record, plan: Record, me: Record) -> None:
    """The short path for a plan with nothing to weigh: the same moves as the long one, without encoding them."""
    if not rarely(me.hand & game.allowed == 0):
        rank, count = _usual_lay(rules, plan, me.hand & game.allowed)
        show_from_hand(game, me, rank, count)
        draw_up(game, rules, me)
        put_on_pile(game, rules, rank, count)
        end_lay(game, rules, me, rank, count)
    elif me.hand:
        pick_up(game, rules, me, 0)
    elif me.face_up & game.allowed:
        rank, count = _usual_lay(rules, plan, me.face_up & game.allowed)
        me.face_up -= copies(rank, count)
        put_on_pile(game, rules, rank, count)
        end_lay(game, rules, me, rank, count)
    elif me.face_up:
        rank, count = card_to_take(rules, plan, me)
        pick_up_with(game, rules, me, rank, count)
    else:
        play_turned_card(game, rules, me, turn_face_down_card(game, me))


@inlined
def _play_plain_seats(game: Record, rules: Record, plans: Array) -> None:
    while game.running:
        me = game.players[at(game.seat)]
        plan = plans[at(me.plan)]
        if not plan.plain:
            return
        _play_plainly(game, rules, plan, me)


@compiled
def play_on(game: Record, rules: Record, plans: Array, counts: Record, only_choose: bool) -> Move:
    """Play to the end, or return at a THINK. With `only_choose`, return the next move unmade."""
    while game.running:
        me = game.players[at(game.seat)]
        plan = plans[at(me.plan)]
        if plan.plain and not only_choose:
            _play_plain_seats(game, rules, plans)
            continue
        my_counts = counts.by_chair[at(me.chair)]
        move = choose_move(game, rules, plan, me, my_counts)
        if rarely(only_choose or move & 15 == THINK):
            return move
        if rarely(move & 15 != LAY or rules.hand_with_face_up != 0):
            count_use(game, rules, me, move, my_counts)
        make_move(game, rules, me, move)
    return 0
