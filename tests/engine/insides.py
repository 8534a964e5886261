"""Reaching what a `Game` and the kernel's entries keep to themselves."""

from functools import cache

from shithead.play.game import boards_of
from shithead.sim.cards import unpacked
from shithead.sim.records.positions import Layers, Position, deck_in, pile_in, question_in


def position_of(game):
    state, upward = boards_of(game).state, boards_of(game).pack.upward
    deck, fields = deck_in(state), ["hand", "face_up", "known", "face_down_at", "face_down_size"]
    seats = [
        Layers(upward(unpacked(hand)), upward(unpacked(row)), deck[down_at : down_at + down], unpacked(known))
        for hand, row, known, down_at, down in state["players"][: state["seats"]][fields].tolist()
    ]
    table = deck[state["stock_at"] :], pile_in(state), unpacked(state["gone"])
    return Position(seats, *table, int(state["seat"]), bool(state["clockwise"]), question_in(state))


@cache
def compiled(step):
    """A function that calls the kernel's steps, compiled by itself."""
    import numba

    from shithead.sim.library.compiler import OPTIONS, specialised

    return numba.njit(**OPTIONS)(specialised(step, frozenset()))
