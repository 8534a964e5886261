"""The person's games so far, and whether they are improving."""

import math
import threading
from contextlib import suppress
from dataclasses import asdict

import pydantic

from ..analysis.experiments.review.game_review import GameReview
from ..analysis.experiments.review.levels import (
    FEWEST_GAMES,
    Errors,
    decision_cost,
    errors_in,
    level_of,
    measure_levels,
    yardstick_games,
)
from ..analysis.store.saved_games import SavedGame, SavedGames
from ..errors import InputError, located
from ..sim.files import read_text, write_text
from .replies import JUDGE, Reply

RECENT = 10  # games, for the level, and as many before them for the trend
JUDGED_AT_ONCE = 10  # games, newest first, since each takes a while
_OF_LOG = {"started", "opponents", "hints", "undos", "branch_of", "over"}


def trend_in(games: list[Errors]) -> str:
    size = min(RECENT, len(games) // 2)
    if size < FEWEST_GAMES:
        return f"After {2 * FEWEST_GAMES} games this will say whether you are improving."
    then, now = decision_cost(games[-2 * size : -size]), decision_cost(games[-size:])
    before, after = then.value or 0, now.value or 0
    figures = (
        f"A choice cost you {100 * after:.2f} points in your last {size} games, "
        f"and {100 * before:.2f} in the {size} before."
    )
    if abs(after - before) <= math.hypot(then.half_width, now.half_width):
        return f"{figures} That is too close to call."
    return f"{'You are improving' if after < before else 'Your play has slipped'}. {figures}"


class _Figures(pydantic.BaseModel):
    cost: float | None = None
    decisions: int | None = None
    luck: float | None = None
    lost: bool | None = None
    blunders: int | None = None


_INDEX = pydantic.TypeAdapter(dict[str, _Figures])  # by the judge, and a file's name, size and time


def _judged(game: SavedGame) -> _Figures:
    record, seat = game.record, game.log.seat
    with located(f"{game.file_name}: it is damaged"):
        if seat >= len(record.position.seats):
            raise InputError(f"it has no seat {seat}")
        review = GameReview(record, [seat], JUDGE, None)  # at a glance, as the levels are
    blunders = sum(decision.mark == "blunder" for decision in review.decisions)
    figures = asdict(errors_in(review.decisions))
    return _Figures(**figures, luck=review.luck[seat], lost=review.lost[seat], blunders=blunders)


def _row(game: SavedGame) -> Reply:
    """Reading a whole record takes too long for a list of thousands."""
    rules, log = game.written.get("rules"), game.log
    if not isinstance(rules, dict):
        raise InputError(f"{game.file_name}: it is damaged: it has no rules")
    row = {"number": game.number, "rules": str(rules.get("name")), "has_loser": rules.get("end") != "first-wins"}
    friends = [name for seat, name in log.people.items() if seat != log.seat]
    return row | log.model_dump(include=_OF_LOG) | {"friends": friends}


class History:
    """The figures are kept in a file beside the games, which can be made again from them."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved, self._path, self._lock = saved, saved.folder / ".figures", threading.Lock()

    def _key(self, number: int) -> str:
        with located(path := self._saved.path(number)):
            file = path.stat()
        return f"{JUDGE.strategy.network.weights.digest[:12]} {number} {file.st_size} {file.st_mtime_ns}"

    def _index(self) -> dict[str, _Figures]:
        with suppress(OSError, ValueError):
            return _INDEX.validate_json(read_text(self._path))
        return {}

    def _rows(self) -> tuple[list[Reply], list[str]]:
        """Oldest first, and what is wrong with any others. A game that is over may have to wait for its figures."""
        rows, faults, known, kept, judged = [], [], self._index(), dict[str, _Figures](), 0
        for number in reversed(self._saved.numbers()):
            try:
                key, game = self._key(number), self._saved.read(number)
                if game.log.over and key not in known and judged < JUDGED_AT_ONCE:
                    known[key], judged = _judged(game), judged + 1
                kept |= {key: known[key]} if key in known else {}
                rows.append(_row(game) | (vars(known.get(key) or _Figures()) if game.log.over else {}))
            except InputError as error:
                faults.append(str(error))
        if judged:
            with suppress(InputError):  # they are only judged again
                write_text(self._path, _INDEX.dump_json(kept).decode())
        return rows[::-1], faults[::-1]

    def games(self) -> Reply:
        with self._lock:
            rows, faults = self._rows()
        waiting = sum(row["over"] and row["cost"] is None for row in rows)
        trend = trend_in([Errors(row["cost"], row["decisions"]) for row in _counted(rows)])
        return {"games": rows, "faults": faults, "trend": trend, "unjudged": waiting}

    def level(self) -> Reply:
        """Apart from the rest, since the levels first have to play under the same rules."""
        recent = _counted(self.games()["games"])[-RECENT:]
        records = [self._saved.read(row["number"]).record for row in recent]
        levels = measure_levels(yardstick_games(records), 0, JUDGE) if len(recent) >= FEWEST_GAMES else {}
        return level_of([Errors(row["cost"], row["decisions"]) for row in recent], levels) | {
            "games": len(recent),
            "fewest_games": FEWEST_GAMES,
            "levels": [{"level": level, "cost": cost.value} for level, cost in levels.items()],
        }


def _counted(rows: list[Reply]) -> list[Reply]:
    """Whoever plays on from a review has seen what is coming, so that game does not count."""
    return [row for row in rows if row.get("cost") is not None and not row["branch_of"]]
