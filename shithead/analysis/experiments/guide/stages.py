"""Where is the game won? A good player takes over one seat for one stage at a time."""

from dataclasses import replace

from ....sim.codes import MATTERS
from ....sim.rules.ranks import has_exchange
from ....strategies.ending_tips import ending_of, has_duel
from ....strategies.language.vocabulary import players, stock
from ....strategies.strategy import Strategy, varied
from ...inputs import Inputs
from ...session import Session
from ...study import Experiment, Measurements, Row
from .fields import Field, SlowField

_IN_PLAY = tuple(matter for matter in MATTERS if matter != "swap")


class Stages(Experiment, kind="stages"):
    def read(self, given: Inputs) -> None:
        self.players, self.strategy = given.players(), given.strategy("strategy")
        self.against, self.good = given.strategy("against"), given.strategy("good")
        self.games, self.good_games = given.count("games") or 1, given.count("good_games") or 1

    def _takeovers(self) -> dict[str, Strategy]:
        stages = {"stock": stock.size > 0}
        if self.players > 2 and has_duel(self.rules, self.players):
            stages["middle"] = (stock.size == 0) & (players > 2)
        stages["ending"] = ending_of(self.rules, self.players)
        networks = {name: replace(self.good.network, decides=_IN_PLAY, when=when) for name, when in stages.items()}
        if has_exchange(self.rules):
            networks = {"swap": replace(self.good.network, decides=("swap",), when=stock.size >= 0)} | networks
        return {name: varied(self.strategy, network=network) for name, network in networks.items()} | {"all": self.good}

    def measure(self, session: Session) -> Measurements:
        takeovers = self._takeovers()
        strategies = [self.strategy, *takeovers.values()]
        pairs = {name: (arm, 0) for arm, name in enumerate(takeovers, 1)}
        if self.rules.voluntary_pickup:
            pairs["pickups"] = len(strategies) - 1, len(strategies)
            strategies.append(varied(self.good, pickup="never"))
        rows: list[Row] = [{"stage": name} for name in pairs]
        fields = {
            "casual": (Field(session, self.rules, self.against, self.players), self.games),
            "good": (SlowField(session, self.rules, self.good, self.players), self.good_games),
        }
        for name, (field, games) in fields.items():
            games = 1 if session.interrupted else games
            gains = field.gains(strategies, list(pairs.values()), games, f"Weighing the stages among {name} players")
            rows = [row | gain.columns(f"{name}_gain") for row, gain in zip(rows, gains, strict=True)]
        summary = {"games": self.games, "good_games": self.good_games}
        return Measurements(summary, {"gains": rows})
