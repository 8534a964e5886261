"""The words that the guide's pages share."""

from ...analysis.estimates import Estimate
from ...analysis.study import Row, Study
from ..text import format_number
from .chapter import Wording

FIELDS = ("casual", "good")
TOO_SMALL = "–"
_TIGHT = 0.1  # a margin within the last digit is left unsaid


class SheetWording(Wording):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        against = study.arguments["against"]["name"]
        self.is_casual = against == "lowest"
        self.fields = {"casual": "casual" if self.is_casual else f"“{against}”", "good": "good"}
        self.you_do, self.gained = ("lose", "saved") if self.loses else ("win", "gained")
        self.fewer = "fewer" if self.loses else "more"
        self.headings = tuple(name.capitalize() if name.isalpha() else "Others" for name in self.fields.values())

    def lines(self, *kinds: str) -> list[Row]:
        return [row for row in self.study.tables["lines"] if row["kind"] in kinds]

    def player(self, number: int, field: str) -> Row:
        """The row of the sheet (0), a casual player (1) or the tuned strategy (2), against `field`."""
        return [row for row in self.study.tables["players"] if row["field"] == field][number]


def as_far_as_known(gain: Estimate, joiner: str = "–") -> str:
    """In games in 100: `6.1`, or its two ends where the interval is wide, or a dash where it holds zero."""
    value, low, high = (100 * (each or 0) for each in (gain.value, gain.low, gain.high))
    if not gain.sign or abs(value) < 0.05:
        return TOO_SMALL
    if high - low <= 2 * _TIGHT:
        return format_number(value, 1)
    places = int(high - low < 2 or min(abs(low), abs(high)) < 2)
    return (joiner if low > 0 else " to ").join(format_number(end, places) for end in (low, high))
