"""How much is the deal, and how much the player?"""

import math
from dataclasses import replace
from statistics import NormalDist

from ....play.arm import Arm
from ....sim.codes import BIN_STRONG_CARDS, MAX_HAND, MAX_ROW
from ....sim.rules.ranks import STRONG_RANKS, baseline_order, pack_of, ranks_with
from ....sim.rules.schema import Rules
from ...design import design
from ...estimates import Sums, proportion
from ...inputs import Inputs
from ...rates import all_unfinished, as_cost, entrant_links, headline, headline_rate, names_losers
from ...session import Session
from ...study import Experiment, Measurements, Row

CONFIDENCE = 0.95
_BINS = (MAX_HAND + MAX_ROW + 1, MAX_ROW + 1, 2)  # strong cards in view, strong cards face down, and failure


def games_to_be_ahead(edge: float, both: float) -> int | None:
    """Games until one player is 95% likely to be strictly ahead of another, by the normal approximation.

    A game widens the lead by `edge` on average, and changes it at all with chance `both`.
    """
    if edge <= 0:
        return None
    spread = NormalDist().inv_cdf(CONFIDENCE) * math.sqrt(max(both - edge**2, 0))
    return math.ceil(((spread + math.sqrt(spread**2 + 2 * edge)) / (2 * edge)) ** 2)


def strong_ranks(rules: Rules) -> str:
    """The table's wild cards and its best other card, or more where it has few wild ones."""
    count = max(STRONG_RANKS, len(ranks_with(rules, "wild")) + 1)
    return pack_of(rules).written(baseline_order(rules)[-count:])


class Luck(Experiment, kind="luck"):
    def read(self, given: Inputs) -> None:
        self.players = given.players()
        self.strategy, self.against = given.strategy("strategy"), given.strategy("against")
        self.games = given.count("games")
        self.strong = given["strong"] or pack_of(self.rules).written(baseline_order(self.rules)[-STRONG_RANKS:])

    def _card_rows(self, sums: Sums) -> list[Row]:
        counts = sums.bins(0).reshape(_BINS)
        by_layer = {"visible": counts.sum(axis=1), "face_down": counts.sum(axis=0)}
        return [
            {"layer": layer, "strong_cards": strong, "games": safe + failed}
            | proportion(failed if names_losers(self.rules) else safe, safe + failed).columns(headline(self.rules))
            for layer, table in by_layer.items()
            for strong, (safe, failed) in enumerate(table.tolist())
            if safe + failed
        ]

    def _skill_row(self, sums: Sums) -> Row:
        better, rival = headline_rate(sums, 1), headline_rate(sums, 1, 1)
        edge, both = sums.estimate((rival - better) * as_cost(self.rules, 1)), better.value + rival.value
        ends = {"games_needed": edge.value, "games_needed_low": edge.high, "games_needed_high": edge.low}
        needed = {name: games_to_be_ahead(end or 0, both) for name, end in ends.items()}
        return {"name": self.strategy.name, "rival": self.against.name} | edge.columns("edge") | needed

    def measure(self, session: Session) -> Measurements:
        arms = [Arm.one_among(self.rules, one, self.against, self.players) for one in (self.against, self.strategy)]
        arms = [replace(arm, strong=tuple(pack_of(self.rules).read(self.strong))) for arm in arms]
        tables = design(arms, entrant_links([0, 1], 2), BIN_STRONG_CARDS, math.prod(_BINS))
        sums = session.play(tables, self.games, label="Weighing luck")
        summary = {"games": sums.deals, "strong_ranks": self.strong} | all_unfinished(sums)
        return Measurements(summary, {"cards": self._card_rows(sums), "skill": [self._skill_row(sums)]})
