"""Every deal of hand and face-up cards, and every way to split it, as arrays."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from ....sim.cards import packed
from ....sim.core import Array
from ....sim.rules.ranks import baseline_order, pack_of
from ....sim.rules.schema import Rules


def count_deals(rules: Rules) -> int:
    """How many differ by rank, without listing them."""
    ways: Array = np.ones(1, np.int64)
    for copies in np.bincount(pack_of(rules).cards):
        ways = np.convolve(ways, np.ones(copies + 1, np.int64))
    return int(ways[rules.hand + rules.face_up])


def _copies_in(sets: Array, rules: Rules) -> Array:
    return np.stack([(sets >> 4 * rank & 15).astype(np.int8) for rank in baseline_order(rules)], axis=1)


@dataclass(frozen=True)
class Layer:
    """Every set of cards of one size. A rank's place is its position in `lowest`'s order."""

    cards: Array  # packed
    copies: Array  # by set and place

    @classmethod
    def of(cls, size: int, rules: Rules) -> "Layer":
        cards = np.array([packed(ranks) for ranks in combinations_with_replacement(pack_of(rules).ranks, size)])
        return cls(cards, _copies_in(cards, rules).astype(np.int32))

    @property
    def lowest(self) -> Array:
        return np.asarray((self.copies > 0).argmax(axis=1))

    @property
    def highest(self) -> Array:
        return np.asarray(self.copies.shape[1] - 1 - (self.copies[:, ::-1] > 0).argmax(axis=1))


class Choices:
    """A choice is a face-up row with a hand. They are numbered deal by deal, and deals as in a chart."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rows, self.hands = Layer.of(rules.face_up, rules), Layer.of(rules.hand, rules)
        together = np.add.outer(self.rows.cards, self.hands.cards).ravel()
        by_deal = np.argsort(together, kind="stable")
        deals, counts = np.unique(together, return_counts=True)
        in_pack = np.bincount(pack_of(rules).cards)[baseline_order(rules)]
        ways = np.vectorize(comb, [float])(in_pack, _copies_in(deals, rules)).prod(axis=1)
        possible = ways > 0

        self.deals: Array = deals[possible]
        self.chances: Array = ways[possible] / ways.sum()
        self.row_of, self.hand_of = np.divmod(by_deal[np.repeat(possible, counts)], len(self.hands.cards))
        self._counts = counts[possible]
        self._starts = np.cumsum(self._counts) - self._counts

    def __len__(self) -> int:
        return len(self.row_of)

    def cheapest(self, costs: Array, count: int) -> Array:
        """By place and deal, the `count` choices that cost least. A deal with too few repeats them."""
        ranked = np.lexsort((costs, np.repeat(np.arange(len(self.deals)), self._counts)))
        return np.asarray(ranked[self._starts + np.arange(count)[:, None] % self._counts])

    def chart(self, chosen: Array) -> list[tuple[int, int]]:
        """Packed (all the cards, face-up cards), from a choice for each deal."""
        return list(zip(self.deals.tolist(), self.rows.cards[self.row_of[chosen]].tolist(), strict=True))
