"""Which of these cards go face up?"""

from itertools import combinations

from ....errors import InputError, flag
from ....sim.cards import packed, read_cards, unpacked, written
from ....sim.rules.schema import check_in_pack
from ...design import design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, entrant_links, entrant_rates, from_best, headline_rate, rate_columns, widest_in
from ...session import Session
from ...study import Measurements, Row
from .swapper import Swapper

USUAL_GAMES = 500_000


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

        sums = session.play(
            design(arms, entrant_links(range(len(arms)))),
            self.games,
            self.precision,
            lambda sums: widest_in(rows_of(sums), "from_best"),
            label="Trying each choice",
        )
        rows = rows_of(sums)
        summary = self.summary() | {"games": sums.deals, "cards": self.cards, "best": rows[0]["face_up"]}
        return Measurements(summary | all_unfinished(sums), {"choices": rows})
