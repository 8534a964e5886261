"""The whole study for one table: other experiments, one after another."""

from dataclasses import replace

from ....errors import InputError, located
from ....play.lineup import MAX_GAMES, USUAL_PLAYERS, Count, read_players
from ....sim.rules.loader import HouseRules, RulesLike, load_rules
from ....sim.words import listed, read_count
from ....strategies.catalogue import CATALOGUE
from ....strategies.lookup import StrategyLike
from ....strategies.strategy import Strategy
from ...inputs import read_effort, read_field
from ...rates import headline
from ...session import Session
from ...study import Experiment, Measurements, Row, Study
from ..compare import Compare
from ..run import Run
from ..tune.tune import FEWEST_GAMES, Tune
from .luck import Luck
from .maxims import Maxims

USUAL_GAMES = 1_000_000
USUAL_MINUTES = 1.5
SEARCH_GAMES_A_GAME = 20  # where only --games says how much effort is wanted


PARTS = ("run", "swap", "tens", "pickup", "maxims", "tune", "luck")
_KINDS: dict[str, type[Experiment]] = {kind.kind: kind for kind in (Run, Compare, Maxims, Tune, Luck)}


def _choices(axis: str) -> list[Strategy]:
    return [
        Strategy(name=name, description=choice.summary, **{axis: choice.value})
        for name, choice in CATALOGUE[axis].items()
    ]


class Guide(Experiment):
    kind = "guide"

    def __init__(
        self,
        *,
        games: Count | None = None,
        minutes: Count | None = None,
        against: StrategyLike = "lowest",
        players: Count = USUAL_PLAYERS,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        search_games: Count | None = None,
    ) -> None:
        self.rules = load_rules(rules, with_)
        self.players = read_players(players, self.rules)
        self.against = read_field(against)
        self.games, _ = read_effort(games, None, USUAL_GAMES, [self.against])
        if minutes is not None and search_games is not None:
            raise InputError("give --minutes or --search-games, not both")
        with located("--search-games"):
            search_games = None if search_games is None else read_count(search_games, FEWEST_GAMES, MAX_GAMES)
        if minutes is None and search_games is None:
            if games is None:
                minutes = USUAL_MINUTES
            else:
                search_games = min(max(SEARCH_GAMES_A_GAME * (self.games or 0), FEWEST_GAMES), MAX_GAMES)
        self._tune = Tune(minutes=minutes, games=search_games, against=self.against, players=players, rules=self.rules)
        self.minutes, self.search_games = self._tune.minutes, self._tune.games
        self._stored: dict[str, Experiment] = {}

    def repeat_parts(self, stored: Study) -> None:
        """Ask what a stored guide asked, whatever choices and advice a later release offers."""
        self._stored = {
            name: _KINDS[part["kind"]](**part["arguments"]) for name, part in stored.summary["parts"].items()
        }

    def _part(self, name: str, done: dict[str, Measurements]) -> Experiment:
        table: Row = {"rules": self.rules, "players": self.players, "games": self.games}
        if name == "run":
            return Run(strategies=self.against, **table)
        if name == "maxims":
            return Maxims(against=self.against, **table)
        if name == "luck":
            return Luck(strategy=done["tune"].summary["tuned"], against=self.against, **table)
        return self._tune if name == "tune" else Compare(_choices(name), axis=name, against=self.against, **table)

    def conduct(self, session: Session) -> Measurements:
        names = list(self._stored) or [name for name in PARTS if name != "swap" or self.rules.deal != "fixed"]
        done: dict[str, Measurements] = {}
        parts = {}
        for name in names:
            part = self._stored.get(name) or self._part(name, done)
            done[name] = part.conduct(session)
            arguments = part.arguments() | done[name].settled
            parts[name] = {"kind": part.kind, "arguments": arguments, "summary": done[name].summary}
            if session.interrupted:
                break
        summaries = [figures.summary for figures in done.values()]
        summary = {
            "games": done["run"].summary["games"],
            "unfinished": sum(each["unfinished"] for each in summaries),
            "total_games": sum(each.get("total_games") or each["games"] for each in summaries),
            "measure": headline(self.rules),
            "parts": parts,
        }
        maxims_first = sorted(done, key=lambda name: name != "maxims")  # the first table is the main one
        tables = {f"{name}_{table}": rows for name in maxims_first for table, rows in done[name].tables.items()}
        notes = [f"The guide lacks its parts on {listed(names[len(done) :])}."] * (len(done) < len(names))
        settled = {"minutes": None, "search_games": done["tune"].settled["games"]} if "tune" in done else {}
        return Measurements(summary, tables, notes, settled)


def parts_of(guide: Study) -> dict[str, Study]:
    """A guide's experiments, each as the study that it would have been on its own."""
    return {
        name: replace(
            guide,
            **part,
            tables={
                key.removeprefix(f"{name}_"): rows for key, rows in guide.tables.items() if key.startswith(f"{name}_")
            },
        )
        for name, part in guide.summary["parts"].items()
    }
