"""The CUDA entry points: one thread plays a game at a time, and a second launch sums the products of their measures."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba import config, cuda, njit

from ..codes import COUNTERS, MEASURES
from ..kernel.builds import Features, names_read_by
from ..kernel.entries.bulk import play_game
from ..kernel.layout import COUNTS, DESK, Array
from ..library.compiler import OPTIONS, specialised
from ..library.keys import text_key

WARP = 32
# Together these leave a thread 128 registers. More threads would only push each other's games out of the cache.
THREADS_A_BLOCK, BLOCKS_A_PROCESSOR = 128, 4
_TILE = 256 * WARP  # deals whose products a warp sums between atomics

_DESK_WORDS, _COUNTS_WORDS = DESK.itemsize // 8, COUNTS.itemsize // 8


def fit_device() -> tuple[str, int, tuple[int, int]]:
    """The GPU's name, its multiprocessors, and the blocks and threads that fill them."""
    if config.ENABLE_CUDASIM:
        return "numba's CUDA simulator", 1, (2, 3)  # each is a Python thread
    device = cuda.get_current_device()
    blocks = max(device.MULTIPROCESSOR_COUNT * BLOCKS_A_PROCESSOR, 128)  # numba warns of fewer
    return device.name, device.MULTIPROCESSOR_COUNT, (blocks, THREADS_A_BLOCK)


def _unwrapping(function: Callable[..., int]) -> Callable[..., int]:
    """numba's simulator runs a kernel as Python, on wrapped arrays. Compiled code needs the arrays themselves."""
    return lambda *values: function(*(each._item._ary if hasattr(each, "_item") else each for each in values))


def _harmless(disk: Any, use: Callable[..., Any]) -> Callable[..., Any]:
    """A full disk or a damaged file only costs the time to compile."""

    def attempt(*arguments: object) -> Any:
        with suppress(Exception):
            return use(*arguments)
        with suppress(OSError):
            return disk.flush()

    return attempt


@cache
def build_for_gpu(entry: Callable[..., None], features: Features) -> Any:
    kernel = specialised(entry, features & names_read_by(entry))
    if config.ENABLE_CUDASIM:
        kernel.__globals__["play_game"] = _unwrapping(njit(**OPTIONS)(specialised(play_game, features)))
        return cuda.jit(kernel)
    kernel.__qualname__ += f"_{text_key()}"  # numba names its cache by this, and would miss an edit to a callee
    compiled = cuda.jit(launch_bounds=(THREADS_A_BLOCK, BLOCKS_A_PROCESSOR))(kernel)
    with suppress(RuntimeError):  # there is nowhere to write
        compiled.enable_caching()
        disk = compiled._cache
        disk.load_overload, disk.save_overload = (
            _harmless(disk, each) for each in (disk.load_overload, disk.save_overload)
        )
    return compiled


def play_games(
    values: Array,
    arms: Array,
    plans: Array,
    charts: Array,
    nets: Array,
    binning: int,
    seed: int,
    first: int,
    deals: int,
    counts: Array,
    bins: Array,
    outcomes: Array,
) -> None:
    """Fill a column of `values` for each deal, and add to the last three arrays, as `bulk.play` does."""
    # Local memory is interleaved across a warp. It is taken in words because an array of records would not be aligned.
    work_words = cuda.local.array(_DESK_WORDS, np.int64)
    my_counts = cuda.local.array(_COUNTS_WORDS, np.int64)
    my_values = cuda.local.array(MEASURES, np.int32)
    work_words[:] = 0
    my_counts[:] = 0
    work, counted = work_words.view(DESK)[0], my_counts.view(COUNTS)[0]

    # Neighbouring threads take neighbouring deals of one arm, so they read the same rules and write the same rows.
    stride = cuda.gridsize(1)
    for game in range(cuda.grid(1), len(arms) * deals, stride):
        number = game // deals
        index = game - number * deals
        arm = arms[number]
        my_values[:] = 0
        found = play_game(
            work, arm, plans, charts, nets, binning, seed, first + index, counted, my_values, outcomes, index
        )
        for row in range(MEASURES):
            values[number * MEASURES + row, index] = my_values[row]
        if found >= 0:
            cuda.atomic.add(bins, (number, found), 1)
        if index + stride >= deals:  # this thread's last game in the arm
            for place in range(arm.seats * COUNTERS):
                if my_counts[place]:
                    cuda.atomic.add(counts, (number, place // COUNTERS, place % COUNTERS), my_counts[place])
                    my_counts[place] = 0


def add_products(values: Array, deals: int, pairs: Array, products: Array) -> None:
    """A warp takes one pair over one tile of deals. Warps that run together share a tile, which stays in the cache."""
    tiles = (deals + _TILE - 1) // _TILE
    for task in range(cuda.grid(1), tiles * len(pairs) * WARP, cuda.gridsize(1)):
        pair, start = task // WARP % len(pairs), task // WARP // len(pairs) * _TILE
        left, right = pairs[pair, 0], pairs[pair, 1]
        total = np.int64(0)
        for index in range(start + task % WARP, min(start + _TILE, deals), WARP):
            total += np.int64(values[left, index]) * np.int64(values[right, index])
        if total:
            cuda.atomic.add(products, pair, total)
