"""The network's two sums. On a processor, the compiler puts vector instructions in their place."""

import numpy as np

from ...codes import MOST_ACTIVE, SECOND_WIDTH, WEIGHT_BITS, WIDTH
from ..layout import Array


def add_rows(sums: Array, rows: Array, added: Array, adding: int, removed: Array, removing: int) -> None:
    for index in range(adding):
        for unit in range(WIDTH):
            sums[unit] = np.int32(sums[unit] + rows[added[index], unit])
    for index in range(removing):
        for unit in range(WIDTH):
            sums[unit] = np.int32(sums[unit] - rows[removed[index], unit])


def second_layer(sums: Array, weights: Array, stage: int, totals: Array) -> None:
    for second in range(SECOND_WIDTH):
        total = np.int64(0)
        for unit in range(WIDTH):
            total += np.int64(min(max(sums[unit], 0), MOST_ACTIVE << WEIGHT_BITS)) * weights[stage, second, unit]
        totals[second] = total
