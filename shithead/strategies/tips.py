"""Tips that a player can carry to the table. Each is a sentence and a piece of strategy, made from the same values."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

from ..sim.rules.powers import POWERS
from ..sim.rules.ranks import baseline_order, pack_of, ranks_with
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed
from .catalogue import CATALOGUE, usual_choice
from .language.clauses import Block, Clause, CompleteFour, Highest, Hold, Lowest, PickUp, Singly, Together
from .language.conditions import Condition, joined
from .language.decisions import DECISIONS, Way
from .language.rank_words import kind_of_card
from .language.vocabulary import (
    always,
    copies,
    long_sequence,
    never,
    next_player,
    only_wild_is_legal,
    pile,
    players,
    rank,
    stock,
    stuck,
    unanswered,
    unplayable,
    wild,
)


@dataclass(frozen=True)
class Tip:
    topic: str  # a player follows at most one tip on each
    words: str
    key: str  # of a strategy
    value: Clause | Way
    card: int | None = None  # the rank that it is about
    place: int = 0  # among the tips for the ending, which are asked first; 0 for any other


@dataclass(frozen=True)
class Moment:
    words: str  # follows "When"
    holds: Condition


Moments = tuple[Moment, ...]

EARLY, LATE = Moment("the stock is not yet gone", stock.size > 0), Moment("the stock is gone", stock.size == 0)
STUCK_CARD = Moment("you hold a card that will not go", unplayable.size > 0)
_NO_HAND = Moment("the next player has no cards in hand", next_player.hand.size == 0)
_PHASES: tuple[Moments, ...] = ((), (EARLY,), (LATE,))
_OPTION_TOPICS = {"stack": "Stacking", "call": "Calling", "target": "Aiming", "answer": "Answering an attack"}
_OPTION_TOPICS |= {"jump": "Jumping in", "flip": "Face-down cards", "take_copies": "Taking the pile"}
_OPTION_TOPICS |= {"joker_as": "Naming a rank", "joker_with": "Adding a card that can be any rank to a lay"}
_OPTION_TOPICS |= {"fours": "Laying four of a kind on a card that it does not beat"}
_OPTION_TOPICS |= {"direction": "Choosing the direction", "nobody": "Aiming at nobody"}
_OTHER_OPTIONS: dict[str, tuple[str, dict[str, Condition]]] = {
    "chance": (
        "Turning the top stock card",
        {"when you cannot lay": stuck, "never": never, "also to spare a wild card": stuck | only_wild_is_legal},
    ),
    "drawn_match": ("Adding a card just drawn", {"unless it is wild": ~wild, "never": never, "always": always}),
    "sequence": ("Laying a sequence", {"when it sheds more cards": long_sequence, "never": never, "always": always}),
}


def nearly_out(cards: int) -> Moment:
    return Moment(f"the next player is down to {counted(cards, 'card')} in all", next_player.cards.size <= cards)


def pile_from(cards: int) -> Moment:
    return Moment(f"the pile has {cards} cards or more", pile.size >= cards)


def _pile_up_to(cards: int) -> Moment:
    return Moment(f"the pile is {cards} cards or fewer" if cards > 1 else "the pile is one card", pile.size <= cards)


def _duel(seats: int) -> Moments:
    return (Moment("only two of you are left", players == 2),) if seats > 2 else ()


def tip_for(
    topic: str, moments: Moments, action: str, kind: type[Clause], *tests: Condition, card: int | None = None
) -> Tip:
    words = f"When {listed(each.words for each in moments)}, {action}." if moments else f"{action}."
    clause = kind(joined("and", *[*tests, *(each.holds for each in moments)] or [always]))
    return Tip(topic, words[0].upper() + words[1:], "pickup" if kind is PickUp else "play", clause, card)


def special_ranks(rules: Rules) -> list[int]:
    return pack_of(rules).upward({each for count in range(1, 5) for each in ranks_with(rules, *POWERS, count=count)})


def plain_ranks(rules: Rules) -> list[int]:
    """Those that are not wild, upward."""
    return [each for each in baseline_order(rules) if each not in ranks_with(rules, "wild")]


def any_of(rules: Rules, ranks: list[int]) -> str:
    """`a 2, 10 or joker`."""
    first, *others = map(pack_of(rules).with_article, ranks)
    return listed([first, *(name.partition(" ")[2] for name in others)], "or")


def all_of(rules: Rules, ranks: list[int]) -> str:
    """`twos, tens and jokers`."""
    return listed(kind_of_card(pack_of(rules).names[each], plural=True) for each in ranks)


def _laying_habits(rules: Rules, seats: int) -> Iterator[Tip]:
    duel, wilds, plain = _duel(seats), ranks_with(rules, "wild"), plain_ranks(rules)
    aside = " (not a wild one)" if wilds else ""
    for count, moments in product((3, 4, 5) if plain else (), [(), (STUCK_CARD,), (EARLY,)]):
        high = plain[-count:]
        action = f"lay {all_of(rules, high)} one at a time"
        yield tip_for("Split your high pairs", moments, action, Singly, rank.among(pack_of(rules).written(high)))
    for moments in (
        [(LATE,), (LATE, Moment("all the cards you play from would go", unplayable.size == 0))] if wilds else ()
    ):
        action = f"lay {all_of(rules, wilds)} with all their copies, not one at a time"
        yield tip_for("Stop saving wild cards", moments, action, Together, wild)
    for moments in [*_PHASES, (LATE, pile_from(6))]:
        yield tip_for(
            "Complete four of a kind",
            moments,
            f"lay cards that make four of a kind{aside and ' (not wild ones)'}",
            CompleteFour,
            ~wild,
        )
    pressing = [(*duel, pile_from(3)), (*duel, LATE), (*duel, _NO_HAND), (nearly_out(2),), (*duel, nearly_out(4))]
    for moments in pressing:
        action = f"lay the first card{aside} in “What to lay first” that"
        topic = "Make the next player pick up"
        yield tip_for(topic, moments, f"{action} you know the next player cannot follow", Block, ~wild)
        yield tip_for(topic, moments, f"{action} no known card of theirs can follow", Lowest, ~wild, unanswered)
    for moments in [(*duel, nearly_out(1)), (*duel, nearly_out(2)), (*duel, LATE)]:
        action = f"choose a rank{aside} of which you have two or more"
        yield tip_for("Shed pairs in a race", moments, action, Lowest, ~wild, copies >= 2)
        action = f"read “What to lay first” from the right{aside and ', leaving out wild cards'}"
        yield tip_for("Play high at the end", (*moments, pile_from(3)), action, Highest, ~wild)


def _pickup_habits(rules: Rules, seats: int) -> Iterator[Tip]:
    wilds, pack = ranks_with(rules, "wild"), pack_of(rules)
    for size, moments in product((1, 2, 4) if wilds else (), [(EARLY,), (STUCK_CARD,), (*_duel(seats), STUCK_CARD)]):
        action = f"take it rather than spend {any_of(rules, wilds)}"
        yield tip_for("Take a small pile", (*moments, _pile_up_to(size)), action, PickUp, only_wild_is_legal)
    for count, moments in product((2, 4), [(EARLY,), (STUCK_CARD,), (LATE, STUCK_CARD)]):
        good = plain_ranks(rules)[-count:] + wilds
        rich = Moment(f"every card in the pile is {any_of(rules, good)}", pile.size == pile.count(pack.written(good)))
        yield tip_for("Take a pile of good cards", (*moments, rich), "take the pile", PickUp)
    for left, sizes in product((8, 14, 20), [(), (_pile_up_to(4),)]):
        deep = Moment(f"the stock has more than {left} cards", stock.size > left)
        yield tip_for("Collect cards early", (deep, *sizes), "take the pile even if you could lay", PickUp)


def in_table_words(rules: Rules, tip: Tip) -> Tip:
    return replace(tip, topic=with_burn_count(tip.topic, rules), words=with_burn_count(tip.words, rules))


def habits(rules: Rules, seats: int) -> list[Tip]:
    pickups = _pickup_habits(rules, seats) if rules.voluntary_pickup else ()
    return [in_table_words(rules, tip) for tip in dict.fromkeys([*_laying_habits(rules, seats), *pickups])]


def card_tips(rules: Rules, seats: int, card: int) -> list[Tip]:
    """Exceptions to a special card's place in the order."""
    name, duel = pack_of(rules).names[card], _duel(seats)
    urgent = [(pile_from(size),) for size in (4, 8, 14)] + [(nearly_out(2),), (_NO_HAND,), (EARLY,), (LATE,)]
    ways: list[tuple[Moments, str, type[Clause]]] = [
        *((moments, "lay it ahead of any other card", Lowest) for moments in [*urgent, (*duel, LATE, pile_from(4))]),
        *((moments, "keep it until nothing else will go", Hold) for moments in _PHASES[1:]),
    ]
    if card not in ranks_with(rules, "wild"):
        ways += [(moments, "lay it one at a time", Singly) for moments in _PHASES]
    return list(dict.fromkeys(tip_for(f"The {name}", *way, rank.among(name), card=card) for way in ways))


def option_tips(rules: Rules) -> list[list[Tip]]:
    """For each question that these rules ask, its answers. The first is `lowest`'s."""
    options: dict[str, tuple[str, dict[str, Way]]] = {
        key: (topic, {each.summary: cast(Way, each.value) for name, each in CATALOGUE[key].items() if name != "random"})
        for key, topic in _OPTION_TOPICS.items()
    }
    if rules.out_of_turn == "fours":  # every jump burns, so the other answers come to one of these
        jumps = {"whenever you can make four of a kind": usual_choice("jump"), "never": never}
        options["jump"] = _OPTION_TOPICS["jump"], jumps | {"once the stock is gone": LATE.holds}
    options |= {key: (topic, dict(ways)) for key, (topic, ways) in _OTHER_OPTIONS.items()}
    return [
        [in_table_words(rules, Tip(topic, words, key, way)) for words, way in ways.items()]
        for key, (topic, ways) in options.items()
        if DECISIONS[key].arises(rules)
    ]
