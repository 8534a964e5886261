"""The strategies that ship. A released one keeps its play for good."""

from .clauses import Block, CompleteFour, Highest, Hold, Lowest, PickUp, Spend
from .facts import (
    always,
    answers,
    copies,
    never,
    next_player,
    only_wild_is_legal,
    pile,
    rank,
    stock,
    stuck,
    unanswered,
    wild,
)
from .strategy import Playouts, Strategy
from .swaps import FaceUp


class Haphazard(Strategy):
    """Swaps and lays at random: the floor."""

    name = "random"
    swap = "random"
    play = "random"


class Hasty(Strategy):
    """A beginner: never swaps, burns with a ten as soon as it has one, and jumps at every option."""

    swap = "none"
    tens = "at-once"
    chance = only_wild_is_legal | stuck
    drawn_match = always
    sequence = always


class Hoarder(Strategy):
    """Collects good cards: keeps wild ones in hand, takes rich piles, and parts with high cards one at a time."""

    swap = "wilds-in-hand"
    pickup = "good-pile"
    play = "high-singly"
    drawn_match = never


class Baseline(Strategy):
    """Puts its best cards face up and always lays its lowest: the baseline."""

    name = "lowest"


class Miser(Strategy):
    """Saves its tens for a large pile, and takes a small pile rather than spend a wild card."""

    swap = FaceUp(keep_pairs=True)
    tens = Spend(when=pile.size >= 12)
    pickup = PickUp(when=(pile.size <= 2) & only_wild_is_legal & (stock.size > 0))
    play = "high-singly"


class Blocker(Strategy):
    """Watches the next player, and once the stock is gone lays what they cannot beat."""

    play = (CompleteFour(when=stock.size == 0), Block(when=(stock.size == 0) & ~wild))


class Counter(Strategy):
    """Counts cards: remembers what the next player took, and which cards are still out."""

    swap = FaceUp(keep_pairs=True)
    play = (
        Lowest(when=(stock.size > 0) & ~wild & (rank < "J")),
        Lowest(when=(stock.size > 0) & ~wild, copies=1),
        Hold(when=wild),
        CompleteFour(),
        Block(when=pile.size >= 3),
        Lowest(when=unanswered & (answers <= 2) & (pile.size >= 3)),
        Highest(when=(next_player.cards.size <= 2) & (next_player.hand.size == 0) & (copies == 1), copies=1),
    )


class Playout(Strategy):
    """Plays every legal move out on 100 imagined deals and takes the best: the yardstick, and very slow."""

    playouts = Playouts(deals=100)


CLASSES = (Haphazard, Hasty, Hoarder, Baseline, Miser, Blocker, Counter, Playout)
