"""What a legal decision does."""

from ..bits import usually
from ..builds import outlined
from ..codes import ADD, CHANCE, FLIP, LAY, PICKUP, SEQUENCE, STOP, TURN, UP
from ..layout import GameState, Move, Player, RuleCodes
from ..moves import count_in, kind_of, rank_of, row_of
from .layers import actor, draw_up, part_with, take_from_hand, turn_face_down_card, turn_stock_card
from .pile import put_on_pile
from .setup import put_up
from .turn import draw_and_go_on, end_lay, pick_up_from_row, play_turned_card


@outlined
def _apply_rare(game: GameState, rules: RuleCodes, player: Player, move: Move) -> None:
    """The decisions that only house rules open."""
    kind, rank, count = kind_of(move), rank_of(move), count_in(move)
    laid, game.phase, game.matchable, game.laid = game.laid, TURN, 0, 0
    if kind == CHANCE:
        play_turned_card(game, rules, player, turn_stock_card(game))
    elif kind == SEQUENCE:
        for each in range(rank, rank + count):
            part_with(game, player, each, 1)
            put_on_pile(game, rules, each, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, game.uppermost, 1)
    elif kind == ADD:
        take_from_hand(player, rank, count)
        put_on_pile(game, rules, rank, count)
        draw_and_go_on(game, rules, player, rank, laid + count)
    elif kind == STOP:
        end_lay(game, rules, player, game.uppermost, laid)


def apply_in_play(game: GameState, rules: RuleCodes, player: Player, move: Move) -> None:
    """Any decision after the exchange, for the hot loop."""
    kind, rank, count = kind_of(move), rank_of(move), count_in(move)
    if usually(kind == LAY):
        part_with(game, player, rank, count)
        put_on_pile(game, rules, rank, count)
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
