"""Noticing that a game has come round to where it was. Every circle has a pickup in it, so only those are noted."""

import numpy as np

from ...codes import PICKUPS_RECALLED
from ..bits import at, rarely
from ..builds import outlined
from ..layout import GameState
from ..streams import fingerprint, stirred
from .layers import stock_size


def forget_positions(game: GameState) -> None:
    game.positions_noted = 0
    for place in range(PICKUPS_RECALLED):
        game.positions[place] = 0


def _was_noted(game: GameState, position: int) -> bool:
    matches = np.int32(0)  # as a count, which LLVM makes vector code of
    for earlier in range(PICKUPS_RECALLED):
        matches = np.int32(matches + (game.positions[earlier] == position))
    return bool(matches != 0)


@outlined
def note_position(game: GameState, next_seat: int) -> None:
    """The pile has just been taken. Apart from the known cards, all only dwindles, so one sum tells it exactly."""
    known, dwindling = np.uint64(stock_size(game) << 8 | next_seat << 1 | game.clockwise), 0
    for seat in range(game.seats):
        player = game.players[at(seat)]
        known = stirred(known, player.known)
        dwindling += player.face_up + player.hand_size + player.face_down_size
    position = fingerprint(stirred(known, dwindling))
    if rarely(_was_noted(game, position)):  # a branch, so that the next turn need not wait for the hash
        game.repeated = 1
    game.positions[at(game.positions_noted % PICKUPS_RECALLED)] = position
    game.positions_noted += 1
