"""Packing arms into one contest on shared deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    pair_numbers: dict[tuple[int, int], int]
    contest: Contest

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
    ordered = sorted(pairs)
    encoded = np.frombuffer(bytearray(b"".join(numbers)), ARM)
    encoded["weighs_luck"] = any(Measure.POOR <= each <= Measure.RICH_WON for link in links for each in link.measures)
    contest = Contest(
        encoded,
        *library.contents(),
        np.array(ordered, np.int64).reshape(-1, 2),
        binning,
        bin_count,
        outcomes,
    )
    return Design(arms, played_as, {pair: number for number, pair in enumerate(ordered)}, contest)
