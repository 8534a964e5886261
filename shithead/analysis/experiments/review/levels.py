"""Placing a player among the levels, by what each gives away in a decision at the same tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, permutations

from ....play.game import Game, boards_of
from ....play.judge import Judge, cost_of
from ....sim.records.record import Record
from ....sim.rules.schema import Rules
from ....strategies.lookup import load_strategy
from ...estimates import Estimate, interval
from .game_review import Verdict

LEVELS = ("easy", "medium", "hard", "expert")  # upward
BELOW_ALL = f"below {LEVELS[0]}"
FEWEST_GAMES = 3  # for a level
YARDSTICK_GAMES = 120
_ORDERS = list(permutations(LEVELS))  # of filling the chairs, so that at a small table each meets every other
# Which end of the player's interval is set against which end of the levels'. A higher cost is a lower level.
_ENDS = {"level": ("value", "value"), "level_low": ("high", "low"), "level_high": ("low", "high")}

YardstickGame = tuple[Rules, int, int]  # for the levels to play: its rules, its players and its number


@dataclass(frozen=True)
class Errors:
    """What one player gave away in one game, by the network's first look."""

    cost: float = 0
    decisions: int = 0  # in which there was a choice

    def __add__(self, other: "Errors") -> "Errors":
        return Errors(self.cost + other.cost, self.decisions + other.decisions)


def errors_in(verdicts: Iterable[Verdict]) -> Errors:
    return sum((Errors(verdict.glance_cost, verdict.was_choice) for verdict in verdicts), Errors())


def decision_cost(games: Sequence[Errors]) -> Estimate:
    """The mean cost of a decision. The game is the unit of its error, since one game's decisions hang together."""
    if not (total := sum(games, Errors())).decisions:
        return Estimate()
    mean = total.cost / total.decisions
    variance = len(games) * sum((game.cost - mean * game.decisions) ** 2 for game in games) / total.decisions**2
    found = interval(mean, variance, len(games), None)
    return Estimate(mean, found.low and max(found.low, 0.0), found.high)


def yardstick_games(records: Sequence[Record]) -> list[YardstickGame]:
    """Each table has the share of them that it has of the records."""
    chosen = (records[number * len(records) // YARDSTICK_GAMES] for number in range(YARDSTICK_GAMES))
    tables = sorted(((each.rules, len(each.position.seats)) for each in chosen), key=repr)
    return [(rules, players, number) for number, (rules, players) in enumerate(tables)]


@lru_cache(maxsize=8 * YARDSTICK_GAMES)
def _errors_by_level(rules: Rules, players: int, number: int, seed: int, judge: Judge) -> dict[str, Errors]:
    order = _ORDERS[number % len(_ORDERS)]
    lineup = [load_strategy(order[chair % len(order)]) for chair in range(players)]
    game = Game.deal(
        seed=seed, game=number + 1, players=players, rules=rules, strategies=lineup, exchanging=range(players)
    )
    errors = dict.fromkeys((strategy.name for strategy in lineup), Errors())
    while not game.over:
        level, (_, moves) = game.seated[game.seat].name, judge.of_written(boards_of(game), None)
        best = next(iter(moves.values()))
        errors[level] += Errors(cost_of(moves[game.play().move], best), len(moves) > 1)
    return errors


def measure_levels(yardstick: Iterable[YardstickGame], seed: int, judge: Judge) -> dict[str, Estimate]:
    """The cost of a decision to each level, as they play one another."""
    games = [_errors_by_level(*game, seed, judge) for game in yardstick]
    return {level: decision_cost([game[level] for game in games if level in game]) for level in LEVELS}


def _nearest(cost: float, levels: list[float]) -> str:
    """The level whose cost is nearest. A cost more than half a step worse than the lowest level's is below all."""
    borders = [(one + other) / 2 for one, other in pairwise([2 * levels[0] - levels[1], *levels])]
    return (BELOW_ALL, *LEVELS)[sum(cost < border for border in borders)]


def level_of(games: Sequence[Errors], levels: dict[str, Estimate]) -> dict[str, str | None]:
    """The nearest level, and the lowest and highest that the intervals of both the player and the levels allow."""
    games = [game for game in games if game.decisions]
    cost = decision_cost(games)
    if len(games) < FEWEST_GAMES or not levels or any(each.high is None for each in (cost, *levels.values())):
        return dict.fromkeys(_ENDS)
    return {
        key: _nearest(getattr(cost, own), [getattr(level, theirs) for level in levels.values()])
        for key, (own, theirs) in _ENDS.items()
    }
