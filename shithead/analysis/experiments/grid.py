"""Which values of one or two numbers in a strategy lose least?"""

import math
from itertools import product

from ...errors import InputError, flag
from ...play.arm import Arm
from ...play.lineup import as_items
from ...sim.words import MAX_NAME, folded
from ...strategies.catalogue import is_axis
from ...strategies.lookup import load_strategy
from ...strategies.strategy import Strategy, varied
from ...strategies.tuner.sweeps import read_sweep
from ..estimates import Sums
from ..inputs import Inputs
from ..rates import all_unfinished, as_cost, candidate_row, clause_rows, comparing, headline, widest_in
from ..session import Session
from ..study import Experiment, Measurements, Row

MAX_CELLS = 1000
USUAL_GAMES = 200_000


class Grid(Experiment, kind="grid"):
    def read(self, given: Inputs) -> None:
        players, grid = given["players"], flag("grid")
        if len(as_items(players.split(",") if isinstance(players, str) else players)) > 1:
            raise InputError(f"{grid} sweeps at one table size; give {flag('players')} one number")
        self.players = given.players()
        items = as_items([given["candidates"], given["strategy"]])
        axes = list(filter(is_axis, items))
        named = [item for item in items if item not in axes]
        if len(named) > 1:
            raise InputError(f"{grid} sweeps the numbers of one strategy; name only that one")
        self.strategy, self.against = load_strategy(named[0] if named else "lowest"), given.strategy("against")
        self.grid = as_items(given["grid"])
        if len(self.grid) > 2:
            raise InputError(f"{grid} sweeps one or two numbers")
        self._sweeps = [read_sweep(text, self.strategy) for text in self.grid]
        if idle := set(map(folded, axes)) - {sweep.axis for sweep in self._sweeps}:
            raise InputError(f"{grid} does not sweep {min(idle)}; leave out one or the other")
        if len({sweep.label for sweep in self._sweeps}) < len(self._sweeps):
            raise InputError(f"{grid} sweeps the same number twice")
        if (cells := math.prod(len(sweep.values) for sweep in self._sweeps)) > MAX_CELLS:
            raise InputError(f"{grid}: {cells:,} cells are over the limit of {MAX_CELLS:,}; take steps, as in 2..40:2")
        self.games, self.precision = given.effort(USUAL_GAMES, [self.strategy, self.against])

    def _cell(self, values: tuple[int, ...]) -> Strategy:
        strategy = self.strategy
        for sweep, value in zip(self._sweeps, values, strict=True):
            strategy = sweep.applied(strategy, value)
        settings = ", ".join(f"{sweep.axis} {value}" for sweep, value in zip(self._sweeps, values, strict=True))
        return varied(strategy, name=f"{self.strategy.name} ({settings})"[-MAX_NAME:])

    def _play(self, session: Session, cells: list[Strategy], *, fresh: bool) -> tuple[Sums, list[Row]]:
        arms = [Arm.one_among(self.rules, one, self.against, self.players) for one in (self.strategy, *cells)]

        def rows_of(sums: Sums) -> list[Row]:
            return [candidate_row(sums, arm, 0, len(cells)) for arm in range(len(arms))]

        contest = comparing(arms, [(0, arm) for arm in range(1, len(arms))])
        label = "Confirming" if fresh else "Sweeping"
        sums = session.play(contest, self.games, self.precision, widest_in(rows_of, "diff"), fresh=fresh, label=label)
        return sums, rows_of(sums)

    def measure(self, session: Session) -> Measurements:
        settings = list(product(*(sweep.values for sweep in self._sweeps)))
        cells = [self._cell(values) for values in settings]
        sums, (_, *rows) = self._play(session, cells, fresh=False)
        best = min(range(len(cells)), key=lambda cell: as_cost(self.rules, rows[cell]["diff"]))
        fresh, confirmed = (None, []) if session.interrupted else self._play(session, [cells[best]], fresh=True)
        summary = {"games": sums.deals, "baseline": self.strategy.name, "against": self.against.name}
        summary |= {"measure": headline(self.rules), "best": cells[best].name, **all_unfinished(sums)}
        summary |= {"swept": [sweep.label for sweep in self._sweeps], "fresh_games": fresh.deals if fresh else 0}
        tables = {
            "candidates": confirmed,
            "cells": [dict(zip("xy", values, strict=False)) | row for values, row in zip(settings, rows, strict=True)],
            "clauses": clause_rows(sums, best + 1),
        }
        return Measurements(summary, tables)
