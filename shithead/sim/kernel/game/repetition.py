"""Noticing that a game has come round to where it was. Every circle has a pickup in it, so only those are noted."""

import numpy as np

from ...codes import PICKUPS_RECALLED
from ..bits import at
from ..builds import outlined
from ..layout import GameState
from ..streams import fingerprint, stirred
from .layers import stock_size

_USUAL_PICKUPS = 32  # few games have more


def forget_positions(game: GameState) -> None:
    game.positions_noted = 0
    for place in range(PICKUPS_RECALLED):
        game.positions[place] = 0


def _is_among(game: GameState, position: int, start: int, end: int) -> bool:
    found = False
    for earlier in range(start, end):
        found |= game.positions[earlier] == position
    return found


@outlined
def note_position(game: GameState, next_seat: int) -> None:
    """The pile has just been taken. Apart from the known cards, all only dwindles, so one sum tells it exactly."""
    known, dwindling = np.uint64(stock_size(game) << 8 | next_seat << 1 | game.clockwise), 0
    for seat in range(game.seats):
        player = game.players[at(seat)]
        known = stirred(known, player.known)
        dwindling += player.face_up + player.hand_size + player.face_down_size
    position = fingerprint(stirred(known, dwindling))
    game.repeated |= _is_among(game, position, 0, _USUAL_PICKUPS)
    if game.positions_noted > _USUAL_PICKUPS:
        game.repeated |= _is_among(game, position, _USUAL_PICKUPS, PICKUPS_RECALLED)
    game.positions[at(game.positions_noted % PICKUPS_RECALLED)] = position
    game.positions_noted += 1
