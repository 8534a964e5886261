"""Spreading a contest's deals over workers with joblib."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property
from itertools import pairwise
from typing import Protocol

from ...errors import InputError, flag
from .contest import Contest, Tally, play_deals

CHUNK_SECONDS = 0.08
CHUNKS_A_ROUND = 24  # for each worker; a bounded round bounds the tallies that can pile up unread
MAX_OUTCOMES = 8192  # rows in a chunk that keeps them

Chunk = tuple[int, int]  # the first deal, and how many
PlayChunk = Callable[[Contest, int, int, int], Tally]  # as `play_deals`
TimedTallies = Generator[tuple[Tally, float], None, None]


class Engine(Protocol):
    """Something that plays deals: this machine's cores, a GPU or a cluster."""

    def prepare(self, contest: Contest) -> None:
        """Do any start-up, such as compiling, so that it is not counted as play."""

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        """Tallies of consecutive chunks, in order, which together cover exactly these deals."""

    def close(self) -> None: ...


def timed_chunk(
    contest: Contest, seed: int, first: int, deals: int, play: PlayChunk = play_deals
) -> tuple[Tally, float]:
    start = time.perf_counter()
    return play(contest, seed, first, deals), time.perf_counter() - start


def split(first: int, deals: int, size: int, workers: int, most: int) -> list[Chunk]:
    """The next round of chunks: even in size, and a multiple of the workers where it can be."""
    chunks = min(-(-deals // (size * workers)) * workers, deals)
    edges = [first + deals * index // chunks for index in range(min(chunks, most) + 1)]
    return [(start, end - start) for start, end in pairwise(edges)]


class Workers(ABC):
    """Workers that are dealt rounds of chunks, each sized by how long the last one took."""

    chunk_seconds = CHUNK_SECONDS
    _timed: Contest | None = None
    _seconds_a_deal = 0.0

    @abstractmethod
    def count_workers(self) -> int: ...

    @abstractmethod
    def play_round(self, contest: Contest, seed: int, chunks: list[Chunk]) -> TimedTallies:
        """`timed_chunk` of each, in order."""

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        end, trial = first + deals, 1
        while first < end:
            most = MAX_OUTCOMES if contest.keeps_outcomes else end - first
            if contest is self._timed:
                size, workers = max(1, round(self.chunk_seconds / self._seconds_a_deal)), self.count_workers()
                chunks = split(first, end - first, min(size, most), workers, workers * CHUNKS_A_ROUND)
            else:  # a deal may take a microsecond or a second, so feel the way up to a chunk's size
                chunks, trial = [(first, min(trial, most, end - first))], trial * 4
            with closing(self.play_round(contest, seed, chunks)) as played:
                for tally, seconds in played:
                    if contest is self._timed or seconds >= self.chunk_seconds / 40 or tally.deals == MAX_OUTCOMES:
                        self._timed, self._seconds_a_deal = contest, seconds / tally.deals
                    yield tally
                    first += tally.deals


def only_on_cores() -> InputError:
    return InputError(f"this is worked out on this machine's cores; leave out {flag('device')} and {flag('cluster')}")


class Threads(Workers):
    """This machine's cores. The kernel holds no GIL, so threads are enough."""

    def __init__(self, jobs: int | None = None, play: PlayChunk = play_deals) -> None:
        self._jobs, self._play = jobs, play

    @cached_property
    def workers(self) -> int:
        import joblib  # which takes longer than a short run

        return int(self._jobs or joblib.cpu_count())

    def count_workers(self) -> int:
        return self.workers

    def prepare(self, contest: Contest) -> None:
        self._play(contest, 0, 0, 0)

    def play_round(self, contest: Contest, seed: int, chunks: list[Chunk]) -> TimedTallies:
        if len(chunks) == 1:
            yield timed_chunk(contest, seed, *chunks[0], self._play)
            return
        import joblib

        threads = min(self.workers, len(chunks))
        parallel = joblib.Parallel(threads, backend="threading", return_as="generator", batch_size=1)
        yield from parallel(joblib.delayed(timed_chunk)(contest, seed, *chunk, self._play) for chunk in chunks)

    def close(self) -> None:
        pass
