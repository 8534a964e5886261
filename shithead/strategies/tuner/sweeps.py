"""Finding a number inside a strategy, and setting it to others."""

import re
from dataclasses import dataclass, replace

from ...errors import InputError, flag, located
from ...sim.codes import MAX_CARDS
from ...sim.words import folded, listed, read_count, read_list, read_name
from ..language.clauses import Clause
from ..language.conditions import Comparison, Condition, Joined, Not
from ..strategy import CLAUSE_AXES, Strategy, varied

# What a strategy with no number on the axis borrows, so that `tens=2..12` makes sense for `lowest`.
_BORROWED = {"tens": "large-pile", "pickup": "small-pile"}
_SWEEP = re.compile(r"\s*([a-z]+)\s*(?:[:.]([^=]+))?=(.+)", re.IGNORECASE)
_RANGE = re.compile(r"(\d+)\s*(?:\.\.|-|:)\s*(\d+)(?:\s*[:/]\s*(\d+))?")


def _thresholds(when: Condition) -> list[Comparison]:
    if isinstance(when, Not):
        return _thresholds(when.part)
    if isinstance(when, Joined):
        return [found for part in when.parts for found in _thresholds(part)]
    return [when] if isinstance(when, Comparison) and isinstance(when.right, int) else []


def _with_threshold(when: Condition, target: Comparison, value: int) -> Condition:
    if isinstance(when, Not):
        return ~_with_threshold(when.part, target, value)
    if isinstance(when, Joined):
        return replace(when, parts=tuple(_with_threshold(part, target, value) for part in when.parts))
    return target.left._compare(target.sign, value) if when == target else when


def _read_values(text: str) -> list[int]:
    values: list[int] = []
    for item in read_list(text):
        parts = bounds.groups("1") if (bounds := _RANGE.fullmatch(item)) else (item, item, 1)
        start, end, step = (read_count(part, 0, MAX_CARDS) for part in parts)
        values += range(start, end + 1, max(step, 1))
    if not values:
        raise InputError("it names no value; write them upward, as 2..12 or 2,4,8")
    return sorted(set(values))


@dataclass(frozen=True)
class Sweep:
    """`AXIS=VALUES` sweeps the first number in an axis; `AXIS:pile.size=VALUES` says which."""

    axis: str
    clauses: tuple[Clause, ...]
    target: Comparison
    values: list[int]

    @property
    def label(self) -> str:
        return f"{self.axis}: {self.target.left.text()} {self.target.sign} N"

    def applied(self, strategy: Strategy, value: int) -> Strategy:
        own = getattr(strategy, self.axis)
        clauses = own if any(_thresholds(clause.when) for clause in own) else self.clauses
        changed = [type(clause)(_with_threshold(clause.when, self.target, value), clause.copies) for clause in clauses]
        return varied(strategy, **{self.axis: changed})


def read_sweep(text: str, strategy: Strategy) -> Sweep:
    with located(flag("grid", str(text)[:60])):
        if not (match := _SWEEP.fullmatch(str(text))):
            raise InputError("write an axis and its values, as in tens=2..12 or pickup:pile.size=1,2,3")
        axis = read_name(match[1], CLAUSE_AXES, "axis")
        clauses = getattr(strategy, axis)
        if axis in _BORROWED and not clauses:
            clauses = getattr(varied(strategy, **{axis: _BORROWED[axis]}), axis)
        found = [threshold for clause in clauses for threshold in _thresholds(clause.when)]
        wanted = [each for each in found if not match[2] or folded(each.left.text()) == folded(match[2])]
        if not wanted:
            has = f"; it has {listed(dict.fromkeys(each.left.text() for each in found))}" if found else ""
            raise InputError(f"{strategy.name} has no {match[2] or 'number'} to sweep in its {axis} clauses{has}")
        return Sweep(axis, clauses, wanted[0], _read_values(match[3]))
