"""The whole study for one table: other experiments, one after another."""

from ....play.judge import USUAL_DEPTH
from ....play.lineup import MAX_GAMES
from ....sim.rules.ranks import has_exchange
from ....sim.words import listed
from ....strategies.catalogue import CATALOGUE
from ....strategies.lookup import load_strategy
from ....strategies.strategy import Strategy
from ...inputs import Inputs
from ...rates import headline
from ...session import Session
from ...study import KINDS, Experiment, Measurements, Row, Study
from ..compare import Compare
from ..run import Run
from ..tune.tune import FEWEST_GAMES, REVISION, Tune
from .luck import Luck, strong_ranks
from .maxims import Maxims
from .sheet import REVISION as SHEET_REVISION
from .sheet import Sheet
from .stages import Stages

USUAL_GAMES, GAMES_AGAINST_NETWORK = 200_000, 5000
USUAL_MINUTES = 0.4
SEARCH_GAMES_A_GAME = 20  # where only --games says how much effort is wanted
PARTS = ("run", "swap", "tens", "pickup", "maxims", "tune", "luck", "sheet", "stages", "retest")
GOOD_PLAYER = "champion"
RETEST_SHARE = 100  # of the games against good players, for each side of a piece of common advice
STAGE_SHARES = 20, 40  # of the games for each choice, and of those against good players, for each stage
RARELY_UNFINISHED = 0.01


def _choices(axis: str) -> list[Strategy]:
    return [
        Strategy(name=name, description=choice.summary, **{axis: choice.value})
        for name, choice in CATALOGUE[axis].items()
    ]


class Guide(Experiment, kind="guide"):
    def read(self, given: Inputs) -> None:
        self.players, self.against = given.players(), given.strategy("against")
        self.games = given.games(GAMES_AGAINST_NETWORK if self.against.network else USUAL_GAMES, [self.against])
        self.good_games = given.count("good_games")
        given.refuse_both("minutes", "search_games")
        self.sheet = bool(given["sheet"])
        minutes, search_games = given["minutes"], given.count("search_games", FEWEST_GAMES)
        if minutes is None and search_games is None:
            if given["games"] is None:
                minutes = USUAL_MINUTES
            else:
                search_games = min(max(SEARCH_GAMES_A_GAME * self.games, FEWEST_GAMES), MAX_GAMES)
        table = {"against": self.against, "players": self.players, "rules": self.rules}
        self._tune = Tune(minutes=minutes, games=search_games, revision=REVISION, **table)
        self.minutes, self.search_games = self._tune.minutes, self._tune.games
        self._stored: dict[str, Experiment] = {}

    def follow(self, stored: Study) -> None:
        """Ask what a stored guide asked, whatever choices and advice a later release offers."""
        self._stored = {
            name: KINDS[part["kind"]](**part["arguments"]) for name, part in stored.summary["parts"].items()
        }

    def leans_on(self) -> list[Strategy]:
        return [self.against, load_strategy(GOOD_PLAYER)]

    def _part(self, name: str, done: dict[str, Measurements]) -> Experiment:
        table: Row = {"rules": self.rules, "players": self.players, "games": self.games}
        if name == "run":
            return Run(strategies=self.against, **table)
        if name == "maxims":
            return Maxims(against=self.against, **table)
        if name == "luck":
            strong = strong_ranks(self.rules)
            return Luck(strategy=done["tune"].summary["tuned"], against=self.against, strong=strong, **table)
        if name == "sheet":
            good: Row = {"good": GOOD_PLAYER, "good_games": self.good_games, "depth": USUAL_DEPTH}
            tuned = done["tune"].summary["tuned"] if "tune" in done else None
            return Sheet(tuned=tuned, against=self.against, revision=SHEET_REVISION, **good, **table)
        if name == "stages":
            sheet, shares = done["sheet"].summary, STAGE_SHARES
            table |= {"games": max(1, self.games // shares[0]), "good_games": max(1, sheet["good_in_all"] // shares[1])}
            return Stages(strategy=sheet["strategy"], against=self.against, good=GOOD_PLAYER, **table)
        if name == "retest":
            games = max(1, done["sheet"].summary["good_in_all"] // RETEST_SHARE)
            return Maxims(against=GOOD_PLAYER, **table | {"games": games})
        if name == "tune":
            return self._tune
        return Compare(candidates=_choices(name), axis=name, against=self.against, **table)

    def measure(self, session: Session) -> Measurements:
        usual = ["sheet"] if self.sheet else [name for name in PARTS if name != "swap" or has_exchange(self.rules)]
        names = list(self._stored) or usual
        done: dict[str, Measurements] = {}
        parts = {}
        for name in names:
            part = self._stored.get(name) or self._part(name, done)
            done[name] = part.tune(session) if isinstance(part, Tune) else part.measure(session)
            arguments = part.arguments() | done[name].settled
            parts[name] = {"kind": part.kind, "arguments": arguments, "summary": done[name].summary}
            if session.interrupted:
                break
        summaries = [figures.summary for figures in done.values() if "unfinished" in figures.summary]
        summary = {
            "games": summaries[0]["games"],
            "unfinished": sum(each["unfinished"] for each in summaries),
            "total_games": sum(each.get("total_games") or each["games"] for each in summaries),
            "measure": headline(self.rules),
            "parts": parts,
        }
        maxims_first = sorted(done, key=lambda name: name != "maxims")  # the first table is the main one
        tables = {f"{name}_{table}": rows for name in maxims_first for table, rows in done[name].tables.items()}
        notes = [f"The guide lacks its parts on {listed(names[len(done) :])}."] if len(done) < len(names) else []
        settled = {"minutes": None, "search_games": done["tune"].settled["games"]} if "tune" in done else {}
        is_rare = summaries[0]["unfinished"] < RARELY_UNFINISHED * summaries[0].get("total_games", summary["games"])
        return Measurements(summary, tables, notes, settled, warns_of_unfinished=not is_rare)
