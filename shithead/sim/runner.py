"""Spreading a contest's deals over workers with joblib."""

import time
from collections.abc import Generator
from itertools import pairwise
from typing import Protocol

import joblib

from .contest import Contest, Tally, play_deals

CHUNK_SECONDS = 0.08
CHUNKS_A_ROUND = 24  # for each worker; a bounded round bounds the tallies that can pile up unread
MAX_OUTCOMES = 8192  # rows in a chunk that keeps them


class Engine(Protocol):
    """Something that plays deals: this machine's cores, a GPU or a cluster."""

    def prepare(self, contest: Contest) -> None:
        """Do any start-up, such as compiling, so that it is not counted as play."""

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        """Tallies of consecutive chunks, in order, which together cover exactly these deals."""

    def close(self) -> None: ...


def timed_chunk(contest: Contest, seed: int, first: int, deals: int) -> tuple[Tally, float]:
    start = time.perf_counter()
    return play_deals(contest, seed, first, deals), time.perf_counter() - start


def split(first: int, deals: int, size: int, workers: int, most: int) -> list[tuple[int, int]]:
    """The next round of chunks, as (first, count): even in size, and a multiple of the workers where it can be."""
    chunks = min(-(-deals // (size * workers)) * workers, deals)
    edges = [first + deals * index // chunks for index in range(min(chunks, most) + 1)]
    return [(start, end - start) for start, end in pairwise(edges)]


class Threads:
    """This machine's cores. The kernel holds no GIL, so threads are enough."""

    def __init__(self, jobs: int | None = None) -> None:
        self.workers = jobs or joblib.cpu_count()

    def prepare(self, contest: Contest) -> None:
        play_deals(contest, 0, 0, 0)

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        end, size, seconds = first + deals, 1, 0.0
        # A deal may take a microsecond or a second, so feel the way up to a chunk's size.
        while first < end and seconds < CHUNK_SECONDS / 40:
            tally, seconds = timed_chunk(contest, seed, first, min(size, end - first))
            yield tally
            first, size = first + tally.deals, size * 4
        while first < end:
            size = max(1, round(tally.deals * CHUNK_SECONDS / seconds))
            size = min(size, MAX_OUTCOMES) if contest.keeps_outcomes else size
            chunks = split(first, end - first, size, self.workers, self.workers * CHUNKS_A_ROUND)
            parallel = joblib.Parallel(self.workers, backend="threading", return_as="generator", batch_size=1)
            for tally, seconds in parallel(joblib.delayed(timed_chunk)(contest, seed, *chunk) for chunk in chunks):  # noqa: B007
                yield tally
                first += tally.deals

    def close(self) -> None:
        pass
