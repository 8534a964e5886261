"""A chart in a few figures and sentences. Each deal counts as often as it is dealt."""

from collections.abc import Iterator

import numpy as np

from ....sim.core import Array
from ....sim.rules.ranks import baseline_order, pack_of, ranks_with
from ....sim.words import listed
from ...study import Row
from .choices import Choices

MOSTLY = 2 / 3
MOST_COPIES_SHOWN = 3


class Habits:
    def __init__(self, choices: Choices, chosen: Array) -> None:
        self._rules, self._chances = choices.rules, choices.chances
        self._names = np.array([pack_of(self._rules).names[rank] for rank in baseline_order(self._rules)])
        self._up = choices.rows.copies[choices.row_of[chosen]]
        self._hand = choices.hands.copies[choices.hand_of[chosen]]
        self._dealt = self._up + self._hand

    def _share(self, part: Array, whole: Array) -> float | None:
        """Of the cases in `whole`, counted by deal, those that are also in `part`."""
        total = self._chances @ whole
        return round(float(self._chances @ (part * (whole > 0)) / total), 9) if total else None

    def by_rank(self) -> list[Row]:
        """How often a card goes face up, by its rank and the copies of it that were dealt."""
        return [
            {"rank": str(name), "copies": copies, "face_up_share": share}
            for name, up, dealt in zip(self._names, self._up.T, self._dealt.T, strict=True)
            for copies in range(1, MOST_COPIES_SHOWN + 1)
            if (share := self._share(up, dealt * (dealt == copies))) is not None
        ]

    def _about_ranks(self) -> Iterator[tuple[str, float | None]]:
        for advice, layer in (("Put a lone {} face up.", self._up), ("Keep a lone {} in your hand.", self._hand)):
            lone = self._dealt == 1
            shares = [self._share(kept, alone) or 0 for kept, alone in zip(layer.T, lone.T, strict=True)]
            usual = np.array(shares) >= MOSTLY
            share = self._share((layer * lone) @ usual, (lone * 1) @ usual)
            yield advice.format(listed(self._names[usual], "or")), share

    def _about_sets(self) -> Iterator[tuple[str, float | None]]:
        wild = np.isin(baseline_order(self._rules), ranks_with(self._rules, "wild"))
        pairs, triples = (self._dealt == 2) & ~wild, (self._dealt == 3) & ~wild
        for advice, holds, cases in (
            ("Keep a pair together, face up or in your hand, unless it is wild.", self._up != 1, pairs),
            ("Split a pair, unless it is wild.", self._up == 1, pairs),
            ("Put three of a kind face up, unless they are wild.", self._up == 3, triples),
            ("Keep three of a kind in your hand, unless they are wild.", self._up == 0, triples),
        ):
            yield advice, self._share((holds & cases).sum(axis=1), cases.sum(axis=1))
        several = self._dealt @ wild >= 2
        yield "With two or more wild cards, keep one in your hand.", self._share(self._hand @ wild > 0, several)
        yield "With two or more wild cards, put one or more face up.", self._share(self._up @ wild > 0, several)
        lowest = np.arange(len(self._dealt)), (self._dealt > 0).argmax(axis=1)
        yield "Keep your lowest card in your hand.", self._share(self._hand[lowest] > 0, self._dealt[lowest] > 0)

    def rules_of_thumb(self) -> list[Row]:
        """The advice that the chart mostly follows, with the share of the cases in which it does."""
        tried = [*self._about_ranks(), *self._about_sets()]
        return [{"note": advice, "share": share} for advice, share in tried if share and share >= MOSTLY]
