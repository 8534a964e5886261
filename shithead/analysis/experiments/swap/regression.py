"""A ridge regression of how often a choice fails on its features, so that all deals inform each one.

A deal comes up too seldom to rank its own choices. Only differences between choices on the same shuffles are fitted,
which takes out the worth of the deal itself and much of the luck.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from ....sim.core import Array
from ....sim.rules.ranks import baseline_order, ranks_with
from .choices import Choices

GAME_VARIANCE = 0.15  # of one game's result, about the mean of the choices that shared its shuffle
BROAD, FINE = 0.01, 0.003  # how far a feature is expected to move the rate
# Where the evidence is thin, as after an early Ctrl-C, this leans the chart toward putting the highest cards up.
PRIOR_WORTH_OF_A_PLACE = 0.003


@dataclass(frozen=True)
class Feature:
    """Sorts choices into classes, each with its own weight, by one number for the row and one for the hand."""

    of_row: Array
    of_hand: Array
    spread: float

    @property
    def classes(self) -> int:
        return int((self.of_row.max() + 1) * (self.of_hand.max() + 1))

    def class_of(self, rows: Array, hands: Array) -> Array:
        return np.asarray((self.of_row * (self.of_hand.max() + 1))[rows] + self.of_hand[hands])


def _features(choices: Choices) -> Iterator[Feature]:
    rows, hands = choices.rows, choices.hands
    any_row, any_hand = np.zeros_like(rows.cards), np.zeros_like(hands.cards)
    wild = np.isin(baseline_order(choices.rules), ranks_with(choices.rules, "wild"))
    for copies_up, copies_in_hand in zip(rows.copies.T, hands.copies.T, strict=True):
        yield Feature(copies_up, copies_in_hand, BROAD)
    yield Feature(rows.copies @ wild, hands.copies @ wild, BROAD)
    yield Feature(np.count_nonzero(rows.copies, axis=1), np.count_nonzero(hands.copies, axis=1), BROAD)
    for row_end in (rows.lowest, rows.highest):
        yield Feature(row_end, any_hand, BROAD)
        yield Feature(row_end, hands.lowest, FINE)
        yield Feature(row_end, hands.highest, FINE)
    for hand_end in (hands.lowest, hands.highest):
        yield Feature(any_row, hand_end, BROAD)
    yield Feature(np.arange(len(any_row)), any_hand, FINE)
    yield Feature(any_row, np.arange(len(any_hand)), FINE)


class Regression:
    """The evidence so far, as the regression's normal equations."""

    def __init__(self, choices: Choices) -> None:
        self._choices, self._features = choices, list(_features(choices))
        classes = [feature.classes for feature in self._features]
        self._offsets = np.cumsum([0, *classes])
        penalties = np.repeat([GAME_VARIANCE / feature.spread**2 for feature in self._features], classes)
        self._gram, self._moments = sparse.diags_array(penalties).tocsr(), np.zeros(len(penalties))
        copies = choices.rows.copies
        self._prior = -PRIOR_WORTH_OF_A_PLACE * (copies @ np.arange(copies.shape[1]))[choices.row_of]

    def _columns(self, chosen: Array | slice) -> Iterator[Array]:
        rows, hands = self._choices.row_of[chosen], self._choices.hand_of[chosen]
        for feature, offset in zip(self._features, self._offsets, strict=False):
            yield offset + feature.class_of(rows, hands)

    def _indicators(self, chosen: Array) -> sparse.csr_array:
        columns = np.stack(list(self._columns(chosen)), axis=1)
        starts = np.arange(0, columns.size + 1, len(self._features))
        return sparse.csr_array((np.ones(columns.size), columns.ravel(), starts), (len(chosen), len(self._moments)))

    def add(self, charts: Array, failed: Array, games: Array) -> None:
        """One round: the choice made and the games failed, by chart and deal, out of each deal's `games`."""
        indicators = [self._indicators(chosen) for chosen in charts]
        mean, weights = sum(indicators[1:], indicators[0]) / len(charts), sparse.diags_array(games.astype(float))
        for chosen, features, failures in zip(charts, indicators, failed, strict=True):
            centred = features - mean
            self._gram += centred.T @ weights @ centred
            self._moments += centred.T @ (failures - games * self._prior[chosen])

    def costs(self) -> Array:
        """For every choice, its fitted chance of failing, less a constant for each deal."""
        weights, _ = cg(self._gram, self._moments, rtol=1e-11, M=sparse.diags_array(1 / self._gram.diagonal()))
        # Rounding keeps the last bits of the arithmetic, which differ between machines, from deciding a choice.
        weights = weights.round(6)
        return np.asarray(sum((weights[columns] for columns in self._columns(slice(None))), self._prior).round(6))
