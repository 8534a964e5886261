"""Which moves the rules allow."""

from .. import codes
from ..bits import at, count_of, either, has, lowest, only, rarely
from ..codes import ADD, CHANCE, FLIP, LAY, NO_RANK, PICKUP, SEQUENCE, STOP
from ..compiler import compiled, inlined
from ..layout import Array, Cards, Move, Record


@inlined
def move_of(kind: int, rank: int, count: int, reason: int) -> Move:
    return kind | rank << 4 | count << 8 | reason << 16


@inlined
def usable(player: Record) -> Cards:
    """The hand while it has cards, then the face-up row."""
    return either(player.hand != 0, player.hand, player.face_up)


@inlined
def legal_cards(game: Record, player: Record) -> Cards:
    allowed: int = game.allowed
    return usable(player) & allowed


@inlined
def stock_size(game: Record) -> int:
    return int(game.stock_end - game.stock_at)


@inlined
def most_copies(game: Record, rules: Record, player: Record, rank: int) -> int:
    count = count_of(usable(player), rank)
    if rarely(rules.hand_with_face_up != 0) and count == player.hand_size and stock_size(game) == 0:
        count += count_of(player.face_up, rank)
    return count


@inlined
def longest_sequence(rules: Record, player: Record, rank: int) -> int:
    """The length of the longest sequence in the hand from `rank` up; 0 if that is too short to lay."""
    length = 0
    while has(player.hand & rules.powerless, rank + length):
        length += 1
    return length if 0 < rules.sequence <= length else 0


@inlined
def may_pick_up(game: Record, rules: Record, legal: Cards) -> bool:
    return game.pile != 0 and not game.must_lay and (legal == 0 or rules.voluntary_pickup != 0)


@inlined
def pickup_takes_card(rules: Record, player: Record) -> bool:
    return bool((player.hand == 0) & (rules.face_up_pickup == codes.PICKUP_WITH_CARD))


@inlined
def may_chance(game: Record, rules: Record, legal: Cards) -> bool:
    if rules.chance == codes.CHANCE_OFF or game.must_lay or game.pile == 0 or stock_size(game) == 0:
        return False
    return bool(legal == 0 or rules.chance == codes.CHANCE_ANY_TIME)


@inlined
def _list_counts(moves: Array, listed: int, kind: int, rank: int, fewest: int, most: int) -> int:
    for count in range(fewest, most + 1):
        moves[at(listed)] = move_of(kind, rank, count, 0)
        listed += 1
    return listed


@compiled
def list_legal_moves(game: Record, rules: Record, moves: Array) -> int:
    """Fill `moves` for the player whose turn it is, and return how many there are."""
    player = game.players[at(game.seat)]
    if game.matchable:
        moves[0] = move_of(STOP, 0, 0, 0)
        return _list_counts(moves, 1, ADD, game.uppermost, 1, game.matchable)
    if usable(player) == 0:
        moves[0] = move_of(FLIP, 0, 0, 0)
        return 1

    legal = legal_cards(game, player)
    listed = 0
    for rank in range(codes.RANKS):
        if has(legal, rank):
            listed = _list_counts(moves, listed, LAY, rank, 1, most_copies(game, rules, player, rank))
            shortest, longest = max(rules.sequence, 1), longest_sequence(rules, player, rank)
            listed = _list_counts(moves, listed, SEQUENCE, rank, shortest, longest)
    if may_chance(game, rules, legal):
        listed = _list_counts(moves, listed, CHANCE, 0, 0, 0)
    if may_pick_up(game, rules, legal):
        if not pickup_takes_card(rules, player):
            return _list_counts(moves, listed, PICKUP, NO_RANK, 0, 0)
        row = player.face_up
        while row:
            listed = _list_counts(moves, listed, PICKUP, lowest(row), 1, 1)
            row &= ~only(lowest(row))
    return listed
