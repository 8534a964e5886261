"""Training by temporal differences: a round plays practice games, and then fits the network to what followed."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from ...sim.codes import STAGES, WEIGHT_BITS, WIDTH
from ...sim.core import (
    Array,
    Sample,
    Teaching,
    TrainingSpace,
    UpperLayers,
    aligned_zeros,
    empty_nets,
    entries,
    native,
    new_workspace,
)
from .folding import write_upper_layers
from .traits import PARTS
from .weights import SHAPES, TENSORS, Weights

_BATCH = 4096  # samples in a step, from as many tables as there are lanes
_STARTS = {version: np.cumsum([0, *map(np.prod, shapes.values())]).tolist() for version, shapes in SHAPES.items()}
_TEACHING = {1: (0.8, 0.0005, False), 2: (0.8, 0.0006, True)}  # by format, the fields of a `Teaching`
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


Batch = tuple[int, list[tuple[Played, Array]]]  # a first layer, and for each lane a table and some of its samples


def _version(values: Array) -> int:
    return max(version for version, starts in _STARTS.items() if starts[-1] <= len(values))


def views_of(values: Array) -> dict[str, Array]:
    version = _version(values)
    parts = np.split(values, _STARTS[version][1:])[:-1]
    return {name: part.reshape(shape) for (name, shape), part in zip(SHAPES[version].items(), parts, strict=True)}


def _rounded(values: Array) -> Array:
    return np.rint(values * (1 << WEIGHT_BITS)).astype(np.int16)


def values_of(weights: Weights) -> Array:
    return np.concatenate([weights.tensors[name].ravel() for name in TENSORS], dtype=np.float32) / (1 << WEIGHT_BITS)


def tensors_of(values: Array) -> dict[str, Array]:
    return views_of(_rounded(values))


def untrained_values(seed: int) -> Array:
    values, rng = np.zeros(_STARTS[1][-1], np.float32), np.random.default_rng(seed)
    for name, spread in {"first": 0.02, "second": 0.08, "last": 0.1}.items():
        views_of(values)[name][:] = rng.normal(0, spread, SHAPES[1][name])
    return values


def _layers(values: Array) -> tuple[Array, Array]:
    """The parts of each first layer, and the rest."""
    version = _version(values)
    _, upper, *_, end = _STARTS[version]
    return values[:upper].reshape(-1, PARTS[version], WIDTH), values[upper:end].view(UpperLayers.dtype)


def _load(net: Array, values: Array) -> Array:
    """Write the upper layers into `net`. Returns the first layer's parts, which the kernel folds for itself."""
    upper = {name: _rounded(each) for name, each in views_of(values).items() if name != "first"}
    write_upper_layers(net, upper, _version(values))
    return _layers(values)[0]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.space, self.nets, self.work = (
            aligned_zeros(1, TrainingSpace.dtype),
            empty_nets(2),
            new_workspace(with_study=True),
        )
        self.rival: Array | None = None  # the folded network that is in `nets` already


class Trainer:
    """A step's work is cut into a fixed number of lanes, so that no result depends on how many threads there are."""

    def __init__(
        self, values: Array, threads: Executor, lanes: int, samples: int, moments: Array | None = None
    ) -> None:
        self._samples = samples  # at each table of a round
        self.values, self._threads, self._lanes = aligned_zeros(len(values), np.float32), threads, lanes
        self.values[:], self.version = values, _version(values)
        # Adam's second moment starts at 1, to keep the first steps small.
        self.moments = np.stack([np.zeros_like(values), np.ones_like(values)]) if moments is None else moments
        self._gradients = aligned_zeros(lanes * (len(values) + -len(values) % 16), np.float32).reshape(lanes, -1)
        self._scratch = _Scratch()
        native(entries.practise)  # so that loading the kernel is not counted as learning

    def round(
        self, tables: Sequence[Practice], rate: float, rng: np.random.Generator, taught: Sequence[Played] = ()
    ) -> tuple[int, float]:
        """Returns the games played, and the mean squared error. The tables are a multiple of the lanes.

        Format 2 is also fitted to any samples that are `taught`, whose targets were found some other way.
        """
        seeds = rng.integers(2**62, size=len(tables)).tolist()
        played = list(self._threads.map(partial(self.play, count=self._samples), tables, seeds))
        error, both = 0.0, [*played, *taught]
        for layer, lanes in self._batches(played, rng) if self.version == 1 else self._batches_by_stage(both, rng):
            add = partial(self._add_gradient, layer)
            error += sum(self._threads.map(add, range(self._lanes), *zip(*lanes, strict=True)))
            list(self._threads.map(partial(self._step, layer, rate), range(self._lanes // 2)))
        return sum(each.games for each in played), error / sum(len(each.samples) for each in both)

    def play(self, table: Practice, seed: int, count: int) -> Played:
        scratch, samples = self._scratch, np.empty(count, Sample.dtype)
        parts = _load(scratch.nets[0], self.values)
        rival_parts = parts[:0]  # a folded network needs none
        if table.rival is not None and table.rival.dtype == np.float32:
            rival_parts, scratch.rival = _load(scratch.nets[1], table.rival), None
        elif table.rival is not None and table.rival is not scratch.rival:
            scratch.nets[1:].view(np.uint8)[:], scratch.rival = table.rival.view(np.uint8), table.rival
        tables = table.arms, table.plans, table.charts, scratch.nets, table.recipe, parts, rival_parts
        teaching = np.array([_TEACHING[self.version]], Teaching.dtype)
        games = native(entries.practise)(scratch.work, scratch.space, *tables, teaching, seed, samples)
        return Played(table.recipe, samples, games)

    def _batches(self, played: list[Played], rng: np.random.Generator) -> Iterator[Batch]:
        """Every sample once, in a random order."""
        shares = rng.permutation(self._samples).reshape(-1, _BATCH // self._lanes)
        for share in np.sort(shares):
            for tables in rng.permutation(len(played)).reshape(-1, self._lanes):
                yield 0, [(played[table], share) for table in tables]

    def _batches_by_stage(self, played: list[Played], rng: np.random.Generator) -> Iterator[Batch]:
        """The same, with one stage in a batch, so that a step has a quarter of the weights to move."""
        batches: list[Batch] = []
        for stage in range(STAGES):
            shares = []
            for table in played:
                chosen = rng.permutation(np.flatnonzero(table.samples["stage"] == stage))
                if count := -(-len(chosen) * self._lanes // _BATCH):
                    shares += [(table, np.sort(share)) for share in np.array_split(chosen, count)]
            shares = [shares[place] for place in rng.permutation(len(shares))]
            batches += [(stage, shares[start : start + self._lanes]) for start in range(0, len(shares), self._lanes)]
        return (batches[place] for place in rng.permutation(len(batches)))

    def _add_gradient(self, layer: int, lane: int, played: Played, chosen: Array) -> float:
        (parts, upper), (by_part, by_upper) = _layers(self.values), _layers(self._gradients[lane])
        space = self._scratch.space
        native(entries.fit)(space, played.recipe, parts[layer], upper, played.samples, chosen, by_part[layer], by_upper)
        return float(space[0]["squared_error"])

    def _step(self, layer: int, rate: float, share: int) -> None:
        """Move a share of one first layer and, with the first share, what stands on that layer."""
        shares, state = self._lanes // 2, (self._scratch.space, self.values, self._gradients, self.moments)
        layers = len(_layers(self.values)[0])
        (start, size), *upper = (
            (low + (high - low) * layer // layers, (high - low) // layers)
            for low, high in pairwise(_STARTS[self.version])
        )
        ends = (start + size * each // shares for each in (share, share + 1))
        native(entries.descend)(*state, *ends, rate * _FIRST_LAYER_RATE)
        for start, size in upper * (not share):
            native(entries.descend)(*state, start, start + size, rate)
