"""How much better can the network get at this table?"""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np

from ....errors import InputError, flag, located
from ....play.lineup import read_strategies
from ....play.practice import LEARNER, practice_table
from ....sim.engines.contest import Tally
from ....sim.engines.threads import Threads, only_on_cores
from ....strategies.learned.network import Network
from ....strategies.learned.trainer import Trainer, tensors_of, values_of
from ....strategies.learned.weights import Weights, weights_as_data
from ....strategies.strategy import Strategy, looks_ahead, play_alike
from ...design import Design
from ...estimates import Sums, total
from ...inputs import Inputs
from ...rates import all_unfinished, headline, headline_rate
from ...session import FRESH_DEALS_APART, Session
from ...study import Experiment, Measurements, Row
from ..fields import good_play, good_player, paired, paired_rows
from .progress import Learning

REVISION = 2  # a result that was stored without one may have named a start such as easy, and still reruns
TABLES_A_ROUND, SAMPLES_A_TABLE, LANES = 32, 2048, 8
LEARNING_RATE = 1e-4
CURVE_SHARE, FINAL_SHARE = 32, 8  # one in so many of the games so far is played to measure, in each of two arms
FEWEST_TO_MEASURE, MOST_TO_MEASURE, MOST_AFTER_CTRL_C = 500, 500_000, 10_000
FIRST_MEASURED_ROUND = 4
SAVE_EVERY_SECONDS = 5


class Learn(Experiment, kind="learn"):
    always_resumes = True

    def read(self, given: Inputs) -> None:
        self.players, self.strategy = given.sizes(), given.strategy("strategy")
        if not self.strategy.network:
            raise InputError(
                f"{flag('strategy')}: {self.strategy.name} has no network; name champion or a learned file"
            )
        with located(flag("against")):
            self.against = read_strategies(given["against"])
        self.games, self.minutes = given.games_or_minutes()
        self._start = Strategy(name=self.strategy.name, network=Network(self.strategy.network.weights))
        self.good = good_player(given, [self.strategy, *self.against])
        self.revision = given.count("revision", 1, REVISION) or 1
        if self.revision > 1 and not play_alike(self.strategy, self._start):
            raise InputError(
                f"{flag('strategy')}: {self.strategy.name} does not simply play its network's best move, and only the "
                "network learns; name champion or a learned file"
            )
        self._fields = list(product(self.players, self.against or [self._start]))
        if len(self._fields) > TABLES_A_ROUND:
            raise InputError(
                f"{len(self._fields)} pairs of a table size and a field are over the limit of {TABLES_A_ROUND}"
            )

    def leans_on(self) -> list[Strategy]:
        return []  # it is the remedy

    def _learned(self, learning: Learning) -> Strategy:
        weights = Weights(tensors_of(learning.average), self.rules, tuple(self.players))
        return Strategy(name="learned" if self._start.name != "learned" else "learned again", network=Network(weights))

    def _contest(self, learned: Strategy) -> Design:
        return paired(self.rules, (learned, self._start), self._fields)

    def _deals(self, games: int, most: int) -> int:
        return min(max(games, FEWEST_TO_MEASURE), most) // len(self._fields) + 1

    def _gain(self, sums: Sums) -> Row:
        """The learned player's difference from its start, on average over the fields."""
        arms = range(0, len(sums.arms), 2)
        change = total(headline_rate(sums, arm) - headline_rate(sums, arm + 1) for arm in arms) * (1 / len(arms))
        return {"test_games": sums.deals * len(arms)} | sums.estimate(change).columns("diff")

    def _measure_so_far(self, session: Session, learning: Learning) -> None:
        """Add a point to the curve. Its games bypass the session, since checkpoints do not keep these weights."""
        table = self._contest(self._learned(learning))
        deals = self._deals(learning.games // CURVE_SHARE, MOST_TO_MEASURE)
        chunks = session.engine.play(table.contest, session.seed, FRESH_DEALS_APART * (1 + learning.rounds), deals)
        point = {"games": learning.games} | self._gain(Sums(table, sum(chunks, Tally.empty(table.contest))))
        learning.curve.append(point)

    def _expected_games(self, learning: Learning) -> int:
        pace = learning.games / learning.seconds if learning.seconds else 1000
        return self.games or max(round(60 * (self.minutes or 0) * pace), learning.games)

    def _save(self, session: Session, learning: Learning) -> None:
        if session.checkpoints:
            try:
                learning.save(session.checkpoints.folder)
                session.kept["learning"] = True
            except InputError as error:
                logging.getLogger("shithead").warning("A checkpoint was missed, and learning goes on: %s", error)
            session.checkpoints.try_to_save()

    def _practise(self, session: Session, learning: Learning, trainer: Trainer) -> None:
        tables = [
            practice_table(self.rules, [LEARNER, *[field if self.against else LEARNER] * (size - 1)], trainer.version)
            for size, field in self._fields
        ]
        session.engine.prepare(self._contest(self._start).contest)
        saved_at = learning.seconds
        while learning.games < self.games if self.games else learning.seconds < 60 * (self.minutes or 0):
            if not session.keeps_going("Learning", learning.games, self._expected_games(learning)):
                break
            started, first = time.perf_counter(), learning.rounds * TABLES_A_ROUND
            if learning.rounds >= FIRST_MEASURED_ROUND and learning.rounds.bit_count() == 1:
                self._measure_so_far(session, learning)
            chosen = [tables[number % len(tables)] for number in range(first, first + TABLES_A_ROUND)]
            games, _ = trainer.round(chosen, LEARNING_RATE, np.random.default_rng([session.seed, learning.rounds]))
            learning.add_round(games, time.perf_counter() - started)
            if learning.seconds > saved_at + SAVE_EVERY_SECONDS:
                self._save(session, learning)
                saved_at = learning.seconds
        self._save(session, learning)

    def measure(self, session: Session) -> Measurements:
        if not isinstance(session.engine, Threads):
            raise only_on_cores()
        first = values_of(self._start.network.weights)
        saved = session.checkpoints and session.kept.get("learning") and Learning.read(session.checkpoints.folder)
        learning = saved or Learning(first, first.copy())
        with ThreadPoolExecutor(session.engine.workers) as threads:
            trainer = Trainer(learning.values, threads, LANES, SAMPLES_A_TABLE, learning.moments)
            learning.values, learning.moments = trainer.values, trainer.moments
            self._practise(session, learning, trainer)

        learned, was_cut_short = self._learned(learning), session.interrupted
        weights = learned.network.weights
        most = MOST_AFTER_CTRL_C if session.interrupted else MOST_TO_MEASURE
        most //= 20 if any(map(looks_ahead, self.against)) else 1
        deals = self._deals(learning.games // FINAL_SHARE, most)
        sums = session.play(self._contest(learned), deals, fresh=True, label="Measuring")
        summary = {"games": sums.deals, "learning_games": learning.games, "baseline": self._start.name}
        summary |= {"measure": headline(self.rules), "sha256": weights.digest, **all_unfinished(sums)}
        tables = {
            "candidates": paired_rows(sums),
            "curve": [*learning.curve, {"games": learning.games} | self._gain(sums)],
            "good_play": good_play(session, self.rules, (learned, self._start), self._fields, self.good, sums.deals),
        }
        settled = {"minutes": None, "games": self.games or learning.games + was_cut_short}  # so a rerun stops too
        return Measurements(summary, tables, settled=settled, made={"weights": weights_as_data(weights)})
