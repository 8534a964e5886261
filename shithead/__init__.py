"""A toolkit for studying the card game Shithead. What is listed here and in `shithead.strategies` is public."""

from typing import TYPE_CHECKING, Any

from .api import advice, for_apps, learning, measurements, reviews
from .api.result import Interrupted, Page, Result
from .errors import IllegalMoveError, InputError
from .version import __version__
from .web.command import open_table

if TYPE_CHECKING:
    from .api.advice import *  # noqa: F403
    from .api.environments import env
    from .api.explanations import explain_rules, explain_strategies
    from .api.for_apps import *  # noqa: F403
    from .api.learning import *  # noqa: F403
    from .api.measurements import *  # noqa: F403
    from .api.reviews import *  # noqa: F403
    from .api.stored_results import load, replay, report, rerun
    from .play.game import Game
    from .play.games import Games
    from .sim.rules.conflicts import load_rules
    from .sim.rules.schema import Rules
    from .strategies.functions import batched
    from .strategies.lookup import load_strategy
    from .strategies.strategy import Strategy

__all__ = [
    "Game",
    "Games",
    "IllegalMoveError",
    "InputError",
    "Interrupted",
    "Page",
    "Result",
    "Rules",
    "Strategy",
    "__version__",
    "batched",
    "env",
    "explain_rules",
    "explain_strategies",
    "load",
    "load_rules",
    "load_strategy",
    "open_table",
    "replay",
    "report",
    "rerun",
]
__all__ += advice.__all__
__all__ += for_apps.__all__
__all__ += learning.__all__
__all__ += measurements.__all__
__all__ += reviews.__all__
__all__.sort()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'shithead' has no attribute {name!r}")
    from .api import namespace

    return getattr(namespace, name)


def __dir__() -> list[str]:
    return __all__
