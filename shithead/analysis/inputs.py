"""Reading the arguments that experiments share. Errors name the flag, which is also the Python argument."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError, located
from ..sim.kernel.codes import MAX_PLAYERS
from ..sim.rules.schema import Rules, check_seats
from ..sim.words import MAX_NAME, read_amount, read_count, read_list
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy, play_alike, varied

Count = int | float | str
Strategies = StrategyLike | Iterable[StrategyLike]

MAX_GAMES = 10**12
MAX_STRATEGIES = 50
USUAL_PLAYERS = 4
GAMES_WITH_PLAYOUTS = 1000
# The first so many sit at the default table, so that one of any size mixes skill levels.
USUAL_TABLE = ("sharp", "lowest", "hasty", "miser", "blocker", "hoarder", "counter", "lowest")


def read_players(players: Count, rules: Rules) -> int:
    with located("--players"):
        count = read_count(players, 2, MAX_PLAYERS)
    check_seats(rules, count)
    return count


def read_sizes(players: Count | Iterable[Count], rules: Rules) -> list[int]:
    """One or more table sizes."""
    sizes = read_list(players.replace(" ", ",") if isinstance(players, str) else players) or [players]
    return list(dict.fromkeys(read_players(size, rules) for size in sizes))


def read_field(against: StrategyLike) -> Strategy:
    with located("--against"):
        return load_strategy(against)


def read_effort(
    games: Count | None, precision: Count | None, usual: int, seated: Iterable[Strategy]
) -> tuple[int | None, float | None]:
    """Either a number of games or a precision in points."""
    if precision is None:
        usual = GAMES_WITH_PLAYOUTS if any(strategy.playouts for strategy in seated) else usual
        with located("--games"):
            return read_count(usual if games is None else games, 1, MAX_GAMES), None
    if games is not None:
        raise InputError("give --games or --precision, not both")
    with located("--precision"):
        return None, read_amount(precision, 0.005, 50)


def as_items(value: object) -> list[Any]:
    """One item or several, however the caller nested them."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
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
        raise InputError(f"{len(chairs)} strategies do not fit {players} seats; add --players {len(chairs)}")
    return chairs + [chairs[-1]] * (players - len(chairs))
