"""Trying candidates against a field. Every trial plays deals of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ....play.arm import Arm
from ....sim.codes import Measure
from ....sim.rules.schema import Rules
from ....strategies.strategy import Strategy, is_slower_than_a_network
from ...design import Link, design
from ...estimates import Estimate, Statistic, Sums, interval, total
from ...rates import as_cost, entrant_links, headline_rate
from ...session import Session

NETWORK_SLOWER, PLAYOUTS_SLOWER = 16, 200  # so many times fewer games are played against them
CIRCLE_COST = 10  # in games lost: one that never ends spoils it for the whole table


def _slowness(opponent: Strategy) -> int:
    if is_slower_than_a_network(opponent):
        return PLAYOUTS_SLOWER
    return NETWORK_SLOWER if opponent.network else 1


@dataclass(frozen=True)
class Matchup:
    opponent: Strategy | None  # with none, the whole table plays the candidate
    size: int
    share: Fraction  # of the deals that the quickest opponent plays
    weight: float


@dataclass(frozen=True)
class Cost:
    """How much worse a candidate does than another. Each part was measured on its own deals."""

    parts: Sequence[tuple[Sums, Statistic]]

    @property
    def value(self) -> float:
        return sum(figure.value for _, figure in self.parts)

    @property
    def error(self) -> float:
        return math.sqrt(sum(sums.variance(figure) / sums.deals for sums, figure in self.parts))

    def estimate(self, comparisons: int) -> Estimate:
        if not any(figure.gradient for _, figure in self.parts):
            return Estimate(0.0, 0.0, 0.0)
        deals = max(sums.deals for sums, _ in self.parts)
        return interval(self.value, self.error**2 * deals, deals, (-1, 1), comparisons)


@dataclass(frozen=True)
class Trial:
    """Candidates at every table, each paired with the first. A table's arms are in the candidates' order."""

    candidates: int
    deals_asked: int
    stages: Sequence[Sums]
    tables: Sequence[tuple[Matchup, Sums, int]]  # each with the stage that played it, and its first arm there

    def cost(self, candidate: int, *, with_stalls: bool = True) -> Cost:
        def at(table: Matchup, sums: Sums, first: int) -> Statistic:
            if table.opponent is None:
                lost = sums.rate(first, Measure.FINISHED) - sums.rate(first + candidate, Measure.FINISHED)
                return lost * (table.weight if with_stalls else 0)
            worse = headline_rate(sums, first + candidate) - headline_rate(sums, first)
            return worse * as_cost(sums.arms[first].rules, table.weight)

        def in_stage(stage: Sums) -> Statistic:
            return total(at(table, sums, first) for table, sums, first in self.tables if sums is stage)

        return Cost([(stage, in_stage(stage)) for stage in self.stages])

    def stall_rate(self, candidate: int) -> float | None:
        """The share of games that never end where all play the candidate, if that was tried."""
        rates = [
            1 - sums.rate(first + candidate, Measure.FINISHED).value
            for table, sums, first in self.tables
            if table.opponent is None
        ]
        return sum(rates) / len(rates) if rates else None


@dataclass(frozen=True)
class Arena:
    """One player among each opponent of a field in turn, at one or more table sizes."""

    session: Session
    rules: Rules
    field: Sequence[Strategy]
    sizes: Sequence[int]
    penalises_stalls: bool = False  # whether a whole table also plays each candidate, to see if its games end

    def scaled(self, games: int) -> int:
        return games // min(map(_slowness, self.field))

    @property
    def tables(self) -> list[Matchup]:
        """An opponent's weight is the square root of its share of the deals, so that each adds the same variance."""
        shares = [Fraction(min(map(_slowness, self.field)), _slowness(opponent)) for opponent in self.field]
        whole = sum(map(math.sqrt, shares)) * len(self.sizes)
        tables = [
            Matchup(opponent, size, share, math.sqrt(share) / whole)
            for opponent, share in zip(self.field, shares, strict=True)
            for size in self.sizes
        ]
        self_play = [Matchup(None, size, Fraction(1), CIRCLE_COST / len(self.sizes)) for size in self.sizes]
        return tables + self_play if self.penalises_stalls else tables

    def games_in(self, deals: int, candidates: int) -> int:
        return candidates * sum(math.ceil(deals * table.share) for table in self.tables)

    def deals_within(self, games: int, candidates: int) -> int:
        return max(1, games // (candidates * sum(table.share for table in self.tables)))

    def play(self, candidates: Sequence[Strategy], deals: int, label: str) -> Trial:
        """The tables that play equally many deals make one stage."""
        stages, played, asked = [], [], deals
        for share in sorted({table.share for table in self.tables}, reverse=True):
            tables = [table for table in self.tables if table.share == share]
            arms = [Arm.one_among(self.rules, one, at.opponent or one, at.size) for at in tables for one in candidates]
            firsts, links = range(0, len(arms), len(candidates)), []
            for number in range(len(candidates)):
                paired = [first + each for first in firsts for each in (0, number)]
                links += entrant_links(paired)
                if any(table.opponent is None for table in tables):
                    links += [Link(paired, [Measure.FINISHED, rate]) for rate in (Measure.LOST, Measure.WON)]
            sums = self.session.play(design(arms, links), math.ceil(deals * share), fresh=True, label=label)
            stages.append(sums)
            played += [(table, sums, first) for table, first in zip(tables, firsts, strict=True)]
            deals = min(deals, math.ceil(sums.deals / share))  # fewer after a Ctrl-C
        return Trial(len(candidates), asked, stages, played)
