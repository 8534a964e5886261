"""Saving an experiment's tallies as it goes. Each stage's tally covers an unbroken prefix of its deals."""

import hashlib
import json
import logging
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ..errors import InputError
from ..sim.core import Array
from ..sim.engines.contest import Contest, Tally
from ..sim.files import replacing

SAVE_EVERY_SECONDS = 1.0
_MOST_TIME_SAVING = 0.02


class OutcomeWriter(Protocol):
    """Keeps a row for each game. It is flushed before a checkpoint, so that it holds every game that one covers."""

    def add(self, first: int, outcomes: Array) -> None: ...

    def flush(self) -> None: ...


def _fingerprint(contest: Contest) -> str:
    """Tells a stage from any other, and from one that another release would have laid out differently."""
    digest = hashlib.sha256(repr((contest.binning, contest.bin_count)).encode())
    for array in contest.tables:
        digest.update(array.tobytes())
    return digest.hexdigest()[:16]


def read_header(path: Path) -> dict[str, Any]:
    """The `question`, `seed` and `command` of the experiment that a checkpoint belongs to, and its `stages`."""
    try:
        with np.load(path) as saved:
            header: dict[str, Any] = json.loads(saved["header"].item())
            saved["numbers"]  # reading it checks its CRC
    except (ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile):
        raise InputError(f"its checkpoint is damaged; delete {path.parent} to start again") from None
    return header


class Checkpoints:
    def __init__(self, path: Path, header: dict[str, Any]) -> None:
        self.rows: OutcomeWriter | None = None
        self.big_tables: dict[str, Callable[[Path], None]] = {}  # what writes each, once the games are played
        self.kept: dict[str, Any] = header.get("kept", {})
        self.folder, self._path, self._header = path.parent, path, header
        self._stages: list[tuple[str, int, Array]] = []  # a fingerprint, the deals played, and all the sums in a row
        self._next_save = time.perf_counter() + SAVE_EVERY_SECONDS
        if "stages" in header:  # it was saved, so this run carries on
            with np.load(path) as saved:
                sums = np.split(saved["numbers"], np.cumsum([size for _, _, size in header["stages"]]))
            self._stages = [(mark, deals, row) for (mark, deals, _), row in zip(header["stages"], sums, strict=False)]

    def resume(self, stage: int, contest: Contest) -> Tally:
        mark, empty = _fingerprint(contest), Tally.empty(contest)
        if stage >= len(self._stages) or self._stages[stage][0] != mark:
            self._stages[stage:] = [(mark, 0, np.zeros(0, np.int64))]
        _, deals, numbers = self._stages[stage]
        if not deals:
            return empty
        products, counts, bins = np.split(numbers, np.cumsum([empty.products.size, empty.counts.size]))
        return Tally(deals, products, counts.reshape(empty.counts.shape), bins.reshape(empty.bins.shape))

    def advance(self, stage: int, tally: Tally, chunk: Tally) -> None:
        numbers = np.concatenate([tally.products, tally.counts.ravel(), tally.bins.ravel()])
        self._stages[stage] = self._stages[stage][0], tally.deals, numbers
        if self.rows and chunk.outcomes is not None:
            self.rows.add(tally.deals - chunk.deals, chunk.outcomes)
        if time.perf_counter() >= self._next_save:
            self.try_to_save()

    def try_to_save(self) -> None:
        """An error may pass, as when a virus scanner holds the file, and is no reason to stop playing."""
        try:
            self.save()
        except InputError as error:
            self._next_save = time.perf_counter() + SAVE_EVERY_SECONDS
            logging.getLogger("shithead").warning("A checkpoint was missed, and play goes on: %s", error)

    def save(self) -> None:
        if self.rows:
            self.rows.flush()
        started = time.perf_counter()
        stages = [(mark, deals, len(numbers)) for mark, deals, numbers in self._stages]
        header = json.dumps(self._header | {"stages": stages, "kept": self.kept})
        numbers = np.concatenate([np.zeros(0, np.int64), *(numbers for _, _, numbers in self._stages)])
        with replacing(self._path) as temporary, temporary.open("wb") as file:
            np.savez(file, header=np.array(header), numbers=numbers)
        now = time.perf_counter()
        self._next_save = now + max(SAVE_EVERY_SECONDS, (now - started) / _MOST_TIME_SAVING)
