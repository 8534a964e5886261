"""Sets of cards and of ranks as integers (see `codes`), and every bit trick that the kernel uses."""

import numpy as np

from ..codes import NO_RANK
from .layout import Array, Cards, Ranks

_ONES = 0x111111111111111
_LOW_THREE = 0x777777777777777
_EVEN_RANKS = 0x0F0F0F0F0F0F0F0F


def trailing_zeros(word: int) -> int:
    return int(word & -word).bit_length() - 1


def leading_zeros(word: int) -> int:
    return 64 - int(word).bit_length()


def either(test: bool, if_true: int, if_false: int) -> int:
    """A choice without a branch, for tests that the cards decide and so no processor can predict."""
    return if_true if test else if_false


def rarely(test: bool) -> bool:
    """The test itself, with a hint to keep what follows from it out of the usual path."""
    return test


def usually(test: bool) -> bool:
    return test


def prefetch(struct: object, offset: int) -> None:
    """A hint that this byte of a struct will soon be used."""


def at(index: int) -> int:
    """An index that numba need not test for being negative."""
    return np.uint64(index)  # type: ignore[return-value]


def one(rank: int) -> Cards:
    return 1 << 4 * rank


def copies(rank: int, count: int) -> Cards:
    return count << 4 * rank


def only(rank: int) -> Ranks:
    return 15 << 4 * rank


def count_of(cards: Cards, rank: int) -> int:
    return cards >> 4 * rank & 15


def has(cards: Cards, rank: int) -> bool:
    return cards & only(rank) != 0


def lowest(cards: Cards) -> int:
    return trailing_zeros(cards) >> 2


def lowest_if_any(cards: Cards) -> int:
    return lowest(cards | one(NO_RANK))


def highest(cards: Cards) -> int:
    return (63 - leading_zeros(cards)) >> 2


def size(cards: Cards) -> int:
    pairs = np.uint64((cards & _EVEN_RANKS) + (cards >> 4 & _EVEN_RANKS))
    return int(np.int64(pairs * np.uint64(0x0101010101010101) >> np.uint64(56)))


def one_of_each(cards: Cards) -> Cards:
    return (((cards & _LOW_THREE) + _LOW_THREE) | cards) >> 3 & _ONES


def ranks_with(cards: Cards, at_least: int) -> Ranks:
    """The ranks of which there are `at_least` cards, from 1 to 16."""
    low = cards & _LOW_THREE
    carried = (low + (8 - at_least) * _ONES) | cards if at_least <= 8 else (low + (16 - at_least) * _ONES) & cards
    return (carried >> 3 & _ONES) * 15


def at_most(cards: Cards, count: int) -> Cards:
    """No more than so many of each rank."""
    over = ranks_with(cards, count)
    return cards & ~over | over & count * _ONES


def one_if_among(cards: Cards, ranks: Ranks) -> Cards:
    """Of these ranks only one card each, and all of the others."""
    return cards & ~ranks | one_of_each(cards) & ranks


def rank_bits(cards: Cards) -> tuple[int, int]:
    """One bit for each rank held: eight bits for the lowest ranks, and seven for the rest."""
    bits = one_of_each(cards)
    bits = (bits | bits >> 3) & 0x0303030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F000F
    bits |= bits >> 12
    return bits & 255, bits >> 32 & 127


def byte_for_each(cards: Cards) -> tuple[int, int]:
    """The counts of the eight lowest ranks, a byte each, and those of the rest."""
    counts = bytes(count_of(cards, rank) for rank in range(NO_RANK + 1))
    return int.from_bytes(counts[:8], "little"), int.from_bytes(counts[8:], "little")


def hashed(value: int, bits: int) -> int:
    """So many bits that depend on all of the value."""
    return value * 0x1E3779B97F4A7C15 >> 64 - bits & (1 << bits) - 1


def without(cards: Cards, others: Cards) -> Cards:
    """`cards` less `others`, no rank falling below zero."""
    shared = cards & one_of_each(others) * 15
    while shared:
        rank = lowest(shared)
        cards -= copies(rank, min(count_of(cards, rank), count_of(others, rank)))
        shared &= ~only(rank)
    return cards


def nth_card(cards: Cards, index: int) -> int:
    """The rank of the card that has `index` cards below it."""
    for _ in range(index):
        cards -= one(lowest(cards))
    return lowest(cards)


def next_subset(cards: Cards, subset: Cards) -> Cards:
    """Counts through every subset of `cards`, from none and back to none."""
    if cards == subset:
        return 0
    step = one(lowest(cards - subset))
    return (subset & -step) + step


def earliest(cards: Cards, tiers: Array) -> int:
    """The first rank in an order of which `cards`, which is not empty, holds any."""
    return earliest_given(cards, tiers[0], tiers[1], tiers)


def earliest_given(cards: Cards, first_tier: Ranks, second_tier: Ranks, tiers: Array) -> int:
    # Most orders have two tiers, and choosing between those needs no branch.
    first = cards & first_tier
    held = either(first != 0, first, cards & second_tier)
    tier = 2
    while rarely(not held):
        held = cards & tiers[at(tier)]
        tier += 1
    return lowest(held)


def without_earliest(cards: Cards, tiers: Array, count: int) -> Cards:
    for _ in range(count):
        cards -= one(earliest(cards, tiers))
    return cards


def latest(cards: Cards, tiers: Array, tier_count: int) -> int:
    held = 0
    for tier in range(tier_count):
        in_tier = cards & tiers[at(tier)]
        held = either(in_tier != 0, in_tier, held)
    return highest(held)
