"""Which of these cards go face up?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from ....errors import InputError, flag
from ....play.arm import Arm, tables_of
from ....sim.boards import NO_CARDS, Boards
from ....sim.cards import packed
from ....sim.rules.ranks import check_in_pack, pack_of
from ....sim.words import MAX_NAME
from ....strategies.catalogue import check_axis
from ....strategies.language.swaps import chart_from_rows
from ....strategies.strategy import Strategy, varied
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, comparing, entrant_columns, from_best, headline, headline_rate, widest_in
from ...session import Session
from ...study import Experiment, Measurements, Row
from ..choices import Trials, against_weak, can_judge, named

USUAL_GAMES = 500_000
JUDGED_IN_ALL, WHOLE_IN_ALL = 16_000, 200_000  # with a network, shared among the choices
HORIZON = 3  # the player's own choices in play, after which the network judges
MAX_CHOICES = 1000


class Swapper(Experiment):
    """One player, among others, whose choice of face-up cards is varied: for one deal, or in a chart."""

    def read(self, given: Inputs) -> None:
        check_axis("swap", self.rules)
        self._pack = pack_of(self.rules)
        self.players = given.players()
        self.strategy, self.against = given.strategy("strategy"), given.strategy("against")

    def arm_with(self, chart: Iterable[tuple[int, int]], given: Sequence[int] = (), *seated: Strategy) -> Arm:
        """The table at which the player swaps by these rows of packed (all the cards, face-up cards)."""
        player, others = seated or (self.strategy, self.against)
        name = f"{player.name},swap=chart"[-MAX_NAME:]
        one = varied(player, name=name, swap=chart_from_rows(chart, self._pack.split))
        return Arm.one_among(self.rules, one, others, self.players, given)

    def summary(self) -> Row:
        names = {"strategy": self.strategy.name, "against": self.against.name}
        return names | {"players": self.players, "measure": headline(self.rules)}


class Swap(Swapper, kind="swap"):
    def read(self, given: Inputs) -> None:
        super().read(given)
        self._ranks = self._pack.upward(self._pack.read(given["cards"]))
        hand, face_up = self.rules.hand, self.rules.face_up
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
        self.to_end, seated = bool(given["to_end"]), [self.strategy, self.against]
        self._is_judged = can_judge(*seated) and not self.to_end
        shared = max((JUDGED_IN_ALL if self._is_judged else WHOLE_IN_ALL) // len(self._choices) // 100 * 100, 200)
        usual = shared if any(each.network for each in seated) else USUAL_GAMES
        self.games, self.precision = given.effort(usual, seated)

    def _arms(self, choices: Iterable[int], *seated: Strategy) -> list[Arm]:
        return [self.arm_with([(packed(self._ranks), self._choices[each])], self._ranks, *seated) for each in choices]

    def _layers(self, choice: int) -> Row:
        face_up = self._choices[choice]
        return {"face_up": self._pack.shown(face_up), "hand": self._pack.shown(packed(self._ranks) - face_up)}

    def _trials(self, player: Strategy, others: Strategy, choices: Sequence[int]) -> Trials:
        arms = self._arms(choices, player, others)
        return Trials(self.rules, arms, partial(Boards(self.rules).play_out, tables_of(arms), NO_CARDS, False))

    def _rows(self, sums: Sums) -> list[Row]:
        ranked = from_best(sums, self.rules, [headline_rate(sums, arm) for arm in range(len(sums.arms))])
        return [{"choice": arm} | entrant_columns(sums, arm) | behind for arm, behind in ranked.items()]

    def measure(self, session: Session) -> Measurements:
        choices, label = range(len(self._choices)), "Trying each choice"
        if self._is_judged:
            trials = replace(self._trials(self.strategy, self.against, choices), horizon=HORIZON)
            games, rows = trials.play(session, self.games, self.precision, label)
            counts = {"games": games, "unfinished": None, "total_games": games * len(rows)}
            weak = against_weak(session, self._trials, self.strategy, rows, games)
        else:
            contest, widest = comparing(self._arms(choices)), widest_in(self._rows, "from_best")
            sums = session.play(contest, self.games, self.precision, widest, label=label)
            counts, rows, weak = {"games": sums.deals} | all_unfinished(sums), self._rows(sums), []
        tables = {"choices": named(rows, self._layers), "against_weak": named(weak, self._layers)}
        about = {
            "cards": self.cards,
            "best": tables["choices"][0]["face_up"],
            "horizon": HORIZON if self._is_judged else None,
        }
        return Measurements(self.summary() | counts | about, tables)
