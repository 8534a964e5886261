"""The rules and opponents that the page may choose from. It names them, and so can never make us open a file."""

from collections.abc import Iterable
from dataclasses import dataclass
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
from ..sim.rules.loader import HouseRules, RulesLike, house_rules, load_rules, presets
from ..sim.rules.rule_sheet import summarise_rules
from ..sim.rules.schema import Rules
from ..sim.words import counted, read_name
from ..strategies.builtin import LEARNED
from ..strategies.lookup import built_in
from ..strategies.strategy import Strategy

USUAL_OPPONENT = "medium"


@dataclass(frozen=True)
class Menu:
    rule_sets: dict[str, Rules]  # the first is the one that the flags gave
    opponents: dict[str, Strategy]
    lineup: list[str]  # the opponents that the flags gave

    @classmethod
    def of_flags(
        cls, players: Count | None, rules: RulesLike | None, with_: HouseRules | None, strategies: Strategies | None
    ) -> Self:
        given = load_rules(rules or "classic", with_ or ())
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
            {given.name: given} | {name: load_rules(name) for name in presets() if name != given.name},
            {strategy.name: strategy for strategy in offered},
            lineup + lineup[-1:] * (seats - len(lineup)),
        )

    def rules(self, name: str, added: Iterable[str]) -> Rules:
        base = self.rule_sets[read_name(name, self.rule_sets, "rule set")]
        return load_rules(base, [read_name(each, house_rules(), "house rule") for each in added])

    def opponent(self, name: str) -> Strategy:
        return self.opponents[read_name(name, self.opponents, "opponent")]

    def _described(self, name: str) -> str:
        is_preset = name in presets() and self.rule_sets[name] == load_rules(name)
        return str(presets()[name]["description"]) if is_preset else summarise_rules(self.rule_sets[name])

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
