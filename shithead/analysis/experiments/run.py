"""Who loses at this table?"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ...errors import InputError, flag
from ...play.arm import Arm
from ...play.lineup import read_lineup
from ...sim.codes import BIN_LENGTH, Measure
from ...sim.core import Array
from ...sim.engines.threads import Threads
from .. import rates
from ..checkpoints import Checkpoints
from ..design import Design, Link, design
from ..estimates import Sums
from ..inputs import Inputs
from ..session import Session
from ..study import Experiment, Measurements, Row

if TYPE_CHECKING:
    from ..store.move_log import PlayedGames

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
        self.per_game, self.per_move = bool(given["per_game"]), bool(given["per_move"])
        self.games, self.precision = given.effort(USUAL_GAMES, self.strategies)
        self._is_replayed = self.per_move

    def expect_replay(self) -> None:
        """Have `measure` leave its games in `played`, ready to be played again for records."""
        self._is_replayed = True

    def identity(self) -> Row:
        needs_answers = self._is_replayed and any(each.function for each in self.strategies)
        return self.arguments() | ({"records": True} if needs_answers else {})

    @property
    def played(self) -> "PlayedGames":
        """The games, once they have been measured."""
        return self._played

    def measure(self, session: Session) -> Measurements:
        arm = Arm.mixed(self.rules, self.strategies)
        entrants = len(set(arm.entrants))
        by_place = [measure + place for pair in _PLACES.values() for measure in pair for place in range(self.players)]
        links = [Link([0], _LENGTHS), *(Link([0], [each]) for each in by_place), *rates.entrant_links([0], entrants)]
        for table in ("per_game", "per_move"):
            if getattr(self, table) and not session.checkpoints:
                raise InputError(f"{flag(table, True)} writes a table into the result; add {flag('out', 'DIR')}")
        contest = design([arm], links, BIN_LENGTH, self.rules.max_turns + 1, outcomes=self.per_game)
        widest = rates.widest_rate([(0, entrant) for entrant in range(entrants)])
        if session.checkpoints:
            self._add_tables(session.checkpoints, session)
        if self._is_replayed:
            sums = self._play_for_replay(session, contest, widest)
        else:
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

    def _play_for_replay(self, session: Session, contest: Design, widest: Callable[[Sums], float]) -> Sums:
        from ..function_engine import FunctionEngine
        from ..store.answer_log import AnswerLog
        from ..store.move_log import PlayedGames

        answers = AnswerLog(session.checkpoints.folder if session.checkpoints else None) if contest.functions else None
        engine = FunctionEngine(contest, answers.add) if answers else None
        sums = session.play(contest, self.games, self.precision, widest, engine=engine)
        workers = (session.engine if isinstance(session.engine, Threads) else Threads()).workers
        self._played = PlayedGames(contest.arms[0], session.seed, sums.deals, workers, answers)
        return sums

    def _add_tables(self, saving: Checkpoints, session: Session) -> None:
        from ..store.per_game import GameRows
        from ..store.per_move import write_moves
        from ..store.result_format import PER_GAME, PER_MOVE

        if self.per_game:
            saving.rows = GameRows(saving.folder / "rows", [each.name for each in self.strategies], self.rules)
            saving.big_tables[PER_GAME] = saving.rows.join
        if self.per_move:
            saving.big_tables[PER_MOVE] = lambda path: write_moves(self.played, session.progress, path)

    def _summary(self, sums: Sums) -> Row:
        summary: Row = {"games": sums.deals, "players": self.players, "unfinished": rates.unfinished(sums, 0)}
        summary |= rates.unfinished_rate(sums, 0).columns("unfinished_rate")
        for measure in (Measure.TURNS, Measure.PICKUPS, Measure.BURNS):
            summary |= sums.estimate(sums.ratio(0, measure, Measure.FINISHED)).columns(f"mean_{measure.name.lower()}")
        return summary | {"median_turns": _percentile(sums.bins(0), 50), "p99_turns": _percentile(sums.bins(0), 99)}

    def _strategy_rows(self, sums: Sums) -> list[Row]:
        distinct = list(dict.fromkeys(self.strategies))
        headlines = [rates.headline_rate(sums, 0, entrant) for entrant in range(len(distinct))]
        behind = rates.from_best(sums, self.rules, headlines)
        return [
            {"name": strategy.name, "seats": self.strategies.count(strategy)}
            | rates.entrant_columns(sums, 0, entrant)
            | behind[entrant]
            for entrant, strategy in enumerate(distinct)
        ]

    def _place_rows(self, sums: Sums, key: str) -> list[Row]:
        lost, won = _PLACES[key]
        by_place = [rates.rates_of(sums, 0, lost + place, won + place) for place in range(self.players)]
        return [{key: place} | rates.rate_columns(sums, each) for place, each in enumerate(by_place)]
