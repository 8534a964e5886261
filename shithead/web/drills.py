"""Puzzles and the keeper's own worst moves, each served again until it is got right."""

import secrets
import threading
from contextlib import suppress
from typing import Any

import pydantic

from ..analysis.store.saved_games import Log
from ..errors import InputError, located
from ..play.lineup import MAX_SEED
from ..play.puzzles import puzzles_in
from ..sim.files import read_text, write_text
from ..sim.rules.loader import rules_for_record, rules_of_record
from ..sim.words import listed
from . import judging, replies
from .host import Host, OutOfStepError
from .replies import Reply
from .sitting import Sitting

AGAIN_AFTER = 2  # other drills
WORST_OF_A_GAME, RECENT_GAMES, GAMES_AT_ONCE = 2, 20, 2
_GAMES_FOR_A_PUZZLE = 300
_DAMAGED = "it is damaged; delete it to start the drills afresh"


class _Drill(pydantic.BaseModel):
    about: str
    rules: dict[str, Any]
    log: Log  # up to the question
    due: int  # the number of answers after which it is served
    misses: int = 0
    game: int | None = None  # that it came from


class _Book(pydantic.BaseModel):
    drills: list[_Drill] = []  # those not yet got right
    answers: int = 0
    mastered: int = 0
    searched: list[int] = []  # the games whose worst moves have been taken


class Drills:
    def __init__(self, host: Host) -> None:
        self._host, self._path = host, host.saved.folder / ".drills"
        self._lock = threading.Lock()

    def _read(self) -> _Book:
        with located(self._path):
            try:
                return _Book.model_validate_json(read_text(self._path)) if self._path.exists() else _Book()
            except pydantic.ValidationError:
                raise InputError(_DAMAGED) from None

    def _worst_moves(self, sitting: Sitting, due: int) -> list[_Drill]:
        rules, decisions = rules_for_record(sitting.game.rules), judging.reviewed(sitting.keeper).decisions
        blunders = [place for place, each in enumerate(decisions) if each.mark == "blunder"]
        return [
            _Drill(
                about=f"From your game {sitting.number}.",
                rules=rules,
                log=sitting.log_before(place),
                due=due,
                game=sitting.number,
            )
            for place in sorted(blunders, key=lambda place: -decisions[place].cost)[:WORST_OF_A_GAME]
        ]

    def _add_worst_moves(self, book: _Book) -> None:
        """From the latest games that are over, a few at a time, since each takes a while to judge."""
        games = 0
        for number in reversed(self._host.saved.numbers()[-RECENT_GAMES:]):
            with suppress(InputError):  # the history says what is wrong with it
                if games < GAMES_AT_ONCE and number not in book.searched and self._host.saved.read(number).log.over:
                    book.searched.append(number)
                    book.drills += self._worst_moves(self._host.opened(number), book.answers)
                    games += 1

    def _add_puzzle(self, book: _Book) -> None:
        rules, seed = next(iter(self._host.menu.rule_sets.values())), secrets.randbelow(MAX_SEED)
        found = (each for game in range(1, _GAMES_FOR_A_PUZZLE) for each in puzzles_in(rules, 2, seed, game))
        if puzzle := next(found, None):
            down = " ".join(puzzle.position["face_down"]).split()
            about = f"A puzzle, {puzzle.grade}." + f" Face down, in no known order: {listed(down)}." * bool(down)
            log = Log(seed=0, deal=1, seat=0, opponents=["them"], started="", position=puzzle.position)
            book.drills.append(_Drill(about=about, rules=rules_for_record(rules), log=log, due=book.answers))

    def _first(self, book: _Book) -> tuple[_Drill, Sitting]:
        if not book.drills:
            raise InputError("no puzzle came up under these rules, and your games have no blunder left to practise")
        drill = min(book.drills, key=lambda each: each.due)
        try:
            return drill, Sitting(0, rules_of_record(drill.rules)[0], drill.log, self._host.menu)
        except (InputError, TypeError):
            raise InputError(f"{self._path}: {_DAMAGED}") from None

    def next(self) -> Reply:
        """The same drill until it is answered. Its step is the number of answers so far."""
        with self._lock:
            book = self._read()
            kept = {None, *self._host.saved.numbers()}
            book.drills = [each for each in book.drills if each.game in kept]
            for add in (self._add_worst_moves, self._add_puzzle):
                if not any(each.due <= book.answers for each in book.drills):
                    add(book)
            write_text(self._path, book.model_dump_json())
            drill, sitting = self._first(book)
        progress = {"about": drill.about, "misses": drill.misses, "mastered": book.mastered, "left": len(book.drills)}
        return replies.table(sitting.keeper) | {"step": book.answers, "can_undo": False, "drill": progress}

    def answer(self, step: int, move: str) -> Reply:
        with self._lock:
            book = self._read()
            if step != book.answers:
                raise OutOfStepError("that drill has been answered in another window")
            drill, sitting = self._first(book)
            judged = judging.verdict_on(sitting.game, move)
            book.answers += 1
            if judged.mark:
                drill.due, drill.misses = book.answers + AGAIN_AFTER, drill.misses + 1
            else:
                book.drills.remove(drill)
                book.mastered += 1
            write_text(self._path, book.model_dump_json())
        return {"verdict": judging.verdict(sitting.keeper, judged)}
