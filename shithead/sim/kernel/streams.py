"""Randomness as a function of (seed, deal number, purpose): SplitMix64, used as a counter-based generator."""

from typing import Any

import numpy as np

from ..codes import NO_RANK
from .bits import at, nth_card, one, one_of_each, size
from .layout import Array, Bot, Cards, GameState

FOR_DEAL, FOR_SEATING, FOR_LEAD, FOR_SEAT = range(4)  # each seat has its own, from FOR_SEAT up

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_FRACTION = (1 << 55) - 1


def _mix(word: Any) -> Any:
    word = (word ^ word >> np.uint64(30)) * _FIRST
    word = (word ^ word >> np.uint64(27)) * _SECOND
    return word ^ word >> np.uint64(31)


def stream_for(seed: int, deal: int, purpose: int) -> Any:
    """The start of a stream. A deal's purposes lie 2**48 draws apart."""
    return _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(deal) * _STEP) + np.uint64(purpose << 48) * _STEP


def stirred(so_far: Any, cards: Cards) -> Any:
    """More for a hash. Folding lets the high ranks reach the low bits."""
    return so_far * _STEP + np.uint64(cards ^ cards >> 29) * _FIRST


def fingerprint(so_far: Any) -> Any:
    """32 bits that are never all 0."""
    return np.int32(np.int64(_mix(so_far))) or np.int32(1)


def next_fraction(owner: Bot | GameState) -> int:
    """55 random bits."""
    owner.stream += _STEP
    return int(np.int64(_mix(owner.stream) >> np.uint64(9)))


def below(owner: Bot | GameState, bound: int) -> int:
    """A number under `bound`, which is at most 256, from the stream of a bot or a game."""
    return next_fraction(owner) * bound >> 55


def random_rank(bot: Bot, cards: Cards) -> int:
    """Any of the ranks among `cards`, which may include NO_RANK."""
    ranks = one_of_each(cards) | cards & one(NO_RANK)
    return nth_card(ranks, below(bot, size(ranks)))


def _pick(items: Array, here: int, end: int, fraction: int) -> int:
    """Bring one of the items from `here` on to that place. Returns what is left of the fraction."""
    fraction *= end - here
    there = at(here + (fraction >> 55))
    items[at(here)], items[there] = items[there], items[at(here)]
    return fraction & _FRACTION


def shuffle(owner: Bot | GameState, items: Array, start: int, end: int) -> None:
    """A forward shuffle. One draw serves four picks, which leaves a bias of under two in a hundred million."""
    while start + 4 < end:
        fraction = next_fraction(owner)
        for here in range(4):
            fraction = _pick(items, start + here, end, fraction)
        start += 4
    if start + 1 < end:
        fraction = next_fraction(owner)
        for here in range(start, end - 1):
            fraction = _pick(items, here, end, fraction)
