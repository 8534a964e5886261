"""The parts of a strategy that can be left out: to measure their worth, and to drop those that have none."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ...sim.rules.ranks import pack_of
from ...sim.rules.rule_sheet import with_burn_count
from ...sim.rules.schema import Rules
from ..language.conditions import Condition, joined, requirements
from ..language.decisions import DECISIONS
from ..language.vocabulary import always
from ..plans import order_of
from ..strategy import CLAUSE_AXES, Strategy, clauses_of, declared_keys, varied

_SETTINGS = ("swap", "order", *DECISIONS)


@dataclass(frozen=True)
class Part:
    """A setting, a clause by its number, or one of the conditions that a clause joins with `and`."""

    key: str
    clause: int | None = None
    condition: int | None = None


def _conditions(when: Condition) -> list[Condition]:
    return [] if when == always else list(requirements(when))


def main_parts(strategy: Strategy) -> list[Part]:
    """Its clauses, and the settings in which it differs from `lowest`."""
    settings = [Part(key) for key in _SETTINGS if key in declared_keys(strategy)]
    return settings + [Part(axis, number) for number, (axis, _) in enumerate(clauses_of(strategy))]


def all_parts(strategy: Strategy) -> list[Part]:
    return main_parts(strategy) + [
        Part(axis, number, place)
        for number, (axis, clause) in enumerate(clauses_of(strategy))
        for place in range(len(_conditions(clause.when)))
    ]


def without(strategy: Strategy, parts: Collection[Part]) -> Strategy:
    changes: dict[str, Any] = {axis: [] for axis in CLAUSE_AXES}
    changes |= {key: getattr(Strategy(), key) for key in _SETTINGS if Part(key) in parts}
    for number, (axis, clause) in enumerate(clauses_of(strategy)):
        kept = [each for place, each in enumerate(_conditions(clause.when)) if Part(axis, number, place) not in parts]
        if Part(axis, number) not in parts:
            changes[axis].append(type(clause)(joined("and", *kept) if kept else always, clause.copies))
    return varied(strategy, **changes)


def part_in_english(strategy: Strategy, part: Part, rules: Rules) -> str:
    if part.clause is not None:
        return with_burn_count(str(clauses_of(strategy)[part.clause][1]), rules)
    if part.key == "order":
        return f"Count cards from low to high as {pack_of(rules).written(order_of(strategy, rules))}."
    if part.key == "swap":
        return str(strategy.swap)
    return with_burn_count(DECISIONS[part.key].in_english(getattr(strategy, part.key)), rules)
