"""Training by temporal differences: a round plays practice games, and then fits the network to what followed."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...sim.codes import WEIGHT_BITS, WIDTH
from ...sim.core import WORKSPACE, Array, Sample, TrainingSpace, UpperLayers, aligned_zeros, empty_nets, entries, native
from .folding import write_upper_layers
from .weights import SHAPES, Weights

_BATCH = 4096  # samples in a step, from as many tables as there are lanes
_SIZES = [int(np.prod(shape)) for shape in SHAPES.values()]
_FIRST_LAYER_RATE = 0.4  # lower, because each unit of the first layer sums some two hundred weights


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
    samples: Array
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


def _layers(values: Array) -> tuple[Array, Array]:
    """The first layer's parts, and the rest."""
    return values[: _SIZES[0]].reshape(-1, WIDTH), values[_SIZES[0] : sum(_SIZES)].view(UpperLayers.dtype)


def _load(net: Array, values: Array) -> Array:
    """Write the upper layers into `net`. Returns the first layer's parts, which the kernel folds for itself."""
    write_upper_layers(net, {name: _rounded(each) for name, each in _tensors(values).items() if name != "first"})
    return _layers(values)[0]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.space, self.nets, self.work = aligned_zeros(1, TrainingSpace.dtype), empty_nets(2), np.zeros(1, WORKSPACE)


class Trainer:
    """A step's work is cut into a fixed number of lanes, so that no result depends on how many threads there are."""

    def __init__(
        self, values: Array, threads: Executor, lanes: int, samples: int, moments: Array | None = None
    ) -> None:
        self._samples = samples  # at each table of a round
        self.values, self._threads, self._lanes = aligned_zeros(len(values), np.float32), threads, lanes
        self.values[:] = values
        # Adam's second moment starts at 1, to keep the first steps small.
        self.moments = np.stack([np.zeros_like(values), np.ones_like(values)]) if moments is None else moments
        self._gradients = aligned_zeros(lanes * (len(values) + -len(values) % 16), np.float32).reshape(lanes, -1)
        self._scratch = _Scratch()
        native(entries.practise)  # so that loading the kernel is not counted as learning

    def round(self, tables: Sequence[Practice], rate: float, rng: np.random.Generator) -> tuple[int, float]:
        """Returns the games played, and the mean squared error. The tables are a multiple of the lanes."""
        seeds = rng.integers(2**62, size=len(tables)).tolist()
        played = list(self._threads.map(partial(self.play, count=self._samples), tables, seeds))
        error = 0.0
        for batch in self._batches(played, rng):
            error += sum(self._threads.map(self._add_gradient, range(self._lanes), *zip(*batch, strict=True)))
            list(self._threads.map(partial(self._step, rate), range(self._lanes // 2)))
        return sum(each.games for each in played), error / (len(played) * self._samples)

    def play(self, table: Practice, seed: int, count: int) -> Played:
        scratch, samples = self._scratch, np.empty(count, Sample.dtype)
        parts = _load(scratch.nets[0], self.values)
        rival_parts = parts[:0]  # a folded network needs none
        if table.rival is not None and table.rival.dtype == np.float32:
            rival_parts = _load(scratch.nets[1], table.rival)
        elif table.rival is not None:
            scratch.nets[1:].view(np.uint8)[:] = table.rival.view(np.uint8)
        tables = table.arms, table.plans, table.charts, scratch.nets, table.recipe
        games = native(entries.practise)(scratch.work, scratch.space, *tables, parts, rival_parts, seed, samples)
        return Played(table.recipe, samples, games)

    def _batches(self, played: list[Played], rng: np.random.Generator) -> Iterator[list[tuple[Played, Array]]]:
        """Every sample once, in a random order."""
        shares = rng.permutation(self._samples).reshape(-1, _BATCH // self._lanes)
        for share in np.sort(shares):
            for tables in rng.permutation(len(played)).reshape(-1, self._lanes):
                yield [(played[table], share) for table in tables]

    def _add_gradient(self, lane: int, played: Played, chosen: Array) -> float:
        space, sums = self._scratch.space, _layers(self._gradients[lane])
        native(entries.fit)(space, played.recipe, *_layers(self.values), played.samples, chosen, *sums)
        return float(space[0]["squared_error"])

    def _step(self, rate: float, share: int) -> None:
        shares, state = self._lanes // 2, (self._scratch.space, self.values, self._gradients, self.moments)
        start, end = (_SIZES[0] * each // shares for each in (share, share + 1))
        native(entries.descend)(*state, start, end, rate * _FIRST_LAYER_RATE)
        if not share:
            native(entries.descend)(*state, _SIZES[0], len(self.values), rate)
