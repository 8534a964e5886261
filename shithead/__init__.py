"""A toolkit for studying the card game Shithead. What is listed here and in `shithead.strategies` is public."""

import importlib
from typing import TYPE_CHECKING, Any

from .api import advice, measurements
from .api.advice import *  # noqa: F403
from .api.explanations import explain_rules, explain_strategies
from .api.measurements import *  # noqa: F403
from .api.result import Interrupted, Page, Result
from .api.stored_results import load, replay, report, rerun
from .errors import IllegalMoveError, InputError
from .version import __version__

if TYPE_CHECKING:
    from .play.game import Game
    from .sim.rules.loader import load_rules
    from .sim.rules.schema import Rules
    from .strategies.lookup import load_strategy
    from .strategies.strategy import Strategy

__all__ = [
    "Game",
    "IllegalMoveError",
    "InputError",
    "Interrupted",
    "Page",
    "Result",
    "Rules",
    "Strategy",
    "__version__",
    "explain_rules",
    "explain_strategies",
    "load",
    "load_rules",
    "load_strategy",
    "replay",
    "report",
    "rerun",
]
__all__ += advice.__all__
__all__ += measurements.__all__
__all__.sort()

# The other names load on first use, so that `sim --help` waits for no numerical library.
_HOMES = {
    "Game": "play.game",
    "Rules": "sim.rules.schema",
    "Strategy": "strategies.strategy",
    "load_rules": "sim.rules.loader",
    "load_strategy": "strategies.lookup",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shithead' has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
