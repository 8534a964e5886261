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
from ...estimates import Estimate, Sums
from ...inputs import Inputs
from ...rates import all_unfinished, entrant_columns, turns_played, unfinished_rate
from ...session import Session
from ...study import Experiment, Measurements, Row
from .examples import find_examples
from .fields import Field, SlowField
from .improving import SPARRING_SPEED, improved, sparring
from .playbook import Line, Playbook, lines_of
from .playbook_search import find_playbook

REVISION = 2  # the first searched from `lowest`, and had no tips for the ending
USUAL_GOOD_GAMES = {1: 330_000, 2: 240_000}  # by revision; a sheet on its own gets half
GOOD_GAMES_A_GAME = 2
USUAL_GOOD_TURNS = 95  # taken by the good players in one classic game for four
PILOT_SHARE, SEARCH_SHARE, PLAYOUT_SHARE = 1000, 4, 400  # the games are divided by these
SHARE_AFTER_CTRL_C = 20
FEWEST_TO_SEARCH = 2000  # with fewer games for each choice, a search would find only noise
SEARCH_TURNS = 1000  # a bad tip may go round in circles, which is slow to watch
MOST_EXAMPLES = 4


class Sheet(Experiment, kind="sheet"):
    def read(self, given: Inputs) -> None:
        self.players, self.against, self.good = given.players(), given.strategy("against"), given.strategy("good")
        self.depth = read_depth(given["depth"])  # of the judge of its examples. A stored sheet without one had none
        self.tuned = given["tuned"] and given.strategy("tuned")  # a sheet on its own has none, and no examples
        self.games, self.good_games = given.count("games") or 1, given.count("good_games")
        self.revision = given.count("revision", 1, REVISION) or 1

    def _good_games(self, session: Session) -> tuple[int, int]:
        """The games against good players: in all, and in the search. By default, fewer where games are longer."""
        part = 1 if self.tuned else 2
        if self.good_games:
            return self.good_games, self.good_games * part // SEARCH_SHARE
        usual = min(USUAL_GOOD_GAMES[self.revision], GOOD_GAMES_A_GAME * self.games)
        arm = Arm.one_among(self.rules, Strategy(), self.good, self.players)
        pilot = design([arm], [Link([0], [Measure.FINISHED, Measure.TURNS])])
        turns = turns_played(session.play(pilot, 1 + usual // PILOT_SHARE, label="Meeting good players"), 0)
        games = round(usual * min(1, USUAL_GOOD_TURNS / max(turns * (1 - 1 / self.players), 1)))
        return games // part, games // SEARCH_SHARE

    def _playbook(self, casual: Field, good_games: int) -> tuple[Playbook, list[Row]]:
        is_first = self.revision == 1
        start = Playbook.usual(self.rules) if is_first else Playbook.steady(self.rules, self.players)
        if self.games < FEWEST_TO_SEARCH:
            return start, []
        brief = replace(self.rules, max_turns=min(self.rules.max_turns, SEARCH_TURNS))
        table = casual.session, brief, self.good, self.players
        if is_first:
            return find_playbook(start, casual, Field(*table), self.games, good_games), []
        return improved(casual, SlowField(*table), self.games, good_games)

    def _line_row(self, line: Line) -> Row:
        cards = pack_of(self.rules).written(line.cards)
        return {"kind": line.kind, "topic": line.topic, "cards": cards, "note": line.words, "instead_of": line.instead}

    def _among_itself(self, session: Session, sheet: Strategy, games: int) -> Row:
        sums = Field(session, self.rules, sheet, self.players).play([sheet], [(0, 0)], games, "Passing the sheet round")
        return unfinished_rate(sums, 0).columns("self_play_unfinished_rate")

    def _examples(self, good: Field, sheet: Strategy, lines: list[Line], rows: list[Row], good_games: int) -> Row:
        worth = {row["topic"]: row["casual_gain"] + row["good_gain"] for row in rows}
        shown = [line for line in lines if line.kind in ("ending", "habit")]
        best = sorted(shown, key=lambda line: -worth[line.topic])[:MOST_EXAMPLES]
        habits = {line.topic: line.otherwise.strategy(line.topic) for line in shown if line in best}
        if not habits or not self.tuned or good.session.interrupted:
            return {}
        return find_examples(good, sheet, habits, self.games, max(good_games // PLAYOUT_SHARE, 100), self.depth)

    def _measure_in(
        self, field: Field, name: str, whole: list[Strategy], lines: list[Line], games: int
    ) -> tuple[Sums, list[Row], dict[Line, Estimate]]:
        """A row for each whole strategy, the sheet first, and each line's gain."""
        strategies = whole + [line.otherwise.strategy() for line in lines]
        pairs = [(len(whole) - 1, 1), *((0, arm) for arm in range(1, len(strategies)))]
        games //= SHARE_AFTER_CTRL_C if field.session.interrupted else 1
        sums = field.play(strategies, pairs, games, f"Measuring the sheet against {name} players")
        players = [
            {"name": one.name, "field": name} | entrant_columns(sums, arm) | field.gain(sums, arm, 1).columns("gain")
            for arm, one in enumerate(whole)
        ]
        return sums, players, {line: field.gain(sums, 0, arm) for arm, line in enumerate(lines, len(whole))}

    def _in_sparring(self, good: Field, sheet: Strategy, lines: list[Line], games: int) -> dict[Line, Estimate]:
        strategies = [sheet, *(line.otherwise.strategy() for line in lines)]
        pairs = [(0, arm) for arm in range(1, len(strategies))]
        games //= SHARE_AFTER_CTRL_C if good.session.interrupted else 1
        gains = sparring(good).gains(strategies, pairs, games, "Measuring the tips for the ending") if lines else []
        return dict(zip(lines, gains, strict=True))

    def measure(self, session: Session) -> Measurements:
        if self.revision > 1:
            session.deal_apart()  # so that a seed gives the same sheet in a guide as on its own
        casual, good = (Field(session, self.rules, others, self.players) for others in (self.against, self.good))
        good_games, in_search = self._good_games(session)
        book, over_steady = self._playbook(casual, in_search)
        lines, sheet = lines_of(book), book.strategy()
        late, others = ([line for line in lines if (line.kind == "ending") == is_late] for is_late in (True, False))
        whole = [sheet, load_strategy("lowest"), *filter(None, [self.tuned])]
        each = (good_games - in_search) // (len(whole) + len(others) + len(late) // 2)
        games = self.games if self.tuned or self.revision == 1 else max(self.games // 2, 1)
        casual_sums, casual_players, casual_gains = self._measure_in(casual, "casual", whole, lines, games)
        good_sums, good_players, good_gains = self._measure_in(good, "good", whole, others, each)
        good_gains |= self._in_sparring(good, sheet, late, in_sparring := each * SPARRING_SPEED // 2)
        rows = [
            self._line_row(line) | casual_gains[line].columns("casual_gain") | good_gains[line].columns("good_gain")
            for line in lines
        ]
        summary = {"games": casual_sums.deals, "good_games": good_sums.deals, "good_in_all": good_games}
        summary |= all_unfinished(casual_sums, good_sums) | {"ending_games": in_sparring}
        found = {
            "strategy": strategy_as_dict(sheet),
            **self._among_itself(session, sheet, self.games // SHARE_AFTER_CTRL_C),
            "examples": self._examples(good, sheet, lines, rows, good_games),
        }
        tables = {"lines": rows, "players": casual_players + good_players, "over_steady": over_steady}
        return Measurements(summary | found, tables)
