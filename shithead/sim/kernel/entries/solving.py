"""The entry point that solves an ending."""

from typing import Annotated, TypeAlias

import numpy as np

from ...codes import EXACTLY_CERTAIN, NO_MOVE
from ..bits import at
from ..game.knowledge import copy_table, unknown_in_hand
from ..game.layers import actor
from ..layout import Array, Ending, Ints, IntTable, Knowledge, Link, RuleCodes, Solving
from ..solver.endings import FIRST_ENDING, FULL, LOST, WON, is_flipping, is_mine, number_after, restart
from ..solver.search import CLOSED, search

Numbers: TypeAlias = Annotated[Array, np.int32, 1]


def _begin(solving: Solving, knowledge: Knowledge, endings: Array) -> int:
    """Returns the cards that may be face down."""
    seen, start = knowledge.game, solving.start
    copy_table(seen, start)
    start.turns, start.remembers = -1, 0  # the limit on turns never ends a line
    copy_table(start, solving.game)
    for seat in range(seen.seats):
        start.players[at(seat)] = solving.game.players[at(seat)] = seen.players[at(seat)]
    solving.me, solving.rival, solving.found = seen.seat, actor(seen).ahead, FIRST_ENDING
    for end in (WON, LOST):
        endings[end].low = endings[end].high = EXACTLY_CERTAIN * (end == LOST)
        endings[end].earliest = CLOSED
    rival = start.players[at(solving.rival)]
    deduced = knowledge.unseen * (unknown_in_hand(rival) != 0)
    rival.hand = rival.known + deduced
    return knowledge.unseen - deduced


def _write_line(solving: Solving, number: int, endings: Array, links: Array, line: Array) -> None:
    for place in range(len(line)):
        ending = endings[at(number)]
        if number < FIRST_ENDING or is_flipping(ending):
            line[place] = NO_MOVE
        else:
            link = links[at(ending.best_link)]
            line[place], number = 2 * link.move + is_mine(solving, ending), link.leads_to


def solve(
    solving: Solving,
    knowledge: Knowledge,
    rules: RuleCodes,
    moves: Ints,
    endings: list[Ending],
    links: list[Link],
    slots: Numbers,
    unclosed: Numbers,
    bounds: IntTable,
    lines: IntTable,
) -> int:
    """The least and the most probability of losing after each legal move, in parts of EXACTLY_CERTAIN.

    The rival's hand is known, or is all the unseen cards. A line is the best play up to the next flip: twice each move,
    plus 1 for the actor's own. `solving` and `slots` start at zero. Returns the positions looked at, or 0 if they
    did not fit.
    """
    unseen = _begin(solving, knowledge, endings)
    for index in range(len(moves)):
        restart(solving)
        number = number_after(solving, rules, moves[index], unseen, False, endings, slots)
        if number == FULL or (number == solving.found and not search(solving, rules, endings, links, slots, unclosed)):
            return 0
        bounds[index, 0], bounds[index, 1] = endings[at(number)].low, endings[at(number)].high
        _write_line(solving, number, endings, links, lines[index])
    return solving.found
