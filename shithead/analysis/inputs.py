"""Reading the arguments that experiments share. Errors name the flag, which is also the Python argument."""

from collections.abc import Iterable

from ..errors import InputError, located
from ..play.lineup import MAX_GAMES, Count, read_players
from ..sim.rules.schema import Rules
from ..sim.words import read_amount, read_count, read_list
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy

GAMES_WITH_PLAYOUTS = 1000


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
