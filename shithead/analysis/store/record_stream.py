"""Writing a run's games as records."""

import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def _unwinding_at_sigterm() -> Iterator[None]:
    """By default the process would end on the spot, and leave a large temporary file behind."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


@_unwinding_at_sigterm()
def write_records(path: Path, played: PlayedGames, progress: Progress | None, *, overwrite: bool) -> None:
    with replacing(path, overwrite=overwrite) as temporary, temporary.open("wb") as file:
        for done, text in played.converted(partial(records_text, arm=played.arm)):
            file.write(text)
            if progress:
                progress("Writing records", done, played.games)
