"""The position after a move as its player can foresee it: the rules are applied to a game with no hidden card in it."""

from ...codes import CHANCE, FLIP, KNOWN_CARDS, MAX_HAND, NO_MOVE, NO_RANK, STACK, STACKS, UP
from ..bits import at, copies, one, without
from ..builds import EXTENDED
from ..game.decisions import apply
from ..game.knowledge import copy_table
from ..game.layers import actor, draw_up, show_from_hand, stock_size
from ..layout import GameState, Move, RuleCodes
from ..moves import kind_of, rank_of, row_of


def blank_stock(game: GameState, afterstate: GameState) -> None:
    """Whatever is drawn in an afterstate is of no rank. This serves every move of one decision."""
    for place in range(min(stock_size(game), MAX_HAND) + 1):
        afterstate.deck[at(game.stock_at + place)] = copies(NO_RANK, place)


def copy_position(game: GameState, afterstate: GameState) -> None:
    copy_table(game, afterstate)
    afterstate.turns, afterstate.remembers = -1, KNOWN_CARDS  # the limit on turns never ends an afterstate
    for seat in range(game.seats):
        afterstate.players[at(seat)] = game.players[at(seat)]


def foresee(game: GameState, rules: RuleCodes, move: Move, afterstate: GameState) -> None:
    """`game` is what the actor knows. It stops short of turning a card, and of settling the lead."""
    copy_position(game, afterstate)
    me, kind = actor(afterstate), kind_of(move)
    if kind == UP:
        row, held = row_of(move), me.hand + me.face_up
        me.known, me.face_up, me.hand, me.hand_size = without(me.face_up, row), row, held - row, rules.hand
    elif EXTENDED and kind == STACKS:
        show_from_hand(afterstate, me, rank_of(move), 1)
        me.face_up += one(rank_of(move))
        draw_up(afterstate, rules, me)
    elif move != NO_MOVE and kind != FLIP and kind != CHANCE and game.phase != STACK:
        apply(afterstate, rules, move)
