"""The colours, type and sizes that all charts share. Lengths are in points, which a web page shows as pixels."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags

WIDE = 680
NARROW = 350  # a phone, less its margins

FONT = "DejaVu Sans"
FONT_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
TEXT = 12.0
SMALL = 11.0
LEADING = 1.3

INK = "#1b1f24"
MUTED = "#5b6470"
GRID = "#e3e6ea"
PAPER = "#ffffff"
NEUTRAL = "#4a6178"  # whatever is not a strategy

# Okabe and Ito's colours, with Tol's indigo in place of their yellow, which is too faint on white.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288")
SHAPES = ("o", "s", "D", "^")  # more colours could not be told apart, so they come round again in a new shape
BETTER_TO_WORSE = LinearSegmentedColormap.from_list(
    "better to worse", ["#0b5a94", "#7db7dc", "#f5f4f1", "#f0a86e", "#a84000"], N=255
)


def colour_and_shape(strategy: str | None, strategies: Sequence[str]) -> tuple[str, str]:
    if strategy not in strategies:
        return NEUTRAL, SHAPES[0]
    lap, place = divmod(strategies.index(strategy), len(COLOURS))
    return COLOURS[place], SHAPES[lap % len(SHAPES)]


def text_width(text: str, size: float = TEXT, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


@cache
def _advance(character: str, bold: bool) -> float:
    """The width of a character, in ems."""
    font = get_font(FONT_FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))
    if not font.get_char_index(ord(character)):
        return 1.2  # another font will supply it, most likely as an ideograph or an emoji
    return font.load_char(ord(character), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
