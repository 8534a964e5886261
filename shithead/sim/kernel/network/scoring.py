"""A move's score. The first layer is summed once for a decision, and each further move adds only its difference."""

import numpy as np

from ..bits import at, count_of, either, lowest, only
from ..builds import outlined
from ..codes import MOST_ACTIVE, SAFE, SCORE_BITS, SECOND_WIDTH, WEIGHT_BITS, WIDTH, WORDS
from ..layout import GameState, Mind, Move, NetCodes, RuleCodes
from ..policies.facts import unseen_cards
from .inputs import describe, stage_of
from .outlook import blank_stock, foresee

# numba widens small integers. Every cast below narrows them again, without which the loops are not vectorised.


def _row(slot: int, value: int) -> int:
    """An empty slot adds nothing, and one row of zeros stays in the cache."""
    return at(either(value != 0, 16 * slot + value, 0))


def _update_sums(mind: Mind, net: NetCodes) -> None:
    for word in range(WORDS):
        new, old = mind.words[word], mind.summed[word]
        mind.summed[word], changed = new, new ^ old
        while changed:
            slot = lowest(changed)
            changed &= ~only(slot)
            added, removed = _row(16 * word + slot, count_of(new, slot)), _row(16 * word + slot, count_of(old, slot))
            for unit in range(WIDTH):
                mind.sums[unit] = np.int16(mind.sums[unit] + net.rows[added, unit] - net.rows[removed, unit])


def _output(mind: Mind, net: NetCodes) -> int:
    stage = at(mind.stage)
    for unit in range(WIDTH):
        mind.active[unit] = min(max(mind.sums[unit], np.int16(0)), np.int16(MOST_ACTIVE << WEIGHT_BITS))
    score = int(np.int64(net.last_bias[stage])) << WEIGHT_BITS
    for second in range(SECOND_WIDTH):
        total = np.int32(0)
        for unit in range(WIDTH):
            total = np.int32(total + np.int32(mind.active[unit]) * np.int32(net.second[stage, second, unit]))
        score += max(0, (total >> WEIGHT_BITS) + net.second_bias[stage, second]) * net.last[stage, second]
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
