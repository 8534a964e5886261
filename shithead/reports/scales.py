"""The one way in which a figure and its interval are written."""

import math
from dataclasses import dataclass

from ..analysis.estimates import Estimate
from ..analysis.study import Row
from .blocks import Point
from .text import format_number

NOTHING = "–"
UNSURE = "○"  # too close to call, like a hollow mark in a chart


def estimate_in(row: Row, name: str) -> Estimate:
    stem = name.removesuffix("_rate")
    return Estimate(row[name], row.get(f"{stem}_low"), row.get(f"{stem}_high"))


@dataclass(frozen=True)
class Scale:
    """How stored values are shown: their factor, their unit, and whether they are differences."""

    factor: float = 1
    unit: str = ""
    signed: bool = False

    def decimals(self, estimate: Estimate) -> int:
        """Enough to show the interval, and no more than it justifies."""
        return 1 if not estimate.half_width or estimate.half_width * self.factor >= 0.25 else 2

    def value(self, estimate: Estimate) -> str:
        return self.rounded(estimate.value, self.decimals(estimate))

    def margin(self, estimate: Estimate) -> str:
        """`±0.08`: the longer side of the interval, rounded up unless it is barely over."""
        if estimate.value is None or estimate.low is None or estimate.high is None:
            return ""
        decimals, step = self.decimals(estimate), 10 ** -self.decimals(estimate)
        longer = max(estimate.value - estimate.low, estimate.high - estimate.value) * self.factor
        return f"±{max(math.ceil(longer / step - 0.2), 1) * step:,.{decimals}f}"

    def rounded(self, value: float | None, decimals: int = 1) -> str:
        """Without its interval, for a column that is to be scanned."""
        return NOTHING if value is None else format_number(value * self.factor, decimals, self.unit, self.signed)

    def interval(self, estimate: Estimate) -> str:
        """`±0.08`, or the two ends where it is lopsided."""
        if estimate.value is None or estimate.low is None or estimate.high is None or not estimate.half_width:
            return ""
        decimals, step = self.decimals(estimate), 10 ** -self.decimals(estimate)
        below, above = ((estimate.value - estimate.low) * self.factor, (estimate.high - estimate.value) * self.factor)
        if abs(above - below) <= max(2 * step, max(above, below) / 5):
            return self.margin(estimate)
        ends = (format_number(end * self.factor, decimals, signed=self.signed) for end in (estimate.low, estimate.high))
        return " to ".join(ends)

    def cell(self, estimate: Estimate) -> str:
        """`25.03% ±0.08`, or `1.2% (0.9 to 1.8)`."""
        value, interval = self.value(estimate), self.interval(estimate)
        if not interval:
            return value
        return f"{value} {interval}" if interval.startswith("±") else f"{value} ({interval})"

    def of(self, row: Row, name: str) -> str:
        return self.cell(estimate_in(row, name))

    def marked(self, row: Row, name: str) -> str:
        """A difference, with a mark if it is too close to call."""
        return self.of(row, name) if estimate_in(row, name).sign else f"{UNSURE} {self.of(row, name)}"

    def point(self, label: str, row: Row, name: str, strategy: str | None = None) -> Point:
        estimate = estimate_in(row, name)
        value = estimate.value or 0
        low, high = (value if end is None else end for end in (estimate.low, estimate.high))
        return Point(label, value * self.factor, low * self.factor, high * self.factor, strategy)


RATE = Scale(100, "%")
POINTS = Scale(100, signed=True)
AMOUNT = Scale()
CHANGE = Scale(signed=True)


def size_of(estimate: Estimate, scale: Scale = POINTS, noun: str = "points") -> str:
    """A difference without its sign, for a sentence that says which way it goes: `5.9 points (±0.2)`."""
    size = f"{abs(estimate.value or 0) * scale.factor:,.{scale.decimals(estimate)}f} {noun}"
    interval = scale.margin(estimate)
    if estimate.sign:  # then its ends can lose their sign too, and show if it is lopsided
        low, value, high = sorted(abs(each or 0) for each in (estimate.low, estimate.value, estimate.high))
        interval = Scale(scale.factor).interval(Estimate(value, low, high))
    return f"{size} ({interval})" if interval else size


def share_of_games(estimate: Estimate) -> str:
    """A rate for a sentence: `20.4% of games (±0.4)`."""
    value, interval = RATE.value(estimate), RATE.interval(estimate)
    return f"{value} of games ({interval})" if interval else f"{value} of games"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"
