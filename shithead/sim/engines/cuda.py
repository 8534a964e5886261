"""Playing a contest on an NVIDIA GPU."""

import logging
import time
from collections.abc import Generator
from typing import Any

import numpy as np
from numba import cuda

from ...errors import InputError, flag
from ..codes import MEASURES
from ..kernel.builds import IMAGINING
from ..kernel.layout import OUTCOME
from . import gpu_grid
from .contest import Contest, Tally
from .threads import CHUNK_SECONDS

MAX_VALUES = 2**28  # measures that one launch may leave on the device: a gigabyte
MAX_OUTCOMES = 2**17  # rows in a chunk that keeps them
MAX_LAUNCH_SECONDS = 0.5  # a card that drives a display kills a launch after about two


def _looks_ahead(contest: Contest) -> bool:
    """One such game can take a GPU's thread many seconds, and a launch cannot end in the middle of a game."""
    return bool(contest.features & IMAGINING)


class Gpu:
    """The first GPU that CUDA shows."""

    def __init__(self) -> None:
        if not cuda.is_available():
            raise InputError(
                f"{flag('device', 'cuda')} found no NVIDIA GPU with a working driver; leave it out to use the CPU"
            )
        self.name, self._processors, self._launch_shape = gpu_grid.fit_device()
        self._has_watchdog = getattr(cuda.get_current_device(), "KERNEL_EXEC_TIMEOUT", 0)  # the simulator lacks it
        logging.getLogger("shithead").info("Loading the engine onto the GPU. The first time takes a few minutes.")

    def prepare(self, contest: Contest) -> None:
        if "SEARCHES" in contest.features:
            raise InputError(
                "a player that searches, such as grandmaster, needs more memory than a GPU has for each game; "
                f"leave out {flag('device', 'cuda')}"
            )
        if self._has_watchdog and _looks_ahead(contest):
            raise InputError(
                "this GPU also drives a display, and would cut off the slow games of a player that looks ahead, "
                f"such as master or playout; leave out {flag('device', 'cuda')}"
            )
        self._play_chunk(contest, self._upload(contest, 1), 0, 0, 0)

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        end, tables = first + deals, self._upload(contest, deals)
        most = min(MAX_OUTCOMES, tables[0].shape[1]) if contest.keeps_outcomes else deals
        size = fewest = -(-self._processors * gpu_grid.WARP // len(contest.arms))
        allowed, longest = 0.0, np.inf if _looks_ahead(contest) else MAX_LAUNCH_SECONDS
        while first < end:
            start = time.perf_counter()
            tally = self._play_chunk(contest, tables, seed, first, min(size, most, end - first))
            seconds = time.perf_counter() - start
            yield tally
            # No launch is shorter than its longest game. Where playouts make that long, fewer games would not help.
            allowed = allowed or min(longest, max(CHUNK_SECONDS, 2 * seconds))
            first, size = first + tally.deals, max(fewest, round(tally.deals * min(8, allowed / seconds)))

    def close(self) -> None:
        pass

    def _upload(self, contest: Contest, deals: int) -> list[Any]:
        """Room for the measures of one launch, then the contest's arrays."""
        rows = len(contest.arms) * MEASURES
        values = cuda.device_array((rows, max(1, min(deals, MAX_VALUES // rows))), np.int32)
        return [values, *map(cuda.to_device, (*contest.tables, contest.pairs))]

    def _play_chunk(self, contest: Contest, tables: list[Any], seed: int, first: int, deals: int) -> Tally:
        values, arms, plans, charts, nets, pairs = tables
        empty, no_outcomes = Tally.empty(contest), np.zeros(deals if contest.keeps_outcomes else 0, OUTCOME)
        sums = [cuda.to_device(each) for each in (empty.products, empty.counts, empty.bins, no_outcomes)]
        play_games, add_products = (
            gpu_grid.build_for_gpu(entry, contest.features) for entry in (gpu_grid.play_games, gpu_grid.add_products)
        )
        for start in range(0, max(deals, 1), values.shape[1]):  # a launch of no deals compiles
            count = min(values.shape[1], deals - start)
            play_games[self._launch_shape](
                values, arms, plans, charts, nets, contest.binning, seed, first + start, count, *sums[1:]
            )
            add_products[self._launch_shape](values, count, pairs, sums[0])
        products, counts, bins, outcomes = (each.copy_to_host() for each in sums)
        return Tally(deals, products, counts, bins, outcomes if contest.keeps_outcomes else None)
