"""Noticing that a game has come round to where it was. Every circle has a pickup in it, so only those are noted."""

from ...codes import PICKUPS_RECALLED
from ..bits import at
from ..builds import outlined
from ..layout import GameState
from ..streams import fingerprint
from .layers import stock_size


@outlined
def note_position(game: GameState, next_seat: int) -> None:
    """The pile has just been taken. Hidden cards only dwindle between draws, so what all can see tells it exactly."""
    position = fingerprint(0, stock_size(game) << 8 | next_seat << 1 | game.clockwise)
    for seat in range(game.seats):
        player = game.players[at(seat)]
        position = fingerprint(fingerprint(position, player.known), player.face_up)
        position = fingerprint(position, player.hand_size << 8 | player.face_down_size)
    position >>= 32  # to fit its place in the list
    for earlier in range(min(game.positions_noted, PICKUPS_RECALLED)):
        game.repeated |= game.positions[at(earlier)] == position
    game.positions[at(game.positions_noted % PICKUPS_RECALLED)] = position
    game.positions_noted += 1
