"""The named choices on each axis. The first on each axis is `lowest`'s."""

from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..sim.rules.ranks import has_exchange
from ..sim.rules.schema import Rules
from ..sim.words import folded
from .language.clauses import Block, Clause, CompleteFour, Highest, Hold, Lowest, PickUp, Random, Singly, Spend
from .language.decisions import DECISIONS, Way
from .language.swaps import FaceUp, NoSwap, RandomSwap, Swap
from .language.vocabulary import (
    always,
    completes_four,
    face_up,
    legal,
    never,
    next_player,
    only_wild_is_legal,
    pile,
    previous_player,
    rank,
    stock,
    stuck,
    top,
    wild,
)


@dataclass(frozen=True)
class Choice:
    summary: str
    value: Swap | tuple[Clause, ...] | Way


def _clauses(summary: str, *clauses: Clause) -> Choice:
    return Choice(summary, clauses)


def _ways(key: str) -> dict[str, Choice]:
    return {name: Choice(words[0].lower() + words[1:-1], name) for name, words in DECISIONS[key].ways.items()}


_matching = face_up.copies >= 1
_burns = rank.among("burn")
_stock_lasts = stock.size > 0

CATALOGUE = {
    "swap": {
        "by-order": Choice("the cards that you would lay last: wild ones, then high ones", FaceUp()),
        "none": Choice("no exchange", NoSwap()),
        "random": Choice("random cards", RandomSwap()),
        "high-cards": Choice("the highest by face value", FaceUp("A K Q J 10 9 8 7 6 5 4 3 2")),
        "twos-and-tens": Choice("reset and burn cards first, then high cards", FaceUp("reset burn plain")),
        "pairs": Choice("wild cards, then high ones, but a pair counts 3 places better", FaceUp(keep_pairs=True)),
        "wilds-in-hand": Choice("high cards, with wild cards kept in hand", FaceUp("plain")),
        "reverse": Choice("the worst cards: the advice reversed, as a control", FaceUp(reverse=True)),
    },
    "tens": {
        "by-order": _clauses("in its turn, which in the usual order is after every ordinary card"),
        "at-once": _clauses("as soon as one is held", Spend()),
        "large-pile": _clauses("on a pile of 8 or more", Spend(pile.size >= 8)),
        "when-stuck": _clauses("only when nothing else can be laid", Hold(_burns & ~stuck)),
        "before-two": _clauses("before any other wild card", Spend(only_wild_is_legal)),
        "after-two": _clauses("never while a reset card would do", Hold(_burns & (legal.count("reset") > 0))),
        "endgame": _clauses(
            "held until the stock is gone, even at the cost of the pile",
            PickUp(_stock_lasts & (legal.size == legal.count("burn"))),
            Hold(_burns & _stock_lasts),
        ),
    },
    "pickup": {
        "never": _clauses("never by choice"),
        "small-pile": _clauses(
            "up to 3 cards rather than spend a wild card, while the stock lasts",
            PickUp((pile.size <= 3) & only_wild_is_legal & _stock_lasts),
        ),
        "good-pile": _clauses(
            "a small pile of nothing but high and wild cards, while the stock lasts",
            PickUp((pile.size <= 3) & (pile.size == pile.count("wild Q K A")) & _stock_lasts),
        ),
        "any-pile": _clauses(
            "any pile rather than spend a wild card, while the stock lasts", PickUp(only_wild_is_legal & _stock_lasts)
        ),
    },
    "play": {
        "lowest": _clauses("the lowest card, with its copies"),
        "highest": _clauses("the highest card that is not wild", Highest(~wild)),
        "singly": _clauses("the lowest card, one at a time", Lowest(copies=1)),
        "high-singly": _clauses(
            "J to A one at a time while the stock lasts", Singly(_stock_lasts & ~wild & (rank >= "J"))
        ),
        "complete-fours": _clauses("four of a kind whenever it can be made", CompleteFour()),
        "block": _clauses(
            "once the stock is gone, a card that the next player is known not to beat, on 3 or more",
            Block(~wild & (stock.size == 0) & (pile.size >= 3)),
        ),
        "random": _clauses("a random rank, and a random number of it", Random()),
    },
    "stack": {
        "matching": Choice("every card of a rank that is already face up", _matching),
        "never": Choice("no card", never),
        "low": Choice("matching cards up to a 9 that are not wild", _matching & ~wild & (rank <= "9")),
        "high": Choice("matching cards that are wild, or a jack or higher", _matching & (wild | (rank >= "J"))),
        "any": Choice("every card that the rules allow, even of a new rank", always),
        **_ways("stack"),
    },
    "call": {
        **_ways("call"),
        "lower-late": Choice("higher while the stock lasts, and then lower", stock.size == 0),
    },
    "target": _ways("target"),
    "answer": {
        "always": Choice("whenever a card can", always),
        "never": Choice("never", never),
        "large-pile": Choice("only to escape a pile of 4 or more", pile.size >= 4),
        **_ways("answer"),
    },
    "jump": {
        "unless-wild": Choice("with any card but a wild one that would not burn", ~wild | completes_four | _burns),
        "never": Choice("never", never),
        "always": Choice("whenever a card can", always),
        "to-burn": Choice("only to burn the pile", completes_four | _burns),
        "endgame": Choice("once the stock is gone", stock.size == 0),
        **_ways("jump"),
    },
    "flip": {
        "always": Choice("always flip", always),
        "not-on-high": Choice(
            "take a pile of 1 or 2 rather than flip on a king or an ace", (pile.size > 2) | ~top.among("K A")
        ),
        **_ways("flip"),
    },
    "take_copies": _ways("take_copies"),
    "joker": {
        "by-order": Choice("in its turn, which in the usual order is after every ordinary card", never),
        **_ways("joker"),
        "at-once": Choice("as soon as one is held", always),
        "large-pile": Choice("on a pile of 8 or more", pile.size >= 8),
        "endgame": Choice("as soon as the stock is gone", stock.size == 0),
    },
    "joker_as": _ways("joker_as"),
    "joker_with": {
        "never": Choice("never", never),
        "endgame": Choice("once the stock is gone", stock.size == 0),
        "burn": Choice("where that completes four of a kind", "burn"),
        "random": _ways("joker_with")["random"],
    },
    "fours": {
        "when-stuck": Choice("only when nothing else goes", never),
        "always": Choice("whenever they are held", always),
        **_ways("fours"),
    },
    "direction": {
        **_ways("direction"),
        "most-cards": Choice(
            "towards the neighbour with more cards", previous_player.cards.size > next_player.cards.size
        ),
    },
    "nobody": {
        "never": Choice("never", never),
        "always": Choice("always", always),
        "small-pile": Choice("on a pile of 3 or fewer", pile.size <= 3),
        **_ways("nobody"),
    },
}
AXES = tuple(CATALOGUE)


def usual_choice(axis: str) -> Any:
    return next(iter(CATALOGUE[axis].values())).value


def check_axis(axis: str, rules: Rules) -> None:
    """Refuse an axis on which these rules leave nothing to choose."""
    if axis == "swap" and not has_exchange(rules):
        why = 'deal = "fixed"' if rules.face_up else "no face-up row"
        raise InputError(f"{rules.name} has {why}, so nobody chooses their face-up cards")
    if axis in DECISIONS and not DECISIONS[axis].arises(rules):
        raise InputError(f"nobody is asked `{axis}` under {rules.name}; that needs rules with {DECISIONS[axis].needs}")


def is_axis(value: object) -> bool:
    return isinstance(value, str) and folded(value) in map(folded, AXES)
