"""Judging the moves of an ending in which both hands are known: solved if it fits, and searched if not."""

from ...codes import EXACTLY_CERTAIN, EXCHANGE, NO_MOVE, NOT_JUDGED, SEARCHED, SOLVED, SOLVED_IN_PLAY, STACK
from ..bits import at, size
from ..builds import outlined
from ..game.knowledge import copy_table, unknown_in_hand
from ..game.layers import actor, cards_left, stock_size
from ..layout import Array, Effort, Knowledge, NetCodes, RuleCodes, Solving, Workspace
from .best_first import search_best_first
from .endings import FIRST_ENDING, FULL, LOST, WON, is_flipping, is_mine, mark_start, number_after, restart
from .search import CLOSED, search

_TURNS_TO_SPARE = 500  # neither the solver nor the search knows the limit on turns
_TINY, _SMALL, _LARGE = (
    12,
    16,
    24,
)  # cards in play. Larger endings seldom fit, so they get less room, and the largest none
_LESS_ROOM = 16
_FOCUS_ON_ALL = 0.2
_DOUBT_OF_CIRCLE = 1 / 3  # where neither player likes any way out, the search cannot tell who must take one
_TRUSTED_VISITS = 8  # a line stops where the search has looked less


def is_open_ending(knowledge: Knowledge, rules: RuleCodes, is_hand_shown: int) -> bool:
    """Whether two players are left, with no stock, and each knows the other's hand or can work it out."""
    game = knowledge.game
    if game.players_in != 2 or stock_size(game) or game.phase == EXCHANGE or game.phase == STACK:
        return False
    me = actor(game)
    rival = game.players[at(me.ahead)]
    if me.place or me.unnamed_up or rival.unnamed_up or game.turns + _TURNS_TO_SPARE > rules.max_turns:
        return False
    hidden = unknown_in_hand(rival)
    return hidden == size(knowledge.unseen) or (not hidden and (is_hand_shown != 0 or not unknown_in_hand(me)))


def _set_start(solving: Solving, knowledge: Knowledge) -> int:
    """Returns the cards that may be face down."""
    seen, start = knowledge.game, solving.start
    copy_table(seen, start)
    start.turns, start.remembers = -1, 0
    copy_table(start, solving.game)
    for seat in range(seen.seats):
        start.players[at(seat)] = solving.game.players[at(seat)] = seen.players[at(seat)]
    solving.me, solving.rival = seen.seat, actor(seen).ahead
    rival = start.players[at(solving.rival)]
    deduced = knowledge.unseen * (unknown_in_hand(rival) != 0)
    rival.hand = rival.known + deduced
    return knowledge.unseen - deduced


def _cleared(solving: Solving, endings: Array, slots: Array, room: int) -> int:
    """Forget every position. Returns how many of the slots so much room needs."""
    solving.found, solving.linked, solving.unclosed, count = FIRST_ENDING, 0, 0, 2
    for end in (WON, LOST):
        endings[end].low = endings[end].high = EXACTLY_CERTAIN * (end == LOST)
        endings[end].earliest = CLOSED
    while count < 2 * room:
        count *= 2
    for slot in range(count):
        slots[slot] = 0
    return count


def _write_line(solving: Solving, number: int, endings: Array, links: Array, outlooks: Array, line: Array) -> None:
    """`outlooks` is empty for a solved ending."""
    for place in range(len(line)):
        is_vague = number >= FIRST_ENDING and len(outlooks) and outlooks[at(number)].doubt != 0
        if (
            number < FIRST_ENDING
            or is_flipping(endings[at(number)])
            or (is_vague and outlooks[at(number)].visits < _TRUSTED_VISITS)
        ):
            line[place] = NO_MOVE
        else:
            link = links[at(endings[at(number)].best_link)]
            line[place], number = 2 * link.move + is_mine(solving, endings[at(number)]), link.leads_to


def _goes_round(number: int, positions: int, endings: Array, links: Array) -> bool:
    """Whether the best moves from here lead to no flip, no end and no edge of the search."""
    for _ in range(positions):
        if number < FIRST_ENDING or is_flipping(endings[at(number)]):
            return False
        number = links[at(endings[at(number)].best_link)].leads_to
    return True


@outlined
def judge_ending(
    work: Workspace,
    rules: RuleCodes,
    net: NetCodes,
    effort: Effort,
    moves: Array,
    verdicts: Array,
    solving: Solving,
    endings: Array,
    links: Array,
    slots: Array,
    unclosed: Array,
    outlooks: Array,
    guesses: Array,
) -> int:
    """Fill a verdict for each of some legal moves in `work.knowledge`, and return how they were found."""
    if not is_open_ending(work.knowledge, rules, effort.is_hand_shown):
        return NOT_JUDGED
    unseen, start = _set_start(solving, work.knowledge), solving.start
    cards = start.pile_size + cards_left(actor(start)) + cards_left(start.players[at(solving.rival)])
    room = effort.solved if cards <= _SMALL else effort.solved // _LESS_ROOM * (cards <= _LARGE)
    room = max(room, effort.if_tiny * (cards <= _TINY))
    fits, some_slots = room > FIRST_ENDING, slots[: _cleared(solving, endings, slots, room)]
    for index in range(len(moves)):
        if fits:
            restart(solving)
            number = number_after(solving, rules, moves[index], unseen, False, endings[:room], some_slots)
            fits = number != FULL and (
                number != solving.found or search(solving, rules, endings[:room], links, some_slots, unclosed)
            )
            if fits:
                verdict = verdicts[index]
                verdict.losing, verdict.at_best, verdict.doubt = endings[at(number)].high, endings[at(number)].low, 0
                _write_line(solving, number, endings, links, outlooks[:0], verdict.line)
    if fits or not effort.searched:
        return SOLVED if fits else NOT_JUDGED

    some_slots = slots[: _cleared(solving, endings, slots, effort.searched)]
    focus = _FOCUS_ON_ALL if effort.is_for_all else 1.0
    restart(solving)
    mark_start(solving, endings[FIRST_ENDING], unseen)
    for index in range(len(moves)):
        solving.moves[index] = moves[index]
    some_outlooks = outlooks[: effort.searched]
    search_best_first(work, rules, net, solving, len(moves), focus, endings, links, some_slots, some_outlooks, guesses)
    for index in range(len(moves)):
        verdict = verdicts[index]
        verdict.losing = verdict.at_best = int(guesses[index].losing * EXACTLY_CERTAIN)
        is_circle = _goes_round(links[index].leads_to, solving.found, endings, links)
        verdict.doubt = int(max(guesses[index].doubt, _DOUBT_OF_CIRCLE * is_circle) * EXACTLY_CERTAIN)
        _write_line(solving, links[index].leads_to, endings, links, some_outlooks, verdict.line)
    return SEARCHED


@outlined
def judge_in_study(work: Workspace, rules: RuleCodes, net: NetCodes, count: int, solved: int, searched: int) -> int:
    """The same for the first of `work.moves`, in the workspace's own memory, where only the best move matters."""
    study = work.study
    study.effort.solved, study.effort.searched = solved, searched
    study.effort.if_tiny = min(SOLVED_IN_PLAY * solved, len(study.endings))
    return judge_ending(
        work,
        rules,
        net,
        study.effort,
        work.moves[:count],
        study.verdicts,
        study.solving,
        study.endings,
        study.links,
        study.slots,
        study.unclosed,
        study.outlooks,
        study.guesses,
    )
