"""The hot loop: strategies move until the game ends or one of them asks for playouts."""

from .bits import at, count_of, earliest, rarely
from .choosing import card_to_take, choose_move, count_use
from .codes import THINK
from .compiling import compiled, inlined
from .layout import Array, Move, Record
from .legality import legal_cards, usable
from .moves import (
    draw_up,
    end_lay,
    lay_from_layers,
    make_move,
    pick_up_with,
    play_turned_card,
    put_on_pile,
    turn_face_down_card,
)


@inlined
def _play_plainly(game: Record, rules: Record, plan: Record, me: Record) -> None:
    """The short path for a plan with nothing to weigh: the same moves as the long one, without encoding them."""
    legal = legal_cards(game, me)
    if not rarely(legal == 0):
        rank = earliest(legal, plan.tiers)
        count = min(count_of(legal, rank), rules.usual_copies[at(rank)])
        lay_from_layers(game, me, rank, count)
        draw_up(game, rules, me)
        put_on_pile(game, rules, rank, count)
        end_lay(game, rules, me, rank, count)
    elif usable(me):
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
        if only_choose or move & 15 == THINK:
            return move
        count_use(game, rules, me, move, my_counts)
        make_move(game, rules, me, move)
    return 0
