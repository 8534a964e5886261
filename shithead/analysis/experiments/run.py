"""Who loses at this table?"""

import numpy as np

from ...errors import InputError, flag
from ...play.arm import Arm
from ...play.lineup import read_lineup
from ...sim.kernel.codes import BIN_LENGTH, Measure
from ...sim.kernel.layout import Array
from .. import rates
from ..design import Link, design
from ..estimates import Sums, proportion
from ..inputs import Inputs
from ..session import Session
from ..study import Experiment, Measurements, Row

USUAL_GAMES = 1_000_000
_LENGTHS = (Measure.FINISHED, Measure.TURNS, Measure.PICKUPS, Measure.BURNS)
_PLACES = {"seat": (Measure.SEAT_LOST, Measure.SEAT_WON), "offset": (Measure.OFFSET_LOST, Measure.OFFSET_WON)}


def _percentile(counts: Array, percent: int) -> int | None:
    """The shortest length that so many finished games were within."""
    finished = int(counts.sum())
    return int(np.searchsorted(counts.cumsum(), -(-finished * percent // 100))) if finished else None


class Run(Experiment, kind="run"):
    def read(self, given: Inputs) -> None:
        self.players = given.players()
        self.strategies = read_lineup(given["strategies"], self.players)
        self.games, self.precision = given.effort(USUAL_GAMES, self.strategies)
        self.per_game = bool(given["per_game"])

    @property
    def arm(self) -> Arm:
        return Arm.mixed(self.rules, self.strategies)

    def measure(self, session: Session) -> Measurements:
        entrants = len(set(self.arm.entrants))
        by_place = [measure + place for pair in _PLACES.values() for measure in pair for place in range(self.players)]
        links = [Link([0], _LENGTHS), *(Link([0], [each]) for each in by_place), *rates.entrant_links([0], entrants)]
        if self.per_game:
            self._keep_rows(session)
        contest = design([self.arm], links, BIN_LENGTH, self.rules.max_turns + 1, outcomes=self.per_game)
        widest = rates.widest_rate([(0, entrant) for entrant in range(entrants)])
        sums = session.play(contest, self.games, self.precision, widest)
        lengths = sums.bins(0)
        tables = {
            "strategies": self._strategy_rows(sums),
            "seats": self._place_rows(sums, "seat"),
            "from_lead": self._place_rows(sums, "offset"),
            "lengths": [{"turns": turns, "games": int(lengths[turns])} for turns in np.flatnonzero(lengths).tolist()],
            "clauses": [row for entrant in range(entrants) for row in rates.clause_rows(sums, 0, entrant)],
        }
        return Measurements(self._summary(sums), tables)

    def _keep_rows(self, session: Session) -> None:
        from ..store.per_game import GameRows

        if not (saving := session.checkpoints):
            raise InputError(f"{flag('per_game', True)} writes a table into the result; add {flag('out', 'DIR')}")
        names = [strategy.name for strategy in self.strategies]
        saving.rows = GameRows(saving.folder / "rows", names, self.rules)

    def _summary(self, sums: Sums) -> Row:
        summary: Row = {"games": sums.deals, "players": self.players, "unfinished": rates.unfinished(sums, 0)}
        summary |= proportion(summary["unfinished"], sums.deals).columns("unfinished_rate")
        for measure in (Measure.TURNS, Measure.PICKUPS, Measure.BURNS):
            summary |= sums.estimate(sums.ratio(0, measure, Measure.FINISHED)).columns(f"mean_{measure.name.lower()}")
        return summary | {"median_turns": _percentile(sums.bins(0), 50), "p99_turns": _percentile(sums.bins(0), 99)}

    def _strategy_rows(self, sums: Sums) -> list[Row]:
        distinct = list(dict.fromkeys(self.strategies))
        headlines = [rates.headline_rate(sums, 0, entrant) for entrant in range(len(distinct))]
        behind = rates.from_best(sums, self.rules, headlines)
        return [
            {"name": strategy.name, "seats": self.strategies.count(strategy)}
            | rates.rate_columns(sums, rates.entrant_rates(sums, 0, entrant))
            | behind[entrant]
            for entrant, strategy in enumerate(distinct)
        ]

    def _place_rows(self, sums: Sums, key: str) -> list[Row]:
        lost, won = _PLACES[key]
        return [
            {key: place}
            | sums.estimate(rates.loss_rate(sums, 0, lost + place)).columns("loss_rate")
            | sums.estimate(sums.rate(0, won + place)).columns("win_rate")
            for place in range(self.players)
        ]
