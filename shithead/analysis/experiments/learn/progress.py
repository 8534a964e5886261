"""How far a run of learning has come, which is all that it needs to carry on after a kill."""

import json
import logging
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ....sim.core import Array
from ....sim.files import replacing
from ...study import Row

FILE = "learning.npz"
_ARRAYS = ("values", "average", "moments")


@dataclass
class Learning:
    values: Array
    average: Array  # of the values, mostly of late rounds: it plays better than the last of them
    moments: Array | None = None
    rounds: int = 0
    games: int = 0
    seconds: float = 0
    curve: list[Row] = field(default_factory=list)

    def add_round(self, games: int, seconds: float) -> None:
        self.rounds, self.games, self.seconds = self.rounds + 1, self.games + games, self.seconds + seconds
        self.average += (self.values - self.average) * np.float32(4 / (self.rounds + 8))

    def save(self, folder: Path) -> None:
        counts = {name: value for name, value in vars(self).items() if name not in _ARRAYS}
        with replacing(folder / FILE) as temporary, temporary.open("wb") as file:
            np.savez(file, counts=json.dumps(counts), **{name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def read(cls, folder: Path) -> "Learning | None":
        try:
            with np.load(folder / FILE) as saved:
                return cls(**{name: saved[name] for name in _ARRAYS}, **json.loads(saved["counts"].item()))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            logging.getLogger("shithead").warning("The checkpoint in %s is damaged, so learning starts again.", folder)
            return None
