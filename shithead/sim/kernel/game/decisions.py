"""What a legal decision does."""

from ... import codes
from ...codes import ADD, CHANCE, FLIP, LAY, PICKUP, SEQUENCE, STOP, TURN, UP
from ..bits import has, lowest, usually
from ..builds import EXTENDED, outlined
from ..layout import GameState, Move, Player, RuleCodes
from ..moves import count_in, kind_of, rank_of, row_of, stand_in_of
from .attacks import give_pile, pass_attack_on, strike
from .layers import actor, draw, draw_up, part_with, take_from_hand, turn_face_down_card, turn_stock_card
from .order_of_play import end_turn, reverse
from .pile import burn_pile, put_on_pile, ranks_on_top, stand_in
from .setup import offer_stacking, put_up, stack
from .turn import (
    draw_and_go_on,
    end_lay,
    end_sequence,
    fire_powers,
    fire_turn_power,
    go_on_from_burn,
    offer_jumps,
    pick_up_from_row,
    play_turned_card,
)


def _lay(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    part_with(game, player, rank, count)
    put_on_pile(game, rules, rank, count)


def _lay_with_stand_in(game: GameState, rules: RuleCodes, player: Player, move: Move) -> None:
    """It comes from the layer in play, or it has been turned and the move is its name."""
    rank, count, card = rank_of(move), count_in(move), lowest(game.unnamed) if game.unnamed else stand_in_of(move)
    if not game.unnamed:
        part_with(game, player, rank, count - 1)
        part_with(game, player, card, 1)
    game.unnamed = 0
    put_on_pile(game, rules, rank, count)
    stand_in(game, card)
    draw_and_go_on(game, rules, player, rank, count)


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
    elif kind == codes.AIMS and rank == codes.AT_NOBODY:
        game.attacker = codes.NOBODY
        burn_pile(game, rules)
        go_on_from_burn(game, rules, player)
    elif kind == codes.AIMS:
        strike(game, rules, rank)
    elif kind == LAY or game.unnamed:
        _lay_with_stand_in(game, rules, player, move)
    elif kind == codes.CALLS and rank >= codes.CALL_ONWARD:
        if rank == codes.CALL_BACK:
            reverse(game)
        fire_turn_power(game, rules, player, game.uppermost, laid)
    elif kind == codes.CALLS:
        game.called_lower = rank
        game.allowed = ranks_on_top(game, rules)
        fire_powers(game, rules, player, game.uppermost, laid)
    elif kind == codes.WAIT:
        end_turn(game, rules, player.ahead)
    elif has(rules.attack_cancels, rank):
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
        end_sequence(game, rules, player)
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
    if usually(kind == LAY and not (EXTENDED and stand_in_of(move) != codes.NO_RANK)):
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
