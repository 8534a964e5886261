"""What should a player be told, and what is each piece of advice worth against casual and good opponents?"""

from dataclasses import replace

from ....play.arm import Arm
from ....play.judge import read_depth
from ....sim.codes import Measure
from ....sim.rules.ranks import pack_of
from ....strategies.lookup import load_strategy
from ....strategies.strategy import Strategy
from ....strategies.writer import strategy_as_dict
from ...design import Link, design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, entrant_columns, turns_played, unfinished_rate
from ...session import Session
from ...study import Experiment, Measurements, Row
from .examples import find_examples
from .playbook import Line, Playbook, lines_of
from .playbook_search import Field, find_playbook

USUAL_GOOD_GAMES = 330_000
GOOD_GAMES_A_GAME = 2
USUAL_GOOD_TURNS = 95  # taken by the good players in one classic game for four
PILOT_SHARE, SEARCH_SHARE, PLAYOUT_SHARE = 1000, 4, 400  # the games are divided by these
SHARE_AFTER_CTRL_C = 20
FEWEST_TO_SEARCH = 2000  # with fewer games for each choice, a search would find only noise
SEARCH_TURNS = 1000  # a bad tip may go round in circles, which is slow to watch


class Sheet(Experiment, kind="sheet"):
    def read(self, given: Inputs) -> None:
        self.players, self.against, self.good = given.players(), given.strategy("against"), given.strategy("good")
        self.depth = read_depth(given["depth"])  # of the judge of its examples. A stored sheet without one had none
        self.tuned = given.strategy("tuned")
        self.games, self.good_games = given.count("games") or 1, given.count("good_games")

    def _good_games(self, session: Session) -> int:
        """How many games to play against good players. By default, fewer where games are longer, for the same wait."""
        if self.good_games:
            return self.good_games
        usual = min(USUAL_GOOD_GAMES, GOOD_GAMES_A_GAME * self.games)
        arm = Arm.one_among(self.rules, Strategy(), self.good, self.players)
        pilot = design([arm], [Link([0], [Measure.FINISHED, Measure.TURNS])])
        turns = turns_played(session.play(pilot, 1 + usual // PILOT_SHARE, label="Meeting good players"), 0)
        return round(usual * min(1, USUAL_GOOD_TURNS / max(turns * (1 - 1 / self.players), 1)))

    def _playbook(self, casual: Field, good: Field, good_games: int) -> Playbook:
        if self.games < FEWEST_TO_SEARCH:
            return Playbook.usual(self.rules)
        brief = replace(self.rules, max_turns=min(self.rules.max_turns, SEARCH_TURNS))
        return find_playbook(casual, replace(good, rules=brief), self.games, good_games)

    def _line_row(self, line: Line) -> Row:
        cards = pack_of(self.rules).written(line.cards)
        return {"kind": line.kind, "topic": line.topic, "cards": cards, "note": line.words, "instead_of": line.instead}

    def _among_itself(self, session: Session, sheet: Strategy, games: int) -> Row:
        sums = Field(session, self.rules, sheet, self.players).play([sheet], [(0, 0)], games, "Passing the sheet round")
        return unfinished_rate(sums, 0).columns("self_play_unfinished_rate")

    def measure(self, session: Session) -> Measurements:
        casual, good = (Field(session, self.rules, others, self.players) for others in (self.against, self.good))
        good_games = self._good_games(session)
        book = self._playbook(casual, good, good_games // SEARCH_SHARE)
        lines, sheet = lines_of(book), book.strategy()
        whole = [sheet, load_strategy("lowest"), self.tuned]
        strategies = whole + [line.otherwise.strategy() for line in lines]
        pairs = [(2, 1), *((0, arm) for arm in range(1, len(strategies)))]
        each = (good_games - good_games // SEARCH_SHARE) // len(strategies)

        rows, players = list(map(self._line_row, lines)), []
        played: dict[str, Sums] = {}
        for name, field, games in (("casual", casual, self.games), ("good", good, each)):
            games //= SHARE_AFTER_CTRL_C if session.interrupted else 1
            sums = played[name] = field.play(strategies, pairs, games, f"Measuring the sheet against {name} players")
            for arm, row in enumerate(rows, len(whole)):
                row |= field.gain(sums, 0, arm).columns(f"{name}_gain")
            players += [
                {"name": one.name, "field": name}
                | entrant_columns(sums, arm)
                | field.gain(sums, arm, 1).columns("gain")
                for arm, one in enumerate(whole)
            ]

        summary = {"games": played["casual"].deals, "good_games": played["good"].deals, "good_in_all": good_games}
        summary |= all_unfinished(*played.values())
        habits = {line.topic: line.otherwise.strategy(line.topic) for line in lines if line.kind == "habit"}
        effort = self.games, max(good_games // PLAYOUT_SHARE, 100), self.depth
        found = {
            "strategy": strategy_as_dict(sheet),
            **self._among_itself(session, sheet, self.games // SHARE_AFTER_CTRL_C),
            "examples": find_examples(good, sheet, habits, *effort) if habits and not session.interrupted else {},
        }
        return Measurements(summary | found, {"lines": rows, "players": players})
