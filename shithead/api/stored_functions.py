"""Giving a stored result back the Python functions that it names. Only those that the caller gives are ever run."""

import logging
from dataclasses import replace
from typing import Any

from ..analysis.study import Row
from ..errors import InputError, flag
from ..play.lineup import Strategies, read_strategies
from ..strategies.functions import Function, read_function
from ..strategies.strategy import Strategy


def _match(name: str, stored: Function, given: list[Strategy]) -> Strategy | None:
    """The given strategy for a stored function. Where names clash, the source and then the strategy's name decide."""
    alike = [each for each in given if each.function.name == stored.name]
    return max(alike, key=lambda each: (each.function.sha256 == stored.sha256, each.name == name), default=None)


def with_functions(arguments: Row, strategies: Strategies | None) -> Row:
    given, used = read_strategies(strategies, keep_repeats=True), set()
    if compiled := [each.name for each in given if not each.function]:
        raise InputError(f"{flag('strategies')} is for a stored result's Python functions, and {compiled[0]} is none")

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(restored, value))
        if not isinstance(value, dict):
            return value
        stored = read_function(value["function"]) if isinstance(value.get("function"), dict) else None
        if not stored or not (found := _match(value["name"], stored, given)):
            return {key: restored(item) for key, item in value.items()}
        used.add(found.name)
        if found.function.sha256 != stored.sha256:
            logging.getLogger("shithead").warning("The source of %s differs from what was stored.", stored.source)
        return value | {"function": replace(found.function, exchanges=stored.exchanges)}

    result: Row = restored(arguments)
    if unused := [each.name for each in given if each.name not in used]:
        raise InputError(f"{flag('strategies')}: the stored result has no function called {unused[0]}")
    return result
