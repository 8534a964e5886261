"""The positions of an ending, each kept once in a hash table, and what a move makes of one."""

from ...codes import FLIP, JUMP, NO_RANK, OVER
from ..bits import at, count_of, hashed, lowest_if_any, one, size, trailing_zeros
from ..builds import outlined
from ..game.decisions import apply
from ..game.knowledge import LAYER_LEADS, copy_table
from ..game.layers import put_face_down
from ..game.order_of_play import has_failed, reverse
from ..game.pile import ranks_that_go
from ..layout import Array, Cards, Ending, Move, Player, RuleCodes, Solving
from ..moves import kind_of, move_of, rank_of

WON, LOST, FIRST_ENDING = range(3)  # the numbers of the two ends, and of the first position
FULL = -1
_FLIPPING = 1 << 62  # in `table`: the actor has chosen to flip, and chance moves next


def is_flipping(ending: Ending) -> bool:
    return ending.table & _FLIPPING != 0


def is_mine(solving: Solving, ending: Ending) -> bool:
    return count_of(ending.table, 1) == solving.me


def mark_start(solving: Solving, ending: Ending, unseen: Cards) -> None:
    """Let it stand for the start, which may hold more than an `Ending` can, and so is never looked up."""
    ending.table, ending.unseen = solving.me << 4, unseen


def _write(solving: Solving, rules: RuleCodes, ending: Ending, unseen: Cards) -> None:
    """Whatever cannot matter is left out, so that more positions are one."""
    game = solving.game
    me, rival = game.players[at(solving.me)], game.players[at(solving.rival)]
    ending.my_hand, ending.my_row, ending.their_hand, ending.their_row = me.hand, me.face_up, rival.hand, rival.face_up
    ending.pile, ending.unseen = game.pile, unseen
    due, layer = (game.due + 1) * (game.phase == JUMP), (game.last_layer + 1) * (rules.after_pickup == LAYER_LEADS)
    seats = game.phase | game.seat << 4 | due << 8 | layer << 12 | game.attacker + 1 << 16
    pile = game.top | game.uppermost << 4 | min(game.run, 15) << 8 | min(game.top_run, 15) << 12 | game.laid << 16
    rest = me.face_down_size | rival.face_down_size << 4 | lowest_if_any(game.unnamed) << 8 | game.called_lower << 12
    ending.table = seats | pile << 20 | rest << 40


def _hold(player: Player, hand: Cards, row: Cards, face_down: int) -> None:
    player.hand, player.hand_size, player.face_up, player.face_down_size = hand, size(hand), row, face_down


def restart(solving: Solving) -> None:
    """Put the game back to the position that is being solved."""
    game, start = solving.game, solving.start
    if game.clockwise != start.clockwise:  # between two players it is all one, but not to those who are out
        reverse(game)
    copy_table(start, game)
    game.players[at(solving.me)] = start.players[at(solving.me)]
    game.players[at(solving.rival)] = start.players[at(solving.rival)]


def go_to(solving: Solving, rules: RuleCodes, ending: Ending) -> None:
    restart(solving)
    game, table = solving.game, ending.table
    game.phase, game.seat, game.due = count_of(table, 0), count_of(table, 1), count_of(table, 2) - 1
    game.last_layer, game.attacker = count_of(table, 3) - 1, count_of(table, 4) - 1
    game.top, game.uppermost, game.run = count_of(table, 5), count_of(table, 6), count_of(table, 7)
    game.top_run, game.laid, game.called_lower = count_of(table, 8), count_of(table, 9), count_of(table, 13)
    game.unnamed = one(count_of(table, 12)) * (count_of(table, 12) != NO_RANK)
    game.pile, game.pile_size, game.must_lay, game.matchable = ending.pile, size(ending.pile), 0, 0
    game.allowed = ranks_that_go(game, rules)
    _hold(game.players[at(solving.me)], ending.my_hand, ending.my_row, count_of(table, 10))
    _hold(game.players[at(solving.rival)], ending.their_hand, ending.their_row, count_of(table, 11))


def _are_one(first: Ending, second: Ending) -> bool:
    mine = first.my_hand ^ second.my_hand | first.my_row ^ second.my_row
    theirs = first.their_hand ^ second.their_hand | first.their_row ^ second.their_row
    return mine | theirs | first.pile ^ second.pile | first.unseen ^ second.unseen | first.table ^ second.table == 0


def _slot_for(ending: Ending, slots: Array) -> int:
    mixed = ending.table
    for cards in (ending.my_hand, ending.my_row, ending.their_hand, ending.their_row, ending.pile, ending.unseen):
        mixed = hashed(mixed, 63) ^ cards ^ cards >> 29
    return hashed(mixed, trailing_zeros(len(slots)))


@outlined
def number_after(
    solving: Solving, rules: RuleCodes, move: Move, unseen: Cards, is_chance: bool, endings: Array, slots: Array
) -> int:
    """Make a move in the solver's game, and find where it leads. A new position is `endings[solving.found]`.

    The move of chance is a flip with the rank that it turns.
    """
    game, chooses_flip = solving.game, kind_of(move) == FLIP and not is_chance
    if is_chance:
        put_face_down(game, rank_of(move))
        unseen, move = unseen - one(rank_of(move)), move_of(FLIP, 0, 0)
    if not chooses_flip:
        apply(game, rules, move)
    if game.phase == OVER:
        return LOST if has_failed(game.players[at(solving.me)]) else WON
    if solving.found == len(endings):
        return FULL
    new = endings[at(solving.found)]
    _write(solving, rules, new, unseen)
    new.table |= _FLIPPING * chooses_flip
    slot = _slot_for(new, slots)
    while slots[at(slot)] and not _are_one(endings[at(slots[at(slot)])], new):
        slot = slot + 1 & len(slots) - 1
    if not slots[at(slot)]:
        slots[at(slot)] = solving.found
    return int(slots[at(slot)])
