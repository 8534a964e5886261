"""Making any text safe to show, and breaking it into lines."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .blocks import Code

Part = TypeVar("Part")
Measure = Callable[[str], float]

# Controls drive a terminal, direction overrides reorder the figures beside them, and XML or UTF-8 refuses the rest.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
AFTER_PUNCTUATION = re.compile(r"(?<=[,_/:=-])(?=\w)")
FINDING = re.compile(r"(.*\.) \((\d[^()]* players, .*)\.\)")


def claim_and_setting(finding: str) -> tuple[str, str]:
    """A finding may end with its field, table size and rules in brackets, which a page sets in smaller type."""
    parts = FINDING.fullmatch(finding)
    claim, setting = (parts[1], f"({parts[2]}.)") if parts else (finding, "")
    return claim.replace(" ±", "\N{NO-BREAK SPACE}±"), setting


def printable(part: Part) -> Part:
    """A report, or any part of one, with a replacement mark for each character that is not text."""
    return cast(Part, _printable(part))


def _printable(part: Any) -> Any:
    if isinstance(part, Code):
        return Code(UNPRINTABLE.sub("\ufffd", part.text.replace("\r\n", "\n")))
    if isinstance(part, str):
        return UNPRINTABLE.sub("\ufffd", re.sub(r"[\t\r\n]+", " ", part))
    if isinstance(part, tuple | list):
        return tuple(map(_printable, part))
    if dataclasses.is_dataclass(part) and not isinstance(part, type):
        return dataclasses.replace(part, **{name: _printable(value) for name, value in vars(part).items()})
    return part


def wrap(text: str, room: float, measure: Measure) -> list[str]:
    """Lines no wider than `room`. A word is broken only if it is wider than that, and then at punctuation first."""
    lines = [""]
    for word in text.split(" "):
        space = " "
        for piece in _pieces(word, room, measure):
            joined = lines[-1] + space + piece if lines[-1] else piece
            if lines[-1] and measure(joined) > room:
                lines.append(piece)
            else:
                lines[-1] = joined
            space = ""
    return lines


def _pieces(word: str, room: float, measure: Measure) -> list[str]:
    if measure(word) <= room:
        return [word]
    parts = AFTER_PUNCTUATION.split(word)
    return [piece for part in parts for piece in ([part] if measure(part) <= room else part)]


def widest_word(text: str, measure: Measure) -> float:
    return max(map(measure, text.split(" ")))
