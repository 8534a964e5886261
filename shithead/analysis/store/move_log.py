"""A run's games played again by the kernel, with every decision kept. Records and the rows of moves both come of it."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ...errors import InputError
from ...play.arm import Arm
from ...sim.engines.contest import Contest
from ...sim.engines.threads import Chunk, split
from ...sim.kernel.builds import build
from ...sim.kernel.entries import move_log, wording
from ...sim.kernel.entries.move_log import MoveColumns, empty_columns
from ...sim.kernel.layout import WORKSPACE, Array, Board
from ...sim.rules.encoding import tiers_of
from ...sim.rules.pack import Pack
from ..design import design
from .answer_log import AnswerLog

T = TypeVar("T")

ROWS_A_CHUNK = 80_000
_CHUNK_SECONDS = 0.25


@dataclass(frozen=True)
class MoveLog:
    """Consecutive games."""

    first: int
    boards: Array  # as each ended
    ends: Array  # of each one's rows
    rows: MoveColumns

    @property
    def lengths(self) -> Array:
        return np.diff(self.ends, prepend=0)


def pooled(values: Array) -> tuple[Array, Array]:
    """Few values, and the place of each of these among them."""
    slots = np.zeros(1 << wording.SLOT_BITS, np.uint32)
    pool, places = np.empty(len(values), np.int64), np.empty(len(values), np.uint32)
    size = build(wording.pool_values, frozenset())(np.ascontiguousarray(values), slots, pool, places)
    return pool[:size], places


def spelled(sets: Array, pack: Pack) -> tuple[bytes, Array]:
    """Few sets of cards, each written upward on a line, and the line for each of these."""
    pool, places = pooled(sets)
    in_play = [name if rank in pack.ranks else "" for rank, name in enumerate(pack.names)]
    names = np.array(in_play, "S")[:, None].view(np.uint8)
    text = np.empty(len(pool) * (len(pack.cards) + 1) * (names.shape[1] + 1), np.uint8)
    length = build(wording.spell_sets, frozenset())(pool, np.array(tiers_of(pack.ranks)), names, text)
    return text[: length - 1].tobytes(), places


@dataclass(frozen=True)
class PlayedGames:
    """The first so many games of a seed at one table. Where it has a Python function, `answers` has its moves."""

    arm: Arm
    seed: int
    games: int
    workers: int = 1
    answers: AnswerLog | None = None

    def converted(self, convert: Callable[[MoveLog], T], *, in_full: bool) -> Generator[tuple[int, T], None, None]:
        """What `convert` makes of each log in order, with the games so far. Only a round of chunks is ever held."""
        contest, first, size = design([self.arm], []).contest, 0, 4

        def work(chunk: Chunk) -> list[tuple[int, int, T]]:
            return [(len(log.boards), log.ends[-1], convert(log)) for log in self._logs(contest, *chunk, in_full)]

        with ThreadPoolExecutor(self.workers) as threads:
            while first < self.games:
                started, chunks = (
                    time.perf_counter(),
                    split(first, self.games - first, size, self.workers, self.workers),
                )
                parts = [part for chunk in threads.map(work, chunks) for part in chunk]
                fullness = sum(rows for _, rows, _ in parts) / len(chunks) / ROWS_A_CHUNK
                size = max(1, int(size / max(fullness, (time.perf_counter() - started) / _CHUNK_SECONDS, 1 / 8)))
                for games, _, part in parts:
                    first += games
                    yield first, part

    def _logs(self, contest: Contest, first: int, deals: int, in_full: bool) -> Iterator[MoveLog]:
        entry, end, room = build(move_log.log_games, contest.features | {"WATCHED"}), first + deals, 2 * ROWS_A_CHUNK
        tables = np.zeros(1, WORKSPACE), contest.arms, contest.plans, contest.charts, contest.nets
        while first < end:
            answers = self.answers.between(first, end) if self.answers else np.zeros((0, 2), np.int64)
            rows, boards = empty_columns(room, in_full=in_full), np.empty(end - first, Board.dtype)
            ends = np.empty(len(boards), np.int64)
            logged = entry(*tables, self.seed, first, answers, rows, boards, ends)
            if logged == move_log.ANSWER_MISSING:
                raise InputError(
                    "the moves of its Python function were not kept from the start of the run; play it in a new folder"
                )
            if logged:
                filled = MoveColumns(*(column[: ends[logged - 1]] for column in rows))
                yield MoveLog(first, boards[:logged], ends[:logged], filled)
            first, room = first + logged, room if logged else 4 * room
