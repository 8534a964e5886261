"""The moves that Python functions made in a run. They might not make them again, so a replay reads them here."""

import bisect
import os
import shutil
import tempfile
import weakref
from pathlib import Path

import numpy as np

from ...errors import located
from ...sim.core import Array

_ROW_BYTES = 16  # a deal and a move


class AnswerLog:
    """A file in the folder of a run's checkpoints, or else in a temporary one."""

    def __init__(self, folder: Path | None) -> None:
        if folder is None:
            folder = Path(tempfile.mkdtemp(prefix="shithead-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self._path, self._begun = folder / "answers.bin", False
        with located(f"cannot write {self._path}"):
            self._path.touch()

    def _rows(self) -> Array:
        count = self._path.stat().st_size // _ROW_BYTES
        return np.memmap(self._path, np.int64, "r", shape=(count, 2)) if count else np.zeros((0, 2), np.int64)

    def _rows_before(self, deal: int) -> int:
        return bisect.bisect_left(self._rows()[:, 0], deal)

    def add(self, first: int, answers: Array) -> None:
        with located(f"cannot write {self._path}"):
            if not self._begun:  # what the last checkpoint did not cover is being played again
                os.truncate(self._path, self._rows_before(first) * _ROW_BYTES)
                self._begun = True
            with self._path.open("ab") as file:
                file.write(answers.tobytes())

    def between(self, first: int, end: int) -> Array:
        return np.array(self._rows()[self._rows_before(first) : self._rows_before(end)])
