"""Which cards go face up, for every deal?"""

import numpy as np

from ....errors import InputError, flag
from ....play.arm import Arm
from ....sim.codes import BIN_CHART_ROW
from ....sim.core import Array
from ...design import design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, candidate_row, comparing, widest_in
from ...session import Session
from ...study import Measurements, Row
from .choices import Choices, count_deals
from .rules_of_thumb import Habits
from .swap import Swapper

USUAL_GAMES = 1_000_000
ROUNDS, CHARTS_A_ROUND = 5, 4
MAX_DEALS = 250_000


class LearnChart(Swapper, kind="swap-chart"):
    def read(self, given: Inputs) -> None:
        if given["cards"]:
            raise InputError(f"{flag('chart', True)} covers every deal; give cards or {flag('chart', True)}, not both")
        super().read(given)
        if (deals := count_deals(self.rules)) > MAX_DEALS:
            raise InputError(
                f"{self.rules.name} has {deals:,} different deals of hand and face-up cards, over the chart's limit "
                f"of {MAX_DEALS:,}. Ask about one deal by giving its cards"
            )
        seated = [self.strategy, self.against]
        self.games, self.precision = given.effort(USUAL_GAMES, seated)
        self._games_to_learn = given.games(USUAL_GAMES, seated)

    def _learn(self, session: Session, choices: Choices) -> tuple[Array, int]:
        """The best choice for each deal, and the games that went into finding them."""
        from .regression import Regression  # scipy.sparse loads only when a chart is learned

        regression, played = Regression(choices), 0
        charts = choices.cheapest(np.random.PCG64(session.seed).random_raw(len(choices)), CHARTS_A_ROUND)
        for number in range(1, ROUNDS + 1):
            arms = [self.arm_with(choices.chart(chosen)) for chosen in charts]
            contest = design(arms, [], BIN_CHART_ROW, 2 * len(choices.deals))
            label = f"Learning, round {number} of {ROUNDS}"
            sums = session.play(contest, self._games_to_learn, fresh=True, label=label)
            safe, failed = np.stack([sums.bins(arm).reshape(-1, 2).T for arm in range(len(arms))], axis=1)
            regression.add(charts, failed, safe[0] + failed[0])
            charts, played = choices.cheapest(regression.costs(), CHARTS_A_ROUND), played + sums.deals * len(arms)
            if session.interrupted:
                break
        return charts[0], played

    def _check(self, session: Session, chart: list[tuple[int, int]]) -> Sums:
        arms = [Arm.one_among(self.rules, self.strategy, self.against, self.players), self.arm_with(chart)]
        widest = widest_in(lambda sums: [candidate_row(sums, 1, 0, 1)], "diff")
        label = "Checking on fresh deals"
        return session.play(comparing(arms), self.games, self.precision, widest, fresh=True, label=label)

    def measure(self, session: Session) -> Measurements:
        choices = Choices(self.rules)
        chosen, played = self._learn(session, choices)
        chart, habits = choices.chart(chosen), Habits(choices, chosen)
        summary = self.summary() | {"deals": len(chart), "learning_games": played, "games": played, "unfinished": None}
        candidates: list[Row] = []
        if not session.interrupted:
            sums = self._check(session, chart)
            candidates = [candidate_row(sums, arm, 0, 1) for arm in range(2)]
            summary |= {"games": sums.deals, **all_unfinished(sums)}
        layers = ({"cards": cards, "face_up": face_up, "hand": cards - face_up} for cards, face_up in chart)
        tables = {
            "chart": [{name: self._pack.shown(cards) for name, cards in row.items()} for row in layers],
            "candidates": candidates,
            "rules_of_thumb": habits.rules_of_thumb(),
            "ranks": habits.by_rank(),
        }
        return Measurements(summary, tables)
