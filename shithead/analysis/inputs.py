"""Reading an experiment's arguments, as a user or a manifest gives them. An error names the argument."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError, flag, located
from ..play.lineup import MAX_GAMES, read_players
from ..sim.rules.loader import load_rules
from ..sim.words import read_amount, read_count, read_list
from ..strategies.lookup import load_strategy
from ..strategies.strategy import Strategy, looks_ahead

GAMES_WITH_PLAYOUTS, GAMES_WITH_FUNCTION, GAMES_WITH_NETWORK = 1000, 10_000, 50_000
USUAL_MINUTES = 2.0


def _most_games(strategy: Strategy) -> int:
    if looks_ahead(strategy):
        return GAMES_WITH_PLAYOUTS
    return GAMES_WITH_FUNCTION if strategy.function else GAMES_WITH_NETWORK if strategy.network else MAX_GAMES


class Inputs:
    """An argument that was left out is None."""

    def __init__(self, arguments: Mapping[str, object]) -> None:
        self._arguments, self.unread = arguments, set(arguments)
        self.rules = load_rules(self["rules"], self["with_"] or ())

    def __getitem__(self, name: str) -> Any:
        self.unread.discard(name)
        return self._arguments.get(name)

    def count(self, name: str, lowest: int = 1, highest: int = MAX_GAMES) -> int | None:
        with located(flag(name)):
            return None if self[name] is None else read_count(self[name], lowest, highest)

    def amount(self, name: str, lowest: float, highest: float) -> float | None:
        with located(flag(name)):
            return None if self[name] is None else read_amount(self[name], lowest, highest)

    def strategy(self, name: str) -> Strategy:
        with located(flag(name)):
            return load_strategy(self[name])

    def refuse_both(self, one: str, other: str) -> None:
        if self[one] is not None and self[other] is not None:
            raise InputError(f"give {flag(one)} or {flag(other)}, not both")

    def players(self) -> int:
        return read_players(self["players"], self.rules)

    def sizes(self) -> list[int]:
        """`players` as one or more table sizes."""
        players = self["players"]
        sizes = read_list(players.replace(" ", ",") if isinstance(players, str) else players) or [players]
        return list(dict.fromkeys(read_players(size, self.rules) for size in sizes))

    def games(self, usual: int, seated: Iterable[Strategy]) -> int:
        """If left out, it is fewer than `usual` where slow strategies are seated."""
        return self.count("games") or min([usual, *map(_most_games, seated)])

    def games_or_minutes(self, fewest_games: int = 1) -> tuple[int | None, float | None]:
        """How long a search may go on. One of the two is None."""
        self.refuse_both("minutes", "games")
        games = self.count("games", fewest_games)
        return games, None if games else self.amount("minutes", 0.01, 10_000) or USUAL_MINUTES

    def effort(self, usual: int, seated: Iterable[Strategy]) -> tuple[int | None, float | None]:
        """Either a number of games or a precision in points."""
        self.refuse_both("games", "precision")
        precision = self.amount("precision", 0.005, 50)
        return None if precision else self.games(usual, seated), precision
