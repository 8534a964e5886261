"""Making any text safe to show, breaking it into lines, and writing numbers."""

import dataclasses
import math
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .blocks import Code

Part = TypeVar("Part")
Width = Callable[[str], float]

# Controls drive a terminal, direction overrides reorder the figures beside them, and XML or UTF-8 refuses the rest.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
AFTER_PUNCTUATION = re.compile(r"(?<=[,_/:=-])(?=\w)")


def format_number(value: float, decimals: int, unit: str = "", signed: bool = False) -> str:
    if not math.isfinite(value):
        return "n/a"
    sign = "+" if signed and round(value, decimals) else ""
    return f"{value:{sign}z,.{decimals}f}".replace("-", "−") + unit


def printable(part: Part) -> Part:
    """A report, or any part of one, with a replacement mark for each character that is not text."""
    safe: Any = part
    if isinstance(part, Code):
        safe = Code(UNPRINTABLE.sub("\ufffd", part.text.replace("\r\n", "\n")))
    elif isinstance(part, str):
        safe = UNPRINTABLE.sub("\ufffd", re.sub(r"[\t\r\n]+", " ", part))
    elif isinstance(part, tuple | list):
        safe = tuple(map(printable, part))
    elif dataclasses.is_dataclass(part) and not isinstance(part, type):
        safe = dataclasses.replace(part, **{name: printable(value) for name, value in vars(part).items()})
    return cast(Part, safe)


def wrap(text: str, room: float, width_of: Width) -> list[str]:
    """Lines no wider than `room`. A word is broken only if it is wider than that, and then at punctuation first."""
    lines = [""]
    for word in text.split(" "):
        space = " "
        for piece in _pieces(word, room, width_of):
            joined = lines[-1] + space + piece if lines[-1] else piece
            if lines[-1] and width_of(joined) > room:
                lines.append(piece)
            else:
                lines[-1] = joined
            space = ""
    return lines


def _pieces(word: str, room: float, width_of: Width) -> list[str]:
    if width_of(word) <= room:
        return [word]
    parts = AFTER_PUNCTUATION.split(word)
    return [piece for part in parts for piece in ([part] if width_of(part) <= room else part)]
