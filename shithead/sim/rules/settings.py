"""What is declared of a setting. Its reader, its kernel field, its sentence and its line in a template follow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..cards import read_coloured, with_article
from ..words import folded, listed, read_count, read_flag, read_name

Value = TypeVar("Value")

# The moments of play, under which rule sheets, templates and the manual list the settings.
MOMENTS = "Setting up", "The lead", "Laying", "Picking up", "Special cards", "Attacks", "Out of turn", "The end"
SETTING_UP, THE_LEAD, LAYING, PICKING_UP, SPECIAL_CARDS, ATTACKS, OUT_OF_TURN, THE_END = MOMENTS


@dataclass(frozen=True)
class Setting:
    default: Any
    moment: str
    meaning: str
    says: Mapping[Any, str] | str = ""  # by value, in the order of the kernel's codes; or one sentence about {value}
    limits: tuple[int, int] = (0, 0)
    reader: Callable[[object], Any] | None = None  # where it is no choice, number or yes-or-no
    values: str = ""  # what that reader takes
    common: bool = False  # whether a template shows it first
    idle: Callable[[Any], object] = lambda rules: ""  # why it has no effect under these rules, if it has none
    clash: Callable[[Any], object] = lambda rules: ""  # which other setting contradicts its value, if one does

    @property
    def choices(self) -> list[str]:
        return list(self.says) if isinstance(self.default, str) and not self.reader else []

    def read(self, value: object) -> Any:
        says_off = folded(value) in ("false", "off", "no")
        if self.reader or value is self.default is None:
            return self.reader and self.reader(value)
        if self.choices:
            return read_name("off" if says_off and "off" in self.choices else value, self.choices, "value")
        return (
            read_flag(value) if isinstance(self.default, bool) else read_count(0 if says_off else value, *self.limits)
        )

    def allowed(self) -> str:
        """Its values. Of words, the classic one is first."""
        if isinstance(self.default, bool):
            return f"{self.default}, {not self.default}".lower()
        return (
            self.values
            or ", ".join(self.choices)
            or "{:,} to {:,}; classic has {:,}".format(*self.limits, self.default)
        )

    def sentence(self, value: Any) -> str:
        if isinstance(self.says, str):
            return self.says.format(value=_in_words(value)) if value else ""
        return self.says.get(value, "")


def _in_words(value: Any) -> Any:
    return listed((with_article(*read_coloured(name)) for name in value), "or") if isinstance(value, tuple) else value


def setting(default: Value, moment: str, meaning: str, says: Mapping[Any, str] | str = "", **traits: Any) -> Value:
    return field(default=default, metadata={"setting": Setting(default, moment, meaning, says, **traits)})
