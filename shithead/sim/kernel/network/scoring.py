"""A move's score. The first layer is summed once for a decision, and each further move adds only its difference."""

import numpy as np

from ...codes import CERTAIN, SAFE, SCORE_BITS, SECOND_WIDTH, WEIGHT_BITS, WIDTH, WORDS
from ..bits import at, count_of, lowest, one_of_each
from ..builds import outlined
from ..game.knowledge import know_table
from ..layout import Accumulator, GameState, Move, NetCodes, RuleCodes, Workspace
from .afterstate import blank_stock, foresee
from .inputs import describe, stage_of
from .layers import add_rows, second_layer


def layer_for(version: int, stage: int) -> int:
    return at(stage * (version > 1))


def _update_sums(accumulator: Accumulator, net: NetCodes) -> None:
    adding = removing = 0
    for word in range(WORDS):
        new, old = accumulator.words[word], accumulator.summed[word]
        accumulator.summed[word], changed = new, one_of_each(new ^ old)
        while changed:
            slot = lowest(changed)
            changed &= changed - 1
            now, before, first_row = count_of(new, slot), count_of(old, slot), 16 * (16 * word + slot)
            accumulator.added[at(adding)], accumulator.removed[at(removing)] = first_row + now, first_row + before
            adding, removing = adding + (now != 0), removing + (before != 0)  # an empty slot adds nothing
    rows = net.rows[layer_for(net.version, accumulator.stage)]
    add_rows(accumulator.sums, rows, accumulator.added, adding, accumulator.removed, removing)


def _output(accumulator: Accumulator, net: NetCodes) -> int:
    stage = at(accumulator.stage)
    second_layer(accumulator.sums, net.second, accumulator.stage, accumulator.totals)
    score = int(np.int64(net.last_bias[stage])) << WEIGHT_BITS
    for second in range(SECOND_WIDTH):
        score += (
            max(0, (accumulator.totals[second] >> WEIGHT_BITS) + net.second_bias[stage, second])
            * net.last[stage, second]
        )
    return max(score >> 2 * WEIGHT_BITS - SCORE_BITS, SAFE + 1)


@outlined
def begin_decision(work: Workspace, game: GameState, rules: RuleCodes, net: NetCodes, seat: int) -> None:
    """Take what the player in `seat` knows. The functions below see nothing else of the game."""
    accumulator = work.accumulator
    know_table(game, rules, seat, work.knowledge)
    accumulator.stage, accumulator.version = stage_of(game), net.version
    blank_stock(game, accumulator.afterstate)
    for word in range(WORDS):
        accumulator.summed[word] = accumulator.words[word] = 0
    constant = net.rows[layer_for(net.version, accumulator.stage), 0]
    for unit in range(WIDTH):
        accumulator.sums[unit] = constant[unit]


@outlined
def see_move(work: Workspace, rules: RuleCodes, move: Move) -> bool:
    """Describe where a legal move leads, unless it puts the player out. Returns whether they are still in."""
    afterstate = work.accumulator.afterstate
    foresee(work.knowledge.game, rules, move, afterstate)
    if afterstate.players[at(work.knowledge.seat)].place:
        return False
    describe(work.accumulator, rules, work.knowledge, move)
    return True


@outlined
def score_move(work: Workspace, rules: RuleCodes, net: NetCodes, move: Move) -> int:
    """The log of the odds of losing after a legal move or, with NO_MOVE, in the position as it stands."""
    if not see_move(work, rules, move):
        return SAFE
    _update_sums(work.accumulator, net)
    return _output(work.accumulator, net)


def chance_of(score: int) -> int:
    """The logistic function, in parts of CERTAIN, to within two of them."""
    one = 1 << SCORE_BITS
    doublings = min(abs(score), -SAFE) * 94548 >> SCORE_BITS  # times the log of e to base 2
    part = doublings & one - 1
    odds = (one + (part * (45576 + (part * (14873 + (part * 5071 >> 16)) >> 16)) >> 16)) << (doublings >> SCORE_BITS)
    smaller = (CERTAIN * one + (one + odds >> 1)) // (one + odds)
    return CERTAIN - smaller if score > 0 else smaller
