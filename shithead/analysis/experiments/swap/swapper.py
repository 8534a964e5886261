"""What the two swap experiments share: one player, among others, whose choice of face-up cards is varied."""

from collections.abc import Iterable, Sequence

from ....errors import InputError
from ....play.arm import Arm
from ....sim.words import MAX_NAME
from ....strategies.language.swaps import chart_from_rows
from ....strategies.strategy import varied
from ...inputs import Inputs
from ...rates import headline
from ...study import Experiment, Row


class Swapper(Experiment):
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
