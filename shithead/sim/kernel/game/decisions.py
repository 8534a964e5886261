"""What a legal decision does."""

from ... import codes
from ...codes import ADD, CHANCE, FLIP, LAY, PICKUP, SEQUENCE, STOP, TURN, UP
from ..bits import usually
from ..builds import EXTENDED, outlined
from ..layout import GameState, Move, Player, RuleCodes
from ..moves import count_in, kind_of, rank_of, row_of
from .attacks import CANCELS, give_pile, pass_attack_on, strike
from .layers import actor, draw, draw_up, part_with, take_from_hand, turn_face_down_card, turn_stock_card
from .order_of_play import end_turn
from .pile import put_on_pile, ranks_on_top
from .setup import offer_stacking, put_up, stack
from .turn import draw_and_go_on, end_lay, fire_powers, offer_jumps, pick_up_from_row, play_turned_card


def _lay(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    part_with(game, player, rank, count)
    put_on_pile(game, rules, rank, count)


def _pass(game: GameState, rules: RuleCodes, asked: int) -> None:
    if asked == codes.JUMP:
        offer_jumps(game, rules, game.seat)
    elif asked == codes.STACK:
        offer_stacking(game, rules, game.seat + 1)
    else:
        give_pile(game, rules, game.seat)


def _apply_extended(game: GameState, rules: RuleCodes, player: Player, move: Move, asked: int, laid: int) -> None:
    kind, rank = kind_of(move), rank_of(move)
    if kind == codes.PASS:
        _pass(game, rules, asked)
    elif kind == codes.STACKS:
        stack(game, rules, player, rank)
    elif kind == codes.AIMS:
        strike(game, rules, rank)
    elif kind == codes.CALLS:
        game.called_lower = rank
        game.allowed = ranks_on_top(game, rules)
        fire_powers(game, rules, player, game.uppermost, laid)
    elif kind == codes.WAIT:
        end_turn(game, rules, player.ahead)
    elif rules.attack_on_answer == CANCELS:
        game.attacker = codes.NOBODY
        _lay(game, rules, player, rank, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, rank, 1)
    else:
        part_with(game, player, rank, 1)
        pass_attack_on(game, rules, player, rank)


@outlined
def _apply_rare(game: GameState, rules: RuleCodes, player: Player, move: Move) -> None:
    """The decisions that only house rules open."""
    kind, rank, count, asked, laid = kind_of(move), rank_of(move), count_in(move), game.phase, game.laid
    game.phase, game.matchable, game.laid = TURN, 0, 0
    if kind == CHANCE and rules.chance_to_hand:
        draw(game, player, 1)
        game.chanced = 1
    elif kind == CHANCE:
        play_turned_card(game, rules, player, turn_stock_card(game))
    elif kind == SEQUENCE:
        for each in range(rank, rank + count):
            _lay(game, rules, player, each, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, game.uppermost, 1)
    elif kind in (ADD, codes.JUMPS):
        if kind == ADD:  # a card just drawn was not among the known ones
            take_from_hand(player, rank, count)
        else:
            part_with(game, player, rank, count)
        put_on_pile(game, rules, rank, count)
        draw_and_go_on(game, rules, player, rank, laid + count)
    elif kind == STOP:
        end_lay(game, rules, player, game.uppermost, laid)
    elif EXTENDED:
        _apply_extended(game, rules, player, move, asked, laid)


def apply_in_play(game: GameState, rules: RuleCodes, player: Player, move: Move) -> None:
    """Any decision after the exchange, for the hot loop."""
    kind, rank, count = kind_of(move), rank_of(move), count_in(move)
    if usually(kind == LAY):
        _lay(game, rules, player, rank, count)
        draw_and_go_on(game, rules, player, rank, count)
    elif kind == PICKUP:
        pick_up_from_row(game, rules, player, rank, count)
    elif kind == FLIP:
        play_turned_card(game, rules, player, turn_face_down_card(game, player))
    else:
        _apply_rare(game, rules, player, move)


@outlined
def apply(game: GameState, rules: RuleCodes, move: Move) -> None:
    if kind_of(move) == UP:
        put_up(game, rules, row_of(move))
    else:
        apply_in_play(game, rules, actor(game), move)


def apply_and_note(game: GameState, rules: RuleCodes, move: Move) -> None:
    """In a WATCHED build, `game.event` then holds what this decision did."""
    event = game.event
    event.turned = event.drawn = event.taken = event.burned = event.reversed = event.went_out = event.took_row = 0
    event.given_to = codes.NOBODY
    apply(game, rules, move)
