"""The entry point that follows a recorded game from its deal to its last move."""

from .. import codes
from ..bits import at, without
from ..codes import MATCH, NOBODY, PASS, STOP
from ..game.decisions import apply
from ..game.legality import refusal
from ..game.setup import clear_table, deal_to, end_exchange, stack_deck
from ..layout import REAL, Array, GameState, RuleCodes
from ..moves import kind_of, move_of

REFUSED = -1


def _is_passed_over(game: GameState, seat: int, kind: int) -> bool:
    """Whether the actor is asked something that they may pass, and the next move written is no reply of theirs."""
    if game.phase == codes.STACK:
        return seat != game.seat or kind != codes.STACKS
    if game.phase == codes.ANSWER:
        return seat != game.seat or kind != codes.ANSWERS
    return game.phase == codes.JUMP and (seat != game.seat or kind != codes.JUMPS)


def _deal(game: GameState, rules: RuleCodes, cards: Array, dealt_up: Array, lead: int) -> bool:
    seats, each = len(dealt_up), rules.face_up + rules.hand + rules.face_down
    clear_table(game, rules, seats)
    stack_deck(game, cards, len(cards))
    game.stock_at, game.stock_end, game.lead = seats * each, len(cards), lead
    for seat in range(seats):
        player = game.players[at(seat)]
        deal_to(game, rules, player, seat * each)
        player.dealt_up = dealt_up[seat]
        if without(player.dealt_up, player.dealt):
            return False
    end_exchange(game, rules)
    return True


def _follow(game: GameState, rules: RuleCodes, written: Array) -> bool:
    for index in range(0, len(written), 2):
        seat, move = written[index], written[index + 1]
        if seat != NOBODY:
            while _is_passed_over(game, seat, kind_of(move)):
                apply(game, rules, move_of(PASS, 0, 0))
            if seat != game.seat:
                return False
        if refusal(game, rules, move):
            return False
        apply(game, rules, move)
        if game.phase == MATCH and (index + 2 == len(written) or written[index + 2] != NOBODY):
            apply(game, rules, move_of(STOP, 0, 0))
    return True


def follow_record(workspace: Array, rules: Array, cards: Array, dealt_up: Array, lead: int, written: Array) -> int:
    """Returns the place of each seat, in four bits, or REFUSED.

    `cards` is the pack: each seat's face-up row, hand and face-down row, and then the stock. `written` has a seat, or
    NOBODY within a turn, before each move.
    """
    game, places = workspace[0].boards[REAL].game, 0
    if not (_deal(game, rules[0], cards, dealt_up, lead) and _follow(game, rules[0], written)) or game.lead != lead:
        return REFUSED
    for seat in range(game.seats):
        places |= game.players[at(seat)].place << 4 * seat
    return places
