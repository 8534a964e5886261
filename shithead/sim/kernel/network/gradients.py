"""The arithmetic of training, in floats. Play never needs it."""

import numpy as np

from ...codes import MOST_ACTIVE, MOST_WEIGHT, SAFE, SCORE_BITS, SECOND_WIDTH, WEIGHT_BITS, WIDTH, WORDS
from ..builds import in_floats
from ..layout import Array, Teaching, TrainingSpace, UpperLayers

_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.998)  # of Adam
_ZERO, _ONE, _TINY, _MOST = map(np.float32, (0, 1, 1e-6, MOST_ACTIVE))
_RUN = 64  # so many of the first layer's units stay in registers


# Compiled, these four keep runs of floats in vector registers, which numba's own loops do not manage.


def load(array: Array, start: int, count: int) -> Array:
    """`count` is a constant, and `start` a place in the array's memory."""
    return array.reshape(-1)[start : start + count].copy()


def store(array: Array, start: int, floats: Array) -> None:
    array.reshape(-1)[start : start + len(floats)] = floats


def plus(floats: Array, factor: Array, others: Array) -> Array:
    return floats + factor * others


def dot(floats: Array, others: Array) -> Array:
    return floats @ others


@in_floats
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


@in_floats
def fold_and_round(parts: Array, recipe: Array, rows: Array, rounded: Array) -> None:
    fold_first_layer(parts, recipe, rows)
    for pair in range(len(recipe)):
        row = recipe[pair, 0]
        if not pair or row != recipe[pair - 1, 0]:
            source, target = rows[row], rounded[row]
            for unit in range(WIDTH):
                target[unit] = np.int32(np.rint(source[unit] * np.float32(1 << WEIGHT_BITS)))


@in_floats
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


@in_floats
def find_targets(samples: Array, teaching: Teaching) -> None:
    """The probability of losing that each sample teaches."""
    scale = -1 / (1 << SCORE_BITS)
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        if sample.next < 0:
            sample.target = 1 / (1 + np.exp(scale * sample.end)) + sample.offset * (sample.end != sample.score)
        else:
            later = 1 / (1 + np.exp(scale * samples[sample.next].score))
            chance = later + teaching.trace * (samples[sample.next].target - later) + sample.offset
            sample.target = chance + teaching.cost_of_a_move * (1 - chance)


@in_floats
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


@in_floats
def add_gradient(space: TrainingSpace, upper: UpperLayers, samples: Array, chosen: Array, sums: UpperLayers) -> None:
    """Backpropagate the chosen samples' log loss, into `space.by_row` and `sums`."""
    rows, second, second_bias, last, last_bias = (
        space.rows,
        upper.second,
        upper.second_bias,
        upper.last,
        upper.last_bias,
    )
    by_row, by_second, by_second_bias = space.by_row, sums.second, sums.second_bias
    inputs, active, first, by_first = space.inputs, space.active, space.first, space.by_first
    hidden, by_hidden = space.hidden, space.by_hidden
    squared = 0.0
    for index in chosen:
        sample = samples[index]
        if sample.score == SAFE:
            continue
        stage, count, actives = sample.stage, _list_rows(sample.words, inputs), 0
        for start in range(0, WIDTH, _RUN):
            run = load(rows, start, _RUN)
            for each in range(1, count):
                run = plus(run, _ONE, load(rows, inputs[each] + start, _RUN))
            store(first, start, run)
        for unit in range(WIDTH):
            first[unit], by_first[unit] = min(first[unit], _MOST), _ZERO
        for unit in range(WIDTH):
            active[np.uint64(actives)] = unit
            actives += first[unit] > 0

        levels, layer = load(second_bias, stage * SECOND_WIDTH, SECOND_WIDTH), stage * WIDTH * SECOND_WIDTH
        for each in range(actives):
            row = layer + np.int64(active[each]) * SECOND_WIDTH
            levels = plus(levels, first[active[each]], load(second, row, SECOND_WIDTH))
        store(hidden, 0, levels)
        score = last_bias[stage]
        for other in range(SECOND_WIDTH):
            hidden[other] = max(hidden[other], _ZERO)
            score += hidden[other] * last[stage, other]

        error = np.float32(1 / (1 + np.exp(-score)) - sample.target)
        squared += float(error * error)
        sums.last_bias[stage] += error
        for other in range(SECOND_WIDTH):
            sums.last[stage, other] += error * hidden[other]
            by_hidden[other] = error * last[stage, other] * np.float32(hidden[other] > 0)
            by_second_bias[stage, other] += by_hidden[other]
        by_levels = load(by_hidden, 0, SECOND_WIDTH)
        for each in range(actives):
            level, row = first[active[each]], layer + np.int64(active[each]) * SECOND_WIDTH
            by_first[active[each]] = dot(by_levels, load(second, row, SECOND_WIDTH)) * np.float32(level < _MOST)
            store(by_second, row, plus(load(by_second, row, SECOND_WIDTH), level, by_levels))
        for start in range(0, WIDTH, _RUN):
            run = load(by_first, start, _RUN)
            for each in range(count):
                store(by_row, inputs[each] + start, plus(load(by_row, inputs[each] + start, _RUN), _ONE, run))
    space.squared_error = squared


@in_floats
def take_step(total: Array, values: Array, gradients: Array, moments: Array, start: int, end: int, rate: float) -> None:
    """Adam, on the sum of the gradients, which it leaves at zero."""
    step, most = np.float32(rate), np.float32(MOST_WEIGHT)
    for low in range(start, end, len(total)):
        high = min(low + len(total), end)
        for place in range(len(total)):
            total[place] = _ZERO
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
