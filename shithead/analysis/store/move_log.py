"""A run's games played again by the kernel, with every decision kept. Records and the rows of moves both come of it."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ...errors import InputError
from ...play.arm import Arm
from ...sim.core import ANSWER_MISSING, OVERRUN, Array, Board, LoggedMove, entries, native, workspace_for
from ...sim.engines.contest import Contest
from ...sim.engines.threads import Chunk, split
from ...sim.rules.pack import Pack
from ..design import design
from .answer_log import AnswerLog

T = TypeVar("T")

ROWS_A_CHUNK = 80_000
_CHUNK_SECONDS = 0.25
_SLOT_BITS = 16


@dataclass(frozen=True)
class MoveLog:
    """Every decision of some consecutive games."""

    first: int
    boards: Array  # each game's final state
    ends: Array  # where each game's rows end
    rows: Array  # of `LoggedMove`

    @property
    def lengths(self) -> Array:
        return np.diff(self.ends, prepend=0)


def deduplicated(values: Array) -> tuple[Array, Array]:
    """Like `np.unique` with `return_inverse`, but by hashing, which is far quicker. A collision leaves a repeat."""
    slots = values * 0x1E3779B97F4A7C15 >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1
    table, is_used = np.empty(1 << _SLOT_BITS, np.int64), np.zeros(1 << _SLOT_BITS, np.bool_)
    table[slots], is_used[slots] = values, True
    places, displaced = (is_used.cumsum() - 1)[slots], np.flatnonzero(table[slots] != values)
    places[displaced] = is_used.sum() + np.arange(len(displaced))
    return np.concatenate([table[is_used], values[displaced]]), places


def joined(words: list[bytes], numbers: Array, starts: Array, ends: Array) -> bytes:
    """Concatenate `words[number]` for the `numbers` in each span from a start to its end."""
    edges, letters = np.cumsum([0, *map(len, words)]), np.frombuffer(b"".join([*words, bytes(OVERRUN)]), np.uint8)
    text = np.empty(np.diff(edges).take(numbers).sum() + OVERRUN, np.uint8)
    native(entries.spell)(numbers.astype(np.int32, copy=False), starts, ends, edges, letters, text)
    return text[:-OVERRUN].tobytes()


def spelled(sets: Array, pack: Pack) -> tuple[bytes, Array]:
    """The distinct sets of cards as lines of text, low cards first, and the number of the line for each of `sets`."""
    pool, places = deduplicated(sets)
    words = [f"{pack.names[rank]} ".encode() * count for rank in pack.ranks for count in range(16)]
    numbers = np.full((len(pool), len(pack.ranks) + 1), len(words), np.int32)
    numbers[:, :-1] = (pool[:, None] >> 4 * np.array(pack.ranks) & 15) + 16 * np.arange(len(pack.ranks))
    text = joined([*words, b"\n"], numbers.ravel(), np.array([0]), np.array([numbers.size]))
    return text.replace(b" \n", b"\n")[:-1], places


@dataclass(frozen=True)
class PlayedGames:
    """The first so many games of a seed at one table. Where it has a Python function, `answers` has its moves."""

    arm: Arm
    seed: int
    games: int
    workers: int = 1
    answers: AnswerLog | None = None

    def converted(self, convert: Callable[[MoveLog], T]) -> Generator[tuple[int, T], None, None]:
        """What `convert` makes of each log in order, with the games so far. Only a round of chunks is ever held."""
        contest, first, size = design([self.arm], []).contest, 0, 4

        def work(chunk: Chunk) -> list[tuple[int, int, T]]:
            return [(len(log.boards), log.ends[-1], convert(log)) for log in self._logs(contest, *chunk)]

        with ThreadPoolExecutor(self.workers) as threads:
            while first < self.games:
                started = time.perf_counter()
                chunks = split(first, self.games - first, size, self.workers, self.workers)
                parts = [part for chunk in threads.map(work, chunks) for part in chunk]
                fullness = sum(rows for _, rows, _ in parts) / len(chunks) / ROWS_A_CHUNK
                size = max(1, int(size / max(fullness, (time.perf_counter() - started) / _CHUNK_SECONDS, 1 / 8)))
                for games, _, part in parts:
                    first += games
                    yield first, part

    def _logs(self, contest: Contest, first: int, deals: int) -> Iterator[MoveLog]:
        entry, end, room = native(entries.log), first + deals, 2 * ROWS_A_CHUNK
        tables = workspace_for(contest.plans), *contest.tables
        while first < end:
            answers = self.answers.between(first, end) if self.answers else np.zeros((0, 2), np.int64)
            rows, boards = np.empty(room, LoggedMove.dtype), np.empty(end - first, Board.dtype)
            ends = np.empty(len(boards), np.int64)
            logged = entry(*tables, self.seed, first, answers, rows, boards, ends)
            if logged == ANSWER_MISSING:
                raise InputError(
                    "the moves of its Python function were not kept from the start of the run; play it in a new folder"
                )
            if logged:
                yield MoveLog(first, boards[:logged], ends[:logged], rows[: ends[logged - 1]])
            first, room = first + logged, room if logged else 4 * room
