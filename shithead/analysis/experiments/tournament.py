"""Who beats whom?"""

import graphlib
import math
from itertools import combinations, pairwise, permutations

from ...errors import InputError
from ...play.arm import Arm
from ...play.lineup import as_items, read_strategies
from ...strategies.lookup import built_in
from .. import rates
from ..design import design
from ..estimates import Statistic, Sums, total
from ..inputs import Inputs
from ..session import Session
from ..study import Experiment, Measurements, Row

USUAL_GAMES = 20_000
USUAL_MIXED_TABLES, MOST_MIXED_TABLES = 70, 200  # the cost of their covariances grows with the square


def mixed_tables(strategies: int, players: int) -> list[tuple[int, ...]]:
    """Line-ups in which every strategy sits equally often, and meets each other as evenly as can be."""
    most = MOST_MIXED_TABLES if players == 2 else USUAL_MIXED_TABLES  # heads-up, any pair left out never meets
    if strategies >= players and math.comb(strategies, players) <= most:
        return list(combinations(range(strategies), players))
    # Rotate a few base tables through all the strategies. Each seat of one goes where it evens out the distances met.
    met = [0] * strategies
    tables: list[tuple[int, ...]] = []
    for _ in range(MOST_MIXED_TABLES // strategies if strategies > players else 1):
        if all(met[1:]) and len(tables) + strategies > most:
            break
        table = [0]
        while len(table) < players:
            seat = min(range(strategies), key=lambda s: (table.count(s), sum(met[(s - t) % strategies] for t in table)))
            for other in table:
                met[(seat - other) % strategies] += 1
                met[(other - seat) % strategies] += 1
            table.append(seat)
        tables += [tuple(sorted((seat + turn) % strategies for seat in table)) for turn in range(strategies)]
    return tables


def cycles_in(beats: set[tuple[str, str]]) -> list[list[str]]:
    """Rings in which each beats the next and the last beats the first. No two share a win."""
    beats, cycles = set(beats), []
    while True:
        sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for winner, loser in sorted(beats):
            sorter.add(loser, winner)
        try:
            sorter.prepare()
        except graphlib.CycleError as error:
            cycles.append(error.args[1][:-1])
            beats -= set(pairwise(error.args[1]))
        else:
            return cycles


class Tournament(Experiment, kind="tournament"):
    def read(self, given: Inputs) -> None:
        self.players = given.players()
        quick = [strategy for strategy in built_in().values() if not (strategy.playouts or strategy.network)]
        self.strategies = read_strategies(as_items(given["strategies"]) or quick)
        if len(self.strategies) < 2:
            raise InputError("a tournament needs two or more strategies; name none for all the built-in ones")
        self.games, self.precision = given.effort(USUAL_GAMES, self.strategies)

    def _matrix_rows(self, sums: Sums, arms: range) -> list[Row]:
        leads = {arm: rates.headline_rate(sums, arm) - rates.headline_rate(sums, arm, 1) for arm in arms}
        return [
            {"name": sums.arms[arm].chairs[0].name, "field": sums.arms[arm].chairs[1].name}
            | rates.entrant_columns(sums, arm)
            | sums.estimate(lead, len(arms)).columns("diff")
            | {"unfinished": rates.unfinished(sums, arm)}
            for arm, lead in leads.items()
        ]

    def _ranking(self, sums: Sums, arms: range, key: str) -> list[Row]:
        """By the mean rate of a strategy's seats at the mixed tables, best first."""
        seats: dict[str, list[Statistic]] = {strategy.name: [] for strategy in self.strategies}
        for arm in arms:
            for strategy, entrant in zip(sums.arms[arm].chairs, sums.arms[arm].entrants, strict=True):
                seats[strategy.name].append(rates.entrant_rates(sums, arm, entrant)[key])
        means = {name: total(figures) * (1 / len(figures)) for name, figures in seats.items()}
        ranked = sorted(means, key=lambda name: means[name].value, reverse=key == "win_rate")
        pairs = math.comb(len(ranked), 2)  # the order was found after the fact, so every pair counts
        return [
            {"rank": place + 1, "name": name}
            | sums.estimate(means[name]).columns(key)
            | sums.estimate(means[name] - means[ranked[max(place - 1, 0)]], pairs).columns("from_above")
            | sums.estimate(means[name] - means[ranked[0]], pairs).columns("from_best")
            for place, name in enumerate(ranked)
        ]

    def _mixed_rows(self, sums: Sums, arms: range) -> list[Row]:
        return [
            {"table": number, "name": strategy.name, "seats": sums.arms[arm].chairs.count(strategy)}
            | rates.entrant_columns(sums, arm, entrant)
            | {"unfinished": rates.unfinished(sums, arm)}
            for number, arm in enumerate(arms, 1)
            for entrant, strategy in enumerate(dict.fromkeys(sums.arms[arm].chairs))
        ]

    def measure(self, session: Session) -> Measurements:
        arms = [Arm.one_among(self.rules, one, field, self.players) for one, field in permutations(self.strategies, 2)]
        matrix = range(len(arms))
        lineups = mixed_tables(len(self.strategies), self.players)
        arms += [Arm.mixed(self.rules, [self.strategies[number] for number in lineup]) for lineup in lineups]
        mixed = range(len(matrix), len(arms))
        links = [link for arm in matrix for link in rates.entrant_links([arm], 2)]
        links += rates.entrant_links(mixed, min(self.players, len(self.strategies)))
        widest = rates.widest_rate([(arm, 0) for arm in matrix])
        sums = session.play(design(arms, links), self.games, self.precision, widest, label="Tournament")
        cells = self._matrix_rows(sums, matrix)
        ahead = {
            (cell["name"], cell["field"])
            for cell in cells
            if max(rates.as_cost(self.rules, cell["diff_low"]), rates.as_cost(self.rules, cell["diff_high"])) < 0
        }
        cycles = cycles_in({(one, other) for one, other in ahead if (other, one) not in ahead})
        tables = {
            "loss_ranking": self._ranking(sums, mixed, "loss_rate") if rates.names_losers(self.rules) else [],
            "win_ranking": self._ranking(sums, mixed, "win_rate"),
            "matrix": cells,
            "mixed": self._mixed_rows(sums, mixed),
        }
        summary = {"games": sums.deals, "players": self.players, "measure": rates.headline(self.rules)}
        summary |= {"cycles": cycles, **rates.all_unfinished(sums)}
        met = {pair for lineup in lineups for pair in combinations(sorted(set(lineup)), 2)}
        uneven = "With so many strategies some never met at a mixed table, so trust the matrix over the rankings."
        return Measurements(summary, tables, [uneven] if len(met) < len(matrix) // 2 else [])
