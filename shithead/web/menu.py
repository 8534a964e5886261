"""The rules and opponents that the page may choose from. It names them, and so can never make us open a file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any, Self

from ..errors import InputError, flag
from ..play.lineup import (
    USUAL_PLAYERS,
    Count,
    Strategies,
    as_items,
    read_players,
    read_strategies,
    with_distinct_names,
)
from ..sim.codes import MAX_PLAYERS
from ..sim.files import names_a_file
from ..sim.rules.loader import HouseRules, RulesLike, house_rules, load_rules, presets
from ..sim.rules.ranks import check_seats, pack_of
from ..sim.rules.schema import Rules
from ..sim.words import MAX_NAME, counted, folded, listed, read_name
from ..strategies.builtin import LEARNED
from ..strategies.lookup import built_in
from ..strategies.strategy import Strategy

USUAL_OPPONENT = "medium"


def _combined(base: Rules, names: Iterable[str]) -> Rules | None:
    with suppress(InputError):
        return load_rules(base, list(names))
    return None


@dataclass(frozen=True)
class Menu:
    rule_sets: dict[str, Rules]  # the first is the one that the flags gave
    opponents: dict[str, Strategy]
    lineup: list[str]  # the opponents that the flags gave
    file_name: str  # of the rules, if a flag named one
    names_rules: bool  # whether any flag did
    names_lineup: bool

    @classmethod
    def of_flags(
        cls, players: Count | None, rules: RulesLike | None, with_: HouseRules | None, strategies: Strategies | None
    ) -> Self:
        given = load_rules(rules or "classic", with_ or ())
        file_name = Path(rules).name if isinstance(rules, str | os.PathLike) and names_a_file(rules) else ""
        if folded(given.name) in presets() and given != load_rules(given.name):  # a copy that has kept the name
            given = replace(given, name=(file_name or f"your {given.name}")[:MAX_NAME])
        named = read_strategies(as_items(strategies) or USUAL_OPPONENT, keep_repeats=True)
        seats = read_players(max(USUAL_PLAYERS, len(named) + 1) if players is None else players, given) - 1
        if len(named) > seats:
            raise InputError(
                f"you and {counted(len(named), 'opponent')} do not fit {flag('players', seats + 1)}; "
                f"use {flag('players', len(named) + 1)}"
            )
        offered = with_distinct_names([*built_in().values(), *named], keep_repeats=True)
        lineup = [strategy.name for strategy in offered[-len(named) :]]
        return cls(
            {given.name: given} | {name: load_rules(name) for name in presets() if name != folded(given.name)},
            {strategy.name: strategy for strategy in offered},
            lineup + lineup[-1:] * (seats - len(lineup)),
            file_name,
            bool(rules or with_),
            bool(players or strategies),
        )

    def allows(self, rules: Rules, opponents: list[str]) -> bool:
        """Whether a game is of the kind that the flags asked for."""
        has_rules = not self.names_rules or rules == next(iter(self.rule_sets.values()))
        return has_rules and (not self.names_lineup or opponents == self.lineup)

    def rules(self, name: str, added: Iterable[str]) -> Rules:
        base = self.rule_sets[read_name(name, self.rule_sets, "rule set")]
        names = list(dict.fromkeys(read_name(each, house_rules(), "house rule") for each in added))
        if rules := _combined(base, names):
            return rules
        clashing = next(
            some for size in range(1, len(names) + 1) for some in combinations(names, size) if not _combined(base, some)
        )
        if len(clashing) == 1:
            raise InputError(f"The house rule {clashing[0]} does not go with {base.name}. Untick it.")
        raise InputError(f"The house rules {listed(clashing)} do not go together. Untick one of them.")

    def check_room(self, rules: Rules, players: int) -> None:
        most = len(pack_of(rules).cards) // (rules.hand + rules.face_up + rules.face_down)
        if most < players <= MAX_PLAYERS:
            remedy = "Tick two-decks under House rules, or remove" if rules.decks == 1 else "Remove"
            raise InputError(f"There are cards enough for only {most} players. {remedy} an opponent.")
        check_seats(rules, players)

    def opponent(self, name: str) -> Strategy:
        return self.opponents[read_name(name, self.opponents, "opponent")]

    def _described(self, name: str) -> str:
        if self.file_name and name == next(iter(self.rule_sets)):
            return f"Your own rules, from {self.file_name}"
        return str(presets()[name]["description"]) if name in presets() else "The rules that you asked for"

    def for_page(self) -> dict[str, Any]:
        return {
            "rule_sets": [{"name": name, "description": self._described(name)} for name in self.rule_sets],
            "house_rules": [{"name": name, "description": rule["description"]} for name, rule in house_rules().items()],
            "opponents": [
                {"name": name, "description": strategy.description, "is_level": isinstance(strategy, LEARNED)}
                for name, strategy in self.opponents.items()
            ],
            "lineup": self.lineup,
            "most_opponents": MAX_PLAYERS - 1,
        }
