"""Quantiles of the normal and of Student's t. Importing scipy for these would double the time of a short command."""

from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist

_MOST_SUMMED = 1000  # degrees of freedom; past them the expansion is good to twelve digits


def _within(t: float, degrees: int) -> float:
    """The probability of lying between -t and t (Abramowitz and Stegun, 26.7.3 and 26.7.4)."""
    angle, is_odd = atan(t / sqrt(degrees)), degrees % 2
    total, term = 0.0, cos(angle) if is_odd else 1.0
    for power in range(is_odd, degrees - 1, 2):
        total, term = total + term, term * cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * total) if is_odd else sin(angle) * total


def quantile(level: float, degrees: int | None) -> float:
    """For a level above a half. With no `degrees` of freedom it is the normal's."""
    z = NormalDist().inv_cdf(level)
    if degrees is None:
        return z
    if degrees > _MOST_SUMMED:  # Cornish and Fisher's expansion (26.7.5)
        first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
        third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
        fourth = (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160
        return z + (first + (second + (third + fourth / degrees) / degrees) / degrees) / degrees
    low, high = z, 1 / (1 - level)
    while low < (middle := sqrt(low * high)) < high:
        low, high = (middle, high) if _within(middle, degrees) < 2 * level - 1 else (low, middle)
    return middle
