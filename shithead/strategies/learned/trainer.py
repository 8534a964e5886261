"""Training by temporal differences: a round plays practice games, and then fits the network to what followed."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...sim.kernel.builds import build, features_for
from ...sim.kernel.codes import INPUT_ROWS, MAX_EXCHANGES, WEIGHT_BITS, WIDTH
from ...sim.kernel.entries.practice import LEARNER, practise
from ...sim.kernel.layout import WORKSPACE, Array, Lesson, aligned_zeros, empty_nets
from . import gradients
from .folding import write_upper_layers
from .weights import SHAPES, Weights

_BATCH = 4096  # lessons in a step, from as many tables as there are lanes
_SIZES = [int(np.prod(shape)) for shape in SHAPES.values()]
_FIRST_LAYER_RATE = 0.4  # a unit there sums some two hundred parts
_LIMIT = 2.0  # on every weight, which keeps the kernel's sums within their integers


@dataclass(frozen=True)
class Practice:
    """One table to practise at. Its first plan is the learner's, and any other network is its rival's."""

    arms: Array
    plans: Array
    charts: Array
    recipe: Array
    rival: Array | None = None  # a folded network, or the values of an earlier round


@dataclass(frozen=True)
class Played:
    recipe: Array
    lessons: Array
    targets: Array
    games: int


def _tensors(values: Array) -> dict[str, Array]:
    parts = np.split(values, np.cumsum(_SIZES))[:-1]
    return {name: part.reshape(shape) for (name, shape), part in zip(SHAPES.items(), parts, strict=True)}


def _rounded(values: Array) -> Array:
    return np.rint(values * (1 << WEIGHT_BITS)).astype(np.int16)


def values_of(weights: Weights) -> Array:
    return np.concatenate([weights.tensors[name].ravel() for name in SHAPES], dtype=np.float32) / (1 << WEIGHT_BITS)


def tensors_of(values: Array) -> dict[str, Array]:
    return _tensors(_rounded(values))


def untrained_values(seed: int) -> Array:
    values, rng = np.zeros(sum(_SIZES), np.float32), np.random.default_rng(seed)
    for name, spread in {"first": 0.02, "second": 0.08, "last": 0.1}.items():
        _tensors(values)[name][:] = rng.normal(0, spread, SHAPES[name])
    return values


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.rows, self.by_row = aligned_zeros(2 * INPUT_ROWS * WIDTH, np.float32).reshape(2, -1, WIDTH)
        self.nets, self.workspace = empty_nets(2), np.zeros(1, WORKSPACE)
        self.moves = np.zeros(MAX_EXCHANGES, np.int64)


class Trainer:
    """A step's work is cut into a fixed number of lanes, so that no result depends on how many threads there are."""

    def __init__(
        self, values: Array, threads: Executor, lanes: int, lessons: int, moments: Array | None = None
    ) -> None:
        self._lessons = lessons  # at each table of a round
        self.values, self._threads, self._lanes = aligned_zeros(len(values), np.float32), threads, lanes
        self.values[:] = values
        # Starting the spreads high makes the first steps gentle.
        self.moments = np.stack([np.zeros_like(values), np.ones_like(values)]) if moments is None else moments
        self._gradients = aligned_zeros(lanes * (len(values) + -len(values) % 16), np.float32).reshape(lanes, -1)
        self._scratch = _Scratch()
        self._tensors, self._lane_tensors = _tensors(self.values), list(map(_tensors, self._gradients))

    def prepare(self, tables: Sequence[Practice]) -> None:
        """Compile, so that it is not counted as learning. This changes nothing."""
        for table in tables:
            played = self.play(table, 0, 0)
        self._add_gradient(0, played, np.zeros(0, np.int64))
        gradients.take_step(self.values, self._gradients, self.moments, 0, 0, 0.0, _LIMIT)

    def round(self, tables: Sequence[Practice], rate: float, rng: np.random.Generator) -> tuple[int, float]:
        """Returns the games played, and the mean squared error. The tables are a multiple of the lanes."""
        played = list(
            self._threads.map(
                partial(self.play, count=self._lessons), tables, rng.integers(2**62, size=len(tables)).tolist()
            )
        )
        error = 0.0
        for batch in self._batches(played, rng):
            error += sum(self._threads.map(self._add_gradient, range(self._lanes), *zip(*batch, strict=True)))
            list(self._threads.map(partial(self._step, rate), range(self._lanes // 2)))
        return sum(each.games for each in played), error / (len(played) * self._lessons)

    def _fold(self, values: Array, recipe: Array, net: Array) -> None:
        gradients.fold_first_layer(values[: _SIZES[0]].reshape(SHAPES["first"]), recipe, self._scratch.rows)
        gradients.round_first_layer(self._scratch.rows, recipe, net["rows"], net["bias"])
        write_upper_layers(net, {name: _rounded(each) for name, each in _tensors(values).items() if name != "first"})

    def play(self, table: Practice, seed: int, count: int) -> Played:
        scratch, lessons = self._scratch, np.empty(count, Lesson.dtype)
        self._fold(self.values, table.recipe, scratch.nets[LEARNER])
        if table.rival is not None and table.rival.dtype == np.float32:
            self._fold(table.rival, table.recipe, scratch.nets[1])
        elif table.rival is not None:
            scratch.nets[1:].view(np.uint8)[:] = table.rival.view(np.uint8)
        entry = build(practise, features_for(table.arms["rules"], table.plans))
        games = entry(
            scratch.workspace, table.arms, table.plans, table.charts, scratch.nets, seed, scratch.moves, lessons
        )
        targets = np.empty(len(lessons), np.float32)
        gradients.find_targets(lessons, targets)
        return Played(table.recipe, lessons, targets, games)

    def _batches(self, played: list[Played], rng: np.random.Generator) -> Iterator[list[tuple[Played, Array]]]:
        """Every lesson once, in a random order."""
        shares = rng.permutation(self._lessons).reshape(-1, _BATCH // self._lanes)
        for share in np.sort(shares):
            for tables in rng.permutation(len(played)).reshape(-1, self._lanes):
                yield [(played[table], share) for table in tables]

    def _add_gradient(self, lane: int, played: Played, chosen: Array) -> float:
        scratch, (parts, *upper) = self._scratch, self._tensors.values()
        by_part, *by_upper = self._lane_tensors[lane].values()
        gradients.fold_first_layer(parts, played.recipe, scratch.rows)
        values, sums = (scratch.rows, *upper), (scratch.by_row, *by_upper)
        error = gradients.add_gradient(played.lessons, played.targets, chosen, values, sums)
        gradients.unfold_gradient(scratch.by_row, played.recipe, by_part)
        return error

    def _step(self, rate: float, share: int) -> None:
        shares, state = self._lanes // 2, (self.values, self._gradients, self.moments)
        start, end = (_SIZES[0] * each // shares for each in (share, share + 1))
        gradients.take_step(*state, start, end, rate * _FIRST_LAYER_RATE, _LIMIT)
        if not share:
            gradients.take_step(*state, _SIZES[0], len(self.values), rate, _LIMIT)
