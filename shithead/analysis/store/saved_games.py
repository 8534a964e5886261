"""The folder of the table's games. Each is one record in a file of its own, rewritten whole at every move."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

import filelock
import pydantic

from ...errors import InputError, flag, located
from ...play.lineup import MAX_GAMES, MAX_SEED
from ...sim.codes import MAX_PLAYERS
from ...sim.files import read_text, write_text
from ...sim.records.record import RECORDS_ENDING, Record, parse_record
from ...sim.rules.loader import rules_of_record
from ...sim.rules.schema import Rules
from ...sim.words import folded, read_table

YOU = "you"
PRACTICE = 0  # the number of the one game that starts from a typed position. It has no record
_KEY = "table"  # of a record; other readers ignore it
_FILE = re.compile(rf"game-(\d{{5}}|[1-9]\d{{5,8}}){re.escape(RECORDS_ENDING)}", re.ASCII)
_BIN = "deleted"


class Log(pydantic.BaseModel):
    """What a record lacks for carrying on: its deal's seed, and every decision, even the exchanges and passes."""

    seed: Annotated[int, pydantic.Field(ge=0, le=MAX_SEED)]
    deal: Annotated[int, pydantic.Field(ge=1, le=MAX_GAMES)]
    seat: int  # of the person who keeps the folder
    opponents: Annotated[list[str], pydantic.Field(min_length=1, max_length=MAX_PLAYERS - 1)]  # clockwise from there
    started: str
    decisions: list[tuple[str, list[str]]] = []  # each with the very cards that a person chose for it
    hints: int = 0
    undos: int = 0
    branch_of: int | None = None  # the game from whose review it was played on
    over: bool = False
    people: dict[int, str] = {}  # in a shared game, by seat. Each seat's opponent is then its stand-in
    stood_in: list[int] = []  # the places in `decisions` at which a bot decided for a person
    position: dict[str, Any] | None = None  # the arguments of `Game.from_position`, in the place of a deal

    @pydantic.model_validator(mode="after")
    def _has_its_seats(self) -> Self:
        if missing := {self.seat, *self.people} - set(range(len(self.opponents) + 1)):
            raise ValueError(f"there is no seat {min(missing)}")
        return self

    @property
    def strategies(self) -> list[str]:
        """By seat."""
        players = [YOU, *self.opponents]
        return [players[(seat - self.seat) % len(players)] for seat in range(len(players))]

    @property
    def names(self) -> list[str]:
        """By seat, as the table calls the players. No two are alike, and only the keeper can be `you`."""
        people = {self.seat: YOU} | self.people
        taken = {YOU, *map(folded, people.values())}
        seats = [(self.seat + ahead) % len(self.strategies) for ahead in range(len(self.strategies))]
        bots = {seat: self.strategies[seat] for seat in seats if seat not in people}
        alike = [f"the bot “{name}”" if folded(name) in taken else name for name in bots.values()]
        for place, (seat, name) in enumerate(zip(bots, alike, strict=True)):
            people[seat] = f"{name} {alike[: place + 1].count(name)}" if alike.count(name) > 1 else name
        return [people[seat] for seat in range(len(seats))]


@dataclass(frozen=True)
class SavedGame:
    number: int
    file_name: str
    written: dict[str, Any]
    log: Log

    @cached_property
    def rules(self) -> Rules:
        with located(self.file_name):
            return rules_of_record(read_table(self.written.get("rules")))[0]

    @cached_property
    def record(self) -> Record:
        with located(self.file_name):
            return parse_record(self.written)


class NoSuchGameError(InputError):
    pass


def first_fault(error: pydantic.ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))


def number_of(path: Path) -> int | None:
    """Of the game that the table would keep in a file of this name."""
    found = _FILE.fullmatch(path.name)
    return int(found[1]) or None if found else None


class SavedGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    @contextmanager
    def opened(cls, folder: Path) -> Iterator[Self]:
        """Two tables in one folder would write over each other's games."""
        with located(flag("save", str(folder))):
            if folder.is_file():
                raise InputError("it is a file; name a folder")
            folder.mkdir(parents=True, exist_ok=True)
            try:
                lock = filelock.FileLock(folder / ".lock").acquire(blocking=False)
            except filelock.Timeout:
                raise InputError("another table is open on it; play there, close it, or name another folder") from None
        with lock:
            yield cls(folder)

    def path(self, number: int) -> Path:
        return self.folder / (".practice" if number == PRACTICE else f"game-{number:05}{RECORDS_ENDING}")

    def numbers(self) -> list[int]:
        return sorted(filter(None, map(number_of, self.folder.glob("game-*"))))

    def next_number(self) -> int:
        """That of a deleted game is not used again."""
        return max(self.numbers() + SavedGames(self.folder / _BIN).numbers(), default=0) + 1

    def _existing(self, number: int) -> Path:
        if not (path := self.path(number)).exists():
            raise NoSuchGameError(f"there is no game {number} in {self.folder}")
        return path

    def read(self, number: int) -> SavedGame:
        path = self._existing(number)
        with located(path.name):
            text = read_text(path)
            try:
                written = dict(read_table(json.loads(text)))
                return SavedGame(number, path.name, written, Log.model_validate(written.get(_KEY)))
            except json.JSONDecodeError as error:
                raise InputError(f"it is damaged: {error.msg}, at character {error.pos + 1}") from None
            except pydantic.ValidationError as error:
                raise InputError(f"its {_KEY!r} is damaged: {first_fault(error)}") from None
            except (RecursionError, ValueError):
                raise InputError("it is damaged: it holds no game") from None

    def write(self, number: int, record: dict[str, Any], log: Log) -> None:
        unused = {key for key in ("people", "stood_in", "position") if not getattr(log, key)}
        write_text(self.path(number), json.dumps(record | {_KEY: log.model_dump(exclude=unused)}) + "\n")

    def delete(self, number: int) -> None:
        """Its file moves to a folder within, from which it can be put back."""
        path = self._existing(number)
        with located(path.name):
            (self.folder / _BIN).mkdir(exist_ok=True)
            path.replace(self.folder / _BIN / path.name)
