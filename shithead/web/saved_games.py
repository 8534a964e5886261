"""The folder of games. Each is one record in a file of its own, rewritten whole at every move."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import filelock
import pydantic

from ..errors import InputError, flag, located
from ..sim.files import read_text, write_text
from ..sim.records.record import RECORDS_ENDING, Record, parse_record

_KEY = "table"  # of a record; other readers ignore it


class Log(pydantic.BaseModel):
    """What a record lacks for carrying on: its deal's seed, and every decision, even the exchanges and passes."""

    seed: int
    deal: int
    seat: int  # the person's
    opponents: list[str]  # clockwise from there
    started: str
    decisions: list[tuple[str, list[str]]] = []  # each with the very cards that the person chose for it
    hints: int = 0
    undos: int = 0
    branch_of: int | None = None  # the game from whose review it was played on
    over: bool = False


@dataclass(frozen=True)
class SavedGame:
    number: int
    record: Record
    log: Log


class NoSuchGameError(InputError):
    pass


def first_fault(error: pydantic.ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))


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

    def _path(self, number: int) -> Path:
        return self.folder / f"game-{number:05}{RECORDS_ENDING}"

    def numbers(self) -> list[int]:
        stems = (path.stem.removeprefix("game-") for path in self.folder.glob(f"game-*{RECORDS_ENDING}"))
        return sorted({int(stem) for stem in stems if stem.isdecimal() and self._path(int(stem)).exists()})

    def next_number(self) -> int:
        return max(self.numbers(), default=0) + 1

    def read(self, number: int) -> SavedGame:
        path = self._path(number)
        if not path.exists():
            raise NoSuchGameError(f"there is no game {number} in {self.folder}")
        with located(path.name):
            text = read_text(path)
            try:
                written = json.loads(text)
                return SavedGame(number, parse_record(written), Log.model_validate(written.get(_KEY)))
            except json.JSONDecodeError as error:
                raise InputError(f"it is damaged: {error.msg}, at character {error.pos + 1}") from None
            except pydantic.ValidationError as error:
                raise InputError(f"its {_KEY!r} is damaged: {first_fault(error)}") from None

    def write(self, number: int, record: dict[str, Any], log: Log) -> None:
        write_text(self._path(number), json.dumps(record | {_KEY: log.model_dump()}) + "\n")
