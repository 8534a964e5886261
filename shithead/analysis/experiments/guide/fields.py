"""The tables at which a sheet is tried."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from ....play.arm import Arm, tables_of
from ....sim.boards import NO_CARDS, Boards
from ....sim.engines.threads import Threads
from ....sim.rules.schema import Rules
from ....strategies.strategy import Strategy
from ...estimates import Estimate, Sums
from ...rates import as_cost, comparing, headline_rate
from ...session import Session
from ..choices import Trials

Pairs = Sequence[tuple[int, int]]


@contextmanager
def on_cores(session: Session) -> Iterator[None]:
    """Games that stop early are played on this machine, wherever whole games are played."""
    usual = session.engine
    session.engine = usual if isinstance(usual, Threads) else Threads()
    try:
        yield
    finally:
        session.engine = usual


@dataclass(frozen=True)
class Field:
    """One player's seat among others who all play alike."""

    session: Session
    rules: Rules
    others: Strategy
    players: int

    def _arms(self, strategies: Sequence[Strategy]) -> list[Arm]:
        return [Arm.one_among(self.rules, one, self.others, self.players) for one in strategies]

    def play(self, strategies: Sequence[Strategy], pairs: Pairs, games: int, label: str) -> Sums:
        """On fresh deals, so that any of these pairs can be compared."""
        return self.session.play(comparing(self._arms(strategies), pairs), max(games, 1), fresh=True, label=label)

    def gain(self, sums: Sums, arm: int, over: int) -> Estimate:
        """How much better one arm does than another."""
        return sums.estimate((headline_rate(sums, over) - headline_rate(sums, arm)) * as_cost(self.rules, 1))

    def gains(self, strategies: Sequence[Strategy], pairs: Pairs, games: int, label: str) -> list[Estimate]:
        sums = self.play(strategies, pairs, games, label)
        return [self.gain(sums, *pair) for pair in pairs]


class SlowField(Field):
    """Among networks, `gains` saves time by stopping each game once the player is out."""

    def gains(self, strategies: Sequence[Strategy], pairs: Pairs, games: int, label: str) -> list[Estimate]:
        arms = self._arms(strategies)
        trials = Trials(self.rules, arms, partial(Boards(self.rules).play_out, tables_of(arms), NO_CARDS, False))
        with on_cores(self.session):
            sums = trials.sums(self.session, max(games, 1), None, label, fresh=True)
        rates = trials.rates(sums)
        return [sums.estimate((rates[over] - rates[arm]) * as_cost(self.rules, 1)) for arm, over in pairs]
