"""Packing arms into one contest on shared deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from ..play.arm import Arm, encode_arm
from ..sim.codes import BIN_NOTHING, MEASURES, Measure
from ..sim.core import ARM
from ..sim.engines.contest import Contest
from ..strategies.plans import PlanLibrary
from ..strategies.strategy import Strategy


@dataclass(frozen=True)
class Link:
    """Measures whose covariances are needed, within and between these arms."""

    arms: Iterable[int]
    measures: Iterable[int]


@dataclass(frozen=True)
class Design:
    """A contest, with the way back from the arms that were asked for to its columns."""

    arms: Sequence[Arm]
    played_as: list[int]  # arms that the kernel cannot tell apart are played once
    contest: Contest

    @cached_property
    def pair_numbers(self) -> dict[tuple[int, int], int]:
        """Where the product of two columns is in a tally."""
        return {(first, second): number for number, (first, second) in enumerate(self.contest.pairs.tolist())}

    @property
    def functions(self) -> list[Strategy]:
        """The strategies that are Python functions."""
        return list(dict.fromkeys(each for arm in self.arms for each in arm.chairs if each.function))

    def column(self, arm: int, measure: int) -> int:
        return self.played_as[arm] * MEASURES + measure


def design(
    arms: Sequence[Arm],
    links: Iterable[Link],
    binning: int = BIN_NOTHING,
    bin_count: int = 0,
    *,
    outcomes: bool = False,
) -> Design:
    library = PlanLibrary(takes_functions=True)
    links = [Link(list(link.arms), list(link.measures)) for link in links]
    numbers: dict[bytes, int] = {}
    played_as = [numbers.setdefault(encode_arm(arm, library).tobytes(), len(numbers)) for arm in arms]

    pairs: set[tuple[int, int]] = set()
    for link in links:
        columns = {played_as[arm] * MEASURES + measure for arm in link.arms for measure in link.measures}
        pairs.update(combinations_with_replacement(sorted(columns | {int(Measure.ONE)}), 2))
    encoded = np.frombuffer(bytearray(b"".join(numbers)), ARM)
    encoded["weighs_luck"] = any(Measure.POOR <= each <= Measure.RICH_WON for link in links for each in link.measures)
    tallied = np.array(sorted(pairs), np.int64).reshape(-1, 2)
    return Design(arms, played_as, Contest(encoded, *library.contents(), tallied, binning, bin_count, outcomes))
