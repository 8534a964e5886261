"""Bounds on the probability of losing each position that an ending can reach.

Positions come round again, so this is a depth-first search with Tarjan's strongly connected components. Within one,
the bounds are drawn in from 0 and from 1 until they stop. They still differ where a player can stall for ever.
"""

from ...codes import EXACTLY_CERTAIN, FLIP, LAY, SEQUENCE
from ..bits import at, count_of, lowest, only, size
from ..builds import outlined
from ..game.layers import actor, cards_left
from ..game.legality import list_legal_moves
from ..layout import Array, Ending, RuleCodes, Solving
from ..moves import count_in, kind_of, move_of
from .endings import FULL, go_to, is_flipping, is_mine, number_after

CLOSED = (1 << 31) - 1  # in the place of `earliest`, once a position's bounds are final


def list_links(solving: Solving, rules: RuleCodes, ending: Ending) -> int:
    """The moves from the solver's game, in the order in which to try them."""
    moves, listed, cards = solving.moves, 0, ending.unseen
    if is_flipping(ending):
        while cards:
            moves[at(listed)], listed = move_of(FLIP, lowest(cards), count_of(cards, lowest(cards))), listed + 1
            cards &= ~only(lowest(cards))
        return listed
    listed, held = list_legal_moves(solving.game, rules, moves), cards_left(actor(solving.game))
    for index in range(listed):  # a win that is found first spares all the other moves
        if kind_of(moves[at(index)]) in (LAY, SEQUENCE) and count_in(moves[at(index)]) == held:
            moves[0], moves[at(index)] = moves[at(index)], moves[0]
    return listed


def _open(solving: Solving, rules: RuleCodes, endings: Array, links: Array, unclosed: Array, parent: int) -> bool:
    """Take in the position just found. Returns whether there was room for its moves."""
    ending = endings[at(solving.found)]
    listed = list_links(solving, rules, ending)
    if solving.linked + listed > len(links):
        return False
    ending.low, ending.high, ending.parent, ending.earliest = 0, EXACTLY_CERTAIN, parent, solving.found
    ending.first_link = ending.next_link = ending.best_link = solving.linked
    for index in range(listed):
        links[at(solving.linked + index)].move = solving.moves[at(index)]
    ending.end_link = solving.linked = solving.linked + listed
    unclosed[at(solving.unclosed)] = solving.found
    solving.found, solving.unclosed = solving.found + 1, solving.unclosed + 1
    return True


def _tighten(solving: Solving, ending: Ending, endings: Array, links: Array) -> bool:
    """Take the bounds from those of the moves tried, and return whether they moved.

    The best move is the last that improved the mover's own bound, and so never one that only goes round.
    """
    mine, low, high = is_mine(solving, ending), ending.low, ending.high
    lows = highs = 0
    lowest_low, highest_high = EXACTLY_CERTAIN, 0
    for index in range(ending.first_link, ending.next_link):
        after, weight = endings[at(links[at(index)].leads_to)], count_in(links[at(index)].move)
        lows, highs = lows + weight * after.low, highs + weight * after.high
        lowest_low, highest_high = min(lowest_low, after.low), max(highest_high, after.high)
        if after.high < high if mine else after.low > low:
            ending.best_link, low, high = index, low if mine else after.low, after.high if mine else high
    if is_flipping(ending):
        low, high = lows // size(ending.unseen), highs // size(ending.unseen)
    elif ending.next_link == ending.end_link:
        low, high = lowest_low if mine else low, high if mine else highest_high
    moved = low != ending.low or high != ending.high
    ending.low, ending.high = low, high
    return moved


def _is_decided(solving: Solving, ending: Ending, after: Ending) -> bool:
    """Whether the mover has found a certain win."""
    return not is_flipping(ending) and (after.high == 0 if is_mine(solving, ending) else after.low == EXACTLY_CERTAIN)


def _close(solving: Solving, first: int, endings: Array, links: Array, unclosed: Array) -> None:
    """Settle the positions from which play can come back to `first`. No flip leads back, so this ends."""
    start, moved = solving.unclosed - 1, True
    while unclosed[at(start)] != first:
        start -= 1
    while moved and start < solving.unclosed - 1:
        moved = False
        for place in range(solving.unclosed - 1, start - 1, -1):
            ending = endings[at(unclosed[at(place)])]
            if ending.low != ending.high:
                moved |= _tighten(solving, ending, endings, links)
    for place in range(start, solving.unclosed):
        endings[at(unclosed[at(place)])].earliest = CLOSED
    solving.unclosed = start


@outlined
def search(solving: Solving, rules: RuleCodes, endings: Array, links: Array, slots: Array, unclosed: Array) -> bool:
    """Solve the position just found, which the solver's game is at. Returns whether all fitted."""
    number = solving.found
    if not _open(solving, rules, endings, links, unclosed, FULL):
        return False
    while number != FULL:
        ending = endings[at(number)]
        if ending.next_link > ending.first_link:
            after = endings[at(links[at(ending.next_link - 1)].leads_to)]
            ending.earliest = min(ending.earliest, after.earliest)
            if ending.next_link == ending.end_link or _is_decided(solving, ending, after):
                _tighten(solving, ending, endings, links)
                if ending.earliest == number:
                    _close(solving, number, endings, links, unclosed)
                number = ending.parent
                continue
        link, ending.next_link = links[at(ending.next_link)], ending.next_link + 1
        go_to(solving, rules, ending)
        link.leads_to = number_after(solving, rules, link.move, ending.unseen, is_flipping(ending), endings, slots)
        if link.leads_to == FULL:
            return False
        if link.leads_to == solving.found:
            if not _open(solving, rules, endings, links, unclosed, number):
                return False
            number = link.leads_to
    return True
