"""Writing a run's games as records."""

import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ...play.arm import Arm
from ...sim.files import replacing
from ...sim.kernel.builds import build
from ...sim.kernel.codes import MAX_CARDS, MAX_PLAYERS
from ...sim.kernel.entries.single_game import deal_game, play_moves
from ...sim.kernel.layout import REAL, WORKSPACE
from ...sim.records.notation import turns_of
from ...sim.records.record import dealt_record, record_as_dict
from ...sim.rules.encoding import encode_rules
from ...sim.rules.ranks import pack_of
from ..design import design
from ..session import Progress
from ..study import Row


def played_records(arm: Arm, seed: int, games: int) -> Iterator[Row]:
    """The run's games played again, one at a time, with every move kept."""
    contest, rules, workspace = design([arm], []).contest, arm.rules, np.zeros(1, WORKSPACE)
    board, features = workspace[0]["boards"][REAL], contest.features
    moves, seats = np.zeros((2, (MAX_PLAYERS + 2) * rules.max_turns + 2 * MAX_CARDS), np.int64)  # room for every pass
    for number in range(games):
        build(deal_game, features)(workspace, contest.arms, seed, number)
        made = build(play_moves, features)(
            workspace, encode_rules(rules), contest.plans, contest.charts, contest.nets, moves, seats
        )
        record, chairs = dealt_record(board["game"], rules), board["bots"]["chair"][: len(arm.chairs)].tolist()
        record.turns = turns_of(seats[:made].tolist(), moves[:made].tolist(), pack_of(rules))
        yield {"game": number + 1, "strategies": [arm.chairs[chair].name for chair in chairs]} | record_as_dict(record)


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
def write_records(path: Path, arm: Arm, seed: int, games: int, progress: Progress | None, *, overwrite: bool) -> None:
    with replacing(path, overwrite=overwrite) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        for record in played_records(arm, seed, games):
            file.write(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")
            if progress:
                progress("Writing records", record["game"], games)
