"""Writing a run's games as records."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...play.arm import Arm
from ...sim.files import replacing
from ..session import Progress
from ..study import Row
from .move_log import PlayedGames
from .record_text import records_text


def played_records(arm: Arm, seed: int, games: int) -> Iterator[Row]:
    """The records of a run, as they would be read from its file."""
    for _, text in PlayedGames(arm, seed, games).converted(partial(records_text, arm=arm)):
        yield from map(json.loads, text.splitlines())


def write_records(path: Path, played: PlayedGames, progress: Progress | None, *, overwrite: bool) -> None:
    with replacing(path, overwrite=overwrite) as temporary, temporary.open("wb") as file:
        for done, text in played.converted(partial(records_text, arm=played.arm)):
            file.write(text)
            if progress:
                progress("Writing records", done, played.games)
