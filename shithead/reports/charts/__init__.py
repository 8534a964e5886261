"""Charts as matplotlib figures, as SVG and in words. None of this touches pyplot or the user's settings."""

from . import backend  # noqa: F401 (before anything else imports matplotlib)
from .alt_text import describe
from .drawing import Drawing, draw, to_svg
from .theme import NARROW, WIDE

__all__ = ["NARROW", "WIDE", "Drawing", "describe", "draw", "to_svg"]
