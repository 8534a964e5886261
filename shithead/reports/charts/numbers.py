"""How charts write their figures and choose their ticks."""

import math
from collections.abc import Iterator
from itertools import count
from statistics import median

from ..blocks import Panel
from ..text import format_number
from .theme import SMALL, text_width

TICK_GAP = 14
MOST_STEPS = 7


def format_briefly(value: float, unit: str = "") -> str:
    return format_number(value, _decimals_to_show([round(value, 1)]), unit)


def format_for(panel: Panel, value: float) -> str:
    return format_number(value, _decimals_for(panel), panel.unit, panel.differences)


def _decimals_for(panel: Panel) -> int:
    """As many decimal places as the intervals' widths justify."""
    margins = [(point.high - point.low) / 2 for point in panel.points if point.high > point.low]
    typical = median(margins) if margins else 1
    return 3 if typical < 0.01 else 2 if typical < 0.1 else 1


def _decimals_to_show(values: list[float]) -> int:
    return next((places for places in range(9) if all(abs(round(v, places) - v) < 1e-10 for v in values)), 9)


def round_numbers(least: float) -> Iterator[float]:
    """Those of 1, 2, 5, 10, 20 and so on, and of their tenths, that are at least `least`."""
    for exponent in count(math.floor(math.log10(least))):
        yield from (number for factor in (1, 2, 5) if (number := factor * 10.0**exponent) >= least)


def ticks(
    low: float, high: float, room: float, unit: str = "", signed: bool = False, least_step: float = 0
) -> dict[float, str]:
    """Round values from about `low` to about `high`, with their labels: as many as sit comfortably in `room`."""
    if math.isclose(low, high, abs_tol=1e-9):
        low, high = (low - 1 if signed or low else 0), high + 1
    steps = round_numbers(max((high - low) / MOST_STEPS, least_step))
    while True:
        step = next(steps)
        # Data may overhang the last tick by up to half a step, which wastes less room than one more tick.
        first, last = math.floor(low / step + 0.499), math.ceil(high / step - 0.499)
        if first == last:
            first, last = math.floor(low / step), math.ceil(high / step)
        values = [number * step for number in range(first, last + 1)]
        decimals = _decimals_to_show(values)
        labels = {value: format_number(value, decimals if value else 0, unit, signed) for value in values}
        apart = room * step / (max(high, values[-1]) - min(low, values[0]))
        if step > high - low or max(text_width(label, SMALL) for label in labels.values()) + TICK_GAP <= apart:
            return labels
