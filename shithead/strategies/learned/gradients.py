"""The compiled arithmetic of training, in floats. Play never needs it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ...sim.kernel.codes import MOST_ACTIVE, SAFE, SCORE_BITS, SECOND_WIDTH, WEIGHT_BITS, WIDTH, WORDS
from ...sim.kernel.compiler import cached
from ...sim.kernel.layout import Array
from .floats import dot, load, plus, store

Function = TypeVar("Function", bound=Callable[..., Any])

_TRACE = 0.8  # how much of what came later a lesson is taught, beside the next score: the lambda of TD(lambda)
_COST_OF_A_MOVE = 0.0005  # without it, going round in circles would look as good as winning
_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.998)  # of Adam
_ZERO, _ONE, _TINY, _MOST = map(np.float32, (0, 1, 1e-6, MOST_ACTIVE))
_RUN = 64  # so many of the first layer's units stay in registers


def _compiled(function: Function) -> Function:
    return cast(Function, cached(function, numba.njit(nogil=True, fastmath=True, error_model="numpy")))


@_compiled
def fold_first_layer(parts: Array, recipe: Array, rows: Array) -> None:
    """As `folding.fold` does, with the constant left in row 0."""
    for pair in range(len(recipe)):
        row = recipe[pair, 0]
        target, part = rows[row], parts[recipe[pair, 1]]
        if pair and row == recipe[pair - 1, 0]:
            for unit in range(WIDTH):
                target[unit] += part[unit]
        elif row & 15 > 1:
            before = rows[row - 1]
            for unit in range(WIDTH):
                target[unit] = before[unit] + part[unit]
        else:
            for unit in range(WIDTH):
                target[unit] = part[unit]


@_compiled
def round_first_layer(rows: Array, recipe: Array, rounded: Array, bias: Array) -> None:
    for pair in range(len(recipe)):
        row = recipe[pair, 0]
        if not pair or row != recipe[pair - 1, 0]:
            source, target = rows[row], rounded[row] if row else bias
            for unit in range(WIDTH):
                target[unit] = np.int16(np.rint(source[unit] * np.float32(1 << WEIGHT_BITS)))


@_compiled
def unfold_gradient(by_row: Array, recipe: Array, by_part: Array) -> None:
    """Add each row's gradient to the parts that it was made of, and leave the rows at zero."""
    for pair in range(len(recipe) - 1, -1, -1):
        row = recipe[pair, 0]
        source, part = by_row[row], by_part[recipe[pair, 1]]
        for unit in range(WIDTH):
            part[unit] += source[unit]
        if not pair or row != recipe[pair - 1, 0]:
            if row & 15 > 1:
                before = by_row[row - 1]
                for unit in range(WIDTH):
                    before[unit] += source[unit]
            for unit in range(WIDTH):
                source[unit] = _ZERO


@_compiled
def find_targets(lessons: Array, targets: Array) -> None:
    """The chance of failing that each lesson teaches.

    Daring moves count as they were played. A player who was spared its own, but not its rivals', would learn to stall.
    """
    scale = -1 / (1 << SCORE_BITS)
    for index in range(len(lessons) - 1, -1, -1):
        lesson = lessons[index]
        if lesson.next < 0:
            targets[index] = 1 / (1 + np.exp(scale * lesson.end))
        else:
            later = 1 / (1 + np.exp(scale * lessons[lesson.next].score))
            chance = later + _TRACE * (targets[lesson.next] - later)
            targets[index] = chance + _COST_OF_A_MOVE * (1 - chance)


@_compiled
def _list_rows(words: Array, rows: Array) -> int:
    """Where the position's rows start in the first layer. The constant's is there already."""
    count = 1
    for word in range(WORDS):
        slots = words[word]
        for slot in range(15):
            value = slots >> 4 * slot & 15
            rows[np.uint64(count)] = (256 * word + 16 * slot + value) * WIDTH
            count += value != 0
    return count


@_compiled
def add_gradient(
    lessons: Array, targets: Array, chosen: Array, values: tuple[Array, ...], sums: tuple[Array, ...]
) -> float:
    """Add the gradient of the chosen lessons' log loss to `sums`. Returns their squared error.

    Both tuples hold the folded first layer, and then the other tensors in their stored order.
    """
    rows, second, second_bias, last, last_bias = values
    by_row, by_second, by_second_bias, by_last, by_last_bias = sums
    inputs, alive = np.zeros(16 * WORDS + 1, np.int64), np.zeros(WIDTH + 1, np.uint64)
    first, back = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    hidden, blame = np.zeros(SECOND_WIDTH, np.float32), np.zeros(SECOND_WIDTH, np.float32)
    squared = 0.0
    for index in chosen:
        lesson = lessons[index]
        if lesson.score == SAFE:
            continue
        stage, count, living = lesson.stage, _list_rows(lesson.words, inputs), 0
        for start in range(0, WIDTH, _RUN):
            run = load(rows, start, _RUN)
            for each in range(1, count):
                run = plus(run, _ONE, load(rows, inputs[each] + start, _RUN))
            store(first, start, run)
        for unit in range(WIDTH):
            first[unit], back[unit] = min(first[unit], _MOST), _ZERO
        for unit in range(WIDTH):
            alive[np.uint64(living)] = unit
            living += first[unit] > 0

        levels, layer = load(second_bias, stage * SECOND_WIDTH, SECOND_WIDTH), stage * WIDTH * SECOND_WIDTH
        for each in range(living):
            row = layer + np.int64(alive[each]) * SECOND_WIDTH
            levels = plus(levels, first[alive[each]], load(second, row, SECOND_WIDTH))
        store(hidden, 0, levels)
        score = last_bias[stage]
        for other in range(SECOND_WIDTH):
            hidden[other] = max(hidden[other], _ZERO)
            score += hidden[other] * last[stage, other]

        error = np.float32(1 / (1 + np.exp(-score)) - targets[index])
        squared += float(error * error)
        by_last_bias[stage] += error
        for other in range(SECOND_WIDTH):
            by_last[stage, other] += error * hidden[other]
            blame[other] = error * last[stage, other] * np.float32(hidden[other] > 0)
            by_second_bias[stage, other] += blame[other]
        blames = load(blame, 0, SECOND_WIDTH)
        for each in range(living):
            level, row = first[alive[each]], layer + np.int64(alive[each]) * SECOND_WIDTH
            back[alive[each]] = dot(blames, load(second, row, SECOND_WIDTH)) * np.float32(level < _MOST)
            store(by_second, row, plus(load(by_second, row, SECOND_WIDTH), level, blames))
        for start in range(0, WIDTH, _RUN):
            run = load(back, start, _RUN)
            for each in range(count):
                store(by_row, inputs[each] + start, plus(load(by_row, inputs[each] + start, _RUN), _ONE, run))
    return squared


@_compiled
def take_step(values: Array, gradients: Array, moments: Array, start: int, end: int, rate: float, limit: float) -> None:
    """Adam, on the sum of the gradients, which it leaves at zero."""
    total, step, most = np.zeros(1024, np.float32), np.float32(rate), np.float32(limit)
    for low in range(start, end, len(total)):
        high = min(low + len(total), end)
        total[:] = 0
        for lane in range(len(gradients)):
            gradient = gradients[lane, low:high]
            for place in range(len(gradient)):
                total[place] += gradient[place]
                gradient[place] = _ZERO
        value, mean, spread = values[low:high], moments[0, low:high], moments[1, low:high]
        for place in range(len(value)):
            # Without the floors, what is seldom used would decay into the numbers on which a processor is slow.
            drift = _MOMENTUM * mean[place] + (_ONE - _MOMENTUM) * total[place]
            mean[place] = drift if abs(drift) > _TINY else _ZERO
            spread[place] = max(_MEMORY * spread[place] + (_ONE - _MEMORY) * total[place] * total[place], _TINY)
            value[place] = max(-most, min(value[place] - step * mean[place] / np.sqrt(spread[place]), most))
