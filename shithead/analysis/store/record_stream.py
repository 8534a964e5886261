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
from ...sim.cards import unpacked
from ...sim.files import replacing
from ...sim.kernel.codes import MAX_CARDS
from ...sim.kernel.entries.single_game import choose_moves, deal_game
from ...sim.kernel.layout import REAL, WORKSPACE
from ...sim.records.notation import turns_of
from ...sim.records.positions import read_position
from ...sim.records.record import Record, record_as_dict
from ...sim.rules.encoding import encode_rules
from ..design import design
from ..session import Progress
from ..study import Row


def played_records(arm: Arm, seed: int, games: int) -> Iterator[Row]:
    """The run's games played again, one at a time, with every move kept."""
    contest, rules, workspace = design([arm], []).contest, arm.rules, np.zeros(1, WORKSPACE)
    game, each = workspace[0]["games"][REAL], rules.hand + rules.face_up + rules.face_down
    players = game["players"][: len(arm.chairs)]
    moves, seats = np.zeros((2, rules.max_turns + 2 * MAX_CARDS), np.int64)  # room for every drawn match
    for number in range(games):
        deal_game(workspace, contest.arms, contest.plans, contest.charts, seed, number)
        position, chairs = read_position(workspace, []), players["chair"].tolist()
        position.stock = unpacked(game["pile"] + game["gone"]) + position.stock  # a starter card is the stock's first
        starts = [chair * each for chair in chairs]
        dealt_up = [unpacked(game["deck"][start + rules.face_up] - game["deck"][start]) for start in starts]
        made = choose_moves(workspace, encode_rules(rules), contest.plans, moves, seats)
        finish = [
            seat for place, seat in sorted(zip(players["place"].tolist(), range(len(chairs)), strict=True)) if place
        ]
        turns = turns_of(seats[:made].tolist(), moves[:made].tolist())
        record = Record(position, [row if rules.deal == "swap" else None for row in dealt_up], turns, finish)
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
