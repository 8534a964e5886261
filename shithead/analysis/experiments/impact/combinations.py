"""Searching for the house rules that together give the most skill for the length of a game."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ....errors import InputError
from ....play.arm import Arm
from ....sim.codes import Measure
from ....sim.rules.loader import house_rules, load_rules
from ....sim.rules.ranks import check_seats
from ....sim.rules.schema import Rules
from ....strategies.plans import lower
from ....strategies.strategy import Strategy
from ...design import Link, design
from ...estimates import Estimate, Statistic, Sums
from ...rates import entrant_links
from ...session import Session
from ...study import Row
from .effects import Extremes, entrant_names, skill_gap
from .stalls import stall_rates

Combination = tuple[str, ...]  # house rules, in the order in which they are listed

POOL, BEAM, FINALISTS, MOST_RULES = 8, 3, 5, 5
TRIALS_FEWER = 4  # a trial in the search plays so many times fewer deals than one that is reported
MOST_STALLS = 0.001  # or twice the base's. A game that never ends has no length, and would flatter the rules
TURNS_A_UNIT = 100


def combined(base: Rules, names: Sequence[str]) -> Rules:
    return replace(load_rules(base, names), name=" + ".join(names)[:200] or base.name)


def check_playable(rules: Rules, chairs: Sequence[Strategy]) -> None:
    """Refuse rules that cannot seat this table, or under which one of its strategies cannot play."""
    check_seats(rules, len(chairs))
    for strategy in chairs:
        lower(strategy, rules)


def _turns(sums: Sums, arm: int) -> Statistic:
    return sums.ratio(arm, Measure.TURNS, Measure.FINISHED)


def _skill_for_length(sums: Sums, arm: int, extremes: Extremes) -> Statistic:
    return skill_gap(sums, arm, extremes) / _turns(sums, arm) * TURNS_A_UNIT


@dataclass
class Search:
    """A beam search: the best few combinations so far each try one more of the most promising rules."""

    session: Session
    base: Arm
    extremes: Extremes
    deals: int
    most_stalls: float = MOST_STALLS
    scores: dict[Combination, float] = field(default_factory=dict)
    stalls: dict[Combination, Estimate] = field(default_factory=dict)  # of all that were tried

    def _rules(self, names: Combination) -> Rules:
        return combined(self.base.rules, names)

    def _is_playable(self, names: Combination) -> bool:
        """Whether the table can play it, and each of its rules still has an effect, since one may undo another."""
        try:
            rules = self._rules(names)
            check_playable(rules, self.base.chairs)
            return all(rules != self._rules(tuple(each for each in names if each != name)) for name in names)
        except InputError:
            return False

    def _play(self, combinations: Sequence[Combination], deals: int, label: str) -> Sums:
        arms = [replace(self.base, rules=self._rules(names)) for names in combinations]
        entrants, links = len(entrant_names(self.base)), []
        for pair in ([0, arm] for arm in range(len(arms))):
            for first in (Measure.LOST, Measure.WON):
                links.append(Link(pair, [*range(first, first + entrants), Measure.FINISHED, Measure.TURNS]))
            links += entrant_links(pair, entrants)
        return self.session.play(design(arms, links), deals, fresh=True, label=label)

    def _is_sound(self, names: Combination) -> bool:
        return (self.stalls[names].value or 0) <= self.most_stalls

    def _score(self, names: Combination, sums: Sums, arm: int) -> None:
        score = _skill_for_length(sums, arm, self.extremes).value
        if self._is_sound(names) and not math.isnan(score):
            self.scores[names] = score

    def _best(self, count: int, among: Iterable[Combination]) -> list[Combination]:
        return sorted((names for names in among if names in self.scores), key=self.scores.__getitem__)[::-1][:count]

    def _try(self, combinations: list[Combination]) -> None:
        deals = max(1, self.deals // TRIALS_FEWER)
        rates = stall_rates(self.session, [*map(self._rules, combinations)], len(self.base.chairs), deals)
        self.stalls |= zip(combinations, rates, strict=True)
        if not self.session.interrupted and (sound := list(filter(self._is_sound, combinations))):
            sums = self._play(sound, deals, "Combining rules")
            for arm, names in enumerate(sound):
                self._score(names, sums, arm)

    def run(self, singles: Sums, stalls: Sequence[Estimate]) -> list[Row]:
        """The base and the finalists, on fresh deals. `singles` has the base as its first arm, and then each rule."""
        self.most_stalls = max(MOST_STALLS, 2 * (stalls[0].value or 0))
        for arm, table in enumerate(singles.arms):
            if arm and table.rules.end == self.base.rules.end:  # gaps in losses and in wins do not compare
                self.stalls[(table.rules.name,)] = stalls[arm]
                self._score((table.rules.name,), singles, arm)
        latest = self._best(POOL, self.scores)
        pool = [name for (name,) in latest]
        for _ in range(MOST_RULES - 1):
            grown = {
                tuple(each for each in house_rules() if each in (*names, name))
                for names in self._best(BEAM, latest)
                for name in pool
                if name not in names
            }
            latest = sorted(filter(self._is_playable, grown))
            if self.session.interrupted or not latest:
                break
            self._try(latest)
            if self._best(1, self.scores)[0] not in latest:
                break
        return self._confirm(self._best(FINALISTS, self.scores))

    def _confirm(self, finalists: list[Combination]) -> list[Row]:
        if self.session.interrupted or not finalists:
            return []
        entries = [(), *finalists]
        sums = self._play(entries, self.deals, "Confirming the best")
        stalls = stall_rates(self.session, [*map(self._rules, entries)], len(self.base.chairs), self.deals)
        scores = [_skill_for_length(sums, arm, self.extremes) for arm in range(len(entries))]
        base, *rows = (
            {"rule": sums.arms[arm].rules.name}
            | sums.estimate(skill_gap(sums, arm, self.extremes)).columns("skill_gap")
            | sums.estimate(_turns(sums, arm)).columns("mean_turns")
            | sums.estimate(score).columns("skill_for_length")
            | sums.estimate(score - scores[0], len(finalists)).columns("diff")
            | stalls[arm].columns("stall_rate")
            for arm, score in enumerate(scores)
        )
        return [base, *sorted(rows, key=lambda row: row["diff"] or 0, reverse=True)]
