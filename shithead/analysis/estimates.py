"""Every estimate and interval. The deal is the unit of the error.

A figure is a smooth function of means over deals. It carries its gradient, so that its variance follows from the
tallied cross-products by the delta method, whether it is a rate, a ratio or a difference between paired arms.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from ..play.arm import Arm
from ..sim.codes import Measure
from ..sim.core import Array
from ..sim.engines.contest import Tally
from .design import Design
from .quantiles import quantile

ERROR_RATE = 0.05


@dataclass(frozen=True)
class Statistic:
    value: float  # NaN where there is nothing to estimate
    gradient: Mapping[int, float] = field(default_factory=dict)  # by column
    bounds: tuple[float, float] | None = None
    cases: float = math.inf  # a ratio's denominator, which may be far less than the number of deals

    def __mul__(self, factor: float) -> "Statistic":
        bounds = self.bounds and (min(b * factor for b in self.bounds), max(b * factor for b in self.bounds))
        slopes = {column: slope * factor for column, slope in self.gradient.items()}
        return Statistic(self.value * factor, slopes, bounds, self.cases)

    def __add__(self, other: "Statistic") -> "Statistic":
        slopes = {c: self.gradient.get(c, 0) + other.gradient.get(c, 0) for c in {**self.gradient, **other.gradient}}
        bounds = self.bounds and other.bounds and (self.bounds[0] + other.bounds[0], self.bounds[1] + other.bounds[1])
        slopes = {column: slope for column, slope in slopes.items() if slope}
        return Statistic(self.value + other.value, slopes, bounds, min(self.cases, other.cases))

    def __sub__(self, other: "Statistic") -> "Statistic":
        return self + other * -1

    def __truediv__(self, other: "Statistic") -> "Statistic":
        if not other.value:
            return MISSING
        value = self.value / other.value
        spread = (self - other * value) * (1 / other.value)
        return Statistic(value, spread.gradient, None, spread.cases)


MISSING = Statistic(math.nan)


def total(figures: Iterable[Statistic]) -> Statistic:
    return sum(figures, Statistic(0, {}, (0, 0)))


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. Either may be unknown."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def half_width(self) -> float:
        return 0 if self.low is None or self.high is None else (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or -1 where the whole interval is above or below zero; 0 where it is too close to call."""
        return 0 if self.low is None or self.high is None else (self.low > 0) - (self.high < 0)

    def columns(self, name: str) -> dict[str, float | None]:
        """`loss_rate` gives `loss_rate`, `loss_low` and `loss_high`; any other name keeps its whole stem."""
        stem = name.removesuffix("_rate")
        return {name: self.value, f"{stem}_low": self.low, f"{stem}_high": self.high}


@cache
def _quantile(comparisons: int, degrees: int | None) -> float:
    level = 1 - ERROR_RATE / 2 / max(comparisons, 1)  # Bonferroni, which holds however the comparisons depend
    return quantile(level, degrees)


def interval(
    value: float, variance: float, count: int, bounds: tuple[float, float] | None, comparisons: int = 1
) -> Estimate:
    """The interval for a mean of `count` draws, each with this variance, that holds jointly with the others.

    A bounded figure gets Wilson's score interval with the observed variance in the place of p(1 - p): that is
    Wilson's own for a plain rate, and keeps a width when nothing has been seen to vary. Others get Student's.
    """
    if bounds is None:
        if count < 2:
            return Estimate(value)
        margin = _quantile(comparisons, count - 1) * math.sqrt(variance / (count - 1))
        return Estimate(value, value - margin, value + margin)
    z, (lowest, highest) = _quantile(comparisons, None), bounds
    centre = (count * value + z * z * (lowest + highest) / 2) / (count + z * z)
    margin = z * math.sqrt(count * variance + (z * (highest - lowest) / 2) ** 2) / (count + z * z)
    low, high = max(lowest, min(value, centre - margin)), min(highest, max(value, centre + margin))
    return Estimate(value, float(low), float(high))


def proportion(hits: int, count: int) -> Estimate:
    return interval(hits / count, hits * (count - hits) / count**2, count, (0, 1)) if count else Estimate()


@dataclass(frozen=True)
class Sums:
    """A design's tally, read as figures."""

    design: Design
    tally: Tally

    @property
    def deals(self) -> int:
        return self.tally.deals

    @property
    def arms(self) -> Sequence[Arm]:
        return self.design.arms

    def _product(self, first: int, second: int) -> int:
        return int(self.tally.products[self.design.pair_numbers[min(first, second), max(first, second)]])

    def count(self, arm: int, measure: int) -> int:
        return self._product(Measure.ONE, self.design.column(arm, measure))

    def counters(self, arm: int) -> Array:
        return self.tally.counts[self.design.played_as[arm]]

    def bins(self, arm: int) -> Array:
        return self.tally.bins[self.design.played_as[arm]]

    def rate(self, arm: int, measure: int, among: int = 1) -> Statistic:
        """The mean of a measure over deals, for each of the `among` players that it counts."""
        slopes = {self.design.column(arm, measure): 1 / among}
        return Statistic(self.count(arm, measure) / self.deals / among, slopes, (0, 1))

    def ratio(self, arm: int, measure: int, per: int, bounds: tuple[float, float] | None = None) -> Statistic:
        if not (denominator := self.count(arm, per)):
            return MISSING
        value, scale = self.count(arm, measure) / denominator, self.deals / denominator
        slopes = {self.design.column(arm, measure): scale, self.design.column(arm, per): -value * scale}
        return Statistic(value, slopes, bounds, denominator)

    def variance(self, figure: Statistic) -> float:
        """The variance of one deal's contribution. Covariances stay integers until the last step, to lose no digits."""
        sums = {column: self._product(Measure.ONE, column) for column in figure.gradient}
        terms = (
            slope * other_slope * (self.deals * self._product(column, other) - sums[column] * sums[other])
            for column, slope in figure.gradient.items()
            for other, other_slope in figure.gradient.items()
        )
        return max(math.fsum(terms), 0) / self.deals**2

    def estimate(self, figure: Statistic, comparisons: int = 1) -> Estimate:
        if math.isnan(figure.value):
            return Estimate()
        if not figure.gradient:  # an arm against itself
            return Estimate(0.0, 0.0, 0.0)
        count = int(min(self.deals, figure.cases))
        return interval(figure.value, self.variance(figure) * count / self.deals, count, figure.bounds, comparisons)
