"""The position after a move as its player can foresee it: the rules are applied to a game with no hidden card in it."""

from ..bits import at, copies, one, size, without
from ..builds import EXTENDED
from ..codes import CHANCE, FLIP, KNOWN_CARDS, MAX_HAND, NO_RANK, STACK, STACKS, UP
from ..game.decisions import apply
from ..game.layers import actor, draw_up, show_from_hand, stock_size
from ..layout import GameState, Move, Node, RuleCodes
from ..moves import kind_of, rank_of, row_of


def blank_stock(game: GameState, outlook: GameState) -> None:
    """Whatever is drawn in an outlook is of no rank. This serves every move of one decision."""
    for place in range(min(stock_size(game), MAX_HAND) + 1):
        outlook.deck[at(game.stock_at + place)] = copies(NO_RANK, place)


def copy_table(game: GameState | Node, outlook: GameState | Node) -> None:
    outlook.phase, outlook.seat, outlook.clockwise = game.phase, game.seat, game.clockwise
    outlook.seats, outlook.players_in = game.seats, game.players_in
    outlook.pile, outlook.pile_size, outlook.gone = game.pile, game.pile_size, game.gone
    outlook.top, outlook.top_run, outlook.uppermost, outlook.run = game.top, game.top_run, game.uppermost, game.run
    outlook.allowed, outlook.laid = game.allowed, game.laid
    outlook.stock_at, outlook.stock_end = game.stock_at, game.stock_end
    outlook.turns, outlook.remembers = -1, KNOWN_CARDS  # the limit on turns never ends an outlook
    outlook.called_lower, outlook.last_layer = game.called_lower, game.last_layer
    if EXTENDED:
        outlook.attacker, outlook.due = game.attacker, game.due
        for index in range(len(game.beneath)):
            outlook.beneath[index] = game.beneath[index]


def _copy_players(game: GameState, outlook: GameState) -> None:
    """The others hold what they are known to, and a card of no rank for whatever else."""
    for seat in range(game.seats):
        real, seen = game.players[at(seat)], outlook.players[at(seat)]
        seen.hand = real.known + one(NO_RANK) * (real.hand_size > size(real.known))
        seen.hand_size, seen.known, seen.passed_over = real.hand_size, real.known, real.passed_over
        seen.face_up, seen.face_down_size = real.face_up, real.face_down_size
        seen.ahead, seen.behind, seen.place = real.ahead, real.behind, real.place
    actor(outlook).hand = actor(game).hand


def copy_seen(game: GameState, outlook: GameState) -> None:
    copy_table(game, outlook)
    _copy_players(game, outlook)


def foresee(game: GameState, rules: RuleCodes, move: Move, outlook: GameState) -> None:
    """It stops short of turning a card, and of settling the lead."""
    copy_seen(game, outlook)
    me, kind = actor(outlook), kind_of(move)
    if kind == UP:
        row, held = row_of(move), me.hand + me.face_up
        me.known, me.face_up, me.hand, me.hand_size = without(me.face_up, row), row, held - row, rules.hand
    elif EXTENDED and kind == STACKS:
        show_from_hand(outlook, me, rank_of(move), 1)
        me.face_up += one(rank_of(move))
        draw_up(outlook, rules, me)
    elif kind != FLIP and kind != CHANCE and game.phase != STACK:
        apply(outlook, rules, move)
