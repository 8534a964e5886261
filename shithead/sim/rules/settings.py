"""What is declared of a setting. Its reader, its kernel field, its sentence and its line in a template follow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...errors import InputError, flag
from ..words import folded, read_count, read_flag, read_name

Value = TypeVar("Value")

# The moments of play, under which rule sheets and the manual list the settings.
SETTING_UP, A_TURN, SPECIAL_CARDS, THE_END = MOMENTS = "Setting up", "A turn", "Special cards", "The end"


@dataclass(frozen=True)
class Setting:
    default: Any
    moment: str
    meaning: str
    says: Mapping[Any, str] | str = ""  # by value, in the order of the kernel's codes; or one sentence about {value}
    limits: tuple[int, int] = (0, 0)
    idle: Callable[[Any], object] = lambda rules: ""  # why it has no effect under these rules, if it has none

    @property
    def choices(self) -> list[str]:
        return list(self.says) if isinstance(self.default, str) else []

    def read(self, value: object) -> Any:
        says_off = folded(value) in ("false", "off", "no")
        if self.choices:
            return read_name("off" if says_off and "off" in self.choices else value, self.choices, "value")
        return (
            read_flag(value) if isinstance(self.default, bool) else read_count(0 if says_off else value, *self.limits)
        )

    def allowed(self) -> str:
        """Its values, the classic one first."""
        if isinstance(self.default, bool):
            return f"{self.default}, {not self.default}".lower()
        return ", ".join(self.choices) or "{}, or {} to {:,}".format(self.default, *self.limits)

    def sentence(self, value: Any) -> str:
        if isinstance(self.says, str):
            return self.says.format(value=value) if value else ""
        return self.says[value]


def setting(default: Value, moment: str, meaning: str, says: Mapping[Any, str] | str = "", **traits: Any) -> Value:
    return field(default=default, metadata={"setting": Setting(default, moment, meaning, says, **traits)})


_CANNOT_BE_SIMULATED = {
    "plays out of turn": ("out-of-turn", "jump-in", "cut-in", "snap", "interrupt"),
    "powers by suit": ("suit", "colour", "color", "spade", "heart", "diamond", "club"),
}


def refuse_unsupported(name: object) -> None:
    """Say so when a key or power asks for something that the engine has no way to play."""
    if folded(name) == "players":
        raise InputError(f"{name}: the number of players is not a rule; leave this out and use {flag('players')}")
    for feature, signs in _CANNOT_BE_SIMULATED.items():
        if any(sign in folded(name) for sign in signs):
            raise InputError(f"{name}: {feature} cannot be simulated; leave this out")
