"""`lowest` under the classic rules, written as a function and as a batched one.

sim compare lowest lowest_function.py:choose lowest_function.py:choose_all --games 1000
"""

from functools import cache

import numpy as np

import shithead

ORDER = ["3", "4", "5", "6", "7", "8", "9", "J", "Q", "K", "A", "2", "10"]
WILD = ("2", "10")


def dislike(move):
    first, *cards = move.split()
    if first == "up":
        return -sum(map(ORDER.index, cards))
    if first in ORDER:  # every copy, or one if it is wild
        return 10 * ORDER.index(first) + (len(cards) if first in WILD else -len(cards))
    return 1000 + sum(map(ORDER.index, cards))


def choose(view, moves):
    """The best cards go face up, and the lowest is laid."""
    return min(moves, key=dislike)


@cache
def dislikes(moves):
    return np.array([dislike(move) for move in moves], np.int16)


@shithead.batched
def choose_all(observations, legal, moves):
    """The same for many games at once."""
    return np.where(legal, dislikes(moves), 9999).argmin(axis=1)
