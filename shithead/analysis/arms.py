"""Tables of strategies under rules, and packing them into one contest on shared deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from ..sim.engines.contest import Contest
from ..sim.kernel.codes import BIN_NOTHING, MEASURES, Measure
from ..sim.kernel.layout import ARM, Array
from ..sim.rules.encoding import encode_rules
from ..sim.rules.schema import Rules, check_seats, pack_of
from ..strategies.language.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy


@dataclass(frozen=True)
class Arm:
    """One table. Each deal seats its chairs at random, and the same way in every arm."""

    rules: Rules
    chairs: tuple[Strategy, ...]
    entrants: tuple[int, ...]  # by chair: chairs with one number are counted together
    given: tuple[int, ...] = ()  # the hand and face-up cards that chair 0 is always dealt

    @classmethod
    def one_among(cls, rules: Rules, one: Strategy, field: Strategy, players: int, given: Sequence[int] = ()) -> "Arm":
        others = players - 1
        return cls(rules, (one, *[field] * others), (0, *[1] * others), tuple(given))

    @classmethod
    def mixed(cls, rules: Rules, chairs: Sequence[Strategy]) -> "Arm":
        """Entrants are the distinct strategies, in the order in which they first sit."""
        distinct = list(dict.fromkeys(chairs))
        return cls(rules, tuple(chairs), tuple(map(distinct.index, chairs)))


@dataclass(frozen=True)
class Link:
    """Measures whose covariances are needed, within and between these arms."""

    arms: Iterable[int]
    measures: Iterable[int]


def encode_arm(arm: Arm, library: PlanLibrary) -> Array:
    check_seats(arm.rules, len(arm.chairs))
    pack = pack_of(arm.rules)
    for card in arm.given:
        pack.remove(card)
    lowered = [lower(strategy, arm.rules) for strategy in arm.chairs]
    encoded: Array = np.zeros(1, ARM)
    record, seats = encoded[0], len(arm.chairs)
    encoded["rules"] = encode_rules(arm.rules)
    record["seats"], record["given"], record["pack_size"] = seats, len(arm.given), len(arm.given) + len(pack)
    record["remembers"] = any(each.plan[0]["remembers"] for each in lowered)
    record["plans"][:seats] = [library.add(each) for each in lowered]
    record["entrants"][:seats] = arm.entrants
    record["pack"][: record["pack_size"]] = [*sorted(arm.given), *pack]
    return encoded


@dataclass(frozen=True)
class Design:
    """A contest, with the way back from the arms that were asked for to its columns."""

    arms: Sequence[Arm]
    played_as: list[int]  # arms that the kernel cannot tell apart are played once
    pair_numbers: dict[tuple[int, int], int]
    contest: Contest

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
    library = PlanLibrary()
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
        *library.arrays(),
        np.array(ordered, np.int64).reshape(-1, 2),
        binning,
        bin_count,
        outcomes,
    )
    return Design(arms, played_as, {pair: number for number, pair in enumerate(ordered)}, contest)
