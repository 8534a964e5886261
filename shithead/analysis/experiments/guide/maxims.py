"""Does the common advice hold?"""

from ....play.arm import Arm
from ....strategies.common_advice import MAXIMS
from ....strategies.lookup import load_strategy
from ....strategies.writer import strategy_as_dict
from ...inputs import Inputs
from ...rates import all_unfinished, as_cost, comparing, headline_rate
from ...session import Session
from ...study import Experiment, Measurements, Row

_SIDES = ("following", "ignoring")
_VERDICTS = {-1: "holds", 1: "wrong", 0: "too close to call"}


class Maxims(Experiment, kind="maxims"):
    def read(self, given: Inputs) -> None:
        self.players, self.against, self.games = given.players(), given.strategy("against"), given.count("games")
        self.maxims: list[Row] = given["maxims"] or [
            vars(maxim) | {side: strategy_as_dict(getattr(maxim, side)) for side in _SIDES} for maxim in MAXIMS
        ]

    def measure(self, session: Session) -> Measurements:
        sides = [load_strategy(maxim[side]) for maxim in self.maxims for side in _SIDES]
        arms = [Arm.one_among(self.rules, side, self.against, self.players) for side in sides]
        pairs = [(arm, arm + 1) for arm in range(0, len(arms), 2)]
        sums = session.play(comparing(arms, pairs), self.games, label="Testing advice")
        rows = []
        for maxim, (following, ignoring) in zip(self.maxims, pairs, strict=True):
            change = headline_rate(sums, following) - headline_rate(sums, ignoring)
            estimate = sums.estimate(change, len(self.maxims))
            came_up = bool(change.value or sums.variance(change))
            rows.append(
                {"advice": maxim["advice"], "instead_of": maxim["instead_of"], "came_up": came_up}
                | {"verdict": _VERDICTS[int(as_cost(self.rules, estimate.sign))] if came_up else "never came up"}
                | estimate.columns("diff")
            )
        return Measurements({"games": sums.deals} | all_unfinished(sums), {"advice": rows})
