"""Which decisions the rules allow. `refusal` is the one judge, and the list is whatever it does not refuse."""

from ...rules.schema import code_of
from ..bits import at, count_of, has, lowest, next_subset, only, rarely, size, without
from ..builds import outlined
from ..codes import ADD, CHANCE, EXCHANGE, FLIP, LAY, MATCH, OVER, PICKUP, SEQUENCE, STOP, UP
from ..layout import Array, Cards, GameState, Move, Player, RuleCodes
from ..moves import count_in, exchange_for, kind_of, move_of, rank_of, row_of
from . import refusals
from .layers import actor, stock_size, usable
from .refusals import ALLOWED

_PILE_ONLY = code_of("face_up_pickup", "pile-only")
_ANY_TIME = code_of("chance", "any-time")


def legal_cards(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    return usable(player) & game.allowed


def most_copies(game: GameState, rules: RuleCodes, player: Player, rank: int) -> int:
    count = count_of(usable(player), rank)
    if rarely(rules.hand_with_face_up != 0) and count and count == player.hand_size and not stock_size(game):
        count += count_of(player.face_up, rank)
    return count


def longest_sequence(game: GameState, rules: RuleCodes, player: Player, rank: int) -> int:
    """The length of the longest sequence in the hand from `rank` up; 0 if that is too short to lay."""
    length = 0
    while has(player.hand & rules.powerless, rank + length):
        length += 1
    return length if 0 < rules.sequence <= length else 0


def pickup_takes_card(rules: RuleCodes, player: Player) -> bool:
    return (player.hand == 0) & (rules.face_up_pickup != _PILE_ONLY)


def against_pickup(game: GameState, rules: RuleCodes, legal: Cards) -> int:
    if not game.pile:
        return refusals.PILE_EMPTY
    if legal and not rules.voluntary_pickup:
        return refusals.MUST_LAY
    return refusals.MUST_OPEN if game.must_lay else ALLOWED


def against_chance(game: GameState, rules: RuleCodes, legal: Cards) -> int:
    if not rules.chance:
        return refusals.NO_CHANCE_RULE
    if not game.pile or not stock_size(game):
        return refusals.STOCK_EMPTY if game.pile else refusals.PILE_EMPTY
    if legal and rules.chance != _ANY_TIME:
        return refusals.NOT_STUCK
    return refusals.MUST_OPEN if game.must_lay else ALLOWED


def _against_cards_taken(rules: RuleCodes, player: Player, rank: int, count: int) -> int:
    if not pickup_takes_card(rules, player):
        return refusals.NEEDS_NO_CARD if count else ALLOWED
    if count != 1:
        return refusals.ONE_CARD_ONLY if count else refusals.NEEDS_CARD
    return ALLOWED if has(player.face_up, rank) else refusals.NOT_FACE_UP


def _against_lay(game: GameState, rules: RuleCodes, player: Player, kind: int, rank: int, count: int) -> int:
    if kind == SEQUENCE and not rules.sequence:
        return refusals.ONE_RANK
    if kind == SEQUENCE and not rules.sequence <= count <= longest_sequence(game, rules, player, rank):
        return refusals.NO_SEQUENCE
    if kind == LAY and count > most_copies(game, rules, player, rank):
        return refusals.NOT_HELD
    if not has(game.allowed, rank):
        return refusals.MUST_OPEN if has(rules.legal_on[at(game.top)], rank) else refusals.DOES_NOT_GO
    return ALLOWED


def _against_turn(game: GameState, rules: RuleCodes, player: Player, kind: int, rank: int, count: int) -> int:
    if kind in (ADD, STOP):
        return refusals.NO_MATCH if rules.drawn_match else refusals.NO_MATCH_RULE
    if kind == FLIP:
        return refusals.TOO_SOON_TO_FLIP if usable(player) else ALLOWED
    if not usable(player):
        return refusals.MUST_FLIP
    legal = legal_cards(game, rules, player)
    if kind == PICKUP:
        return against_pickup(game, rules, legal) or _against_cards_taken(rules, player, rank, count)
    return (
        against_chance(game, rules, legal) if kind == CHANCE else _against_lay(game, rules, player, kind, rank, count)
    )


@outlined
def refusal(game: GameState, rules: RuleCodes, move: Move) -> int:
    """Why the actor may not make this decision, or ALLOWED."""
    player, kind, rank, count = actor(game), kind_of(move), rank_of(move), count_in(move)
    if game.phase == OVER:
        return refusals.GAME_OVER
    if game.phase == EXCHANGE:
        fits = kind == UP and count == rules.face_up and not without(row_of(move), player.dealt)
        return ALLOWED if fits else refusals.MUST_EXCHANGE
    if kind == UP:
        return refusals.NO_EXCHANGE
    if game.phase == MATCH:
        matches = kind == ADD and rank == game.uppermost and count <= game.matchable
        return ALLOWED if matches or kind == STOP else refusals.MUST_MATCH
    return _against_turn(game, rules, player, kind, rank, count)


def _offer(game: GameState, rules: RuleCodes, moves: Array, listed: int, move: Move) -> int:
    moves[at(listed)] = move
    return listed + (refusal(game, rules, move) == ALLOWED)


@outlined
def _offer_cards(game: GameState, rules: RuleCodes, moves: Array, listed: int, kind: int, cards: Cards) -> int:
    """Offer every number of every rank among `cards` and, after the lays of a rank, the sequences from it."""
    while cards:
        rank = lowest(cards)
        for count in range(1, count_of(cards, rank) + 1):
            listed = _offer(game, rules, moves, listed, move_of(kind, rank, count))
        if kind == LAY and rules.sequence:
            for count in range(rules.sequence, longest_sequence(game, rules, actor(game), rank) + 1):
                listed = _offer(game, rules, moves, listed, move_of(SEQUENCE, rank, count))
        cards &= ~only(rank)
    return listed


@outlined
def list_legal_moves(game: GameState, rules: RuleCodes, moves: Array) -> int:
    """Fill `moves` for the actor, and return how many there are."""
    player, listed = actor(game), 0
    if game.phase == EXCHANGE:
        row = next_subset(player.dealt, 0)
        while row:
            if size(row) == rules.face_up:
                listed = _offer(game, rules, moves, listed, exchange_for(row))
            row = next_subset(player.dealt, row)
        return listed
    listed = _offer(game, rules, moves, listed, move_of(STOP, 0, 0))
    listed = _offer_cards(game, rules, moves, listed, ADD if game.phase == MATCH else LAY, player.hand + player.face_up)
    for kind in (FLIP, CHANCE, PICKUP):
        listed = _offer(game, rules, moves, listed, move_of(kind, 0, 0))
    return _offer_cards(game, rules, moves, listed, PICKUP, player.face_up)
