"""Reaching what a `Game` and the kernel's entries keep to themselves."""

from functools import cache

from shithead.play.game import boards_of
from shithead.sim.records.positions import read_position


def position_of(game):
    boards = boards_of(game)
    return read_position(boards.state, boards.pack)


@cache
def compiled(step):
    """A function that calls the kernel's steps, compiled by itself."""
    import numba

    from shithead.sim.library.compiler import OPTIONS, specialised

    return numba.njit(**OPTIONS)(specialised(step, frozenset()))
