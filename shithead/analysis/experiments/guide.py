"""The whole study for one table: other experiments, one after another."""

from collections.abc import Iterator
from dataclasses import replace

from ...errors import InputError, located
from ...sim.rulebook import HouseRules, RulesLike, load_rules
from ...sim.words import read_count
from ...strategies.loading import StrategyLike
from ..inputs import MAX_GAMES, USUAL_PLAYERS, Count, read_effort, read_field, read_players
from ..session import Session
from ..study import Experiment, Figures, Row, Study
from .compare import Compare
from .luck import Luck
from .maxims import Maxims
from .run import Run
from .tune import FEWEST_GAMES, Tune

USUAL_GAMES = 1_000_000
USUAL_MINUTES = 1.5
SEARCH_GAMES_A_GAME = 20  # where only --games says how much effort is wanted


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

    def _parts(self, done: dict[str, Figures]) -> Iterator[tuple[str, Experiment]]:
        table: Row = {"rules": self.rules, "players": self.players, "games": self.games}
        yield "run", Run(strategies=self.against, **table)
        for axis in ("swap", "tens", "pickup"):
            if axis != "swap" or self.rules.deal != "fixed":
                yield axis, Compare([axis], against=self.against, **table)
        yield "maxims", Maxims(against=self.against, **table)
        yield "tune", self._tune
        yield "luck", Luck(strategy=done["tune"].summary["strategy"], against=self.against, **table)

    def conduct(self, session: Session) -> Figures:
        done: dict[str, Figures] = {}
        parts = {}
        for name, part in self._parts(done):
            done[name] = part.conduct(session)
            parts[name] = {"kind": part.kind, "arguments": part.arguments(), "summary": done[name].summary}
            if session.interrupted:
                break
        summaries = [figures.summary for figures in done.values()]
        summary = {
            "games": done["run"].summary["games"],
            "unfinished": sum(each["unfinished"] for each in summaries),
            "total_games": sum(each.get("total_games") or each["games"] for each in summaries),
            "parts": parts,
        }
        tables = {f"{name}_{table}": rows for name, figures in done.items() for table, rows in figures.tables.items()}
        settled = {"minutes": None, "search_games": done["tune"].settled["games"]} if "tune" in done else {}
        return Figures(summary, tables, settled=settled)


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
