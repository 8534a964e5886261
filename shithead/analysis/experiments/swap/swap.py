"""Which of these cards go face up?"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from ....errors import InputError, flag
from ....play.arm import Arm
from ....sim.cards import packed
from ....sim.rules.ranks import check_in_pack, pack_of
from ....sim.words import MAX_NAME
from ....strategies.catalogue import check_axis
from ....strategies.language.swaps import chart_from_rows
from ....strategies.strategy import varied
from ...design import design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import (
    all_unfinished,
    entrant_links,
    entrant_rates,
    from_best,
    headline,
    headline_rate,
    rate_columns,
    widest_in,
)
from ...session import Session
from ...study import Experiment, Measurements, Row

USUAL_GAMES = 500_000
MAX_CHOICES = 1000


class Swapper(Experiment):
    """One player, among others, whose choice of face-up cards is varied: for one deal, or in a chart."""

    def read(self, given: Inputs) -> None:
        check_axis("swap", self.rules)
        self._pack = pack_of(self.rules)
        self.players = given.players()
        self.strategy, self.against = given.strategy("strategy"), given.strategy("against")

    def arm_with(self, chart: Iterable[tuple[int, int]], given: Sequence[int] = ()) -> Arm:
        """The table at which the player swaps by these rows of packed (all the cards, face-up cards)."""
        name = f"{self.strategy.name},swap=chart"[-MAX_NAME:]
        one = varied(self.strategy, name=name, swap=chart_from_rows(chart, self._pack.split))
        return Arm.one_among(self.rules, one, self.against, self.players, given)

    def summary(self) -> Row:
        names = {"strategy": self.strategy.name, "against": self.against.name}
        return names | {"players": self.players, "measure": headline(self.rules)}


class Swap(Swapper, kind="swap"):
    def read(self, given: Inputs) -> None:
        super().read(given)
        self._ranks, hand, face_up = (
            self._pack.upward(self._pack.read(given["cards"])),
            self.rules.hand,
            self.rules.face_up,
        )
        if len(self._ranks) != hand + face_up:
            remedy = "" if self._ranks else f". For every deal at once, add {flag('chart', True)}"
            raise InputError(
                f"give {hand + face_up} cards, not {len(self._ranks)}: {self.rules.name} deals {hand} to the hand "
                f"and {face_up} face up{remedy}"
            )
        check_in_pack(self.rules, self._ranks)
        self.cards = self._pack.written(self._ranks)
        self._choices = sorted(set(map(packed, combinations(self._ranks, face_up))), reverse=True)
        if len(self._choices) > MAX_CHOICES:
            raise InputError(f"there are {len(self._choices):,} ways to choose, over the limit of {MAX_CHOICES:,}")
        self.games, self.precision = given.effort(USUAL_GAMES, [self.strategy, self.against])

    def measure(self, session: Session) -> Measurements:
        cards, choices, shown = packed(self._ranks), self._choices, self._pack.shown
        arms = [self.arm_with([(cards, face_up)], self._ranks) for face_up in choices]

        def rows_of(sums: Sums) -> list[Row]:
            rates = [headline_rate(sums, arm) for arm in range(len(arms))]
            return [
                {"face_up": shown(choices[arm]), "hand": shown(cards - choices[arm])}
                | rate_columns(sums, entrant_rates(sums, arm))
                | behind
                for arm, behind in from_best(sums, self.rules, rates).items()
            ]

        contest, widest = design(arms, entrant_links(range(len(arms)))), widest_in(rows_of, "from_best")
        sums = session.play(contest, self.games, self.precision, widest, label="Trying each choice")
        rows = rows_of(sums)
        summary = self.summary() | {"games": sums.deals, "cards": self.cards, "best": rows[0]["face_up"]}
        return Measurements(summary | all_unfinished(sums), {"choices": rows})
