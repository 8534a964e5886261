"""What is the best strategy for these rules?"""

from dataclasses import replace
from itertools import product

from ....errors import flag, located
from ....play.lineup import MAX_GAMES, as_items, read_strategies
from ....sim.words import listed
from ....strategies.lookup import load_strategy
from ....strategies.strategy import Strategy, varied
from ....strategies.tuner.parts import main_parts, part_in_english, without
from ....strategies.tuner.search_space import FAMILIES, FIRST_FAMILIES, SearchSpace
from ....strategies.writer import strategy_as_dict
from ...estimates import proportion
from ...inputs import Inputs
from ...rates import all_unfinished, candidate_row, headline
from ...session import Session
from ...study import Experiment, Measurements, Row
from ..fields import good_play, good_player
from .arena import Arena, Trial
from .search import Clock, search
from .trimming import trim, trim_in_rounds

USUAL_FIELD = ("lowest", "steady", "champion")
REVISION = 2  # of the method. A result that was stored without one is rerun by the first, which ignored stalls
FEWEST_GAMES = 100
SEARCH_SHARE, TRIM_SHARE, REPORT_SHARE = 14, 4, 2  # twentieths of the games
GAMES_AFTER_CTRL_C = 500_000
MOST_AMONG_ITSELF = 20_000


class Tune(Experiment, kind="tune"):
    def read(self, given: Inputs) -> None:
        self.players = given.sizes()
        with located(flag("against")):
            named = read_strategies(as_items(given["against"]) or USUAL_FIELD, keep_repeats=True)
        self._field = list(dict.fromkeys(named))
        self.against = self._field if len(self._field) > 1 else self._field[0]
        self.good = good_player(given, self._field)
        self.revision = given.count("revision", 1, REVISION) or 1
        self.games, self.minutes = given.games_or_minutes(FEWEST_GAMES)

    def _search(self, arena: Arena) -> tuple[Strategy, int]:
        """What the search found, and the budget of games with which it would stop at the same place again."""
        space = SearchSpace(self.rules, FAMILIES if self.revision > 1 else FIRST_FAMILIES)
        if self.games:
            share = self.games * SEARCH_SHARE // 20
            return search(arena, space, lambda played: played >= share, share)[0], self.games
        clock = Clock(arena.session, 60 * (self.minutes or 0) * SEARCH_SHARE / 20)
        found, played = search(arena, space, clock.is_spent, MAX_GAMES)
        return found, -(-played * 20 // SEARCH_SHARE)

    def _measure(self, arena: Arena, tuned: Strategy, baseline: Strategy, budget: int) -> tuple[Trial, Trial]:
        """A trial against the baseline, and one in which candidates 2 onward each lack a part."""
        candidates = [tuned, baseline, *(without(tuned, [part]) for part in main_parts(tuned))]
        if self.revision == 1:
            both = arena.play(candidates, arena.deals_within(budget, len(candidates)), "Measuring")
            return both, both
        among_others = replace(arena, penalises_stalls=False)
        whole = among_others.play(candidates[:2], among_others.deals_within(budget // 3, 2), "Measuring")
        return whole, arena.play(candidates, arena.deals_within(budget * 2 // 3, len(candidates)), "Measuring")

    def _worth_rows(self, trial: Trial, tuned: Strategy) -> list[Row]:
        parts = main_parts(tuned)
        return [
            {"part": part.key, "number": part.clause, "clause": part_in_english(tuned, part, self.rules)}
            | trial.cost(number, with_stalls=False).estimate(len(parts)).columns("worth")
            for number, part in enumerate(parts, 2)
        ]

    def _among_itself(self, session: Session, tuned: Strategy, deals: int) -> Row:
        """Whether games go round in circles when a whole table takes the strategy up."""
        trial = Arena(session, self.rules, [tuned], self.players).play([tuned], deals, "Playing it against itself")
        stalled = all_unfinished(*trial.stages)
        return proportion(stalled["unfinished"], stalled["total_games"]).columns("self_play_unfinished_rate")

    def measure(self, session: Session) -> Measurements:
        figures, fields = self.tune(session), list(product(self.players, self._field))
        pair = [load_strategy(figures.summary[name]) for name in ("tuned", "baseline")]
        figures.tables["good_play"] = good_play(session, self.rules, pair, fields, self.good, figures.summary["games"])
        return figures

    def tune(self, session: Session) -> Measurements:
        """All that a guide needs, since its sheet has the figures against good play."""
        arena = Arena(session, self.rules, self._field, self.players, penalises_stalls=self.revision > 1)
        found, games = self._search(arena)
        against = listed(opponent.name for opponent in self._field)
        about = f"Tuned for {self.rules.name} with {listed(self.players)} players, against {against}."
        trimmed = (trim if self.revision > 1 else trim_in_rounds)(arena, found, games * TRIM_SHARE // 20)
        tuned, baseline = varied(trimmed, description=about), load_strategy("lowest")

        budget = arena.scaled(GAMES_AFTER_CTRL_C) if session.interrupted else games * REPORT_SHARE // 20
        whole, by_part = self._measure(arena, tuned, baseline, budget)
        deals = whole.stages[0].deals
        summary = {"games": deals, "search_games": games, "baseline": baseline.name, "against": against}
        summary |= {"measure": headline(self.rules), "tuned": strategy_as_dict(tuned), **all_unfinished(*whole.stages)}
        summary |= self._among_itself(session, tuned, min(whole.deals_asked, MOST_AMONG_ITSELF))
        summary["self_play_unfinished_without"] = [by_part.stall_rate(each) for each in range(2, by_part.candidates)]
        tables = {"candidates": _candidate_rows(whole), "worth": self._worth_rows(by_part, tuned)}
        return Measurements(summary, tables, settled={"minutes": None, "games": games})


def _candidate_rows(trial: Trial) -> list[Row]:
    return [
        candidate_row(sums, first + arm, first + 1, len(trial.tables)) | {"against": sums.arms[first].chairs[1].name}
        for _, sums, first in trial.tables
        for arm in (0, 1)
    ]
