"""Searching an ending that is too large to solve, with a network to judge the positions at the edge.

Each descent follows the moves that are most in doubt and nearest to the best, and opens one new position. The values
on its way are then made again: a player takes their best move, and a flip the mean of its cards.
"""

import numpy as np

from ...codes import CERTAIN, FLIP, KNOWN_CARDS, NO_MOVE
from ..bits import at, one, size
from ..builds import outlined
from ..game.decisions import apply
from ..game.layers import put_face_down
from ..layout import Array, Ending, NetCodes, Outlook, RuleCodes, Solving, Workspace
from ..moves import count_in, move_of, rank_of
from ..network.scoring import begin_decision, chance_of, score_move
from .endings import FIRST_ENDING, FULL, LOST, go_to, is_flipping, is_mine, number_after, restart
from .search import list_links

UNTRIED = FULL  # where a link leads until it is followed
_DOUBT, _LEAST_DOUBT = 0.25, 0.01  # of the network's chance p: so many times the root of p(1 - p), and a little more
_HASTE = 0.0003  # each move draws a value so far toward a half, so that the winner takes the short way
_UNSURE = 0.004  # no guess is nearer to certain, so that a win that is proved comes before one that is only likely
_DESCENTS = 3  # for each position, since some end where play comes round again


def _show_hands(solving: Solving, rules: RuleCodes, unseen: int) -> None:
    """Fill in what a network reads and the solver's positions leave out."""
    game = solving.game
    game.gone, game.remembers = rules.pack - game.pile - game.unnamed - unseen, KNOWN_CARDS
    for seat in (solving.me, solving.rival):
        player = game.players[at(seat)]
        game.gone -= player.hand + player.face_up
        player.known, player.passed_over, player.lacking = player.hand, 0, 0


def _guess(guess: Outlook, score: int, is_my_view: bool) -> None:
    chance = min(max(chance_of(score) / CERTAIN, _UNSURE), 1 - _UNSURE)
    guess.losing, guess.visits = chance if is_my_view else 1 - chance, 0
    guess.doubt = _DOUBT * np.sqrt(chance * (1 - chance)) + _LEAST_DOUBT


@outlined
def _open(
    work: Workspace,
    rules: RuleCodes,
    net: NetCodes,
    solving: Solving,
    listed: int,
    ending: Ending,
    links: Array,
    guesses: Array,
) -> None:
    """Take in the position just found, with the network's view of each of `solving.moves`."""
    game, seat = solving.game, solving.game.seat
    ending.first_link = ending.best_link = solving.linked
    ending.end_link = solving.linked = solving.linked + listed
    ending.earliest, solving.found = 0, solving.found + 1
    for index in range(listed):
        move, link = solving.moves[at(index)], links[at(ending.first_link + index)]
        link.move, link.leads_to = move, UNTRIED
        if is_flipping(ending):
            go_to(solving, rules, ending)
            put_face_down(game, rank_of(move))
            apply(game, rules, move_of(FLIP, 0, 0))
        if is_flipping(ending) or not index:
            _show_hands(solving, rules, ending.unseen - one(rank_of(move)) * is_flipping(ending))
            begin_decision(work, game, rules, net, seat)
        score = score_move(work, rules, net, NO_MOVE if is_flipping(ending) else move)
        _guess(guesses[at(ending.first_link + index)], score, seat == solving.me)


@outlined
def _revalue(solving: Solving, ending: Ending, outlook: Outlook, links: Array, outlooks: Array, guesses: Array) -> None:
    sign, losing, doubt = 1 if is_mine(solving, ending) else -1, 0.0, 0.0
    for index in range(ending.first_link, ending.end_link):
        link, guess = links[at(index)], guesses[at(index)]
        if link.leads_to != UNTRIED:
            after = outlooks[at(link.leads_to)]
            guess.losing, guess.doubt = after.losing + _HASTE * (0.5 - after.losing), after.doubt
        if index == ending.first_link or sign * guess.losing < sign * guesses[at(ending.best_link)].losing:
            ending.best_link = index
        losing, doubt = losing + count_in(link.move) * guess.losing, doubt + count_in(link.move) * guess.doubt
    if is_flipping(ending):
        outlook.losing, outlook.doubt = losing / size(ending.unseen), doubt / size(ending.unseen)
        return
    best = guesses[at(ending.best_link)]
    room, doubt = best.losing if sign > 0 else 1 - best.losing, best.doubt
    if best.doubt or room > _LEAST_DOUBT:  # or else the win is certain
        for index in range(ending.first_link, ending.end_link):
            guess = guesses[at(index)]
            if guess.doubt > doubt:  # the further behind a move is, the less it matters that it may be misjudged
                doubt = max(doubt, guess.doubt * guess.doubt / (guess.doubt + 2 * abs(guess.losing - best.losing)))
    outlook.losing, outlook.doubt = best.losing, doubt


def _most_urgent(ending: Ending, outlook: Outlook, focus: float, endings: Array, links: Array, guesses: Array) -> int:
    """The link to follow, if any is in doubt. One that leads back to the way down would open nothing."""
    outlook.visits += 1
    chosen, most, reach = UNTRIED, -2.0, np.sqrt(outlook.visits)
    for index in range(ending.first_link, ending.end_link):
        guess = guesses[at(index)]
        urgency = guess.doubt * reach / (1 + guess.visits)
        if is_flipping(ending):
            urgency *= count_in(links[at(index)].move)
        else:
            urgency -= focus * abs(guess.losing - outlook.losing)
        if guess.doubt and urgency > most:
            after = links[at(index)].leads_to
            if after == UNTRIED or endings[at(after)].earliest != ending.earliest:
                chosen, most = index, urgency
    return chosen


@outlined
def search_best_first(
    work: Workspace,
    rules: RuleCodes,
    net: NetCodes,
    solving: Solving,
    listed: int,
    focus: float,
    endings: Array,
    links: Array,
    slots: Array,
    outlooks: Array,
    guesses: Array,
) -> None:
    """Open as many positions as `outlooks` holds. The first of `guesses` are then those of `solving.moves`.

    The first position is marked as the start. With a `focus` of 1 only its best move matters, and with 0 all do.
    """
    for end in range(FIRST_ENDING):
        outlooks[end].losing, outlooks[end].doubt = end == LOST, 0
    _open(work, rules, net, solving, listed, endings[FIRST_ENDING], links, guesses)
    endings[FIRST_ENDING].parent, outlooks[FIRST_ENDING].visits = UNTRIED, 0
    _revalue(solving, endings[FIRST_ENDING], outlooks[FIRST_ENDING], links, outlooks, guesses)
    for descent in range(1, _DESCENTS * len(outlooks)):
        is_settled = focus == 1 and not outlooks[FIRST_ENDING].doubt
        if is_settled or solving.found == len(outlooks) or solving.linked + len(solving.moves) > len(guesses):
            break
        number = FIRST_ENDING
        while True:
            ending, is_start = endings[at(number)], number == FIRST_ENDING
            ending.earliest = descent  # it is on the way down
            index = _most_urgent(ending, outlooks[at(number)], focus if is_start else 1.0, endings, links, guesses)
            if index == UNTRIED:
                break
            link = links[at(index)]
            guesses[at(index)].visits += 1
            if link.leads_to == UNTRIED:
                if is_start:
                    restart(solving)
                else:
                    go_to(solving, rules, ending)
                new = number_after(solving, rules, link.move, ending.unseen, is_flipping(ending), endings, slots)
                link.leads_to = new
                if new == solving.found:
                    listed = list_links(solving, rules, endings[at(new)])
                    _open(work, rules, net, solving, listed, endings[at(new)], links, guesses)
                    endings[at(new)].parent, outlooks[at(new)].visits, number = number, 0, new
                    break
            after = endings[at(link.leads_to)]
            if not outlooks[at(link.leads_to)].doubt or after.earliest == descent:
                break
            after.parent, number = number, link.leads_to
        while number != UNTRIED:
            _revalue(solving, endings[at(number)], outlooks[at(number)], links, outlooks, guesses)
            number = endings[at(number)].parent
