"""What a player knows, as a row of bytes for a model. It is written in words of eight bytes, lowest first."""

from ... import codes
from ...codes import NO_RANK
from ..bits import at, byte_for_each, one, size
from ..game.layers import cards_left, stock_size
from ..layout import Array, Cards, Knowledge

# Each field with its width, in the order written. Those of the players follow, clockwise from the observer.
TABLE_COLUMNS = dict.fromkeys(("hand", "pile", "top", "uppermost", "gone", "unseen"), NO_RANK + 1) | {"phase": 8}
TABLE_COLUMNS |= dict.fromkeys(("seat", "players_in", "pile_size", "run"), 1)
TABLE_COLUMNS |= dict.fromkeys(("stock_size", "clockwise", "matchable", "called_lower"), 1)
PLAYER_COLUMNS = dict.fromkeys(("face_up", "known"), NO_RANK + 1)
PLAYER_COLUMNS |= dict.fromkeys(("hand_size", "face_up_size", "face_down_size", "cards"), 1)
PLAYER_COLUMNS |= dict.fromkeys(("out", "to_move", "last_layer", "attacker"), 1)
TABLE_WORDS = sum(TABLE_COLUMNS.values()) // 8


def _write_cards(row: Array, word: int, cards: Cards) -> int:
    row[at(word)], row[at(word) + at(1)] = byte_for_each(cards)
    return word + 2


def _four_bytes(first: int, second: int, third: int, fourth: int) -> int:
    return first | second << 8 | third << 16 | fourth << 24


def _write_players(knowledge: Knowledge, row: Array) -> None:
    game, seat, word = knowledge.game, knowledge.seat, TABLE_WORDS
    for _ in range(game.seats):
        player = game.players[at(seat)]
        word = _write_cards(row, _write_cards(row, word, player.face_up), player.known)
        sizes = _four_bytes(player.hand_size, size(player.face_up), player.face_down_size, cards_left(player))
        roles = _four_bytes(
            player.place != 0, seat == knowledge.to_move, seat == knowledge.last_layer, seat == game.attacker
        )
        row[at(word)] = sizes | roles << 32
        seat, word = (seat + 1) * (seat + 1 < game.seats), word + 1


def write_observation(knowledge: Knowledge, row: Array) -> None:
    """It follows `keep_questions_private`."""
    game, observer, word = knowledge.game, knowledge.seat, 0
    _write_players(knowledge, row)
    hand = game.players[at(observer)].hand
    for cards in (hand, game.pile, one(game.top), one(game.uppermost), game.gone, knowledge.unseen):
        word = _write_cards(row, word, cards)
    row[at(word)] = 0 if game.phase == codes.OVER else 1 << 8 * game.phase
    first = _four_bytes(observer, game.players_in, game.pile_size, game.run)
    second = _four_bytes(stock_size(game), game.clockwise, game.matchable, game.called_lower)
    row[at(word + 1)] = first | second << 32
