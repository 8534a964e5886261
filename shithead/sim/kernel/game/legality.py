"""Which decisions the rules allow. `refusal` is the one judge, and the list is whatever it does not refuse."""

from ... import codes
from ...codes import ADD, CHANCE, EXCHANGE, FLIP, LAY, MATCH, OVER, PASS, PICKUP, SEQUENCE, STOP, TURN, UP, WAIT
from ...rules.schema import code_of
from ..bits import at, count_of, has, lowest, next_subset, one, one_of_each, only, rarely, size, without
from ..builds import EXTENDED, outlined
from ..layout import Array, Cards, GameState, Move, Player, RuleCodes
from ..moves import count_in, exchange_for, kind_of, move_of, rank_of, row_of, stand_in_of, with_stand_in
from . import options, refusals
from .attacks import OR_NOBODY
from .layers import actor, stock_size, usable
from .options import (
    answering_cards,
    cards_to_take,
    fewest_copies,
    fewest_to_jump,
    jumping_cards,
    layable,
    lays_singly,
    legal_cards,
    longest_sequence,
    most_in_lay,
    most_with_stand_in,
    must_lay_all,
    names_for,
    run_in_hand,
    stacking_cards,
)
from .pile import ranks_that_go
from .refusals import ALLOWED

_ANY_TIME, _FORCED = code_of("chance", "any-time"), code_of("chance", "forced")


def against_pickup(game: GameState, rules: RuleCodes, legal: Cards) -> int:
    if not game.pile:
        return refusals.PILE_EMPTY
    if legal and not rules.voluntary_pickup:
        return refusals.MUST_LAY
    # In notes, a hand with a card of no rank may have had a lay.
    if rules.chance == _FORCED and not against_chance(game, rules, legal) and not has(actor(game).hand, codes.NO_RANK):
        return refusals.MUST_CHANCE
    return refusals.MUST_OPEN if game.must_lay else ALLOWED


def against_chance(game: GameState, rules: RuleCodes, legal: Cards) -> int:
    if not rules.chance:
        return refusals.NO_CHANCE_RULE
    if not game.pile or not stock_size(game):
        return refusals.STOCK_EMPTY if game.pile else refusals.PILE_EMPTY
    if game.chanced:
        return refusals.ONE_CHANCE
    if legal and rules.chance != _ANY_TIME:
        return refusals.NOT_STUCK
    return refusals.MUST_OPEN if game.must_lay else ALLOWED


def _against_cards_taken(rules: RuleCodes, player: Player, rank: int, count: int) -> int:
    cards = cards_to_take(rules, player)
    if not count:
        return refusals.NEEDS_CARD if cards and rules.face_up_pickup != options.CARDS_OPTIONAL else ALLOWED
    if not cards:
        return refusals.NEEDS_NO_CARD
    if count > count_of(player.face_up, rank):
        return refusals.NOT_FACE_UP
    if count > count_of(cards, rank):
        return refusals.ONE_CARD_ONLY if has(cards, rank) else refusals.NOT_LOWEST
    return ALLOWED


def _against_sequence(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> int:
    if not rules.sequence:
        return refusals.ONE_RANK
    if not rules.sequence <= count <= run_in_hand(rules, player, rank):
        return refusals.NO_RUN if EXTENDED and rules.sequence_with_powers else refusals.NO_SEQUENCE
    if count > longest_sequence(game, rules, player, rank):
        return refusals.MUST_OPEN_WITH_ALL if must_lay_all(game, rules) else refusals.BARRED_FINISH
    return ALLOWED


def _against_count(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> int:
    if count <= count_of(layable(game, rules, player), rank):
        return refusals.MUST_OPEN_WITH_ALL if count < fewest_copies(game, rules, player, rank) else ALLOWED
    if count > count_of(usable(player), rank):
        return refusals.NOT_HELD
    return _against_size(rules, player, count)


def _against_size(rules: RuleCodes, player: Player, count: int) -> int:
    """Why cards that are held cannot all be laid."""
    if count <= most_in_lay(rules, player):
        return refusals.BARRED_FINISH
    return refusals.SINGLY if lays_singly(rules, player) else refusals.TOO_MANY


def _against_stand_in(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int, card: int) -> int:
    if not has(rules.any, card) or not has(rules.nameable, rank):
        return refusals.NO_SUCH_NAME if has(rules.any, card) else refusals.NO_STAND_IN
    if not has(usable(player), card) or count - 1 > count_of(usable(player), rank):
        return refusals.NOT_HELD
    if count > most_with_stand_in(game, rules, player, card, rank):
        return _against_size(rules, player, count)
    if game.must_lay and not has(game.must_lay, card):
        if not has(game.must_lay, rank) or count == 1:
            return refusals.MUST_OPEN
        if count - 1 < fewest_copies(game, rules, player, rank):
            return refusals.MUST_OPEN_WITH_ALL
    return ALLOWED


@outlined
def _against_unusual_lay(game: GameState, rules: RuleCodes, player: Player, move: Move) -> int:
    rank, count, card = rank_of(move), count_in(move), stand_in_of(move)
    if card != codes.NO_RANK:
        reason = _against_stand_in(game, rules, player, rank, count, card)
    elif has(rules.any & usable(player), rank):
        reason = refusals.NEEDS_NAME
    else:
        reason = _against_count(game, rules, player, rank, count)
        reason = reason or (refusals.MUST_OPEN if game.must_lay and not has(game.must_lay, rank) else ALLOWED)
    goes = has(ranks_that_go(game, rules), rank) or (rules.burn_goes_on_all != 0 and count >= rules.burn_count)
    return reason if reason or goes else _against_rank(game, rules, rank)


def _against_rank(game: GameState, rules: RuleCodes, rank: int) -> int:
    if has(game.allowed, rank):
        return ALLOWED
    if has(ranks_that_go(game, rules), rank):
        return refusals.MUST_OPEN
    return (
        refusals.NOT_ON_EMPTY if not game.pile else refusals.CALLED_LOWER if game.called_lower else refusals.DOES_NOT_GO
    )


def _against_turn(game: GameState, rules: RuleCodes, player: Player, move: Move) -> int:
    kind, rank, count = kind_of(move), rank_of(move), count_in(move)
    if kind in (ADD, STOP):
        return refusals.NO_MATCH if rules.drawn_match else refusals.NO_MATCH_RULE
    if kind > WAIT:
        return refusals.NOT_ASKED
    if kind == FLIP:
        return refusals.TOO_SOON_TO_FLIP if usable(player) else ALLOWED
    if not usable(player):
        return ALLOWED if kind == PICKUP and rules.pickup_for_flip and game.pile and not count else refusals.MUST_FLIP
    legal = legal_cards(game, rules, player)
    if kind == PICKUP:
        return against_pickup(game, rules, legal) or _against_cards_taken(rules, player, rank, count)
    if kind == CHANCE:
        return against_chance(game, rules, legal)
    if kind == WAIT:
        return refusals.NEED_NOT_WAIT if legal or game.pile else ALLOWED
    if kind == SEQUENCE:
        return _against_sequence(game, rules, player, rank, count) or _against_rank(game, rules, rank)
    if EXTENDED and (rules.unusual_lays or stand_in_of(move) != codes.NO_RANK):
        return _against_unusual_lay(game, rules, player, move)
    return _against_count(game, rules, player, rank, count) or _against_rank(game, rules, rank)


def _against_reply(game: GameState, rules: RuleCodes, player: Player, kind: int, rank: int, count: int) -> int:
    """The phases of extended rules. Each has its own kind of decision."""
    if game.phase == codes.CALL:
        if game.unnamed:
            named = kind == codes.CALLS and count == 1 and has(names_for(game, rules, player, 0), rank)
            return ALLOWED if named else refusals.MUST_NAME
        if has(rules.call, game.uppermost):
            return ALLOWED if kind == codes.CALLS and not count and rank < codes.CALL_ONWARD else refusals.MUST_CALL
        return ALLOWED if kind == codes.CALLS and not count and rank >= codes.CALL_ONWARD else refusals.MUST_DIRECT
    if game.phase == codes.TARGET:
        aimed = kind == codes.AIMS and rank < game.seats and rank != game.seat and not game.players[at(rank)].place
        aimed |= kind == codes.AIMS and rank == codes.AT_NOBODY and rules.attack_target == OR_NOBODY
        return ALLOWED if aimed else refusals.MUST_AIM
    if game.phase == codes.STACK:
        fits, reason = (
            kind == codes.STACKS and count <= count_of(stacking_cards(game, rules, player), rank),
            refusals.MAY_STACK,
        )
    elif game.phase == codes.ANSWER:
        fits, reason = (
            kind == codes.ANSWERS and count <= count_of(answering_cards(game, rules, player), rank),
            refusals.MAY_ANSWER,
        )
    else:
        most = count_of(jumping_cards(game, rules, player), rank)
        fits, reason = kind == codes.JUMPS and fewest_to_jump(game, rules, rank) <= count <= most, refusals.MAY_JUMP
    return ALLOWED if fits or kind == PASS else reason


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
    if EXTENDED and game.phase != TURN:
        return _against_reply(game, rules, player, kind, rank, count)
    return _against_turn(game, rules, player, move)


def _offer(game: GameState, rules: RuleCodes, moves: Array, listed: int, move: Move) -> int:
    moves[at(listed)] = move
    return listed + (refusal(game, rules, move) == ALLOWED)


@outlined
def _offer_cards(game: GameState, rules: RuleCodes, moves: Array, listed: int, kind: int, cards: Cards) -> int:
    """Offer every number of every rank among `cards`."""
    while cards:
        rank = lowest(cards)
        for count in range(1, count_of(cards, rank) + 1):
            listed = _offer(game, rules, moves, listed, move_of(kind, rank, count))
        cards &= ~only(rank)
    return listed


def _offer_turn(game: GameState, rules: RuleCodes, moves: Array, listed: int, kind: int, rank: int, count: int) -> int:
    """As `_offer` in a turn. The judge is inlined, which leaves only its tests for this kind."""
    moves[at(listed)] = move_of(kind, rank, count)
    return listed + (_against_turn(game, rules, actor(game), move_of(kind, rank, count)) == ALLOWED)


def _offer_lays(game: GameState, rules: RuleCodes, moves: Array) -> int:
    """Every number of every rank that goes and, after the lays of a rank, the sequences from it."""
    listed, cards, count = 0, layable(game, rules, actor(game)) & game.allowed, 0
    if EXTENDED:
        cards &= ~rules.any
    while cards:
        rank, count = lowest(cards), count + 1
        moves[at(listed)], cards = move_of(LAY, rank, count), cards - one(rank)
        listed += count >= fewest_copies(game, rules, actor(game), rank)  # all that the judge could still refuse
        if rarely(rules.sequence != 0) and not has(cards, rank):
            for length in range(rules.sequence, run_in_hand(rules, actor(game), rank) + 1):
                listed = _offer(game, rules, moves, listed, move_of(SEQUENCE, rank, length))
        count *= has(cards, rank)
    return _offer_unusual_lays(game, rules, moves, listed) if EXTENDED and rules.unusual_lays else listed


@outlined
def _offer_unusual_lays(game: GameState, rules: RuleCodes, moves: Array, listed: int) -> int:
    """Those that go only as four of a kind, and those with a stand-in."""
    player = actor(game)
    if rules.burn_goes_on_all:
        listed = _offer_cards(
            game, rules, moves, listed, LAY, layable(game, rules, player) & ~game.allowed & codes.ALL_RANKS
        )
    stand_ins = one_of_each(usable(player) & rules.any)
    while stand_ins:
        for rank in range(codes.RANKS):
            for count in range(1, count_of(usable(player), rank) + 2):
                listed = _offer(game, rules, moves, listed, with_stand_in(move_of(LAY, rank, count), lowest(stand_ins)))
        stand_ins &= stand_ins - 1
    return listed


@outlined
def list_legal_moves(game: GameState, rules: RuleCodes, moves: Array) -> int:
    """Fill `moves` for the actor, and return how many there are."""
    player, listed = actor(game), 0
    if game.phase == TURN:
        listed = _offer_turn(game, rules, moves, _offer_lays(game, rules, moves), FLIP, 0, 0)
        listed = _offer_turn(game, rules, moves, listed, CHANCE, 0, 0)
        listed = _offer_turn(game, rules, moves, listed, PICKUP, 0, 0)
        listed = _offer_turn(game, rules, moves, listed, WAIT, 0, 0)
        return _offer_cards(game, rules, moves, listed, PICKUP, cards_to_take(rules, player))
    if game.phase == EXCHANGE:
        row = next_subset(player.dealt, 0)
        while row:
            if size(row) == rules.face_up:
                listed = _offer(game, rules, moves, listed, exchange_for(row))
            row = next_subset(player.dealt, row)
        return listed
    for kind in (STOP, PASS):
        listed = _offer(game, rules, moves, listed, move_of(kind, 0, 0))
    for kind in (ADD, codes.STACKS, codes.ANSWERS, codes.JUMPS):
        listed = _offer_cards(game, rules, moves, listed, kind, usable(player))
    for word in range(len(codes.CALL_WORDS) * (game.phase == codes.CALL)):
        listed = _offer(game, rules, moves, listed, move_of(codes.CALLS, word, 0))
    listed = _offer_cards(game, rules, moves, listed, codes.CALLS, one_of_each(rules.nameable) * (game.unnamed != 0))
    for seat in range((codes.AT_NOBODY + 1) * (game.phase == codes.TARGET)):
        listed = _offer(game, rules, moves, listed, move_of(codes.AIMS, seat, 0))
    return listed
