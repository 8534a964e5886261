"""Noticing that a game has come round to where it was. Every circle has a pickup in it, so only those are noted."""

import numpy as np

from ...codes import PICKUPS_RECALLED
from ..bits import at
from ..builds import outlined
from ..layout import GameState
from ..streams import fingerprint, stirred
from .layers import stock_size


def forget_positions(game: GameState) -> None:
    game.positions_noted = 0
    for place in range(PICKUPS_RECALLED):
        game.positions[place] = 0


@outlined
def note_position(game: GameState, next_seat: int) -> None:
    """The pile has just been taken. Hidden cards only dwindle between draws, so what all can see tells it exactly."""
    total, matches = np.uint64((stock_size(game) << 8 | next_seat << 1 | game.clockwise) << 16), np.int32(0)
    for seat in range(game.seats):
        player = game.players[at(seat)]
        total = stirred(total, player.known, player.face_up, player.hand_size << 8 | player.face_down_size)
    position = fingerprint(total)
    for earlier in range(PICKUPS_RECALLED):
        matches = np.int32(matches + (game.positions[earlier] == position))
    game.repeated |= matches != 0
    game.positions[at(game.positions_noted % PICKUPS_RECALLED)] = position
    game.positions_noted += 1
