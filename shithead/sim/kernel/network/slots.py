"""What the network's inputs are made with: words of slots that each hold 0 to 15. Stored weights depend on it."""

from ...codes import ALL_RANKS
from ..bits import either, size
from ..layout import Cards, Player, Ranks


def coarse(count: int) -> int:
    """Exact up to 8, and 15 from 40."""
    return min(min(count, 4 + (count >> 1)), min(7 + (count >> 2), min(10 + (count >> 3), 15)))


def slots(first: int, second: int, third: int, fourth: int, fifth: int) -> int:
    return first | second << 4 | third << 8 | fourth << 12 | fifth << 16


def word(first: int, second: int, third: int) -> int:
    return first | second << 20 | third << 40


def seen_in_hand(player: Player) -> Cards:
    return player.hand & ALL_RANKS


def chance_of_none(ranks: Ranks, among: Cards, drawn: int) -> int:
    """The probability, from 0 to 15, of drawing none of `ranks`. Only what is certain counts as 15."""
    cards, misses = size(among), size(among & ~ranks)
    ways, missing = 1, 1
    for taken in range(min(drawn, 5)):
        ways, missing = ways * max(cards - taken, 1), missing * max(misses - taken, 0)
    return 15 if missing == ways else (14 * missing + ways - 1) // ways


def playing_from(player: Player) -> tuple[Cards, int]:
    """The seen cards of the layer that a player is on, and how many unseen ones they could try."""
    seen = either(player.hand_size != 0, seen_in_hand(player), player.face_up)
    return seen, either(player.hand_size != 0, player.hand_size - size(seen), int(seen == 0))
