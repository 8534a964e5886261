"""What is the best strategy for these rules?"""

from dataclasses import replace

from ....play.lineup import MAX_GAMES
from ....sim.words import listed
from ....strategies.language.writer import strategy_as_dict
from ....strategies.lookup import load_strategy
from ....strategies.strategy import Strategy, varied
from ....strategies.tuner.parts import main_parts, part_in_english, without
from ...estimates import Sums, proportion
from ...inputs import Inputs
from ...rates import all_unfinished, candidate_row, headline
from ...session import Session
from ...study import Experiment, Measurements, Row
from .search import Arena, Clock, search, trim

USUAL_MINUTES = 2.0
FEWEST_GAMES = 100
SEARCH_SHARE, TRIM_SHARE, REPORT_SHARE = 14, 4, 2  # twentieths of the games
GAMES_AFTER_CTRL_C = 500_000
MOST_AMONG_ITSELF = 20_000


class Tune(Experiment, kind="tune"):
    def read(self, given: Inputs) -> None:
        self.players, self.against = given.sizes(), given.strategy("against")
        given.refuse_both("minutes", "games")
        self.games = given.count("games", FEWEST_GAMES)
        self.minutes = None if self.games else given.amount("minutes", 0.01, 10_000) or USUAL_MINUTES

    def _search(self, arena: Arena) -> tuple[Strategy, int]:
        """What the search found, and the budget of games with which it would stop at the same place again."""
        if self.games:
            share = self.games * SEARCH_SHARE // 20
            return search(arena, lambda played: played >= share, share)[0], self.games
        clock = Clock(arena.session, 60 * (self.minutes or 0) * SEARCH_SHARE / 20)
        found, played = search(arena, clock.is_spent, MAX_GAMES)
        return found, -(-played * 20 // SEARCH_SHARE)

    def _worth_rows(self, arena: Arena, sums: Sums, tuned: Strategy) -> list[Row]:
        parts, costs = main_parts(tuned), arena.costs(sums)[2:]
        return [
            {"part": part.key, "number": part.clause, "clause": part_in_english(tuned, part, self.rules)}
            | sums.estimate(cost, len(parts)).columns("worth")
            for part, cost in zip(parts, costs, strict=True)
        ]

    def _among_itself(self, arena: Arena, tuned: Strategy, games: int) -> Row:
        """A strategy that was only tried against others may go round in circles when a whole table takes it up."""
        sums = replace(arena, field=tuned).play([tuned], games, "Playing it against itself")
        stalled = all_unfinished(sums)
        return proportion(stalled["unfinished"], stalled["total_games"]).columns("self_play_unfinished_rate")

    def measure(self, session: Session) -> Measurements:
        arena = Arena(session, self.rules, self.against, self.players)
        found, games = self._search(arena)
        about = f"Tuned for {self.rules.name} with {listed(self.players)} players, against {self.against.name}."
        tuned = varied(trim(arena, found, games * TRIM_SHARE // 20), description=about)

        baseline = load_strategy("lowest")
        candidates = [tuned, baseline, *(without(tuned, [part]) for part in main_parts(tuned))]
        budget = arena.scaled(GAMES_AFTER_CTRL_C) if session.interrupted else games * REPORT_SHARE // 20
        each = max(1, budget // len(candidates) // len(self.players))
        sums = arena.play(candidates, each, "Measuring")
        firsts = range(0, len(sums.design.arms), len(candidates))
        rows = [candidate_row(sums, first + arm, first + 1, len(firsts)) for first in firsts for arm in (0, 1)]
        summary = {"games": sums.deals, "search_games": games, "baseline": baseline.name, "against": self.against.name}
        summary |= {"measure": headline(self.rules), "tuned": strategy_as_dict(tuned), **all_unfinished(sums)}
        summary |= self._among_itself(arena, tuned, min(each, MOST_AMONG_ITSELF))
        tables = {"candidates": rows, "worth": self._worth_rows(arena, sums, tuned)}
        return Measurements(summary, tables, settled={"minutes": None, "games": games})
