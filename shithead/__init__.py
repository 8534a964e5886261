"""A toolkit for studying the card game Shithead. What is listed here and in `shithead.strategies` is public."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import IllegalMoveError, InputError
from .version import __version__

if TYPE_CHECKING:
    from .analysis.game import Game
    from .api import (
        advise,
        compare,
        explain_rules,
        explain_strategies,
        impact,
        load,
        replay,
        report,
        rerun,
        run,
        swap,
        tournament,
    )
    from .results import Interrupted, Result
    from .sim.rulebook import load_rules
    from .sim.rules import Rules
    from .strategies.loading import load_strategy
    from .strategies.strategy import Strategy

__all__ = [
    "Game",
    "IllegalMoveError",
    "InputError",
    "Interrupted",
    "Result",
    "Rules",
    "Strategy",
    "__version__",
    "advise",
    "compare",
    "explain_rules",
    "explain_strategies",
    "impact",
    "load",
    "load_rules",
    "load_strategy",
    "replay",
    "report",
    "rerun",
    "run",
    "swap",
    "tournament",
]

# Names load on first use, so that `sim --help` waits for no numerical library. Those not listed are in `api`.
_HOMES = {
    "Game": "analysis.game",
    "Interrupted": "results",
    "Result": "results",
    "Rules": "sim.rules",
    "Strategy": "strategies.strategy",
    "load_rules": "sim.rulebook",
    "load_strategy": "strategies.loading",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'shithead' has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES.get(name, 'api')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
