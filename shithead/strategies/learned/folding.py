"""Weights under one rule set, as the kernel reads them. Folded into the first layer, rules cost nothing in play."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...sim.codes import STAGES, WIDTH
from ...sim.core import Array, empty_nets
from ...sim.rules.schema import Rules
from .traits import recipe_for
from .weights import Weights


def write_upper_layers(net: Array, tensors: dict[str, Array], version: int) -> None:
    net["version"] = version
    net["second"] = tensors["second"].transpose(0, 2, 1)
    net["second_bias"], net["last"] = tensors["second_bias"], tensors["last"]
    net["last_bias"][:STAGES] = tensors["last_bias"]


@lru_cache(maxsize=6)
def fold(weights: Weights, rules: Rules) -> Array:
    """An array of one struct, which callers share and must not change.

    A first-layer sum takes each part in the recipe at most once. A recipe has under 2**16 parts, of 16 bits each, so
    every sum fits in 32 bits, whatever the table and the weights.
    """
    nets, recipe = empty_nets(1), recipe_for(rules, weights.version)
    rows, starts = np.unique(recipe[:, 0], return_index=True)
    for parts, layer in zip(np.array(weights.tensors["first"], ndmin=3), nets[0]["rows"], strict=False):
        layer[rows] = np.add.reduceat(parts[recipe[:, 1]], starts, dtype=np.int32)
        slots = layer.reshape(-1, 16, WIDTH)
        for value in range(2, 16):
            slots[:, value] += slots[:, value - 1]
    write_upper_layers(nets[0], weights.tensors, weights.version)
    return nets


@dataclass(frozen=True)
class Folding:
    """A deferred call of `fold`. Unlike the folded network, it is small enough to send to a cluster."""

    weights: Weights
    rules: Rules

    def __call__(self) -> Array:
        return fold(self.weights, self.rules)
