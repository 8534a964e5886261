"""What a player knows, as a row of bytes for a model. It shows no more than `play.view` does.

The row is written in words of eight bytes, lowest first.
"""

from ...rules.schema import code_of
from .. import codes
from ..bits import at, byte_for_each, one, size
from ..codes import NO_RANK
from ..game.layers import cards_left, stock_size
from ..layout import Array, Cards, GameState, RuleCodes

# Each field with its width, in the order written. Those of the players follow, clockwise from the observer.
TABLE_COLUMNS = dict.fromkeys(("hand", "pile", "top", "uppermost", "gone", "unseen"), NO_RANK + 1) | {"phase": 8}
TABLE_COLUMNS |= dict.fromkeys(("seat", "players_in", "pile_size", "run"), 1)
TABLE_COLUMNS |= dict.fromkeys(("stock_size", "clockwise", "matchable", "called_lower"), 1)
PLAYER_COLUMNS = dict.fromkeys(("face_up", "known"), NO_RANK + 1)
PLAYER_COLUMNS |= dict.fromkeys(("hand_size", "face_up_size", "face_down_size", "cards"), 1)
PLAYER_COLUMNS |= dict.fromkeys(("out", "to_move", "last_layer", "attacker"), 1)
TABLE_WORDS, PLAYER_WORDS = sum(TABLE_COLUMNS.values()) // 8, sum(PLAYER_COLUMNS.values()) // 8

_LAYER_LEADS = code_of("after_pickup", "last-layer")


def _write_cards(row: Array, word: int, cards: Cards) -> int:
    row[at(word)], row[at(word) + at(1)] = byte_for_each(cards)
    return word + 2


def _four_bytes(first: int, second: int, third: int, fourth: int) -> int:
    return first | second << 8 | third << 16 | fourth << 24


def _write_players(game: GameState, rules: RuleCodes, observer: int, row: Array) -> Cards:
    """Returns all their cards that the observer can see."""
    to_move = codes.NOBODY if game.phase == codes.STACK else game.due if game.phase == codes.JUMP else game.seat
    last_layer = game.last_layer if rules.after_pickup == _LAYER_LEADS else codes.NOBODY
    seat, word, seen = observer, TABLE_WORDS, game.players[at(observer)].hand - game.players[at(observer)].known
    for _ in range(game.seats):
        player = game.players[at(seat)]
        word = _write_cards(row, _write_cards(row, word, player.face_up), player.known)
        sizes = _four_bytes(player.hand_size, size(player.face_up), player.face_down_size, cards_left(player))
        roles = _four_bytes(player.place != 0, seat == to_move, seat == last_layer, seat == game.attacker)
        row[at(word)] = sizes | roles << 32
        seat, word, seen = (seat + 1) * (seat + 1 < game.seats), word + 1, seen + player.face_up + player.known
    return seen


def write_observation(game: GameState, rules: RuleCodes, observer: int, row: Array) -> None:
    seen, is_asked = _write_players(game, rules, observer, row), observer == game.seat
    unseen, word = rules.pack - game.pile - game.gone - seen, 0
    for cards in (game.players[at(observer)].hand, game.pile, one(game.top), one(game.uppermost), game.gone, unseen):
        word = _write_cards(row, word, cards)
    is_private = game.phase == codes.MATCH or game.phase == codes.ANSWER or game.phase == codes.JUMP
    phase = codes.TURN if is_private and not is_asked else game.phase
    row[at(word)] = 0 if phase == codes.OVER else 1 << 8 * phase
    first = _four_bytes(observer, game.players_in, game.pile_size, game.run)
    second = _four_bytes(stock_size(game), game.clockwise, game.matchable * is_asked, game.called_lower)
    row[at(word + 1)] = first | second << 32
