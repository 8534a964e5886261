"""Games to be played in bulk, as arrays, and the whole numbers that come back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .. import codes
from ..boards import Tables
from ..kernel.builds import Features, features_for
from ..kernel.entries import play
from ..kernel.layout import COUNTS, OUTCOME, Array, Board, stacked_nets, workspace_for
from ..library.loader import native

_NONE_ENDED = np.zeros(0, Board.dtype)
_BLOCK_VALUES = 2**20  # keeps the measures of a block of deals within the processor's cache


@dataclass(frozen=True)
class Contest:
    """Arms that are all played on the same deals, and what to add up about them."""

    arms: Array
    plans: Array
    charts: Array
    networks: Sequence[Callable[[], Array]]  # each makes one of `nets`, which are too large to send to a cluster
    pairs: Array  # columns, numbered `arm * MEASURES + measure`, whose products are summed
    binning: int = codes.BIN_NOTHING
    bin_count: int = 0
    keeps_outcomes: bool = False  # a row for each game; for one arm only

    @cached_property
    def nets(self) -> Array:
        return stacked_nets(self.networks)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "nets"}

    @property
    def tables(self) -> Tables:
        return Tables(self.arms, self.plans, self.charts, self.nets)

    @property
    def features(self) -> Features:
        return features_for(self.arms["rules"], self.plans)


@dataclass(frozen=True)
class Tally:
    """Sums over consecutive deals. They are integers, so they come out the same however the deals are split."""

    deals: int
    products: Array  # by pair
    counts: Array  # by arm, chair and counter
    bins: Array  # by arm and bin
    outcomes: Array | None = None  # of one chunk; they are not carried into a sum

    @classmethod
    def empty(cls, contest: Contest) -> "Tally":
        arms = len(contest.arms)
        shapes = len(contest.pairs), (arms, codes.MAX_PLAYERS, codes.COUNTERS), (arms, contest.bin_count)
        return cls(0, *(np.zeros(shape, np.int64) for shape in shapes))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals, self.products + other.products, self.counts + other.counts, self.bins + other.bins
        )


def play_deals(contest: Contest, seed: int, first: int, deals: int, ended: Array = _NONE_ENDED) -> Tally:
    """Play one chunk on this thread, or tally its games where they have `ended` already."""
    sums = Tally.empty(contest)
    outcomes = np.zeros(deals if contest.keeps_outcomes else 0, OUTCOME)
    columns = len(contest.arms) * codes.MEASURES
    # An odd number of cache lines to a row stops the rows from competing for the same few lines.
    block = 16 * (min(max(_BLOCK_VALUES // columns // 16, 1), 5) | 1)
    native(play, contest.features)(
        workspace_for(contest.plans),
        np.zeros((columns, block), np.int32),
        *contest.tables,
        contest.pairs,
        contest.binning,
        seed,
        first,
        deals,
        ended,
        sums.products,
        sums.counts.reshape(-1).view(COUNTS),
        sums.bins,
        outcomes,
    )
    return Tally(deals, sums.products, sums.counts, sums.bins, outcomes if contest.keeps_outcomes else None)
