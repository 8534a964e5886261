"""A toolkit for studying the card game Shithead. What is listed here and in `shithead.strategies` is public."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import IllegalMoveError, InputError
from .version import __version__

if TYPE_CHECKING:
    from .api.advice import advise, guide, swap, tune
    from .api.explanations import explain_rules, explain_strategies
    from .api.measurements import compare, impact, run, tournament
    from .api.result import Interrupted, Page, Result
    from .api.stored_results import load, replay, report, rerun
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
    "advise",
    "compare",
    "explain_rules",
    "explain_strategies",
    "guide",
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
    "tune",
]

# Names load on first use, so that `sim --help` waits for no numerical library.
_HOMES = {
    "play.game": ("Game",),
    "api.advice": ("advise", "guide", "swap", "tune"),
    "api.explanations": ("explain_rules", "explain_strategies"),
    "api.measurements": ("compare", "impact", "run", "tournament"),
    "api.result": ("Interrupted", "Page", "Result"),
    "api.stored_results": ("load", "replay", "report", "rerun"),
    "sim.rules.loader": ("load_rules",),
    "sim.rules.schema": ("Rules",),
    "strategies.lookup": ("load_strategy",),
    "strategies.strategy": ("Strategy",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f".{home}", __name__), name)
    raise AttributeError(f"module 'shithead' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
