"""One row a decision, streamed into one Parquet file."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from polars.io.plugins import register_io_source

from ...play.arm import Arm
from ...sim.actions import actions_of
from ...sim.codes import NO_RANK
from ...sim.core import Array
from ...sim.records.notation import write_move
from ...sim.rules.pack import Pack
from ...sim.rules.ranks import pack_of
from ..rates import names_losers
from ..session import Progress
from .move_log import MoveLog, PlayedGames, deduplicated, spelled

# In the order of their codes.
_KINDS: tuple[str, ...] = ("lay", "sequence", "pickup", "chance", "flip", "wait", "add", "stop", "up")
_KINDS += ("stack", "call", "at", "answer", "jump", "pass")
_SIZES = ("pile_size", "stock_size", "hand_size", "face_up_size", "face_down_size")
_ROWS_A_GROUP = 250_000


def _sets_as_text(sets: Array, pack: Pack) -> pl.Series:
    lines, places = spelled(sets, pack)
    return pl.Series([lines.decode()]).str.split("\n").explode().gather(places)


def _named(numbers: Array, names: Sequence[str | None], kind: pl.Enum) -> pl.Series:
    return pl.Series(names, dtype=kind).gather(numbers)


def _seats(seats: Array) -> pl.Series:
    return pl.select(pl.when(pl.Series(seats >= 0)).then(pl.Series(seats))).to_series()


class _Framer:
    """Text with few values is an Enum, which is several times quicker to write. Ranks sort as the rules order them."""

    def __init__(self, arm: Arm) -> None:
        self._arm, self._pack = arm, pack_of(arm.rules)
        self._chairs = [each.name for each in arm.chairs]
        self._ranks = [self._pack.names[rank] if rank in self._pack.ranks else None for rank in range(NO_RANK + 1)]
        self._strategy, self._kind = pl.Enum(dict.fromkeys(self._chairs).keys()), pl.Enum(_KINDS)
        self._rank = pl.Enum([self._pack.names[rank] for rank in self._pack.ranks])
        self._move = pl.Enum(actions_of(arm.rules).names)

    def __call__(self, log: MoveLog) -> pl.DataFrame:
        rows, (moves, places) = log.rows, deduplicated(log.rows["move"])
        return pl.DataFrame(
            {
                "game": np.repeat(log.first + 1 + np.arange(len(log.boards)), log.lengths),
                "turn": rows["turn"],
                "seat": rows["seat"],
                "strategy": _named(rows["chair"], self._chairs, self._strategy),
                "kind": _named(rows["kind"], _KINDS, self._kind),
                "move": _named(places, [write_move(move, self._pack) for move in moves.tolist()], self._move),
                "hand": _sets_as_text(rows["hand"], self._pack),
                "face_up": _sets_as_text(rows["face_up"], self._pack),
                "top": _named(rows["top"], self._ranks, self._rank),
                **{name: rows[name] for name in _SIZES},
                "turned": _named(rows["turned"], self._ranks, self._rank),
                **{name: rows[name] for name in ("taken", "burned", "reversed", "went_out")},
                "given_to": _seats(rows["given_to"]),
                **self._endings(log),
            }
        )

    def _endings(self, log: MoveLog) -> dict[str, Array]:
        seats, has_losers = len(self._arm.chairs), names_losers(self._arm.rules)
        places = log.boards["game"]["players"]["place"][:, :seats]
        finished = np.count_nonzero(places, axis=1) == (seats - 1 if has_losers else 1)
        losers = np.where(finished & has_losers, places.argmin(axis=1), -1).astype(np.int16)
        return {
            "finished": np.repeat(finished, log.lengths),
            "won": log.rows["place"] == 1,
            "lost": log.rows["place"] == 0 if has_losers else pl.Series(dtype=pl.Boolean).clear(len(log.rows["place"])),
            "loser": _seats(np.repeat(losers, log.lengths)),
        }


def write_moves(played: PlayedGames, progress: Progress | None, path: Path) -> None:
    """Polars pulls the rows from a thread of its own, which must have stopped before this returns."""
    frames = played.converted(_Framer(played.arm))
    pulling = threading.Lock()
    done, first = next(frames)

    def source(*_: object) -> Iterator[pl.DataFrame]:
        pulled: tuple[int, pl.DataFrame] | None = done, first
        while pulled:
            yield pulled[1]
            with pulling:
                if progress:
                    progress("Writing moves", pulled[0], played.games)
                pulled = next(frames, None)

    try:
        with path.open("wb") as file:
            rows = register_io_source(source, schema=first.schema)
            rows.sink_parquet(file, compression="lz4", statistics=False, row_group_size=_ROWS_A_GROUP)
    finally:
        with pulling:
            frames.close()
