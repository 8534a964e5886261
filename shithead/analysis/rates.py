"""The figures that several experiments share, and the links that they need."""

import math
from collections.abc import Callable, Iterable, Sequence

from ..play.arm import Arm
from ..sim.codes import Measure
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.rules.schema import Rules
from ..strategies.strategy import clauses_of
from .design import Design, Link, design
from .estimates import MISSING, Estimate, Statistic, Sums, proportion
from .study import Row


def names_losers(rules: Rules) -> bool:
    return rules.end == "last-loses"


def failing(rules: Rules) -> str:
    """The outcome whose probability a network predicts, in words."""
    return "losing" if names_losers(rules) else "not winning"


def headline(rules: Rules) -> str:
    """The rate by which strategies are ranked."""
    return "loss_rate" if names_losers(rules) else "win_rate"


def as_cost(rules: Rules, amount: float | None) -> float:
    """A headline rate or difference, signed so that less is better."""
    return (amount or 0) * (1 if names_losers(rules) else -1)


def rates_of(sums: Sums, arm: int, lost: int, won: int, among: int = 1) -> dict[str, Statistic]:
    """The loss and win rate, from the measures that count them. Rules that name no loser have no loss rate."""
    has_loser = names_losers(sums.arms[arm].rules)
    return {"loss_rate": sums.rate(arm, lost, among) if has_loser else MISSING, "win_rate": sums.rate(arm, won, among)}


def entrant_rates(sums: Sums, arm: int, entrant: int = 0) -> dict[str, Statistic]:
    """The loss and win rate of one seat that plays the entrant's strategy."""
    return rates_of(sums, arm, Measure.LOST + entrant, Measure.WON + entrant, sums.arms[arm].entrants.count(entrant))


def headline_rate(sums: Sums, arm: int, entrant: int = 0) -> Statistic:
    return entrant_rates(sums, arm, entrant)[headline(sums.arms[arm].rules)]


def rate_columns(sums: Sums, rates: dict[str, Statistic]) -> Row:
    return {key: value for name, rate in rates.items() for key, value in sums.estimate(rate).columns(name).items()}


def entrant_columns(sums: Sums, arm: int, entrant: int = 0) -> Row:
    return rate_columns(sums, entrant_rates(sums, arm, entrant))


def from_best(sums: Sums, rules: Rules, rates: Sequence[Statistic], rankings: int = 1) -> dict[int, Row]:
    """Each rate's difference from the best, by its place in `rates`, best first.

    The best is picked after the fact, so the intervals hold over every pair, in each of so many `rankings`.
    """
    ranked = sorted(range(len(rates)), key=lambda place: as_cost(rules, rates[place].value))
    pairs = rankings * math.comb(len(rates), 2)
    return {place: sums.estimate(rates[place] - rates[ranked[0]], pairs).columns("from_best") for place in ranked}


def widest_in(rows_of: Callable[[Sums], list[Row]], name: str) -> Callable[[Sums], float]:
    """What a precision bounds: the largest half-width of an estimate in these rows."""
    return lambda sums: max((row[f"{name}_high"] - row[f"{name}_low"] for row in rows_of(sums)), default=0) / 2


def widest_rate(seats: Sequence[tuple[int, int]]) -> Callable[[Sums], float]:
    """Likewise for the headline rates of these arms and entrants."""
    return lambda sums: max(sums.estimate(headline_rate(sums, *seat)).half_width for seat in seats)


def candidate_row(sums: Sums, arm: int, baseline: int, comparisons: int) -> Row:
    """Chair 0's rates in one arm, and its paired difference from another."""
    table = sums.arms[arm]
    difference = sums.estimate(headline_rate(sums, arm) - headline_rate(sums, baseline), comparisons)
    return (
        {"name": table.chairs[0].name, "players": len(table.chairs)}
        | entrant_columns(sums, arm)
        | difference.columns("diff")
        | {"unfinished": unfinished(sums, arm)}
    )


def entrant_links(arms: Iterable[int], entrants: int = 1) -> list[Link]:
    """What `entrant_rates` and `unfinished` need, for differences between any of these arms."""
    arms = list(arms)
    return [
        Link(arms, range(Measure.LOST, Measure.LOST + entrants)),
        Link(arms, range(Measure.WON, Measure.WON + entrants)),
        *(Link([arm], [Measure.FINISHED]) for arm in arms),
    ]


def comparing(arms: Sequence[Arm], groups: Iterable[Iterable[int]] | None = None) -> Design:
    """A contest in which chair 0's rates can be compared within each group of arms, or else between any two."""
    return design(arms, [link for group in groups or [range(len(arms))] for link in entrant_links(group)])


def unfinished(sums: Sums, arm: int) -> int:
    return sums.deals - sums.count(arm, Measure.FINISHED)


def unfinished_rate(sums: Sums, arm: int) -> Estimate:
    return proportion(unfinished(sums, arm), sums.deals)


def all_unfinished(*stages: Sums) -> Row:
    """Summary entries: the unfinished games in every arm, and the games that they are out of."""
    return {
        "unfinished": sum(unfinished(sums, arm) for sums in stages for arm in range(len(sums.arms))),
        "total_games": sum(sums.deals * len(sums.arms) for sums in stages),
    }


def turns_played(sums: Sums, arm: int) -> float:
    """The mean length of all its games, with an unfinished one at the limit. It tells how long a run will take."""
    return (sums.count(arm, Measure.TURNS) + unfinished(sums, arm) * sums.arms[arm].rules.max_turns) / sums.deals


def clause_rows(sums: Sums, arm: int, entrant: int = 0) -> list[Row]:
    """How often each of an entrant's clauses fired."""
    table = sums.arms[arm]
    chairs = [chair for chair, number in enumerate(table.entrants) if number == entrant]
    strategy, fired = table.chairs[chairs[0]], sums.counters(arm)[chairs].sum(axis=0).tolist()
    return [
        {"name": strategy.name, "players": len(table.chairs), "axis": axis}
        | {"clause": with_burn_count(str(clause), table.rules)}
        | {"fired": fired[number], "per_game": fired[number] / sums.deals / len(chairs)}
        for number, (axis, clause) in enumerate(clauses_of(strategy))
    ]
