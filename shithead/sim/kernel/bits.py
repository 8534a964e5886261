"""Sets of cards and of ranks as integers (see `codes`), and every bit trick that the kernel uses."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from .codes import NO_RANK
from .compiler import inlined
from .layout import Array, Cards, Ranks

_ONES = 0x11111111111111
_LOW_THREE = 0x77777777777777
_EVEN_RANKS = 0x0F0F0F0F0F0F0F


def _zero_counter(instruction: str) -> Callable[[int], int]:
    # numba's own versions of these do not compile for CUDA.
    def count_zeros(typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(arguments[0], ir.Constant(ir.IntType(1), 1))

        return types.int64(types.int64), generate

    counter: Callable[[int], int] = intrinsic(count_zeros)
    return counter


trailing_zeros = _zero_counter("cttz")
leading_zeros = _zero_counter("ctlz")


def _either(typing_context: Any, test: Any, if_true: Any, if_false: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


# `a if test else b` without a branch, for tests that the cards decide and so no processor can predict.
either: Callable[[bool, int, int], int] = intrinsic(_either)


def _rarely(typing_context: Any, test: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bit = ir.IntType(1)
        expect = builder.module.declare_intrinsic("llvm.expect", [bit], ir.FunctionType(bit, [bit, bit]))
        return builder.call(expect, [arguments[0], bit(0)])

    return types.boolean(types.boolean), generate


# The test itself, with a hint to keep what follows from it out of the usual path.
rarely: Callable[[bool], bool] = intrinsic(_rarely)


@inlined
def at(index: int) -> Any:
    """An index that numba need not test for being negative."""
    return np.uint64(index)


@inlined
def one(rank: int) -> Cards:
    return 1 << 4 * rank


@inlined
def copies(rank: int, count: int) -> Cards:
    return count << 4 * rank


@inlined
def only(rank: int) -> Ranks:
    return 15 << 4 * rank


@inlined
def count_of(cards: Cards, rank: int) -> int:
    return cards >> 4 * rank & 15


@inlined
def has(cards: Cards, rank: int) -> bool:
    return cards & only(rank) != 0


@inlined
def lowest(cards: Cards) -> int:
    return trailing_zeros(cards) >> 2


@inlined
def lowest_if_any(cards: Cards) -> int:
    return lowest(cards | one(NO_RANK))


@inlined
def highest(cards: Cards) -> int:
    return (63 - leading_zeros(cards)) >> 2


@inlined
def size(cards: Cards) -> int:
    pairs = np.uint64((cards & _EVEN_RANKS) + (cards >> 4 & _EVEN_RANKS))
    return int(np.int64(pairs * np.uint64(0x0101010101010101) >> np.uint64(56)))


@inlined
def one_of_each(cards: Cards) -> Cards:
    return (((cards & _LOW_THREE) + _LOW_THREE) | cards) >> 3 & _ONES


@inlined
def ranks_with(cards: Cards, at_least: int) -> Ranks:
    """The ranks of which there are `at_least` cards, from 1 to 16."""
    low = cards & _LOW_THREE
    carried = (low + (8 - at_least) * _ONES) | cards if at_least <= 8 else (low + (16 - at_least) * _ONES) & cards
    return (carried >> 3 & _ONES) * 15


@inlined
def rank_bits(cards: Cards) -> tuple[int, int]:
    """One bit for each rank held: eight bits for the lowest ranks, and six for the rest."""
    bits = one_of_each(cards)
    bits = (bits | bits >> 3) & 0x0303030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F000F
    bits |= bits >> 12
    return bits & 255, bits >> 32 & 63


@inlined
def without(cards: Cards, others: Cards) -> Cards:
    """`cards` less `others`, no rank falling below zero."""
    shared = cards & one_of_each(others) * 15
    while shared:
        rank = lowest(shared)
        cards -= copies(rank, min(count_of(cards, rank), count_of(others, rank)))
        shared &= ~only(rank)
    return cards


@inlined
def nth_card(cards: Cards, index: int) -> int:
    """The rank of the card that has `index` cards below it."""
    for _ in range(index):
        cards -= one(lowest(cards))
    return lowest(cards)


@inlined
def earliest(cards: Cards, tiers: Array) -> int:
    """The first rank in an order of which `cards`, which is not empty, holds any."""
    # Most orders have two tiers, and choosing between those needs no branch.
    first = cards & tiers[0]
    held = either(first != 0, first, cards & tiers[1])
    tier = 2
    while rarely(not held):
        held = cards & tiers[at(tier)]
        tier += 1
    return lowest(held)


@inlined
def without_earliest(cards: Cards, tiers: Array, count: int) -> Cards:
    for _ in range(count):
        cards -= one(earliest(cards, tiers))
    return cards


@inlined
def latest(cards: Cards, tiers: Array, tier_count: int) -> int:
    held = 0
    for tier in range(tier_count):
        in_tier = cards & tiers[at(tier)]
        held = either(in_tier != 0, in_tier, held)
    return highest(held)
