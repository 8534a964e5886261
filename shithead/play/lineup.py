"""Who sits at the table, and which deals they play, from arguments as users give them."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError, flag, located
from ..sim.codes import MAX_PLAYERS
from ..sim.rules.ranks import check_seats
from ..sim.rules.schema import Rules
from ..sim.words import MAX_NAME, read_count
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy, play_alike, varied

Count = int | float | str
Strategies = StrategyLike | Iterable[StrategyLike]

MAX_GAMES = 10**12
MAX_STRATEGIES = 50
USUAL_PLAYERS = 4
MAX_SEED = 2**63 - 1
_PICKED_SEEDS = 10**9  # short enough to retype
# The first so many sit at the default table, so that one of any size mixes skill levels.
USUAL_TABLE = ("steady", "lowest", "hasty", "miser", "blocker", "hoarder", "counter", "lowest")


def read_players(players: Count, rules: Rules) -> int:
    with located(flag("players")):
        count = read_count(players, 2, MAX_PLAYERS)
    check_seats(rules, count)
    return count


def read_seed(seed: Count | None) -> int | None:
    with located(flag("seed")):
        return None if seed is None else read_count(seed, 0, MAX_SEED)


def some_seed(seed: int | None) -> int:
    return secrets.randbelow(_PICKED_SEEDS) if seed is None else seed


def as_items(value: object) -> list[Any]:
    """One item or several, however the caller nested them."""
    if isinstance(value, str | Mapping) or callable(value) or not isinstance(value, Iterable):
        return [] if value is None else [value]
    return [item for part in value for item in as_items(part)]


def with_distinct_names(strategies: Sequence[Strategy], *, keep_repeats: bool = False) -> list[Strategy]:
    """Number any that share a name. With `keep_repeats`, those that also play alike stay one strategy."""
    named: dict[str, Strategy] = {}
    result = []
    for strategy in strategies:
        name, number = strategy.name, 1
        while name in named and not (keep_repeats and play_alike(named[name], strategy)):
            number += 1
            name = f"{strategy.name[: MAX_NAME - 6]} ({number})"
        result.append(named.setdefault(name, strategy if name == strategy.name else varied(strategy, name=name)))
    return result


def read_strategies(strategies: Strategies | None, *, keep_repeats: bool = False) -> list[Strategy]:
    items = as_items(strategies)
    if len(items) > MAX_STRATEGIES:
        raise InputError(f"{len(items)} strategies are over the limit of {MAX_STRATEGIES}")
    return with_distinct_names([load_strategy(item) for item in items], keep_repeats=keep_repeats)


def read_lineup(strategies: Strategies | None, players: int) -> list[Strategy]:
    """A strategy for each chair. The last one named fills the rest."""
    chairs = read_strategies(as_items(strategies) or USUAL_TABLE[:players], keep_repeats=True)
    if len(chairs) > players:
        raise InputError(f"{len(chairs)} strategies do not fit {players} seats; add {flag('players', len(chairs))}")
    return chairs + [chairs[-1]] * (players - len(chairs))
