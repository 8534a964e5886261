"""Charts as matplotlib figures, as SVG and in words. None of this touches pyplot or the user's settings."""

from shithead.reports.charts.describe import describe
from shithead.reports.charts.drawing import Drawing, draw, to_svg
from shithead.reports.charts.look import NARROW, WIDE

__all__ = ["NARROW", "WIDE", "Drawing", "describe", "draw", "to_svg"]
