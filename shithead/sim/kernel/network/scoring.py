"""A move's score. The first layer is summed once for a decision, and each further move adds only its difference."""

import numpy as np

from ..bits import at, count_of, lowest, one_of_each
from ..builds import outlined
from ..codes import CERTAIN, SAFE, SCORE_BITS, SECOND_WIDTH, WEIGHT_BITS, WIDTH, WORDS
from ..layout import GameState, Mind, Move, NetCodes, RuleCodes
from ..policies.facts import unseen_cards
from .inputs import describe, stage_of
from .layers import add_rows, second_layer
from .outlook import blank_stock, copy_seen, foresee


def _update_sums(mind: Mind, net: NetCodes) -> None:
    adding = removing = 0
    for word in range(WORDS):
        new, old = mind.words[word], mind.summed[word]
        mind.summed[word], changed = new, one_of_each(new ^ old)
        while changed:
            slot = lowest(changed)
            changed &= changed - 1
            now, before, first_row = count_of(new, slot), count_of(old, slot), 16 * (16 * word + slot)
            mind.added[at(adding)], mind.removed[at(removing)] = first_row + now, first_row + before
            adding, removing = adding + (now != 0), removing + (before != 0)  # an empty slot adds nothing
    add_rows(mind.sums, net.rows, mind.added, adding, mind.removed, removing)


def _output(mind: Mind, net: NetCodes) -> int:
    stage = at(mind.stage)
    second_layer(mind.sums, net.second, mind.stage, mind.totals)
    score = int(np.int64(net.last_bias[stage])) << WEIGHT_BITS
    for second in range(SECOND_WIDTH):
        score += max(0, (mind.totals[second] >> WEIGHT_BITS) + net.second_bias[stage, second]) * net.last[stage, second]
    return max(score >> 2 * WEIGHT_BITS - SCORE_BITS, SAFE + 1)


@outlined
def begin_decision(game: GameState, rules: RuleCodes, mind: Mind, net: NetCodes) -> None:
    mind.stage, mind.unseen = stage_of(game), unseen_cards(game, rules)
    blank_stock(game, mind.outlook)
    for word in range(WORDS):
        mind.summed[word] = 0
    for unit in range(WIDTH):
        mind.sums[unit] = net.bias[unit]


@outlined
def see_move(game: GameState, rules: RuleCodes, mind: Mind, move: Move) -> bool:
    """Describe where a legal move leads, unless it puts the actor out. Returns whether they are still in."""
    foresee(game, rules, move, mind.outlook)
    if mind.outlook.players[at(game.seat)].place:
        return False
    describe(mind, rules, game.seat, move)
    return True


@outlined
def score_move(game: GameState, rules: RuleCodes, mind: Mind, net: NetCodes, move: Move) -> int:
    """The log of the odds that the actor fails after a legal move. It follows `begin_decision`."""
    if not see_move(game, rules, mind, move):
        return SAFE
    _update_sums(mind, net)
    return _output(mind, net)


def chance_of(score: int) -> int:
    """The logistic function, in parts of CERTAIN, to within two of them."""
    one = 1 << SCORE_BITS
    doublings = min(abs(score), -SAFE) * 94548 >> SCORE_BITS  # times the log of e to base 2
    part = doublings & one - 1
    odds = (one + (part * (45576 + (part * (14873 + (part * 5071 >> 16)) >> 16)) >> 16)) << (doublings >> SCORE_BITS)
    smaller = (CERTAIN * one + (one + odds >> 1)) // (one + odds)
    return CERTAIN - smaller if score > 0 else smaller


@outlined
def score_standing(game: GameState, rules: RuleCodes, mind: Mind, net: NetCodes, seat: int) -> int:
    """The same for a position as it stands, as the player in `seat` knows it, whoever is to move."""
    if game.players[at(seat)].place:
        return SAFE
    asked, game.seat = game.seat, seat
    begin_decision(game, rules, mind, net)
    copy_seen(game, mind.outlook)
    game.seat = mind.outlook.seat = asked
    describe(mind, rules, seat, 0)
    _update_sums(mind, net)
    return _output(mind, net)
