"""Does the common advice hold?"""

from ...sim.rulebook import RulesLike, load_rules
from ...strategies.loading import StrategyLike, load_strategy
from ...strategies.maxims import MAXIMS
from ..arms import Arm, design
from ..inputs import Count, read_effort, read_players
from ..rates import all_unfinished, as_cost, entrant_links, headline_rate
from ..session import Session
from ..study import Experiment, Figures

USUAL_GAMES = 1_000_000
_VERDICTS = {-1: "holds", 1: "wrong", 0: "no difference"}


class Maxims(Experiment):
    kind = "maxims"

    def __init__(self, *, against: StrategyLike, players: Count, rules: RulesLike, games: Count | None) -> None:
        self.rules = load_rules(rules)
        self.players = read_players(players, self.rules)
        self.against = load_strategy(against)
        self.games, _ = read_effort(games, None, USUAL_GAMES, [self.against])

    def conduct(self, session: Session) -> Figures:
        sides = [side for maxim in MAXIMS for side in (maxim.following, maxim.ignoring)]
        arms = [Arm.one_among(self.rules, side, self.against, self.players) for side in sides]
        links = [link for arm in range(0, len(arms), 2) for link in entrant_links([arm, arm + 1])]
        sums = session.play(design(arms, links), self.games, label="Testing advice")
        rows = []
        for number, maxim in enumerate(MAXIMS):
            change = headline_rate(sums, 2 * number) - headline_rate(sums, 2 * number + 1)
            estimate = sums.estimate(change, len(MAXIMS))
            came_up = bool(change.value or sums.variance(change))
            rows.append(
                {"advice": maxim.advice, "instead_of": maxim.instead_of, "came_up": came_up}
                | {"verdict": _VERDICTS[int(as_cost(self.rules, estimate.sign))]}
                | estimate.columns("diff")
            )
        return Figures({"games": sums.deals} | all_unfinished(sums), {"advice": rows})
