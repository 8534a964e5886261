"""One table of strategies under rules, and the same as the kernel reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..sim.boards import Tables
from ..sim.cards import rank_mask
from ..sim.core import ARM, Array, stacked_nets
from ..sim.encoding import encode_rules
from ..sim.rules.ranks import STRONG_RANKS, baseline_order, check_seats, pack_of
from ..sim.rules.schema import Rules
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy


@dataclass(frozen=True)
class Arm:
    """One table. Each deal seats its chairs at random, and the same way in every arm."""

    rules: Rules
    chairs: tuple[Strategy, ...]
    entrants: tuple[int, ...]  # by chair: chairs with one number are counted together
    given: tuple[int, ...] = ()  # the hand and face-up cards that chair 0 is always dealt
    strong: tuple[int, ...] = ()  # the ranks that make a lucky deal, if not the last few in the usual order

    @classmethod
    def one_among(cls, rules: Rules, one: Strategy, field: Strategy, players: int, given: Sequence[int] = ()) -> "Arm":
        others = players - 1
        return cls(rules, (one, *[field] * others), (0, *[1] * others), tuple(given))

    @classmethod
    def mixed(cls, rules: Rules, chairs: Sequence[Strategy]) -> "Arm":
        """Entrants are the distinct strategies, in the order in which they first sit."""
        distinct = list(dict.fromkeys(chairs))
        return cls(rules, tuple(chairs), tuple(map(distinct.index, chairs)))


def encode_arm(arm: Arm, library: PlanLibrary) -> Array:
    check_seats(arm.rules, len(arm.chairs))
    pack = list(pack_of(arm.rules).cards)
    for card in arm.given:
        pack.remove(card)
    lowered = [lower(strategy, arm.rules) for strategy in arm.chairs]
    encoded: Array = np.zeros(1, ARM)
    record, seats = encoded[0], len(arm.chairs)
    encoded["rules"] = encode_rules(arm.rules)
    record["seats"], record["given"], record["pack_size"] = seats, len(arm.given), len(arm.given) + len(pack)
    record["remembers"] = np.bitwise_or.reduce([each.plan[0]["remembers"] for each in lowered])
    record["strong"] = rank_mask(arm.strong or baseline_order(arm.rules)[-STRONG_RANKS:])
    record["plans"][:seats] = [library.add(each) for each in lowered]
    record["entrants"][:seats] = arm.entrants
    record["pack"][: record["pack_size"]] = [*sorted(arm.given), *pack]
    return encoded


def tables_of(arms: Sequence[Arm], *, takes_functions: bool = False) -> Tables:
    library = PlanLibrary(takes_functions=takes_functions)
    encoded = np.concatenate([encode_arm(arm, library) for arm in arms], dtype=ARM)
    plans, charts, networks = library.contents()
    return Tables(encoded, plans, charts, stacked_nets(networks))
