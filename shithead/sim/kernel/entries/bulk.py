"""The entry point that plays a chunk of deals under every arm and tallies them."""

from typing import Annotated

import numpy as np

from ...codes import MEASURES
from ..bits import at
from ..layout import REAL, ArmCodes, Array, Board, ChartRow, Counts, Ints, IntTable, NetCodes, Outcome, Plan, Workspace
from ..policies.dispatch import play_to_end
from .measures import bin_of, measure, note_outcome
from .numbered_deal import deal_numbered


def play_game(
    work: Workspace,
    arm: ArmCodes,
    plans: Array,
    charts: Array,
    nets: Array,
    binning: int,
    seed: int,
    number: int,
    counts: Counts,
    values: Array,
    outcomes: Array,
    row: int,
) -> int:
    """Play one deal, on any device. Adds to `counts` and `values`, notes any `outcomes[row]`, and returns the bin."""
    deal_numbered(work, arm, seed, number)
    play_to_end(work, arm.rules, plans, charts, nets, counts)
    return _tally(work.boards[REAL], arm, binning, values, outcomes, row)


def _tally(board: Board, arm: ArmCodes, binning: int, values: Array, outcomes: Array, row: int) -> int:
    if len(outcomes):
        note_outcome(board, arm.rules, outcomes[row])
    measure(board, arm, values)
    return bin_of(board, arm, binning)


def add_products(values: Array, deals: int, pairs: Array, products: Array) -> None:
    for pair in range(len(pairs)):
        left, right = values[at(pairs[pair, 0])], values[at(pairs[pair, 1])]
        total = 0
        for index in range(deals):
            total += int(np.int64(left[at(index)]) * np.int64(right[at(index)]))
        products[pair] += total


def play(
    work: Workspace,
    values: Annotated[Array, np.int32, 2],
    arms: list[ArmCodes],
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    pairs: IntTable,
    binning: int,
    seed: int,
    first: int,
    deals: int,
    ended: list[Board],
    products: Ints,
    counts: list[Counts],
    bins: IntTable,
    outcomes: list[Outcome],
) -> None:
    """Add deals `first` onward to the last four arrays. `outcomes` is for one arm, and may be empty.

    `values` is scratch space with a row for each measure of each arm and a column for each deal of a block.
    `pairs` names the rows whose products are summed. Games that Python has played come in `ended`, by arm and deal.
    """
    block = values.shape[1]
    for start in range(0, deals, block):
        in_block = min(block, deals - start)
        for row in range(values.shape[0]):
            for index in range(block):
                values[row, index] = 0
        for number in range(len(arms)):
            arm, counted = arms[number], counts[number]
            for index in range(in_block):
                row, column = start + index, values[number * MEASURES :, index]
                if len(ended):
                    found = _tally(ended[number * deals + row], arm, binning, column, outcomes, row)
                else:
                    found = play_game(
                        work, arm, plans, charts, nets, binning, seed, first + row, counted, column, outcomes, row
                    )
                if found >= 0:
                    bins[number, found] += 1
        add_products(values, in_block, pairs, products)
