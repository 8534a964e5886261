"""The strategies that ship. A released one keeps its play for good."""

from .language.clauses import Block, CompleteFour, Lowest, PickUp, Random, Singly, Spend, Together
from .language.swaps import FaceUp
from .language.vocabulary import (
    always,
    never,
    next_player,
    only_wild_is_legal,
    pile,
    players,
    rank,
    repeated,
    stock,
    stuck,
    unplayable,
    unseen,
    wild,
)
from .learned.network import USUAL_LOOK_AHEAD, USUAL_SEARCH, Network
from .learned.weights import CHAMPION, expert_weights, shipped_weights
from .strategy import Playouts, Strategy

# Forcing a pickup costs a good card. It pays against the last rival, and against one who is nearly out.
BLOCKS_WHEN_IT_PAYS = (
    ~wild & (stock.size == 0) & (players == 2) & (pile.size >= 2),
    ~wild & (next_player.cards.size <= 3) & (rank <= "Q"),
)


class Haphazard(Strategy):
    """Swaps and lays at random: the floor."""

    name = "random"
    swap = "random"
    play = stack = call = target = answer = jump = flip = take_copies = "random"
    joker_as = joker_with = fours = direction = nobody = "random"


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
    """Completes fours, and lays what the next player's face-up row cannot beat. It remembers nothing."""

    play = (CompleteFour(when=~wild), Block(when=~wild & (next_player.hand.size == 0) & (pile.size >= 3)))


class Counter(Strategy):
    """Counts cards: blocks with what it saw the next player take, and knows which high cards are still out."""

    swap = FaceUp(keep_pairs=True)
    play = (
        CompleteFour(when=~wild),
        *(Block(when=when) for when in BLOCKS_WHEN_IT_PAYS),
        Singly(when=~wild & (rank >= "Q") & ((unplayable.size > 0) | (unseen.count("K A") >= 3))),
        Together(when=rank.among("reset") & (stock.size == 0)),
    )


class Steady(Strategy):
    """A few habits that are sound under any preset. It varies its play rather than go round in circles."""

    order = "plain reset K A wild"
    swap = FaceUp(keep_pairs=4)
    pickup = PickUp(when=(stock.size > 14) & (players == 2) & ~repeated)
    play = (
        Random(when=repeated),
        Block(when=(players == 2) & (unplayable.size > 0)),
        CompleteFour(when=stock.size == 0),
        Block(when=rank <= "9"),
        Lowest(when=~wild & (rank >= "9") & (players == 2) & (next_player.cards.size == 1)),
        Singly(when=(rank >= "J") & ((stock.size > 0) | (unplayable.size > 0))),
        Together(when=~rank.among("burn")),
    )


class Playout(Strategy):
    """Plays every legal move out on 100 imagined deals and takes the best: the yardstick, and very slow."""

    playouts = Playouts(deals=100)


class Easy(Strategy):
    """The expert's network, misjudging its moves about as badly as a beginner."""

    network = Network(expert_weights(), slips=2.5)


class Medium(Strategy):
    """The expert's network, with the slips of a casual player."""

    network = Network(expert_weights(), slips=0.65)


class Hard(Strategy):
    """The expert's network, with the small slips of a keen player."""

    network = Network(expert_weights(), slips=0.3)


class Expert(Strategy):
    """A network that learnt by playing itself under thousands of rule sets: strong at any table."""

    network = Network(expert_weights())


class Master(Strategy):
    """The expert, trying its best moves on imagined deals and searching the endgame: very slow."""

    network = Network(expert_weights(), look_ahead=48)


class Champion(Strategy):
    """A larger network with far more practice. It may get better from release to release."""

    network = Network(shipped_weights(CHAMPION))


class Grandmaster(Strategy):
    """The champion, looking ahead and solving or searching endings: the strongest, and the slowest. It too improves."""

    network = Network(shipped_weights(CHAMPION), look_ahead=USUAL_LOOK_AHEAD, search=USUAL_SEARCH)


LEARNED = (Easy, Medium, Hard, Expert, Master, Champion, Grandmaster)
CLASSES = (Haphazard, Hasty, Hoarder, Baseline, Miser, Blocker, Counter, Steady, Playout)
