"""One player's choices, tried on the same deals: what `advise` and `swap` share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from ...play.arm import Arm
from ...play.judge import Fill
from ...sim.codes import CERTAIN, MEASURES, TO_THE_END, Measure
from ...sim.core import ARM, CHART_ROW, PLAN
from ...sim.engines.contest import Contest, Tally
from ...sim.engines.threads import Threads, only_on_cores
from ...sim.rules.schema import Rules
from ...strategies.language.vocabulary import always
from ...strategies.lookup import load_strategy
from ...strategies.strategy import Strategy, looks_ahead
from ..design import Design
from ..estimates import MISSING, Statistic, Sums
from ..rates import from_best, headline, names_losers, rate_columns, widest_in
from ..session import Session
from ..study import Row

WEAK = "lowest"
MOST_TO_SCREEN, MOST_TO_CONFIRM = 200_000, 4000  # games in all; games for each of two choices


def can_judge(*strategies: Strategy) -> bool:
    """Whether a network may score a game that is cut short. It assumes that everyone plays as it does."""
    return all(
        (network := each.network)
        and "play" in network.decides
        and network.when == always
        and not (network.slips or looks_ahead(each))
        for each in strategies
    )


@dataclass(frozen=True)
class Trials:
    """A contest whose arms are the choices. It tallies a chance of losing, or else of winning, in parts of CERTAIN."""

    rules: Rules
    tables: Sequence[Arm]
    fill: Fill
    horizon: int = TO_THE_END

    @property
    def _measure(self) -> int:
        return Measure.LOST if names_losers(self.rules) else Measure.WON

    def _design(self) -> Design:
        choices = range(len(self.tables))
        columns = [int(Measure.ONE), *(choice * MEASURES + self._measure for choice in choices)]
        pairs = np.array(list(combinations_with_replacement(columns, 2)))
        contest = Contest(np.zeros(len(choices), ARM), np.zeros(0, PLAN), np.zeros(0, CHART_ROW), (), pairs)
        return Design(self.tables, list(choices), contest)

    def _play_deals(self, contest: Contest, seed: int, first: int, deals: int) -> Tally:
        failed = np.zeros((deals, len(self.tables)), np.int64)
        self.fill(self.horizon, seed, first, failed)
        values = np.column_stack([np.ones(deals, np.int64), failed if names_losers(self.rules) else CERTAIN - failed])
        return replace(Tally.empty(contest), deals=deals, products=(values.T @ values)[np.triu_indices(len(values.T))])

    def rates(self, sums: Sums) -> list[Statistic]:
        return [sums.rate(arm, self._measure, CERTAIN) for arm in range(len(self.tables))]

    def _rows(self, sums: Sums) -> list[Row]:
        rates = self.rates(sums)
        # Wilson's minimum width allows for outcomes too rare to have been seen. A network's score already does.
        paired = [replace(rate, bounds=None) for rate in rates] if self.horizon else rates
        return [
            {"choice": arm}
            | rate_columns(sums, {"loss_rate": MISSING, "win_rate": MISSING} | {headline(self.rules): rates[arm]})
            | behind
            for arm, behind in from_best(sums, self.rules, paired).items()
        ]

    def sums(self, session: Session, games: int | None, precision: float | None, label: str, *, fresh: bool) -> Sums:
        if not isinstance(session.engine, Threads):
            raise only_on_cores()
        # These take the place of whole games, so that progress, precision, checkpoints and Ctrl-C work as ever.
        engine, widest = Threads(session.engine.workers, self._play_deals), widest_in(self._rows, "from_best")
        return session.play(self._design(), games, precision, widest, fresh=fresh, label=label, engine=engine)

    def play(
        self, session: Session, games: int | None, precision: float | None, label: str, *, fresh: bool = False
    ) -> tuple[int, list[Row]]:
        """The games played for each choice, and a row for each, best first, with its number as `choice`."""
        sums = self.sums(session, games, precision, label, fresh=fresh)
        return sums.deals, self._rows(sums)


TrialsFor = Callable[[Strategy, Strategy, Sequence[int]], Trials]  # by the player, the others, and which choices


def against_weak(session: Session, trials_for: TrialsFor, player: Strategy, rows: list[Row], games: int) -> list[Row]:
    """The best choice beside the one that quick games among weak players prefer, if that is another.

    The two are played to the end on fresh deals, by the good player among weak ones.
    """
    weak, choices, label = load_strategy(WEAK), [row["choice"] for row in rows], "Trying weak opponents"
    if len(choices) < 2 or session.interrupted:
        return []
    quick = min(MOST_TO_SCREEN // len(choices), 20 * games)
    _, screened = trials_for(weak, weak, choices).play(session, quick, None, label, fresh=True)
    pair = [choices[0], choices[screened[0]["choice"]]]
    if pair[0] == pair[1] or session.interrupted:
        return []
    _, duel = trials_for(player, weak, pair).play(session, min(MOST_TO_CONFIRM, 4 * games), None, label, fresh=True)
    return [row | {"choice": pair[row["choice"]]} for row in duel]


def named(rows: list[Row], columns: Callable[[int], Row]) -> list[Row]:
    """With each choice's own columns in the place of its number."""
    return [columns(row["choice"]) | {key: value for key, value in row.items() if key != "choice"} for row in rows]
