"""What the two swap experiments share: one player, among others, whose choice of face-up cards is varied."""

from collections.abc import Iterable, Sequence

from ....errors import InputError, located
from ....play.arm import Arm
from ....play.lineup import Count, read_players
from ....sim.rules.schema import Rules
from ....sim.words import MAX_NAME
from ....strategies.language.swaps import chart_from_rows
from ....strategies.lookup import StrategyLike, load_strategy
from ....strategies.strategy import varied
from ...inputs import read_field
from ...rates import headline
from ...study import Experiment, Row


class Swapper(Experiment):
    def __init__(self, strategy: StrategyLike, against: StrategyLike, players: Count, rules: Rules) -> None:
        if rules.deal == "fixed":
            raise InputError(f'{rules.name} has deal = "fixed", so nobody chooses their face-up cards')
        self.rules, self.players = rules, read_players(players, rules)
        with located("--strategy"):
            self.strategy = load_strategy(strategy)
        self.against = read_field(against)

    def arm_with(self, chart: Iterable[tuple[int, int]], given: Sequence[int] = ()) -> Arm:
        """The table at which the player swaps by these rows of packed (all the cards, face-up cards)."""
        name = f"{self.strategy.name},swap=chart"[-MAX_NAME:]
        one = varied(self.strategy, name=name, swap=chart_from_rows(chart))
        return Arm.one_among(self.rules, one, self.against, self.players, given)

    def summary(self) -> Row:
        names = {"strategy": self.strategy.name, "against": self.against.name}
        return names | {"players": self.players, "measure": headline(self.rules)}
