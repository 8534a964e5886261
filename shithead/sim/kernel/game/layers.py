"""The stock and a player's three layers."""

from ..bits import at, copies, count_of, either, lowest, one, rarely, size, usually
from ..builds import LEARNED, WATCHED
from ..layout import Cards, GameState, Player, RuleCodes


def actor(game: GameState) -> Player:
    return game.players[at(game.seat)]


def usable(player: Player) -> Cards:
    """The hand while it has cards, then the face-up row."""
    return either(player.hand != 0, player.hand, player.face_up)


def cards_left(player: Player) -> int:
    return player.hand_size + size(player.face_up) + player.face_down_size


def is_out(player: Player) -> bool:
    return player.hand | player.face_up | player.face_down_size == 0


def stock_size(game: GameState) -> int:
    return game.stock_end - game.stock_at


def cards_between(game: GameState, start: int, end: int) -> Cards:
    return int(game.deck[at(end)] - game.deck[at(start)])


def _turn_over(game: GameState, place: int) -> int:
    rank = lowest(cards_between(game, place, place + 1))
    if WATCHED:
        game.event.turned = one(rank)
    return rank


def turn_stock_card(game: GameState) -> int:
    game.stock_at += 1
    return _turn_over(game, game.stock_at - 1)


def turn_face_down_card(game: GameState, player: Player) -> int:
    player.face_down_size -= 1
    player.face_down_at += 1
    return _turn_over(game, player.face_down_at - 1)


def put_face_down(game: GameState, rank: int) -> None:
    """In a trial with no stock, make the actor's next flip turn this rank."""
    actor(game).face_down_at, game.deck[0], game.deck[1] = 0, 0, one(rank)


def take_from_hand(player: Player, rank: int, count: int) -> None:
    player.hand -= copies(rank, count)
    player.hand_size -= count


def show_from_hand(game: GameState, player: Player, rank: int, count: int) -> None:
    """Take cards from the hand, which the others then no longer know to be there."""
    take_from_hand(player, rank, count)
    if game.remembers:
        if (LEARNED or WATCHED) and rarely(count_of(player.lacking, rank) != 0):
            player.lacking *= count <= count_of(player.known, rank)
        player.known -= copies(rank, min(count, count_of(player.known, rank)))


def lay_from_layer(game: GameState, player: Player, rank: int, count: int) -> None:
    """Take cards from the hand if it has any, or else from the face-up row."""
    from_hand = either(player.hand != 0, count, 0)
    show_from_hand(game, player, rank, from_hand)
    player.face_up -= copies(rank, count - from_hand)


def part_with(game: GameState, player: Player, rank: int, count: int) -> None:
    """Take cards from the hand, and what it lacks from the face-up row."""
    from_hand = min(count, count_of(player.hand, rank))
    show_from_hand(game, player, rank, from_hand)
    player.face_up -= copies(rank, count - from_hand)


def draw(game: GameState, player: Player, count: int) -> Cards:
    drawn = cards_between(game, game.stock_at, game.stock_at + count)
    game.stock_at += count
    player.hand += drawn
    player.hand_size += count
    if LEARNED or WATCHED:
        player.passed_over = either(count != 0, 0, player.passed_over)
        player.lacking = either(count != 0, 0, player.lacking)
    if WATCHED:
        game.event.drawn += drawn
    return drawn


def draw_up(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    if usually(stock_size(game) == 0):
        return 0
    return draw(game, player, max(0, min(rules.draw_to - player.hand_size, stock_size(game))))


def take_up_row(game: GameState, rules: RuleCodes, player: Player) -> None:
    """Under `face_up_to_hand`, the row joins a hand that has run low."""
    if rarely(player.hand_size < rules.face_up_to_hand) and player.face_up and not stock_size(game):
        player.hand += player.face_up
        player.known += player.face_up
        player.hand_size += size(player.face_up)
        player.face_up = 0
        if WATCHED:
            game.event.took_row = 1
