"""Which of these cards go face up?"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from ....errors import InputError, flag
from ....play.arm import Arm
from ....sim.cards import packed, read_cards, unpacked, written
from ....sim.rules.ranks import check_in_pack
from ....sim.words import MAX_NAME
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


class Swapper(Experiment):
    """One player, among others, whose choice of face-up cards is varied: for one deal, or in a chart."""

    def read(self, given: Inputs) -> None:
        if self.rules.deal == "fixed":
            raise InputError(f'{self.rules.name} has deal = "fixed", so nobody chooses their face-up cards')
        self.players = given.players()
        self.strategy, self.against = given.strategy("strategy"), given.strategy("against")

    def arm_with(self, chart: Iterable[tuple[int, int]], given: Sequence[int] = ()) -> Arm:
        """The table at which the player swaps by these rows of packed (all the cards, face-up cards)."""
        name = f"{self.strategy.name},swap=chart"[-MAX_NAME:]
        one = varied(self.strategy, name=name, swap=chart_from_rows(chart))
        return Arm.one_among(self.rules, one, self.against, self.players, given)

    def summary(self) -> Row:
        names = {"strategy": self.strategy.name, "against": self.against.name}
        return names | {"players": self.players, "measure": headline(self.rules)}


class Swap(Swapper, kind="swap"):
    def read(self, given: Inputs) -> None:
        super().read(given)
        self._ranks, hand, face_up = sorted(read_cards(given["cards"])), self.rules.hand, self.rules.face_up
        if len(self._ranks) != hand + face_up:
            remedy = "" if self._ranks else f". For every deal at once, add {flag('chart', True)}"
            raise InputError(
                f"give {hand + face_up} cards, not {len(self._ranks)}: {self.rules.name} deals {hand} to the hand "
                f"and {face_up} face up{remedy}"
            )
        check_in_pack(self.rules, self._ranks)
        self.cards = written(self._ranks)
        self.games, self.precision = given.effort(USUAL_GAMES, [self.strategy, self.against])

    def measure(self, session: Session) -> Measurements:
        cards = packed(self._ranks)
        choices = sorted(set(map(packed, combinations(self._ranks, self.rules.face_up))), reverse=True)
        arms = [self.arm_with([(cards, face_up)], self._ranks) for face_up in choices]

        def rows_of(sums: Sums) -> list[Row]:
            rates = [headline_rate(sums, arm) for arm in range(len(arms))]
            return [
                {"face_up": written(unpacked(choices[arm])), "hand": written(unpacked(cards - choices[arm]))}
                | rate_columns(sums, entrant_rates(sums, arm))
                | behind
                for arm, behind in from_best(sums, self.rules, rates).items()
            ]

        contest, widest = design(arms, entrant_links(range(len(arms)))), widest_in(rows_of, "from_best")
        sums = session.play(contest, self.games, self.precision, widest, label="Trying each choice")
        rows = rows_of(sums)
        summary = self.summary() | {"games": sums.deals, "cards": self.cards, "best": rows[0]["face_up"]}
        return Measurements(summary | all_unfinished(sums), {"choices": rows})
