"""The public names that load on first use, and the types that their annotations quote.

`sim --help` never imports this, so it waits for no numerical library. `typing.get_type_hints` looks names up here.
"""

# ruff: noqa: F401, F403
from collections.abc import Iterable
from typing import Any

from ..analysis.experiments.advise.description import OtherLike
from ..play.game import Game
from ..play.games import Games
from ..play.lineup import Count, Strategies
from ..sim.cards import CardsLike
from ..sim.rules.conflicts import load_rules
from ..sim.rules.loader import HouseRules, RulesLike
from ..sim.rules.schema import Rules
from ..strategies.functions import batched
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy
from .advice import *
from .arguments import PathLike
from .environments import env
from .explanations import explain_rules, explain_strategies
from .for_apps import *
from .learning import *
from .measurements import *
from .reviews import *
from .stored_results import load, replay, report, rerun
