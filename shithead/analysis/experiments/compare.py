"""Which choice loses least against this field?"""

from collections.abc import Sequence

from ...errors import InputError, flag
from ...play.arm import Arm
from ...play.lineup import as_items, read_strategies
from ...sim.words import MAX_NAME, folded, read_name
from ...strategies.catalogue import AXES, CATALOGUE
from ...strategies.lookup import built_in, load_strategy
from ...strategies.strategy import Strategy, varied
from ..design import design
from ..estimates import Sums
from ..inputs import Inputs
from ..rates import (
    all_unfinished,
    clause_rows,
    entrant_links,
    entrant_rates,
    from_best,
    headline,
    headline_rate,
    rate_columns,
    unfinished,
    widest_in,
)
from ..session import Session
from ..study import Experiment, Measurements, Row

USUAL_GAMES = 1_000_000


def candidate_row(sums: Sums, arm: int, baseline: int, comparisons: int) -> Row:
    """Chair 0's rates in one arm, and its paired difference from another."""
    table = sums.design.arms[arm]
    difference = sums.estimate(headline_rate(sums, arm) - headline_rate(sums, baseline), comparisons)
    return (
        {"name": table.chairs[0].name, "players": len(table.chairs)}
        | rate_columns(sums, entrant_rates(sums, arm))
        | difference.columns("diff")
        | {"unfinished": unfinished(sums, arm)}
    )


def ranked_rows(sums: Sums, arms: Sequence[int], tables: int = 1) -> list[Row]:
    """Rows for these arms, best first, each set against the first arm and against the best."""
    rules, rates = sums.design.arms[arms[0]].rules, [headline_rate(sums, arm) for arm in arms]
    return [
        candidate_row(sums, arms[place], arms[0], tables * (len(arms) - 1)) | behind
        for place, behind in from_best(sums, rules, rates, tables).items()
    ]


def choices_on(axis: str, base: Strategy) -> list[Strategy]:
    """The strategy itself, then the same with every other choice on the axis."""
    return [base] + [
        varied(base, name=f"{base.name},{axis}={name}"[-MAX_NAME:], description=choice.summary, **{axis: choice.value})
        for name, choice in CATALOGUE[axis].items()
        if choice.value != getattr(base, axis)
    ]


class Compare(Experiment, kind="compare"):
    def read(self, given: Inputs) -> None:
        self.players, self.against = given.sizes(), given.strategy("against")
        items, strategy, axis = as_items(given["candidates"]), given["strategy"], given["axis"]
        word = folded(items[0]) if len(items) == 1 and isinstance(items[0], str) else ""
        if word.isalpha() and word not in built_in():
            axis = read_name(items[0], AXES, "axis")
            if axis == "swap" and self.rules.deal == "fixed":
                raise InputError(f'{self.rules.name} has deal = "fixed", so there is no swap to compare')
            items = list(choices_on(axis, load_strategy(strategy or "lowest")))
        elif any(isinstance(item, str) and folded(item) in AXES for item in items):
            raise InputError(f"name one axis on its own; give the strategy to vary with {flag('strategy')}")
        elif strategy is not None:
            raise InputError(f"{flag('strategy')} names the one whose axis is varied; list whole strategies without it")
        self.axis, self.candidates = axis, read_strategies(items)
        if len(self.candidates) < 2:
            raise InputError(f"name an axis ({', '.join(AXES)}), or two or more strategies with the baseline first")
        self.games, self.precision = given.effort(USUAL_GAMES, [*self.candidates, self.against])

    def measure(self, session: Session) -> Measurements:
        arms = [Arm.one_among(self.rules, one, self.against, size) for size in self.players for one in self.candidates]
        each = len(self.candidates)
        tables = [range(start, start + each) for start in range(0, len(arms), each)]

        def rows_of(sums: Sums) -> list[Row]:
            return [row for table in tables for row in ranked_rows(sums, table, len(tables))]

        sums = session.play(
            design(arms, [link for table in tables for link in entrant_links(table)]),
            self.games,
            self.precision,
            lambda sums: widest_in(rows_of(sums), "diff"),
            label=f"Comparing {self.axis or 'strategies'}",
        )
        summary = {"games": sums.deals, "baseline": self.candidates[0].name, "against": self.against.name}
        summary |= {"measure": headline(self.rules), **all_unfinished(sums)}
        clauses = [row for arm in range(len(arms)) for row in clause_rows(sums, arm)]
        return Measurements(summary, {"candidates": rows_of(sums), "clauses": clauses})
